"""An unexpected error, on any thread: log it, keep the work, and tell the user calmly."""

import platform
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QObject, QStandardPaths, Qt, Signal, Slot, qVersion
from PySide6.QtWidgets import QWidget

from pcadesk.version import __version__
from pcadesk.views.dialogs.messages import FaultDialog

MAX_LOG_BYTES = 1_000_000


class FaultController(QObject):
    _caught = Signal(str)

    def __init__(self, window: QWidget, keep_work: Callable[[], object]) -> None:
        super().__init__(window)
        self._window, self._keep_work = window, keep_work
        self._last = ""
        self.dialog: FaultDialog | None = None
        self.log = Path(
            QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation), "errors.log"
        )
        self._caught.connect(self._tell, Qt.ConnectionType.QueuedConnection)

    def install(self) -> None:
        sys.excepthook = lambda kind, error, trace: self.report(error)
        threading.excepthook = lambda caught: self.report(caught.exc_value)

    def report(self, error: BaseException | None) -> None:
        """Safe on any thread."""
        self._caught.emit("".join(traceback.format_exception(error)))

    @Slot(str)
    def _tell(self, trace: str) -> None:
        # An error in painting comes again with every frame.
        if trace == self._last and self.dialog and self.dialog.isVisible():
            return
        self._last = trace
        versions = f"pcadesk {__version__}, Python {platform.python_version()}, Qt {qVersion()}, {platform.platform()}"
        details = f"{datetime.now():%Y-%m-%d %H:%M:%S}  {versions}\n{trace}"
        self._write(details)
        self.dialog = self.dialog or FaultDialog(self._window, self.log)
        self.dialog.add(details)
        self._keep_work()

    def _write(self, details: str) -> None:
        """A log that cannot be written is no reason to hide the error."""
        with suppress(OSError):
            self.log.parent.mkdir(parents=True, exist_ok=True)
            is_full = self.log.exists() and self.log.stat().st_size > MAX_LOG_BYTES
            with self.log.open("w" if is_full else "a", encoding="utf-8") as file:
                print(details, file=file)
