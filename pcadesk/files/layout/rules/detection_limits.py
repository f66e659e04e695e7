"""Values that were too small to measure. Read as missing, they would take the cleanest samples out of the analysis."""

import numpy as np

from pcadesk.files import notices
from pcadesk.files.grid.cells import MISSING, NUMBER, TEXT
from pcadesk.files.layout.draft import READ_AS_IS, Draft, Finding
from pcadesk.files.layout.words.limits import BELOW_NUMBER, LIMIT_LABEL, NOT_DETECTED, is_below_limit
from pcadesk.files.layout.words.spelling import plain
from pcadesk.i18n import Listing
from pcadesk.model.data.parsing import is_missing, parse_number
from pcadesk.model.notices import Notice
from pcadesk.numerics.arrays import Floats, Integers

MAX_COUNTED_COLUMNS = 12
_END_ROWS = 3


def below_limit(draft: Draft) -> Finding | None:
    """“<0.5” is half the limit, and “<LOD” half the column's smallest value."""
    mixed = np.flatnonzero((draft.seen & NUMBER > 0) & (draft.seen & TEXT > 0)).tolist()
    marked = [at for at in mixed if at not in draft.roles and _has_limits(draft, at)]
    if not marked:
        return None
    with_gaps = np.flatnonzero(draft.is_numeric & (draft.seen & MISSING > 0)).tolist()
    found = {at: halves for at in sorted({*marked, *with_gaps}) if len((halves := _halves(draft, at))[0])}
    if not found:
        return None
    counts = [notices.COLUMN_COUNT(column=draft.names[at], count=len(rows)) for at, (rows, _) in found.items()]
    rows = np.unique(np.concatenate([rows for rows, _ in found.values()]))
    said = notices.BELOW_LIMIT(counts=Listing.of(counts, MAX_COUNTED_COLUMNS))
    return Finding(Notice(said, rows=rows + 1, columns=draft.names_of(found), fixes=(READ_AS_IS,)), written=found)


def limit_rows(draft: Draft) -> Finding | None:
    """A row at the top or the foot that states each column's limit."""
    rows = np.flatnonzero(draft.cases)
    ends = np.union1d(rows[:_END_ROWS], rows[-_END_ROWS:])
    is_limit = [LIMIT_LABEL.fullmatch(plain(label)) is not None for label in draft.grid.texts(draft.kept[0], ends)]
    return draft.excluding(ends[np.array(is_limit, bool)], notices.LIMIT_ROWS)


def _has_limits(draft: Draft, column: int) -> bool:
    """A column of text qualifies only if nearly all its words are limits: “<18” is also a band of ages."""
    if draft.is_numeric[column]:
        return any(is_below_limit(plain(word)) for word in draft.words(column))
    limits = [is_below_limit(plain(word)) for word in draft.first_words(column) if not is_missing(word)]
    return sum(limits) >= 0.8 * len(limits) > 0


def _halves(draft: Draft, column: int) -> tuple[Integers, Floats]:
    """The rows that are below a limit, and their values."""
    values = draft.grid.values[column]
    smallest = float(np.fmin.reduce(values[values > 0], initial=np.nan))
    rows = np.flatnonzero(draft.grid.kinds[column] & (TEXT | MISSING))
    texts = draft.grid.texts(column, rows).tolist()
    limits = {text: _limit(plain(text), smallest, draft.decimal) for text in {*texts} - {*draft.reading.missing_code}}
    halves = np.array([limits.get(text, np.nan) for text in texts]) / 2
    return rows[halves > 0], halves[halves > 0]


def _limit(word: str, smallest: float, decimal: str) -> float:
    if stated := BELOW_NUMBER.fullmatch(word):
        return parse_number(stated[1], decimal) or np.nan
    return smallest if is_below_limit(word) or NOT_DETECTED.fullmatch(word) else np.nan
