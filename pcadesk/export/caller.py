"""Where a slow writer runs: here, or for the window in another process."""

from collections.abc import Callable
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Caller(Protocol):
    def __call__(self, writer: Callable[..., T], /, *arguments: Any) -> T:
        """The writer, its arguments and its result can all be pickled."""


def call_here(writer: Callable[..., T], /, *arguments: Any) -> T:
    return writer(*arguments)
