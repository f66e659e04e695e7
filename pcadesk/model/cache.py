"""Computing a thing once, and only when it is asked for."""

from collections.abc import Callable, Hashable
from typing import Any, Generic, TypeVar, TypeVarTuple

import numpy as np

T = TypeVar("T")
Inputs = TypeVarTuple("Inputs")

KEPT_PER_STAGE = 3


class lazy(Generic[T]):  # noqa: N801
    """`functools.cached_property` without Python 3.11's lock, by which a busy worker would block the window."""

    def __init__(self, compute: Callable[[Any], T]) -> None:
        self._compute = compute
        self.__doc__ = compute.__doc__

    def __get__(self, instance: object, owner: type | None = None) -> T:
        value = vars(instance)[self._compute.__name__] = self._compute(instance)
        return value


class StageCache:
    """The latest results of pure functions. The inputs are the key, so nothing is ever invalidated."""

    def __init__(self) -> None:
        self._stages: dict[object, dict[Hashable, tuple[object, Any]]] = {}

    def __call__(self, stage: Callable[[*Inputs], T], *inputs: *Inputs) -> T:
        # An array is known by its identity. The entry holds the inputs, so that no other array can take the same id.
        key = tuple(id(each) if isinstance(each, np.ndarray) else each for each in inputs)
        entry = self._stages.get(stage, {}).get(key) or (inputs, stage(*inputs))
        # Replaced, never changed in place, because more than one thread reads it.
        others = [item for item in self._stages.get(stage, {}).items() if item[1] is not entry]
        self._stages[stage] = dict([*others, (key, entry)][-KEPT_PER_STAGE:])
        result: T = entry[1]
        return result
