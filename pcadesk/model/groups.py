"""The groups that a column sorts the rows into."""

from dataclasses import dataclass

import numpy as np

from pcadesk.model.dataset import Column, cell_text
from pcadesk.numerics.arrays import Integers

MOST_GROUPS = 12
"""More colours than this cannot be told apart, so the smallest groups are pooled."""


@dataclass(frozen=True, eq=False)
class Groups:
    names: tuple[str, ...]
    codes: Integers
    """Each row's index into `names`."""


def group_rows(column: Column) -> Groups:
    if column.is_numeric:
        distinct, codes = np.unique(column.values, return_inverse=True)
        names = [cell_text(value) for value in distinct.tolist()]
    else:
        names = sorted(set(column.values), key=lambda name: (not name, name.casefold(), name))
        position = {name: code for code, name in enumerate(names)}
        codes = np.fromiter((position[name] for name in column.values), np.int64, len(column.values))
    names = [name or "(blank)" for name in names]
    if len(names) <= MOST_GROUPS:
        return Groups(tuple(names), codes)
    largest = np.sort(np.argsort(-np.bincount(codes), kind="stable")[: MOST_GROUPS - 1])
    pooled = np.full(len(names), len(largest))
    pooled[largest] = np.arange(len(largest))
    return Groups((*(names[code] for code in largest), f"{len(names) - len(largest):,} other groups"), pooled[codes])
