"""Shows the progress of slow work on any runner, and cancels it on request."""

from functools import partial

from PySide6.QtCore import QObject, QTimer

from pcadesk.controllers.jobs.runner import Runner
from pcadesk.controllers.session import Session
from pcadesk.i18n import tr
from pcadesk.views.window.status_bar import StatusBar

DELAY_MILLISECONDS = 400


class ProgressController(QObject):
    """Of several jobs it shows the newest, and cancels only that: a save goes on behind a cancelled analysis."""

    def __init__(self, session: Session, status: StatusBar) -> None:
        super().__init__(status)
        self._status = status
        self._jobs: dict[Runner, tuple[str, float | None]] = {}
        self._delay = QTimer(self, singleShot=True, interval=DELAY_MILLISECONDS)
        self._delay.timeout.connect(self._show)
        status.cancel_asked.connect(self._cancel)
        session.runner_added.connect(self._watch)
        for runner in session.runners:
            self._watch(runner)

    def _watch(self, runner: Runner) -> None:
        runner.busy_changed.connect(partial(self._on_busy, runner))
        runner.progressed.connect(partial(self._on_progress, runner))

    def _on_busy(self, runner: Runner, is_busy: bool) -> None:
        if not is_busy:
            self._jobs.pop(runner, None)
        else:
            if not self._jobs:
                self._delay.start()
            self._jobs[runner] = (tr("Working"), None)
        self._show()

    def _on_progress(self, runner: Runner, task: str, fraction: float) -> None:
        self._jobs[runner] = (task, fraction)
        self._show()

    def _show(self) -> None:
        if self._jobs and not self._delay.isActive():
            self._status.show_progress(*next(reversed(self._jobs.values())))
        else:
            self._status.progress.hide()

    def _cancel(self) -> None:
        if self._jobs:
            next(reversed(self._jobs)).cancel()
