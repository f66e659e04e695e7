"""Reading delimited text into a grid: the first rows with every care, and the bulk at the speed of plain numbers."""

import os
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from itertools import chain
from typing import BinaryIO

import numpy as np

from pcadesk.files.cells import BLANK, DOUBTFUL, NUMBER, PROVES, TEXT, Kinds, examine, read_plain
from pcadesk.files.decoding import Decoder
from pcadesk.files.grid import READING, Grid, Words
from pcadesk.files.limits import check_size
from pcadesk.files.marks import OTHER, usual_mark
from pcadesk.files.separators import find_separator, named_separator, separator_name
from pcadesk.files.splitting import Block, split, whole_rows
from pcadesk.model.notices import Notice
from pcadesk.model.options import Reading
from pcadesk.numerics.arrays import Cells, Flags, Floats, Integers
from pcadesk.progress import checkpoint

HEAD_BYTES = 1 << 16
_HEAD_ROWS = 3
_THREADS = min(os.cpu_count() or 1, 6)


@dataclass(frozen=True)
class _Plan:
    """What the first rows suggest of the rest."""

    decimal: str
    careful: Flags
    """Columns whose cells are all examined, since they are not plain numbers with this decimal mark."""
    verbatim: Flags
    """Careful columns whose text is kept."""
    wordy: Flags
    """Verbatim columns in which whatever starts with a letter is taken for text."""


@dataclass(frozen=True)
class _Rows:
    """A block once read. The arrays are indexed [row, column]."""

    values: Floats
    kinds: Kinds
    lengths: Integers
    worded: Integers
    texts: Cells
    size: int


def read_delimited(file: BinaryIO, reading: Reading) -> tuple[Grid, Reading, list[Notice]]:
    """The grid, and `reading` with the encoding and separator that were used."""
    size = file.seek(0, os.SEEK_END)
    chunks = Decoder(file, reading.encoding)
    separator = named_separator(reading.separator) if reading.separator else find_separator(next(iter(chunks), b""))
    grid, plan = _read(chunks, size, separator, None)
    if plan and (better := _corrected(plan, grid, reading)):
        del grid
        grid, _ = _read(chunks, size, separator, better)
    found = replace(reading, encoding=chunks.encoding or "utf-8", separator=separator_name(separator))
    lost = f"Some characters are not valid {found.encoding} and appear as “\ufffd”. If names look wrong, choose another encoding."
    return grid, found, [Notice(lost)] if chunks.lossy else []


def _read(chunks: Decoder, size: int, separator: str, plan: _Plan | None) -> tuple[Grid, _Plan | None]:
    """The grid, and the plan by which its bulk was read if there was any."""
    blocks = whole_rows(chunks, separator)
    first = next(blocks, b"\n")
    head_text = next(whole_rows([first[: _head_size(first)]], separator), first)
    bulk = filter(None, chain([first[len(head_text) :]], blocks))
    head = _parse(head_text, separator, None)
    builder = _Builder(size, head)
    if following := next(bulk, None):
        plan = plan or _plan(head, separator)
        for rows in _in_parallel(chain([following], bulk), separator, plan):
            builder.add(rows)
    return builder.grid(separator), plan


def _head_size(text: bytes) -> int:
    size = HEAD_BYTES
    for _ in range(_HEAD_ROWS):
        size = text.find(b"\n", size) + 1 or len(text)
    return size


def _in_parallel(texts: Iterable[bytes], separator: str, plan: _Plan) -> Iterator[_Rows]:
    """Blocks in file order. Only a few are under way at once, which bounds the memory."""
    with ThreadPoolExecutor(_THREADS) as pool:
        pending: deque[Future[_Rows]] = deque()
        for text in texts:
            pending.append(pool.submit(_parse, text, separator, plan))
            if len(pending) > 2 * _THREADS:
                yield pending.popleft().result()
        yield from (each.result() for each in pending)


def _plan(head: _Rows, separator: str) -> _Plan:
    start = len(head.kinds) // 2
    kinds = head.kinds[start:]
    wordy = (kinds == TEXT).sum(axis=0) > (kinds & NUMBER).sum(axis=0)
    decimal = usual_mark(np.bitwise_or.reduce(kinds, axis=0)[~wordy], separator)
    texts = head.texts.reshape(head.kinds.shape)[start:][-50:]
    # A number is plain if nothing is left of it without its digits, sign, exponent and decimal mark.
    samples = ["\0".join(cells) for cells in np.where(kinds[-50:] & NUMBER, texts, "").T.tolist()]
    careful = np.array([bool(sample.strip("\0" + "0123456789+-eE" + decimal)) for sample in samples], bool)
    return _Plan(decimal, careful | wordy, wordy, wordy)


def _corrected(plan: _Plan, grid: Grid, reading: Reading) -> _Plan | None:
    """A more careful plan, if cells deep in the file cast doubt on how a column was read."""
    plan = _fitted(plan, grid.width)
    seen = grid.kinds_by_column()
    other = OTHER[plan.decimal]
    suspect = seen & (PROVES[other] | DOUBTFUL[other]) > 0
    if (reading.decimal or usual_mark(seen[~plan.wordy], grid.separator)) == other:
        suspect |= bool(reading.decimal) | (seen & PROVES[plan.decimal] == 0)
    numeric = plan.wordy.copy()
    for column in np.flatnonzero(plan.wordy):
        numeric[column] = np.count_nonzero(grid.kinds[column] & NUMBER) > grid.height / 10
    if not (suspect & ~plan.careful).any() and not numeric.any():
        return None
    return replace(plan, careful=plan.careful | suspect, wordy=plan.wordy & ~numeric)


def _fitted(plan: _Plan, width: int) -> _Plan:
    if width == len(plan.careful):
        return plan
    flags = (np.append(each, np.zeros(width, bool))[:width] for each in (plan.careful, plan.verbatim, plan.wordy))
    return _Plan(plan.decimal, *flags)


def _parse(text: bytes, separator: str, plan: _Plan | None) -> _Rows:
    """With no plan, every cell is examined and its text kept."""
    block = split(text, separator)
    shape = (len(block.lengths), block.width)
    if plan is None:
        values, kinds = examine(block.cells)
        worded = np.arange(len(kinds))
    else:
        values, kinds, worded = _parse_by_plan(block, _fitted(plan, block.width))
    return _Rows(values.reshape(shape), kinds.reshape(shape), block.lengths, worded, block.texts(worded), len(text))


def _parse_by_plan(block: Block, plan: _Plan) -> tuple[Floats, Kinds, Integers]:
    cells = block.cells
    filled = cells.ends > cells.starts
    plain = filled & (cells.data.take(cells.ends - 1) - ord("0") < 10)
    plain.reshape(len(block.lengths), block.width)[:, plan.careful] = False
    values = read_plain(cells, plain, plan.decimal) if plain.any() else None
    if values is None:
        values, plain = np.full(len(cells), np.nan), np.zeros(len(cells), bool)
    odd = np.flatnonzero(filled & ~plain)
    kinds = plain.view(np.uint8)
    columns = odd % block.width
    is_word = plan.wordy[columns] & (cells.data[cells.starts[odd]] >= ord("A"))
    kinds[odd[is_word]] = TEXT
    values[odd[~is_word]], kinds[odd[~is_word]] = examine(cells[odd[~is_word]])
    return values, kinds, odd[(kinds[odd] == TEXT) | plan.verbatim[columns]]


class _Builder:
    """Gathers blocks of rows into columns. Room is set aside by estimate; what is never written costs no memory."""

    def __init__(self, size: int, head: _Rows) -> None:
        self._size, self._done, self._height = size, 0, 0
        self._values: Floats = np.empty((0, 0))
        self._kinds: Kinds = np.empty((0, 0), np.uint8)
        self._lengths: list[Integers] = []
        self._words = Words()
        self._make_room(head.kinds.shape[1], len(head.kinds))
        self.add(head)

    def add(self, rows: _Rows) -> None:
        count, width = rows.kinds.shape
        start, stop = self._height, self._height + count
        self._done += rows.size
        checkpoint(READING, min(self._done / max(self._size, 1), 1))
        if stop > self._kinds.shape[1]:
            expected = stop + max(self._size - self._done, 0) * count // rows.size
            check_size(width, expected)
            self._make_room(max(width, len(self._kinds)), expected + expected // 4)
        elif width > len(self._kinds):
            check_size(width, self._kinds.shape[1])
            self._make_room(width, self._kinds.shape[1])
        self._values[:width, start:stop], self._values[width:, start:stop] = rows.values.T, np.nan
        self._kinds[:width, start:stop], self._kinds[width:, start:stop] = rows.kinds.T, BLANK
        down, across = np.divmod(rows.worded, max(width, 1))
        self._words.add(across, down + start, rows.texts)
        self._lengths.append(rows.lengths)
        self._height = stop

    def _make_room(self, width: int, height: int) -> None:
        values, kinds = np.empty((width, height)), np.zeros((width, height), np.uint8)
        known, written = len(self._kinds), slice(self._height)
        values[:known, written], values[known:, written] = self._values[:, written], np.nan
        kinds[:known, written] = self._kinds[:, written]
        self._values, self._kinds = values, kinds

    def grid(self, separator: str) -> Grid:
        values, kinds = self._values[:, : self._height], self._kinds[:, : self._height]
        return Grid(values, kinds, np.concatenate(self._lengths), np.arange(self._height), self._words, separator)
