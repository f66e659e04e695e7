"""Chooses, orders and numbers what a report holds."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from pcadesk.errors import UserError, unknown
from pcadesk.model.advice import advice
from pcadesk.model.cautions import cautions
from pcadesk.model.notices import Level
from pcadesk.model.solution import Solution
from pcadesk.phrases import counted
from pcadesk.report import catalog
from pcadesk.report.document import Document, Exhibit, Section
from pcadesk.report.entry import Entry
from pcadesk.report.headline import headline
from pcadesk.report.prose import Paragraph, Prose
from pcadesk.report.result import Result, Tab
from pcadesk.report.shortening import shortened
from pcadesk.report.table import Table

SUBJECT = "Principal component analysis"
METHODS = "Methods"
SECTION_TITLES = {Tab.SCREE: "Number of components"}

LONG_TABLE, ROWS_OF_LONG_TABLE = 60, 20
"""A table of more rows than the first is cut to the second, unless it was asked for and is not of data rows."""
MOST_ROWS, MOST_COLUMNS = 1000, 120
MOST_CELLS = 500_000
"""Of a table that is printed whole."""


def compose(solution: Solution, ids: Sequence[str] = ()) -> Document:
    """The report of the results named; by default those of the project's report options, or else the main ones."""
    options, source = solution.project.report, solution.project.source
    parts: dict[str, list[Exhibit | Prose]] = {Tab.SUMMARY: [], METHODS: []}
    counts: Counter[str] = Counter()
    for entry, result in _results(solution, ids):
        title = section_title(entry)
        if isinstance(result, Prose):
            item: Exhibit | Prose = Prose("" if result.title == title else result.title, result.paragraphs)
        else:
            kind = type(result).__name__
            counts[kind] += 1
            asked = bool(ids) or not entry.printed(solution)
            content = _for_paper(solution, entry, result, asked) if isinstance(result, Table) else result
            item = Exhibit(f"{kind} {counts[kind]}", content)
        parts.setdefault(title, []).append(item)
    summary = parts[Tab.SUMMARY]
    words = sum(isinstance(item, Prose) for item in summary[:1])
    summary[words:words] = [prose for prose in (_notes(options.notes), _notices(solution, summary)) if prose.paragraphs]
    today = date.today()
    return Document(
        title=options.title.strip() or default_title(solution),
        subtitle=_subtitle(solution),
        author=options.author.strip(),
        date=f"{today.day} {today:%B %Y}",
        headline=headline(solution),
        credit=source.credit and f"Data: {source.credit}",
        sections=tuple(Section(str(title), tuple(items)) for title, items in parts.items() if items),
        paper=options.paper,
        decimals=options.decimals,
    )


def section_title(entry: Entry) -> str:
    return METHODS if entry.id == "methods" else SECTION_TITLES.get(entry.tab, entry.tab.value)


def default_title(solution: Solution) -> str:
    return (solution.new_rows or solution.project).source.name


def usual_entries(solution: Solution) -> list[Entry]:
    """What the default report holds. New rows are there to be scored, so their scores are printed however many."""
    always = ("scores",) if solution.new_rows else ()
    return [entry for entry in catalog.offered(solution) if entry.id in always or entry.printed(solution)]


def _results(solution: Solution, ids: Sequence[str]) -> Iterator[tuple[Entry, Result]]:
    if ids:
        return ((entry, catalog.build(solution, entry.id)) for entry in catalog.ENTRIES if entry.id in ids)
    contents = () if solution.new_rows else solution.project.report.contents
    for id in contents:
        if id not in catalog.CATALOG:
            raise unknown("table or figure", id, catalog.CATALOG)
    chosen = [entry for entry in catalog.offered(solution) if entry.id in contents]
    return catalog.applicable(solution, chosen or usual_entries(solution))


def _for_paper(solution: Solution, entry: Entry, table: Table, asked: bool) -> Table:
    if solution.project.report.all_rows:
        if (cells := len(table) * len(table.columns)) > MOST_CELLS:
            raise UserError(
                f"“{table.title}” has {cells:,} cells, and a report prints at most {MOST_CELLS:,} of a table. "
                "Let long tables be shortened, and export this one as CSV."
            )
        return shortened(table, len(table), len(table.columns))
    if entry.id == "eigenvalues" and len(table) > LONG_TABLE // 2 and not asked:
        return shortened(table, max(ROWS_OF_LONG_TABLE, solution.count + 5), MOST_COLUMNS)
    whole = len(table) <= LONG_TABLE or (asked and not table.row_wise)
    return shortened(table, MOST_ROWS if whole else ROWS_OF_LONG_TABLE, MOST_COLUMNS)


def _subtitle(solution: Solution) -> str:
    name = solution.project.source.name
    if solution.new_rows:
        return f"{counted(len(solution.dataset), 'new row')}, scored with the principal components of {name}"
    return f"{SUBJECT} of {name}" if solution.project.report.title.strip() else SUBJECT


def _notes(notes: str) -> Prose:
    return Prose("Notes", tuple(Paragraph(line.strip()) for line in notes.splitlines() if line.strip()))


def _notices(solution: Solution, summary: Sequence[Exhibit | Prose]) -> Prose:
    """Warnings, and whatever happened to rows, unless the summary has said it."""
    said = " ".join(each.text for item in summary if isinstance(item, Prose) for each in item.paragraphs)
    paragraphs = (
        Paragraph(notice.text, caution=notice.level is Level.WARNING)
        for notice in (*cautions(solution), *advice(solution))
        if (notice.level is Level.WARNING or notice.rows is not None) and notice.text not in said
    )
    return Prose("Points to note", tuple(paragraphs))
