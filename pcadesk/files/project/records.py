"""Dataclasses as plain JSON values and back, by their declarations, so that a new field needs no code here."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from types import UnionType
from typing import Any, Union, get_args, get_origin

import numpy as np

from pcadesk.i18n import TEMPLATES, Listing, Message
from pcadesk.model.options.checking import DECLARED, GROUPS, with_values
from pcadesk.model.steps.kinds import KINDS, STEP_OPTIONS
from pcadesk.model.steps.step import Step
from pcadesk.numerics.arrays import Floats, Integers

ARRAYS: dict[object, tuple[type, type]] = {Floats: (float, np.float64), Integers: (int, np.int64)}


class UnknownFieldError(ValueError):
    """The record holds something that this version does not declare. To ignore it could change the numbers."""


def as_record(value: Any) -> dict[str, Any]:
    return {each.name: getattr(value, each.name) for each in fields(value)}


def plain(value: Any) -> object:
    """What `json.dumps` should write for a value that it does not know."""
    if is_dataclass(value):
        return {"kind": value.key, **as_record(value)} if isinstance(value, Step) else as_record(value)
    return dict(value) if isinstance(value, Mapping) else value.tolist()


@dataclass(frozen=True)
class Decoder:
    special: Mapping[type, Callable[[object], object]] = field(default_factory=dict)
    """How to restore the types whose content is kept outside the JSON."""

    def restore(self, value: Any, hint: Any) -> Any:
        """The JSON value as the declared type. Raises TypeError or ValueError if it is anything else."""
        origin, parts = get_origin(hint), get_args(hint)
        if hint in self.special:
            return self.special[hint](value)
        if hint is float and type(value) is int:  # A field declared float may well have been given 1.
            return float(value)
        if hint in (str, int, float, bool):
            return exactly(value, hint)
        if hint in ARRAYS:
            item, dtype = ARRAYS[hint]
            return np.array([exactly(each, item) for each in exactly(value, list)], dtype)
        if origin in (Union, UnionType):
            return value if type(value) in parts[1:] else self.restore(value, parts[0])
        if origin is tuple:
            hints = [parts[0]] * len(exactly(value, list)) if parts[-1] is ... else parts
            return tuple(self.restore(*each) for each in zip(exactly(value, list), hints, strict=True))
        if origin is Mapping:
            return _settings(exactly(value, dict))
        return self._record(exactly(value, dict), hint) if is_dataclass(hint) else hint(value)

    def _record(self, values: dict[str, Any], kind: Any) -> Any:
        if kind is Message:
            return _message(values)
        if kind is Step:
            _require_known([values["kind"]], KINDS)
            kind = KINDS[values.pop("kind")]
        hints = {each.name: each.type for each in fields(kind)}
        _require_known(values, hints)
        if kind in GROUPS:
            return with_values(kind(), values)
        return kind(**{name: self.restore(value, hints[name]) for name, value in values.items()})


def exactly(value: object, kind: type) -> Any:
    require(type(value) is kind)
    return value


def require(condition: object) -> None:
    if not condition:
        raise ValueError("not a sound project")


def _message(values: dict[str, Any]) -> Message:
    _require_known([values["code"]], TEMPLATES)
    arguments = exactly(values.get("arguments", {}), dict)
    restored = Message(values["code"], {name: _argument(value) for name, value in arguments.items()})
    # Arguments that do not suit the template fail here, and not when the notice is shown.
    require(str(restored))
    return restored


def _argument(value: Any) -> object:
    if not isinstance(value, dict):
        return value
    if "code" in value:
        return _message(value)
    return Listing(tuple(map(_argument, exactly(value["items"], list))), exactly(value["total"], int))


def _settings(values: dict[str, object]) -> dict[str, object]:
    """The options that a Fix would set."""
    _require_known(values, DECLARED | STEP_OPTIONS)
    groups: tuple[Any, ...] = GROUPS
    checked = {name: value for group in groups for name, value in vars(with_values(group(), values)).items()}
    return {name: checked.get(name, value) for name, value in values.items()}


def _require_known(names: Iterable[str], known: Mapping[str, object]) -> None:
    if foreign := set(names) - known.keys():
        raise UnknownFieldError(min(foreign))
