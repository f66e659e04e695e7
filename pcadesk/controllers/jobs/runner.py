"""Work off the GUI thread, where the latest request wins."""

from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from time import monotonic
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from pcadesk.progress import Cancelled, observed_by

T = TypeVar("T")

SECONDS_BETWEEN_REPORTS = 0.05


@dataclass(eq=False)
class Ticket:
    cancelled: bool = False
    reported: float = 0.0


class Runner(QObject):
    """Runs one job at a time. A new job cancels the one before, and nothing of a cancelled job is delivered."""

    busy_changed = Signal(bool)
    progressed = Signal(str, float)
    cancelled = Signal()
    """By `cancel`, not by a newer job."""
    _arrived = Signal(object, object)

    def __init__(self, fail: Callable[[Exception], object], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._fail = fail
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._ticket: Ticket | None = None
        # The one place where threads are crossed.
        self._arrived.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._ticket is not None

    def run(
        self, work: Callable[[], T], receive: Callable[[T], object], fail: Callable[[Exception], object] | None = None
    ) -> None:
        """`work` runs on the worker and must touch no widget; `receive` or `fail` then runs on the GUI thread."""
        self.stream(lambda: [work()], receive, fail)

    def stream(
        self,
        work: Callable[[], Iterable[T]],
        receive: Callable[[T], object],
        fail: Callable[[Exception], object] | None = None,
    ) -> None:
        """Like `run`, for work that yields its results one by one."""
        if previous := self._ticket:
            previous.cancelled = True
        self._ticket = Ticket()
        self._thread.submit(self._work, self._ticket, work, receive, fail or self._fail)
        if not previous:
            self.busy_changed.emit(True)

    def cancel(self) -> None:
        if self._ticket:
            self._finish()
            self.cancelled.emit()

    def abandon(self) -> None:
        """Cancels a job that is no longer wanted, without telling anyone."""
        self._finish()

    def close(self) -> None:
        """Cancels, and waits for the worker to reach its next checkpoint."""
        self._finish()
        self._thread.shutdown(cancel_futures=True)

    def _finish(self) -> None:
        if self._ticket:
            self._ticket.cancelled, self._ticket = True, None
            self.busy_changed.emit(False)

    def _work(
        self,
        ticket: Ticket,
        work: Callable[[], Iterable[Any]],
        receive: Callable[[Any], object],
        fail: Callable[[Exception], object],
    ) -> None:
        def observe(task: str, fraction: float) -> None:
            if ticket.cancelled:
                raise Cancelled
            if monotonic() > ticket.reported + SECONDS_BETWEEN_REPORTS:
                ticket.reported = monotonic()
                self._arrived.emit(ticket, lambda: self.progressed.emit(task, fraction))

        try:
            with observed_by(observe):
                for result in () if ticket.cancelled else work():
                    if ticket.cancelled:
                        return
                    self._arrived.emit(ticket, partial(receive, result))
        except Cancelled:
            return
        except Exception as error:
            self._arrived.emit(ticket, partial(fail, error))
        self._arrived.emit(ticket, self._finish)

    @Slot(object, object)
    def _deliver(self, ticket: Ticket, call: Callable[[], object]) -> None:
        if ticket is self._ticket:
            call()
