"""One column out of parts that several tables hold, which may disagree about numbers, text and codes."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pcadesk.model.data.codes import factorize
from pcadesk.model.data.dataset import Column, Role, blanks, cell_text
from pcadesk.model.data.names import loose
from pcadesk.numerics.arrays import Cells, Floats


def stacked(parts: Sequence[Column | int]) -> Column:
    """A whole number stands for so many blanks. If the parts cannot all be numbers, it is text and loses nothing.

    Labelled answers take the numbers of the first part that has the label, since each file is coded on its own.
    """
    given = [part for part in parts if isinstance(part, Column)]
    filled = [part for part in given if not part.missing.all()] or given[:1]
    first, labels = filled[0], _common_labels(filled)
    numbers = [_numbers(part, labels) for part in filled] if labels is not None else [None]
    is_numeric = first.is_numeric and all(each is not None for each in numbers)
    cells = dict(zip(filled, numbers if is_numeric else map(_words, filled), strict=True))
    values = np.concatenate([_cells(part, cells, is_numeric) for part in parts])
    if labels is not None and is_numeric:
        return replace(first, values=values, value_labels=tuple(sorted(labels.items())))
    role = Role.IGNORED if first.suggested is Role.ANALYSED else first.suggested
    return replace(first, values=values, suggested=role, value_labels=())


def _cells(part: Column | int, cells: dict[Column, Cells | None], is_numeric: bool) -> Cells:
    if isinstance(part, int):
        return blanks(part, is_numeric)
    return blanks(len(part.values), is_numeric) if (known := cells.get(part)) is None else known


def _common_labels(parts: Sequence[Column]) -> dict[float, str] | None:
    """None if a later part brings a new answer and no place in the order is certain for it."""
    labels: dict[float, str] = {}
    for part in parts:
        known = {loose(label): number for number, label in labels.items()}
        new = {number: label for number, label in part.value_labels if loose(label) not in known}
        is_shifted = any(known.get(loose(label), number) != number for number, label in part.value_labels)
        if new and (is_shifted or new.keys() & labels.keys()):
            return None
        labels |= new
    return labels


def _numbers(part: Column, labels: dict[float, str]) -> Floats | None:
    by_label = {loose(label): number for number, label in labels.items()}
    if part.is_numeric:
        moved = {old: new for old, label in part.value_labels if (new := by_label.get(loose(label), old)) != old}
        if not moved:
            return part.values
        # Numbers between labelled ones would have no place on the other coding.
        if not np.isin(part.values[~part.missing], [number for number, _ in part.value_labels]).all():
            return None
        return np.select([part.values == old for old in moved], list(moved.values()), part.values)
    distinct, codes = factorize(part.values)
    numbers = [by_label.get(loose(text)) if text else np.nan for text in distinct.tolist()]
    return None if None in numbers else np.array(numbers, float)[codes]


def _words(part: Column) -> Cells:
    if not part.is_numeric:
        return part.values
    labels, (distinct, codes) = dict(part.value_labels), factorize(part.values)
    return np.array([labels.get(number) or cell_text(number) for number in distinct.tolist()], object)[codes]
