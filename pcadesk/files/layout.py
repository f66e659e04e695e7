"""Finding the table in a grid: its header, its rows of data, and the titles, units and notes around them."""

import re
from dataclasses import dataclass, field

import numpy as np

from pcadesk.errors import UserError
from pcadesk.files.cells import BLANK, MISSING, NUMBER, TEXT, Kinds
from pcadesk.files.grid import Grid
from pcadesk.files.headers import COMMENT, Header, find_header
from pcadesk.files.profile import Profile
from pcadesk.numerics.arrays import Flags, Integers

_NOTE = re.compile(
    r"[*†‡©(\[]|(sources?|notes?|quellen?|anmerkung(en)?|fuente|nota|fonte|источник|примечание)\b|.*(:|：|=)", re.I
)
_RULE = re.compile(r"(?:[-_]{3,}+ ?)+")
_MOST_FOOTNOTES = 500


@dataclass(frozen=True)
class Layout:
    header: Header
    rows: Integers
    skipped: Integers
    """Rows that hold something, but neither the header nor data."""
    second_table: int | None = None
    """The row at which another table starts."""
    misfits: Integers = field(default_factory=lambda: np.zeros(0, np.int64))
    """Rows of data with too many or too few cells, so that their values may stand in the wrong columns."""


def find_layout(grid: Grid, header_row: int | None) -> Layout:
    seen = grid.kinds_by_row()
    filled = np.flatnonzero(seen)
    if not len(filled):
        raise UserError("It is empty. Choose a file with a row of names and rows of numbers.")
    if grid.named and header_row in (None, 1):
        header, rows = Header(0), np.arange(1, grid.height)
        if len(rows):
            return Layout(header, rows, rows[:0])
    comments = _comments(grid, seen)
    profile = Profile.of(grid, filled[~comments[filled]], seen)
    header = find_header(grid, profile, filled, comments, header_row)
    rows = filled[filled >= header.data_from]
    rows = rows[~comments[rows]]
    rows, second_table = _data_rows(grid, profile, rows, seen, header) if len(profile.numeric) else (rows, None)
    if not len(rows):
        raise UserError("It has column names but no data. Add rows of numbers, or choose another header row.")
    skipped = seen != BLANK
    skipped[rows] = False
    if header.row is not None:
        skipped[header.row] = False
    return Layout(header, rows, np.flatnonzero(skipped), second_table, _misfits(grid, profile, rows, header))


def _comments(grid: Grid, seen: Kinds) -> Flags:
    """Rows that start with a comment sign, unless that is how the rows are labelled."""
    comments = np.zeros(grid.height, bool)
    worded = np.flatnonzero(grid.kinds[0] == TEXT)
    texts = grid.texts(0, worded)
    signed = worded[(texts < "0") & (texts >= "#")]
    comments[signed] = [COMMENT.match(text) is not None for text in grid.texts(0, signed)]
    numbered = seen & NUMBER > 0
    if np.count_nonzero(comments & numbered) > np.count_nonzero(~comments & numbered):
        comments &= ~numbered
    return comments


def _data_rows(
    grid: Grid, profile: Profile, rows: Integers, seen: Kinds, header: Header
) -> tuple[Integers, int | None]:
    """Those of `rows` that hold data, and the row at which a second table starts."""
    numeric = np.zeros((grid.width, 1), bool)
    numeric[profile.numeric] = True
    among_numbers = np.bitwise_or.reduce(grid.kinds, axis=0, where=numeric, initial=BLANK)
    odd = rows[among_numbers[rows] & (NUMBER | TEXT) != NUMBER]
    numbers, words, marks = profile.tally(grid, odd)
    short = grid.lengths[odd] < profile.length
    # A row with a label and no values is a case whose values are missing, unless it is written as a line of its own.
    prose = (words > numbers + marks) & ((words > 1) | short | (grid.kinds[:, odd].astype(bool).sum(axis=0) == 1))
    dropped = prose | (short & (numbers + marks == 0))
    for at in np.flatnonzero(seen[odd] == MISSING)[:_MOST_FOOTNOTES]:
        dropped[at] |= _RULE.fullmatch(grid.row_text(odd[at])) is not None
    is_data = np.zeros(grid.height, bool)
    is_data[rows] = True
    is_data[odd[dropped]] = False
    rows = np.flatnonzero(is_data)
    headings = odd[(2 * words > len(profile.numeric)) & (words > 1) & (numbers == 0) & (seen[odd - 1] == BLANK)]
    second_table = _second_table(grid, rows, headings, header)
    rows = rows[rows < (second_table or grid.height)]
    return rows[: len(rows) - _footnotes(grid, profile, rows, seen)], second_table


def _second_table(grid: Grid, rows: Integers, headings: Integers, header: Header) -> int | None:
    """The first heading among the data that follows an empty row, and does not just repeat the header."""
    if header.row is None or not len(rows):
        return None
    names = grid.row_texts(header.row)
    inner = headings[(headings > rows[0]) & (headings < rows[-1])]
    return next((int(row) for row in inner if grid.row_texts(row)[1:] != names[1:]), None)


def _footnotes(grid: Grid, profile: Profile, rows: Integers, seen: Kinds) -> int:
    """How many of the last rows are notes, although they may hold a year or a count."""
    last = rows[:0:-1][:_MOST_FOOTNOTES]
    numbers, words, marks = profile.tally(grid, last)
    sparse = (2 * (numbers + marks) <= profile.numbers) & (numbers < profile.numbers)
    count = len(last) if sparse.all() else int(sparse.argmin())
    for at, row in enumerate(last[:count]):
        set_apart = (seen[rows[-count - 1] : row] == BLANK).any() and (seen[rows[0] : rows[-count - 1]] != BLANK).all()
        worded = seen[row] & TEXT and (
            not numbers[at] + marks[at]
            or words[at]
            or grid.lengths[row] < profile.length
            or _NOTE.match(grid.row_text(row))
        )
        if not (worded or set_apart):
            return at
    return count


def _misfits(grid: Grid, profile: Profile, rows: Integers, header: Header) -> Integers:
    length = max(profile.length, 0 if header.row is None else int(grid.lengths[header.row]))
    lengths = grid.lengths[rows]
    long = rows[lengths > length]
    misfits = long[(grid.kinds[length:, long] & NUMBER).any(axis=0)]
    # Between spaces an empty cell leaves no trace, so there is no telling which one it was.
    return np.union1d(misfits, rows[lengths < profile.length]) if grid.separator == " " else misfits
