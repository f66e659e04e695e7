"""Puts the window and its controllers together."""

from pathlib import Path

from pcadesk.controllers.activity import ActivityController
from pcadesk.controllers.clipboard import ClipboardController
from pcadesk.controllers.components import ComponentsController
from pcadesk.controllers.documents import DocumentController
from pcadesk.controllers.exports import ExportController
from pcadesk.controllers.faults import FaultController
from pcadesk.controllers.grid import GridController
from pcadesk.controllers.notices import NoticesController
from pcadesk.controllers.options import OptionsController
from pcadesk.controllers.results import ResultsController
from pcadesk.controllers.selection import SelectionController
from pcadesk.controllers.session import Session
from pcadesk.controllers.window import WindowController
from pcadesk.views.intents import Intents
from pcadesk.views.main_window import MainWindow
from pcadesk.views.workspace import Workspace


class Desk:
    """The whole application, short of its event loop."""

    def __init__(self, window: MainWindow) -> None:
        self.window = window
        session = self.session = Session(window)
        intents = self.intents = Intents(window)
        commands = self.commands = window.commands
        workspace = Workspace(intents, commands)
        window.take_workspace(workspace)
        ActivityController(session, window.status)
        self.grid = GridController(session, workspace.grid, commands)
        self.documents = DocumentController(session, window, commands)
        self.exports = ExportController(session, window, commands)
        window.may_close = lambda: all(part.may_close() for part in (self.grid, self.exports, self.documents))
        self.frame = WindowController(session, window, commands, self.documents)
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
        self.documents.offer_recovery()

    def shut_down(self) -> None:
        """Stops all work, and releases the plots while Qt still stands."""
        self.window.hide()
        self.session.close()
        for pane in self.window.workspace.tabs.panes:
            pane.view.dispose()
