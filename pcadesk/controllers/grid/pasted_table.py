"""A table pasted into an empty sheet. It is read as a file is, so that its headings are found."""

import re
from dataclasses import replace

from pcadesk.export.block_text import unescape_formula
from pcadesk.model.data.cells import text_cells
from pcadesk.model.data.dataset import Column
from pcadesk.model.data.parsing import parse_number
from pcadesk.model.notices import Notice
from pcadesk.model.options.declarations import Reading
from pcadesk.model.project import Project

MAX_LINES_SEEN = 20


def is_table(text: str) -> bool:
    """Several lines of several cells. A column of numbers such as 1,5, or of names such as Plot 2, is not."""
    lines = text.strip().split("\n", MAX_LINES_SEEN)[:MAX_LINES_SEEN]
    return len(lines) > 1 and any("\t" in line or _has_several_numbers(line) for line in lines[1:])


def with_table(project: Project, text: str, decimal: str) -> Project:
    """Where the numbers leave a doubt, the locale's decimal mark settles it."""
    from pcadesk.files.reader import read_text

    read = read_text(text)
    if any(fix.reading.get("decimal") == decimal for notice in read.source.notices for fix in notice.fixes):
        read = read_text(text, Reading(decimal="," if decimal == "," else "."))
    dataset = replace(read.source.dataset, columns=tuple(map(_unguarded, read.source.dataset.columns)))
    notices = tuple(map(_without_rereading, read.source.notices))
    return replace(project.with_source(dataset=dataset, notices=notices), steps=(*read.steps, *project.steps))


def _has_several_numbers(line: str) -> bool:
    numbers = (parse_number(part) for part in re.split(r"[\s,;]+", line))
    return parse_number(line) is None and sum(each is not None and each == each for each in numbers) > 1


def _without_rereading(notice: Notice) -> Notice:
    """The sheet has no file to read again."""
    return replace(notice, fixes=tuple(fix for fix in notice.fixes if not fix.reading))


def _unguarded(column: Column) -> Column:
    values = column.values if column.is_numeric else text_cells([unescape_formula(text) for text in column.values])
    return replace(column, name=unescape_formula(column.name), values=values)
