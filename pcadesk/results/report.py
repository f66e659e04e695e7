"""Chooses, orders and numbers what a report holds."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from pcadesk.errors import UserError, unknown_name_error
from pcadesk.i18n import tr
from pcadesk.model.analysis.cautions import cautions
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import Level, NotApplicableError
from pcadesk.model.topics.advice import advice
from pcadesk.phrases import counted
from pcadesk.progress import steps
from pcadesk.results import catalog
from pcadesk.results.entry import Entry
from pcadesk.results.headline import headline
from pcadesk.results.types.document import Document, Exhibit, Section
from pcadesk.results.types.excerpts import shortened, without_handles
from pcadesk.results.types.prose import Paragraph, Prose
from pcadesk.results.types.result import Result, Tab
from pcadesk.results.types.table import Table

SUBJECT = "Principal component analysis"
METHODS = "Methods"
SECTION_TITLES = {Tab.SCREE: "Number of components"}

LONG_TABLE, ROWS_OF_LONG_TABLE = 60, 20
"""A table of more rows than the first is cut to the second, unless it was asked for and is not of data rows."""
MAX_ROWS, MAX_COLUMNS = 1000, 120
MAX_CELLS = 500_000
"""Of a table that is printed whole."""


def compose(solution: Solution, ids: Sequence[str] = ()) -> Document:
    """The report of the results named; by default those of the project's report options, or else the main ones."""
    options, credit, today = solution.project.report, solution.project.source.credit, date.today()
    results, omissions = _results(solution, ids)
    titles = (Tab.SUMMARY.title, METHODS, *(section_title(entry) for entry, _ in results))
    parts: dict[str, list[Exhibit | Prose]] = {title: [] for title in titles}
    counts: Counter[str] = Counter()
    # A section's words come before its tables and figures.
    for entry, result in sorted(results, key=lambda each: not isinstance(each[1], Prose)):
        items, usual = parts[section_title(entry)], not ids and bool(entry.printed(solution))
        if isinstance(result, Prose):
            opens_section = (usual and not items) or result.title == section_title(entry)
            items.append(replace(result, title="") if opens_section else result)
        else:
            counts[kind := type(result).__name__] += 1
            content = (
                _for_paper(solution, entry, result, usual) if isinstance(result, Table) else without_handles(result)
            )
            items.append(Exhibit(f"{kind} {counts[kind]}", content))
    parts[Tab.SUMMARY.title] = _with_remarks(solution, parts[Tab.SUMMARY.title])
    return Document(
        title=options.title.strip() or default_title(solution),
        subtitle=_subtitle(solution),
        author=options.author.strip(),
        date=f"{today.day} {today:%B %Y}",
        headline=f"The saved analysis: {headline(solution)}" if solution.new_rows else headline(solution),
        credit=credit and f"Data: {credit}",
        sections=tuple(Section(title, tuple(items)) for title, items in parts.items() if items),
        paper=options.paper,
        decimals=options.decimals,
        omissions=tuple(omissions),
    )


def section_title(entry: Entry) -> str:
    return METHODS if entry.id == "methods" else SECTION_TITLES.get(entry.tab, entry.tab.title)


def default_title(solution: Solution) -> str:
    return (solution.new_rows or solution.project).source.name


def usual_entries(solution: Solution) -> list[Entry]:
    """What the default report holds. New rows are there to be scored, so their scores are printed however many."""
    always = ("scores",) if solution.new_rows else ()
    return [entry for entry in catalog.offered(solution) if entry.id in always or entry.printed(solution)]


def _results(solution: Solution, ids: Sequence[str]) -> tuple[list[tuple[Entry, Result]], list[str]]:
    """Saved contents may have outlived the options that they were chosen under, so those that fail are passed over."""
    chosen = ids or (() if solution.new_rows else solution.project.report.contents)
    for id in chosen:
        if id not in catalog.CATALOG:
            raise unknown_name_error(tr("There is no table or figure “{name}”.", name=id), id, catalog.CATALOG)
    results, omissions = [], []
    for entry in steps("Computing results", [each for each in catalog.ENTRIES if each.id in chosen]):
        try:
            results.append((entry, catalog.build(solution, entry.id)))
        except NotApplicableError as error:
            if ids:
                raise
            omissions.append(f"Left “{entry.label}” out of the report. {error}")
    return results or list(catalog.applicable(solution, usual_entries(solution))), omissions


def _for_paper(solution: Solution, entry: Entry, table: Table, usual: bool) -> Table:
    if solution.project.report.all_rows:
        if (cells := len(table) * len(table.columns)) > MAX_CELLS:
            raise UserError(
                f"“{table.title}” has {cells:,} cells, and a report prints at most {MAX_CELLS:,} of a table. "
                "Let long tables be shortened, and export this one as CSV."
            )
        return shortened(table, len(table), len(table.columns))
    if entry.id == "eigenvalues" and len(table) > LONG_TABLE // 2 and usual:
        return shortened(table, max(ROWS_OF_LONG_TABLE, solution.count + 5), MAX_COLUMNS)
    whole = len(table) <= LONG_TABLE or not (usual or table.row_wise)
    return shortened(table, MAX_ROWS if whole else ROWS_OF_LONG_TABLE, MAX_COLUMNS)


def _subtitle(solution: Solution) -> str:
    name = solution.project.source.name
    if solution.new_rows:
        return f"{counted(len(solution.dataset), 'new row')}, scored with the principal components of {name}"
    return f"{SUBJECT} of {name}" if solution.project.report.title.strip() else SUBJECT


def _with_remarks(solution: Solution, summary: list[Exhibit | Prose]) -> list[Exhibit | Prose]:
    """The user's notes and the notices follow the summary's words, ahead of its tables."""
    lines = filter(None, map(str.strip, solution.project.report.notes.splitlines()))
    remarks = (Prose("Notes", tuple(map(Paragraph, lines))), _notices(solution, summary))
    words = sum(isinstance(item, Prose) for item in summary[:1])
    return [*summary[:words], *(each for each in remarks if each.paragraphs), *summary[words:]]


def _notices(solution: Solution, summary: Sequence[Exhibit | Prose]) -> Prose:
    """Warnings, and whatever happened to rows, unless the summary has said it."""
    said = " ".join(each.text for item in summary if isinstance(item, Prose) for each in item.paragraphs)
    paragraphs = (
        Paragraph(notice.text, caution=notice.level is Level.WARNING)
        for notice in (*cautions(solution), *advice(solution))
        if (notice.level is Level.WARNING or notice.rows is not None) and notice.text not in said
    )
    return Prose("Points to check", tuple(paragraphs))
