"""Users' text made harmless, and tables as the text that people read."""

import re

from pcadesk.results.types.formatting import Style
from pcadesk.results.types.prose import Paragraph
from pcadesk.results.types.table import Table, TableColumn

# Control characters, marks that reverse the direction of what follows, and what XML cannot hold.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+")
_FORMULA = re.compile(r"[\t\r]|\s*(?![+-][\d.,]+(?:[eE][+-]?\d+)?\Z)[=+\-@].", re.DOTALL)
_SUSPECT_LINE = re.compile(r"\n[\s=+\-@]")
_WHOLE_PART = re.compile(r"[^.e]*")


def one_line(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)


def guarded(text: str) -> str:
    """With a leading apostrophe, if a spreadsheet would take it for a formula. A signed number is no formula."""
    return f"'{text}" if _FORMULA.match(text) else text


def all_guarded(texts: list[str]) -> list[str]:
    """One search clears a million ordinary names much faster than a look at each."""
    return list(map(guarded, texts)) if _SUSPECT_LINE.search("\n" + "\n".join(texts)) else texts


def fraction_of(figure: str) -> str:
    """What stands right of the place on which figures are aligned: '.25' of '1.25', and '' of '12'."""
    return _WHOLE_PART.sub("", figure, count=1)


def headings(table: Table) -> list[str]:
    return [one_line(table.corner), *(one_line(column.heading) for column in table.columns)]


def column_texts(table: Table, decimals: int) -> list[list[str]]:
    """The rows' names and then each column, in stored order."""
    rows = range(len(table))
    names = [one_line(table.row_heading(row)) for row in rows]
    return [names, *([one_line(table.text(row, column, decimals)) for row in rows] for column in table.columns)]


def holds_figures(column: TableColumn) -> bool:
    return column.style is not Style.TEXT


def opening(paragraph: Paragraph) -> str:
    """The lead as it runs into the text."""
    lead = one_line(paragraph.lead).strip()
    return lead and lead + (" " if lead.endswith((".", ":", "?", "!")) else ". ")
