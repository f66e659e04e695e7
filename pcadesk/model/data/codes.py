"""Cells as whole numbers, by which rows are grouped and matched."""

from collections.abc import Sequence
from hashlib import blake2b

import numpy as np

from pcadesk.model.data.dataset import Column, cell_text
from pcadesk.numerics.arrays import Cells, Integers


def factorize(cells: Cells) -> tuple[Cells, Integers]:
    """The distinct cells in order of first appearance, and each cell's index among them."""
    if cells.dtype != object:
        _, first, codes = np.unique(cells, return_index=True, return_inverse=True)
        return cells[np.sort(first)], np.argsort(np.argsort(first))[codes]
    texts = cells.tolist()
    index = {text: code for code, text in enumerate(dict.fromkeys(texts))}
    return np.array(list(index), object), np.fromiter(map(index.__getitem__, texts), np.int64, len(texts))


def first_rows(codes: Integers) -> Integers:
    """Where each code of `factorize` first appears."""
    return np.flatnonzero(np.diff(np.maximum.accumulate(codes), prepend=-1))


def content_ids(columns: Sequence[Column], base: Integers | None = None) -> Integers:
    """Row IDs that follow from these cells and any earlier IDs. They are negative, and so never a source row's."""
    mixed = np.zeros(len(columns[0].values), np.uint64) if base is None else base.view(np.uint64)
    for column in columns:
        distinct, codes = factorize(column.values)
        texts = (cell_text(cell).encode(errors="surrogatepass") for cell in distinct.tolist())
        hashes = np.frombuffer(b"".join(blake2b(text, digest_size=8).digest() for text in texts), "<u8")
        # The shift and the odd multiplier make the order of the columns matter.
        mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) + hashes[codes]
    return (mixed | np.uint64(1 << 63)).view(np.int64)
