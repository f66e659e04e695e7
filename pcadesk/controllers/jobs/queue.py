"""Background work in the order asked for, for requests that must not cancel each other: saves, exports and edits."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from pcadesk.controllers.jobs.runner import Runner

Request = TypeVar("Request")


@dataclass(frozen=True)
class Job:
    work: Callable[[], Any]
    receive: Callable[[Any], object]
    fail: Callable[[Exception], object]
    inline: bool = False
    """The work is so quick that it is done at once, on the GUI thread."""


class JobQueue(Generic[Request]):
    """`make_job` is called when a request's turn comes, so that it sees what the earlier ones did.

    Cancelling the runner drops every pending request, and passes them to `on_cancelled`.
    """

    def __init__(
        self,
        runner: Runner,
        make_job: Callable[[Request], Job],
        on_cancelled: Callable[[list[Request]], object] = lambda _: None,
    ) -> None:
        self.pending: deque[Request] = deque()
        """The running request, and then those that wait."""
        self._runner, self._make_job, self._on_cancelled = runner, make_job, on_cancelled
        self._is_running = False
        runner.cancelled.connect(self._cancel)

    def add(self, request: Request, first: bool = False) -> None:
        """With `first` it goes ahead of those that wait, as a retry must."""
        self.pending.insert(int(self._is_running) if first else len(self.pending), request)
        self._start_next()

    def clear(self) -> None:
        """Drops every pending request without telling anyone."""
        self.pending.clear()
        self._is_running = False
        self._runner.abandon()

    def _start_next(self) -> None:
        if self._is_running or not self.pending:
            return
        job = self._make_job(self.pending[0])
        self._is_running = True
        if not job.inline:
            self._runner.run(job.work, partial(self._finish, job.receive), partial(self._finish, job.fail))
            return
        try:
            result = job.work()
        except Exception as error:
            self._finish(job.fail, error)
        else:
            self._finish(job.receive, result)

    def _finish(self, handle: Callable[[Any], object], outcome: object) -> None:
        self.pending.popleft()
        self._is_running = False
        try:
            handle(outcome)
        finally:
            self._start_next()

    def _cancel(self) -> None:
        if dropped := list(self.pending):
            self.clear()
            self._on_cancelled(dropped)
