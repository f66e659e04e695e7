"""The `pcadesk` command."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from io import TextIOWrapper
from time import monotonic
from typing import TYPE_CHECKING

from pcadesk import arguments
from pcadesk.errors import UserError
from pcadesk.model.options.checking import DECLARED
from pcadesk.model.steps.kinds import STEP_OPTIONS
from pcadesk.progress import observed_by

if TYPE_CHECKING:
    from pcadesk.api import Analysis

PRINTED = (
    *("reading", "eigenvalues", "eigenvalue_intervals", "loadings", "rotated_loadings", "loading_intervals"),
    *("regression_equation", "regression_fit", "ranking"),
)
PRINTED_FOR_NEW_ROWS = ("reading", "scores", "predictions", "ranking")
USER_ERROR, INTERRUPTED = 2, 130


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, TextIOWrapper):
        # In a legacy code page, the minus signs of redirected output would turn into question marks.
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        if words[:1] not in (["analyze"], ["apply"]):
            asked = arguments.window_parser().parse_args(words)
            from pcadesk.app import run

            return run(asked.file, asked.example)
        with observed_by(ProgressLine()):
            (_analyze if words[0] == "analyze" else _apply)(words[1:])
    except UserError as error:
        _tell(f"pcadesk: {error}")
        return USER_ERROR
    except MemoryError:
        _tell("pcadesk: There is not enough free memory for this. Close other programs, or ask for fewer tables.")
        return USER_ERROR
    except ImportError as error:
        library, missing, _ = str(error).partition(": cannot open shared object file")
        if not missing:
            raise
        _tell(f"pcadesk: The system library {library} is missing. The manual’s page on installing lists the packages.")
        return USER_ERROR
    except (KeyboardInterrupt, BrokenPipeError):
        return INTERRUPTED
    return 0


def _analyze(words: list[str]) -> None:
    asked = arguments.analyze_parser().parse_args(words)
    from pcadesk.api import analyze, example

    options = _options(asked)
    analysis = example(asked.example, **options) if asked.example else analyze(asked.file, **options)
    _deliver(analysis, asked, () if asked.save else PRINTED)
    if asked.save:
        analysis.save(asked.save)


def _apply(words: list[str]) -> None:
    asked = arguments.apply_parser().parse_args(words)
    from pcadesk.api import analyze

    _deliver(
        analyze(asked.project, analysis=asked.pick).apply(asked.file, **_options(asked)), asked, PRINTED_FOR_NEW_ROWS
    )


def _options(asked: Namespace) -> dict[str, object]:
    return {name: value for name, value in vars(asked).items() if name in DECLARED or name in STEP_OPTIONS}


def _deliver(analysis: "Analysis", asked: Namespace, printed: Sequence[str]) -> None:
    from pcadesk.exporting import export
    from pcadesk.results import catalog
    from pcadesk.results.headline import headline

    solution = analysis.solution
    for notice in analysis.notices:
        _tell(f"Note: {notice}")
    outputs = {name: path for name in arguments.OUTPUTS if (path := getattr(asked, name))}
    for name, path in outputs.items():
        for warning in export(solution, path, asked.tables, asked.decimal_comma, "folder" if name == "csv" else name):
            _tell(f"Note: {warning}")
    if not outputs and (printed or asked.tables):
        defaults = [entry for entry in catalog.offered(solution) if entry.id in printed and not asked.tables]
        ids = asked.tables or [entry.id for entry, _ in catalog.applicable(solution, defaults)]
        texts = [analysis.text(id) for id in ids]
        _tell("", end="")
        print(headline(solution), *texts, sep="\n\n")


def _tell(message: str, end: str = "\n") -> None:
    """On a terminal, the message takes the place of the progress line."""
    print("\r\033[K" * sys.stderr.isatty() + message, end=end, file=sys.stderr, flush=True)


class ProgressLine:
    """Shows on a terminal how far work has come, once it has lasted long enough to matter."""

    def __init__(self) -> None:
        self._due = monotonic() + 1

    def __call__(self, task: str, fraction: float) -> None:
        if monotonic() > self._due and sys.stderr.isatty():
            self._due = monotonic() + 0.1
            _tell(f"{task} {fraction:.0%}\r", end="")
