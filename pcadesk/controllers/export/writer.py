"""The queue of exports being written."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from pcadesk.controllers.project.recent_files import RecentFiles
from pcadesk.controllers.session import Session
from pcadesk.views.dialogs.messages import show_remarks
from pcadesk.views.dialogs.prompts import ask, wait_for

Job = Callable[[], list[str] | None]
"""Writes a file off the GUI thread, and returns any warnings."""


class Writer(QObject):
    """Exports wait their turn, so that a second never cancels the first."""

    def __init__(self, session: Session, window: QWidget, recent_files: RecentFiles) -> None:
        super().__init__(window)
        self._session, self._window, self._recent_files = session, window, recent_files
        self._waiting: deque[tuple[Path, Job]] = deque()
        self._runner = session.new_runner()
        self._runner.cancelled.connect(self._cancelled)
        self._runner.busy_changed.connect(self._start_next)

    def write(self, path: Path, job: Job) -> None:
        self._waiting.append((path, job))
        self._session.informed.emit(f"Exporting “{path.name}”…")
        self._start_next(self._runner.busy)

    def may_close(self) -> bool:
        if self._runner.busy and not wait_for(self._ask_to_stop):
            return False
        self._stop()
        return True

    def _ask_to_stop(self, answer: Callable[[bool], object]) -> None:
        stop, go_on = ("&Stop it", lambda: answer(True)), ("Let it finish", lambda: answer(False))
        ask(self._window, "Stop the export?", "It is still being written.", stop, go_on)

    def _start_next(self, busy: bool) -> None:
        if self._waiting and not busy:
            path, job = self._waiting.popleft()
            self._runner.run(job, lambda warnings: self._written(path, warnings), self._failed)

    def _written(self, path: Path, warnings: list[str] | None) -> None:
        self._recent_files.enter(path.parent)
        self._session.informed.emit(done := f"Exported “{path.name}”.")
        if warnings:
            show_remarks(self._window, [done, *warnings])

    def _failed(self, error: Exception) -> None:
        self._session.informed.emit("The export failed.")
        self._session.fail(error)

    def _cancelled(self) -> None:
        # Cancelling has just started the next in line, which is not wanted either.
        self._stop()
        self._session.informed.emit("The export was cancelled.")

    def _stop(self) -> None:
        self._waiting.clear()
        self._runner.abandon()
