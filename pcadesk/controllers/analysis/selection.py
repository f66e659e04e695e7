"""Links the selected rows among plots, tables and grid, and shows what a notice is about."""

from PySide6.QtCore import QObject

from pcadesk.controllers.analysis.results import ResultsController
from pcadesk.controllers.grid.controller import GridController
from pcadesk.controllers.session import Session, same_rows
from pcadesk.model.data.dataset import NO_ROWS
from pcadesk.model.edits.settings import apply_settings
from pcadesk.model.notices import Notice
from pcadesk.numerics.arrays import Integers
from pcadesk.results.types.result import Tab
from pcadesk.views.intents import Intents
from pcadesk.views.window.main_window import MainWindow


class SelectionController(QObject):
    def __init__(
        self, session: Session, window: MainWindow, intents: Intents, results: ResultsController, grid: GridController
    ) -> None:
        super().__init__(window)
        self._session, self._window, self._results, self._grid = session, window, results, grid
        self._marked = NO_ROWS
        results.adopted.connect(self._mark_results)
        results.settled.connect(self._mark_results)
        intents.rows_selected.connect(self._select)
        intents.notice_shown.connect(self._reveal)
        window.status.deselect_asked.connect(lambda: session.select(NO_ROWS))
        session.selection_changed.connect(self._show)
        window.workspace.tabs.tab_changed.connect(self._explain)

    def _select(self, rows: Integers) -> None:
        if shown := self._results.shown:
            self._session.select(same_rows(rows, shown.solution.project, self._session.project))

    def _reveal(self, notice: Notice) -> None:
        if notice.columns:
            self._window.workspace.panel.reveal(notice.columns)
        if notice.rows is not None:
            self._grid.reveal(self._session.project.dataset.positions(notice.rows))

    def _mark_results(self) -> None:
        """The results on show may date from before rows were inserted or deleted."""
        session, shown = self._session, self._results.shown
        rows = same_rows(session.selection, session.project, shown.solution.project) if shown else NO_ROWS
        if rows is not self._marked:
            self._marked = rows
            self._window.workspace.set_selection(rows)

    def _show(self) -> None:
        self._mark_results()
        self._window.status.show_selected(len(self._session.selection))
        self._explain()

    def _explain(self) -> None:
        session = self._session
        if self._window.workspace.tabs.tab is Tab.OUTLIERS and len(session.selection) == 1:
            number = int(session.project.dataset.numbers[session.selection[0]])
            if number != session.project.display.explain_row:
                session.adjust(lambda project: apply_settings(project, {"explain_row": number}))
