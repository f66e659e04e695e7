"""Dataclasses as plain JSON values and back, by their declarations, so that a new field needs no code here."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from types import UnionType
from typing import Any, Union, get_args, get_origin

import numpy as np

from pcadesk.model.options.settings import DECLARED, GROUPS, with_values
from pcadesk.numerics.arrays import Floats, Integers

ARRAYS: dict[object, tuple[type, type]] = {Floats: (float, np.float64), Integers: (int, np.int64)}


class UnknownFieldError(ValueError):
    """The record holds something that this version does not declare. To ignore it could change the numbers."""


def plain(value: Any) -> object:
    """What `json.dumps` should write for a value that it does not know."""
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value)}
    return dict(value) if isinstance(value, Mapping) else value.tolist()


def restored(value: object, hint: Any) -> Any:
    """The JSON value as the declared type. Raises TypeError or ValueError if it is anything else."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint in (str, int, float, bool):
        return exactly(value, hint)
    if hint in ARRAYS:
        item, dtype = ARRAYS[hint]
        return np.array([exactly(each, item) for each in exactly(value, list)], dtype)
    if origin in (Union, UnionType):
        return None if value is None else restored(value, parts[0])
    if origin is tuple:
        return tuple(restored(each, parts[0]) for each in exactly(value, list))
    if origin is Mapping:
        return _settings(exactly(value, dict))
    return _record(exactly(value, dict), hint) if is_dataclass(hint) else hint(value)


def exactly(value: object, kind: type) -> Any:
    if type(value) is not kind:
        raise TypeError(f"expected {kind.__name__}")
    return value


def _record(values: dict[str, object], kind: Any) -> Any:
    hints = _hints(kind)
    _require_known(values, hints)
    if kind in GROUPS:
        return with_values(kind(), values)
    return kind(**{name: restored(value, hints[name]) for name, value in values.items()})


def _settings(values: dict[str, object]) -> dict[str, object]:
    """The options that a Fix would set."""
    _require_known(values, DECLARED)
    groups: tuple[Any, ...] = GROUPS
    checked = {name: value for group in groups for name, value in vars(with_values(group(), values)).items()}
    return {name: checked[name] for name in values}


def _require_known(values: Mapping[str, object], known: Mapping[str, object]) -> None:
    if foreign := values.keys() - known.keys():
        raise UnknownFieldError(min(foreign))


@cache
def _hints(kind: Any) -> dict[str, object]:
    return {each.name: each.type for each in fields(kind)}
