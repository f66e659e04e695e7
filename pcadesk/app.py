"""Puts the window and its controllers together, and runs them."""

import ctypes
import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from pcadesk import __version__
from pcadesk.controllers.activity import ActivityController
from pcadesk.controllers.clipboard import ClipboardController
from pcadesk.controllers.components import ComponentsController
from pcadesk.controllers.documents import DocumentController
from pcadesk.controllers.exports import ExportController
from pcadesk.controllers.faults import FaultController
from pcadesk.controllers.grid import GridController
from pcadesk.controllers.housekeeping import Collector, Warmer
from pcadesk.controllers.notices import NoticesController
from pcadesk.controllers.options import OptionsController
from pcadesk.controllers.results import ResultsController
from pcadesk.controllers.selection import SelectionController
from pcadesk.controllers.session import Session
from pcadesk.controllers.window import WindowController, wanted_theme
from pcadesk.errors import UserError
from pcadesk.views.commands import make_commands
from pcadesk.views.intents import Intents
from pcadesk.views.main_window import MainWindow
from pcadesk.views.style import apply_theme

SWITCH_SECONDS = 0.0005
"""How long a busy worker may keep the GUI thread waiting, each time that painting calls into Python."""


class Desk:
    """The whole application, short of its event loop."""

    def __init__(self) -> None:
        apply_theme(wanted_theme())
        session = self.session = Session()
        intents = self.intents = Intents(session)
        commands = self.commands = make_commands(session)
        window = self.window = MainWindow(intents, commands)
        session.setParent(window)
        workspace = window.workspace
        ActivityController(session, window.status)
        self.grid = GridController(session, workspace.grid, commands)
        self.documents = DocumentController(session, window, commands)
        self.exports = ExportController(session, window, commands)
        self.frame = WindowController(session, window, commands, self.documents, self.exports)
        OptionsController(session, intents, commands, self.documents.reread)
        self.results = ResultsController(session, workspace, intents, commands)
        NoticesController(session, self.results, workspace.notices, intents)
        ComponentsController(session, self.results, intents)
        SelectionController(session, window, intents, self.results, self.grid)
        ClipboardController(session, workspace, commands, self.grid, self.exports)
        self.faults = FaultController(window, self.documents.keep_work)

    def begin(self, path: Path | None, example: str | None) -> None:
        if example:
            self.documents.open_example(example)
        elif path:
            self.documents.open_path(path)
        else:
            self.documents.offer_recovery()

    def shut_down(self) -> None:
        """Stops all work, and releases the plots while Qt still stands."""
        self.window.hide()
        self.session.close()
        for pane in self.window.workspace.tabs.panes:
            pane.view.dispose()


def run(path: Path | None, example: str | None) -> int:
    _require_display()
    application = QApplication(["pcadesk"])
    application.setApplicationName("pcadesk")
    application.setOrganizationName("pcadesk")
    application.setApplicationVersion(__version__)
    application.setDesktopFileName("pcadesk")
    sys.setswitchinterval(SWITCH_SECONDS)
    Collector(application)
    desk = Desk()
    desk.faults.install()
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, desk.window.close))
    desk.window.show()
    application.processEvents()
    desk.begin(path, example)
    warmer = Warmer(application, desk.session.fail)
    warmer.start()
    status = application.exec()
    desk.shut_down()
    warmer.close()
    return status


def _require_display() -> None:
    """Qt would abort with a message that helps nobody."""
    platform = os.environ.get("QT_QPA_PLATFORM", "wayland" if "WAYLAND_DISPLAY" in os.environ else "xcb")
    if sys.platform != "linux" or platform != "xcb":
        return
    if not os.environ.get("DISPLAY"):
        raise UserError("There is no display to open the window on. “pcadesk analyze FILE” works without one.")
    try:
        ctypes.CDLL("libxcb-cursor.so.0")
    except OSError:
        raise UserError(
            "The window needs the system library libxcb-cursor0. Install it with “sudo apt install libxcb-cursor0” "
            "(on Fedora and Arch the package is xcb-util-cursor)."
        ) from None
