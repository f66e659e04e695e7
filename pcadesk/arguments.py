"""The command line's grammar, derived from the declared options."""

from argparse import SUPPRESS, ArgumentParser, BooleanOptionalAction
from dataclasses import fields
from pathlib import Path
from typing import Any, NoReturn, get_args, get_origin

from pcadesk import __version__
from pcadesk.errors import UserError
from pcadesk.i18n import tr
from pcadesk.model.options import checking
from pcadesk.model.options.declarations import Display, Options, ProjectChoices, Reading, ReportOptions, RowChoices
from pcadesk.model.steps.kinds import STEP_OPTIONS

HEADINGS = {
    ProjectChoices: "a saved project",
    Reading: "reading the file",
    RowChoices: "rows",
    Options: "the analysis",
    Display: "tables and figures",
    ReportOptions: "the report",
}
OUTPUTS = {
    "csv": ("DIR", "Write each table to DIR/ID.csv."),
    "pdf": ("FILE", "Write the report as PDF."),
    "docx": ("FILE", "Write the report for Word."),
    "xlsx": ("FILE", "Write the tables as an Excel workbook."),
}


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message[0].upper()}{message[1:]}. See “{self.prog} --help”.")


def window_parser() -> Parser:
    parser = Parser(
        prog="pcadesk",
        description="Principal component analysis. Opens the window, on a data file or project if one is given.",
        epilog="To work with no window, see “pcadesk analyze --help” and “pcadesk apply --help”.",
    )
    parser.add_argument("--version", action="version", version=f"pcadesk {__version__}")
    _add_source(parser, required=False)
    return parser


def analyze_parser() -> Parser:
    parser = _command("analyze", "Analyse a data file or project. With no output option, the main results are printed.")
    _add_source(parser, required=True)
    _add_options(parser, *HEADINGS)
    _add_steps(parser)
    _add_outputs(parser).add_argument("--save", type=Path, metavar="FILE.pcadesk", help="Save the project.")
    return parser


def apply_parser() -> Parser:
    parser = _command("apply", "Score, predict and rank new rows with a saved analysis.")
    parser.add_argument("project", type=Path, metavar="PROJECT", help="A saved .pcadesk project.")
    parser.add_argument("file", type=Path, metavar="FILE", help="The new rows; columns are matched by name.")
    parser.add_argument("--analysis", dest="pick", metavar="NAME", help=checking.help_text("analysis"))
    _add_options(parser, Reading, RowChoices)
    _add_steps(parser)
    _add_outputs(parser)
    return parser


def _command(name: str, description: str) -> Parser:
    return Parser(prog=f"pcadesk {name}", description=description, allow_abbrev=False)


def _add_source(parser: Parser, required: bool) -> None:
    source = parser.add_mutually_exclusive_group(required=required)
    source.add_argument("file", type=Path, nargs="?", metavar="FILE", help="A data file or a .pcadesk project.")
    source.add_argument("--example", metavar="NAME", help="A bundled example, such as regions.")


def _add_options(parser: Parser, *groups: type) -> None:
    """Values stay text here; `checking` converts and checks them, as it does for every other caller."""
    for group in groups:
        section = parser.add_argument_group(HEADINGS[group])
        for each in fields(group):
            hint, metavar = checking.value_type(each.name), checking.declaration(each.name).metavar
            shape: dict[str, Any] = {"metavar": metavar or "|".join(checking.choices(each.name))}
            if hint is bool:
                shape = {"action": BooleanOptionalAction}
            elif get_origin(hint) is tuple and isinstance(metavar, tuple):
                shape |= {"nargs": len(metavar), "action": "append" if get_args(hint)[-1] is ... else "store"}
            elif get_origin(hint) is tuple:
                shape |= {"nargs": "+", "action": "extend"}
            help = checking.help_text(each.name).replace("%", "%%")
            section.add_argument(f"--{each.name.replace('_', '-')}", default=SUPPRESS, help=help, **shape)


def _add_steps(parser: Parser) -> None:
    section = parser.add_argument_group("steps, which run in this order and may be repeated")
    for name, (_, option) in STEP_OPTIONS.items():
        shape: dict[str, Any] = {"metavar": option.metavar, "nargs": len(option.metavar), "action": "append"}
        section.add_argument(f"--{name.replace('_', '-')}", default=SUPPRESS, help=tr(option.help), **shape)


def _add_outputs(parser: Parser) -> Any:
    section = parser.add_argument_group("output")
    for name, (metavar, help) in OUTPUTS.items():
        section.add_argument(f"--{name}", type=Path, metavar=metavar, help=help)
    section.add_argument(
        "--tables", nargs="+", action="extend", default=[], metavar="ID", help="Compute and write only these."
    )
    section.add_argument("--decimal-comma", action="store_true", help="Write CSV with semicolons and decimal commas.")
    return section
