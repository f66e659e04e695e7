"""Finding the row that names the columns, and making the names distinct."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from pcadesk.errors import UserError
from pcadesk.files.cells import NUMBER, TEXT
from pcadesk.files.grid import Grid
from pcadesk.files.profile import Profile
from pcadesk.numerics.arrays import Flags, Floats, Integers

COMMENT = re.compile(r"#+|//|%+(?= \w)")
_LONGEST_PREAMBLE = 5000


@dataclass(frozen=True)
class Header:
    row: int | None
    data_from: int = 1
    units: int | None = None
    """A row of units or descriptions beneath the names."""
    guessed: bool = False
    """The names are numbers, so they might be data."""


def find_header(grid: Grid, profile: Profile, filled: Integers, comments: Flags, asked: int | None) -> Header:
    """A header that is out of line with the data is moved into line, in place."""
    if asked is not None and asked > filled[-1] + 1:
        raise UserError(f"It has no row {asked:,}; the last is {filled[-1] + 1:,}. Choose another header row.")
    top = filled[filled >= (asked or 0)][: min(_LONGEST_PREAMBLE, 50 + 500_000 // grid.width)]
    numbers, words, marks = profile.tally(grid, top)
    is_data = (numbers > words) & (2 * (numbers + marks) > profile.numbers) & ~comments[top]
    first = int(is_data.argmax()) if is_data.any() else len(top)
    if asked:
        row, guessed = asked - 1, False
    elif asked == 0:
        return Header(None, int(top[first]) if is_data.any() else 0)
    elif not len(profile.numeric) or not is_data.any():
        widths = np.count_nonzero(grid.kinds[:, top], axis=0)
        row, guessed = int(top[np.argmax(2 * widths > widths.max())]), False
    elif (worded := _worded_header(grid, profile, top[:first], comments)) is not None:
        row, guessed = worded, False
    elif _is_numeric_header(grid, profile, int(top[first])):
        row, guessed = int(top[first]), not words[first]
    else:
        return Header(None, _first_case(grid, profile, top[: first + 1]))
    _align(grid, profile, row)
    beneath = top[(top > row) & (words > numbers) & ~comments[top]][:1]
    units = int(beneath[0]) if len(beneath) and is_data.any() and beneath[0] < top[first] else None
    return Header(row, (row if units is None or units > row + 1 else units) + 1, units, guessed)


def _worded_header(grid: Grid, profile: Profile, rows: Integers, comments: Flags) -> int | None:
    """The best row of names among those above the data."""
    numbers, words, marks = profile.tally(grid, rows)
    named = numbers + words + marks
    widths = np.count_nonzero(grid.kinds[:, rows], axis=0)
    short = grid.lengths[rows] == profile.length - 1
    able = (words > 0) & (words >= numbers) & (2 * (named + short) > profile.numbers)
    if not able.any():
        # A row of names with many gaps still beats none, but a lone cell is a title.
        able = (rows == rows[-1:]) & (words > 0) & (numbers == 0) & (widths > 1) & ~comments[rows]
        able &= grid.lengths[rows] >= profile.length
    fits = grid.lengths[rows] - comments[rows] <= profile.length
    for better in (~comments[rows], fits, named + short >= 0.75 * named[able].max(initial=0)):
        if (able & better).any():
            able &= better
    candidates = rows[able].tolist()
    if not candidates:
        return None
    # Of the rows that stand together just above the data, names come before units and after group headings.
    run = [row for at, row in enumerate(candidates) if candidates[-1] - row == len(candidates) - 1 - at][-4:]
    if comments[run[-1]]:
        return int(run[-1])
    return int(max(run, key=lambda row: _merit(grid, profile, row)))


def _merit(grid: Grid, profile: Profile, row: int) -> tuple[bool, bool]:
    names = grid.texts(profile.numeric[:200], row)
    return 2 * len(set(names)) > len(names), grid.lengths[row] >= profile.length - 1


def _is_numeric_header(grid: Grid, profile: Profile, row: int) -> bool:
    """Whether a first row of numbers holds years, wavelengths or the like, and not a case."""
    columns = np.flatnonzero(grid.kinds[:, row] & NUMBER)
    below = profile.sample[profile.sample > row]
    if len(columns) < 2 or not len(below):
        return False
    names, body = grid.values[columns, row], grid.values[:, below][columns]
    # Words over columns of numbers, or a gap over the labels, already speak for a header.
    hinted = (grid.kinds[profile.numeric, row] == TEXT).any() or _is_short(grid, profile, row)
    hinted |= not grid.kinds[0, row] and profile.numeric[0] > 0 and bool(grid.kinds[0, below].all())
    if not _is_ordered(names):
        return False
    if _is_even(names) and (len(names) > 2 or hinted):
        return 2 * sum(_is_even(case) for case in body.T[:20]) < min(len(below), 20) or bool(hinted)
    low, high = np.fmin.reduce(body, axis=1), np.fmax.reduce(body, axis=1)
    with np.errstate(over="ignore", invalid="ignore"):
        apart = np.mean((names > high + (high - low)) | (names < low - (high - low))) > 0.5
    years = bool(((names >= 1800) & (names <= 2100) & (names % 1 == 0)).all())
    unlike = not any(_is_ordered(case) for case in body.T[:20])
    return bool(hinted or (years and (apart or unlike)) or (apart and len(below) > 4) or (unlike and len(names) > 9))


def _is_ordered(values: Floats) -> bool:
    return bool((values[1:] > values[:-1]).all() or (values[1:] < values[:-1]).all())


def _is_even(values: Floats) -> bool:
    steps = np.diff(values / 4)
    return bool(steps[0] and (np.abs(steps - steps[0]) <= 0.01 * abs(steps[0])).all())


def _first_case(grid: Grid, profile: Profile, rows: Integers) -> int:
    """With no header, the data start at the last of `rows`, or with sparse rows of the same build just above it."""
    numbers, words, marks = profile.tally(grid, rows)
    alike = (numbers + marks > 0) & (words == 0) & (grid.lengths[rows] == profile.length)
    alike &= rows == rows[-1] - np.arange(len(rows))[::-1]
    alike[-1] = True
    return int(rows[np.flatnonzero(~alike).max(initial=-1) + 1])


def _is_short(grid: Grid, profile: Profile, row: int) -> bool:
    """Whether a row has one cell fewer than the data, as when R writes row labels."""
    if grid.lengths[row] != profile.length - 1:
        return False
    return bool(grid.kinds[profile.length - 1, profile.sample].any() and grid.kinds[0, profile.sample].all())


def _align(grid: Grid, profile: Profile, row: int) -> None:
    first = grid.texts(0, row)[0]
    if sign := COMMENT.match(first):
        if name := first[sign.end() :]:
            if name[0] == " ":
                grid.write(np.array([0]), row, [name])
        elif grid.separator == " " and grid.lengths[row] > profile.length:
            grid.shift(row, -1)
    if _is_short(grid, profile, row):
        grid.shift(row, 1)
        firsts = grid.values[0, profile.sample]
        grid.labelled = bool((np.isnan(firsts) | (np.floor(firsts) == firsts)).all())


def distinct_names(texts: Iterable[str]) -> list[str]:
    """Names on one line, with V1, V2, ... for blanks and a number after each repeat."""
    names = [" ".join(text.split()) for text in texts]
    taken = set(names)
    if len(taken) == len(names) and "" not in taken:
        return names
    repeats: dict[str, int] = {}
    for at, name in enumerate(names):
        stem = name or f"V{at + 1}"
        if stem in repeats or (not name and stem in taken):
            while (name := f"{stem} ({repeats.setdefault(stem, 2)})") in taken:
                repeats[stem] += 1
        repeats.setdefault(stem, 2)
        names[at] = name or stem
        taken.add(names[at])
    return names
