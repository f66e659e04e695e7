"""Progress and cancellation for long work, without passing a callback through every function."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

from pcadesk.i18n import tr

T = TypeVar("T")
Observer = Callable[[str, float], None]

_observer: ContextVar[Observer | None] = ContextVar("observer", default=None)
_latest: ContextVar[tuple[str, float] | None] = ContextVar("latest", default=None)


class Cancelled(BaseException):
    """Raised by an observer to stop the work. Not an Exception, so that no error handler swallows it."""


@contextmanager
def observed_by(observer: Observer) -> Iterator[None]:
    """Send this thread's checkpoints to `observer`."""
    token = _observer.set(observer)
    try:
        yield
    finally:
        _observer.reset(token)


@contextmanager
def quietly() -> Iterator[None]:
    """For one step of a longer task: its checkpoints can still cancel, but repeat the longer task's progress."""
    observer, latest = _observer.get(), _latest.get() or (tr("Working"), 0.0)
    with observed_by(lambda *_: observer(*latest) if observer else None):
        yield
    _latest.set(latest)


def checkpoint(task: str, fraction: float) -> None:
    """Say how far `task` has come. Work can be cancelled here and nowhere else."""
    if observer := _observer.get():
        _latest.set((task, fraction))
        observer(task, fraction)


def steps(task: str, items: Sequence[T]) -> Iterator[T]:
    """Each item, after a checkpoint."""
    for done, item in enumerate(items):
        checkpoint(task, done / len(items))
        yield item
