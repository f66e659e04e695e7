"""Rows that sum up the others. One of them left among the cases can swamp the first component."""

import re
from collections.abc import Iterator

import numpy as np

from pcadesk.files import notices
from pcadesk.files.grid.cells import TEXT
from pcadesk.files.grid.grid import Grid, batches
from pcadesk.files.layout.draft import Draft, Finding
from pcadesk.numerics.arrays import Cells, Flags, Floats, Integers

_TOTAL = (
    "totals?|sub-?total|sum|gesamt|insgesamt|summe|gesamtsumme|gesamtergebnis|zwischensumme|zusammen|totale|totaal"
    "|totalt|totaux|suma|razem|ogółem|celkem|итого|всего|сумма|合计|总计|小计|合計|総計|小計|総数|합계"
)
# These also name a department, a kind of model and a profit.
_MAYBE_TOTAL = "somme|ensemble|ergebnis"
_MEAN = "means?|averages?|avg|mittelwert|durchschnitt|moyenne|promedio|média|среднее|平均值?|平均値|均值"
_STATISTIC = r"median|min|max|minimum|maximum|sd|s\.d|std|stdev|(std|standard)\.? ?dev(iation)?|variance|count|n|range"
_WHOLE = r"[\W_]*((grand|overall|column|weighted) )?({})( (général|general|geral|all|overall))?( ?\(.*\))?[\W_]*"
_IS_TOTAL, _MAY_BE_TOTAL, _IS_MEAN, _IS_STATISTIC = (
    re.compile(_WHOLE.format(each)) for each in (_TOTAL, _MAYBE_TOTAL, _MEAN, _STATISTIC)
)
_MENTIONS = re.compile(rf"(?<![a-zа-я])(?:{_TOTAL}|{_MAYBE_TOTAL}|{_MEAN})(?![a-zа-я])")
_STEMS = (
    *("tota", "sum", "gesamt", "zusammen", "somme", "ensemble", "razem", "ogół", "celkem", "итого", "всего", "сумма"),
    *("ergebnis", "计", "計", "総数", "합계"),
    *("mean", "aver", "avg", "mittel", "durchs", "moyenne", "promedio", "média", "средн", "均"),
)
_SAMPLE_COLUMNS = 12
_LAST_ROWS = 12
_MAX_GROUP_ROWS = 2000
_MAX_CHECKED = 2000
_ROUNDING = 0.005
_MIN_SUM = 20
"""Smaller numbers add up by chance."""


def total_rows(draft: Draft) -> Finding | None:
    """Totals, subtotals and means, known by their labels or by their sums."""
    totals = _find_totals(draft.grid, draft.numeric, _labels(draft))
    return draft.excluding(np.flatnonzero(totals), notices.TOTAL_ROWS)


def ragged_rows(draft: Draft) -> Finding | None:
    """Rows with too many or too few cells, whose values may stand in the wrong columns."""
    return draft.excluding(draft.ragged, notices.RAGGED_ROWS)


def sample_columns(columns: Integers) -> Integers:
    """A few columns, spread over the table, in which sums are checked."""
    return columns[:: -(-len(columns) // _SAMPLE_COLUMNS)]


def _labels(draft: Draft) -> list[Cells]:
    """Where the word “Total” may stand: in the first text columns, or in place of a row's number."""
    first = int(draft.kept[0])
    strays = [_words(draft.grid, first)] if first not in draft.texts and draft.seen[first] & TEXT else []
    return [*strays, *list(draft.texts.values())[:3]]


def _find_totals(grid: Grid, measured: Integers, labels: list[Cells]) -> Flags:
    """`measured` are the columns of numbers, and `labels` the texts of columns that may name a total."""
    totals = np.zeros(grid.height, bool)
    if not len(measured):
        return totals
    sample = sample_columns(measured)
    with np.errstate(over="ignore", invalid="ignore"):
        for texts in labels:
            named = np.zeros_like(totals)
            _mark_named(named, texts, labels, grid, sample)
            # A column that says “Total” in most rows names what they measure.
            if 2 * np.count_nonzero(named) < grid.height:
                totals |= named
        if labels:
            _mark_unlabelled(totals, labels, grid, sample)
        mark_sum(totals, grid, sample)
    return totals


def _words(grid: Grid, column: int) -> Cells:
    """A column's words, and '' for its other cells."""
    texts = np.full(grid.height, "", object)
    worded = np.flatnonzero(grid.kinds[column] == TEXT)
    texts[worded] = grid.texts(column, worded)
    return texts


def _mark_named(totals: Flags, texts: Cells, labels: list[Cells], grid: Grid, sample: Integers) -> None:
    mentions = dict(_mentions(texts))
    means = [row for row, text in mentions.items() if _IS_MEAN.fullmatch(text)]
    named = {row for row, text in mentions.items() if _IS_TOTAL.fullmatch(text)}
    # Where every row has a name of its own, a “Total” that recurs beside it is a category, as of knee replacements.
    if len(named) > 2 and any(all(each[:1000]) and not _has_repeats(each) for each in labels):
        named.clear()
    for row, text in mentions.items():
        at_end = row in (0, grid.height - 1) and _MAY_BE_TOTAL.fullmatch(text)
        # “Total fat” and a rating of “average” are cases, so such rows must also add up or stand alone.
        if row in named or ((at_end or means == [row]) and not _has_repeats(texts)):
            totals[row] = True
        elif len(mentions) < _MAX_CHECKED:
            totals[row] = _share_summed(row, totals, grid, sample) > 0.5 or _sums_some(row, totals, grid, sample)
    # Other statistics count only in a block at the foot, since Max and N can be names.
    block = []
    for row in range(grid.height - 1, max(grid.height - _LAST_ROWS, 1), -1):
        if not (totals[row] or row in means or _IS_STATISTIC.fullmatch(texts[row][:60].lower())):
            break
        block.append(row)
    if len({texts[row] for row in block}) > 1:
        totals[block] = True


def _mentions(texts: Cells) -> Iterator[tuple[int, str]]:
    """Rows whose label has a word for a total or a mean in it."""
    for part in batches(len(texts)):
        joined = "\0".join(texts[part].tolist()).lower()
        # A plain search of them all rules out most batches at a fraction of the cost of a match on each.
        if stems := [stem for stem in _STEMS if stem[0] in joined and stem in joined]:
            for row, text in enumerate(joined.split("\0"), part.start):
                if len(text) < 60 and any(map(text.__contains__, stems)) and _MENTIONS.search(text):
                    yield row, text


def _has_repeats(texts: Cells) -> bool:
    words = [text for text in texts[:1000] if text]
    return len(set(words)) < len(words)


def _mark_unlabelled(totals: Flags, labels: list[Cells], grid: Grid, sample: Integers) -> None:
    """Sums and means whose label was left blank. With no word to go by, every column must agree."""
    rows = np.flatnonzero(labels[0] == "")
    for texts in labels[1:]:
        rows = rows[texts[rows] == ""]
    if len(sample) > 2 and len(rows) < min(grid.height / 2, _MAX_CHECKED):
        found = totals.copy()
        for row in rows.tolist():
            found[row] |= _share_summed(row, found, grid, sample) == 1
        # Among many cases that lack a name, one can add up by chance.
        if 2 * np.count_nonzero(found[rows]) > len(rows):
            totals |= found


def _share_summed(row: int, totals: Flags, grid: Grid, sample: Integers) -> float:
    """The share of columns in which a row sums up those since the last total or, at the foot, all the cases."""
    groups = [grid.values[sample, _group_start(row, totals) : row]]
    if row >= grid.height - _LAST_ROWS:
        groups.append(grid.values[sample, :row][:, ~totals[:row]])
    own = grid.values[sample, row]
    return max((float(_sums_up(own, group).mean()) for group in groups if group.shape[1] > 1), default=0)


def _sums_some(row: int, totals: Flags, grid: Grid, sample: Integers) -> bool:
    """Whether a row is the sum of those since the last total in two columns. The rest may be rates and averages."""
    group = grid.values[sample, _group_start(row, totals) : row]
    own = grid.values[sample, row]
    return bool(group.shape[1] > 1 and np.count_nonzero(_agree(own, np.nansum(group, axis=1)) & (own >= _MIN_SUM)) > 1)


def _group_start(row: int, totals: Flags) -> int:
    start = max(row - _MAX_GROUP_ROWS, 0)
    return start + int(np.flatnonzero(totals[start:row]).max(initial=-1)) + 1


def _sums_up(own: Floats, others: Floats) -> Flags:
    """In which columns a row is the sum or the mean of other rows."""
    sums = np.nansum(others, axis=1)
    means = sums / np.maximum(np.count_nonzero(~np.isnan(others), axis=1), 1)
    # Where values vary little, every row is close to their mean.
    central = np.abs(own - means) < 0.05 * (np.fmax.reduce(others, axis=1) - np.fmin.reduce(others, axis=1))
    return np.asarray(_agree(own, sums) | (_agree(own, means) & central))


def _agree(values: Floats, expected: Floats) -> Flags:
    return np.asarray((np.abs(values - expected) <= _ROUNDING * np.abs(expected)) & (expected != 0))


def mark_sum(totals: Flags, grid: Grid, sample: Integers) -> None:
    """A row that is the sum of the others in most columns, whatever it is called."""
    cases = np.flatnonzero(~totals) if totals.any() else slice(None)
    if grid.height - totals.sum() < 5:
        return
    votes: dict[int, int] = {}
    for done, column in enumerate(sample):
        if 2 * (max(votes.values(), default=0) + len(sample) - done) < len(sample):
            return
        values = grid.values[column, cases]
        values = np.where(np.isnan(values), 0, values) if np.isnan(values.sum()) else values
        half = values.sum() / 2
        row = int(values.argmax() if half > 0 else values.argmin())
        if _agree(2 * half - values[row], values[row]) and np.count_nonzero(values) > 3:
            votes[row] = votes.get(row, 0) + 1
    for row, count in votes.items():
        # In a short table two columns can add up by chance; rates and means in a totals row never do.
        if count >= 2 and (count == len(sample) or (count >= 3 and 2 * count >= len(sample))):
            totals[np.arange(grid.height)[cases][row]] = True
