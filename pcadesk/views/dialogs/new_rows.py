"""The results for new rows under a saved analysis."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, Qt, Signal, Slot
from PySide6.QtWidgets import QDialog, QFrame, QTabBar, QWidget

from pcadesk.model.notices import Notice
from pcadesk.model.project import Project
from pcadesk.phrases import counted
from pcadesk.results.types.result import Result
from pcadesk.results.types.table import Table
from pcadesk.views.results.view import ResultView
from pcadesk.views.style import current_theme
from pcadesk.views.widgets.basic import ElidedLabel, button, column, escape_mnemonics, make_surface, row
from pcadesk.views.widgets.remarks import Remarks

FIRST = ("scores", "predictions", "ranking")


@dataclass(frozen=True)
class Page:
    id: str
    label: str
    result: Result


class AppliedDialog(QDialog):
    settings_wanted = Signal()
    export_wanted = Signal(str)
    """The ID of one table, or '' for all of them."""

    def __init__(
        self, parent: QWidget, project: Project, new_rows: Project, notices: Sequence[Notice], pages: Sequence[Page]
    ) -> None:
        super().__init__(parent)
        self.view = ResultView()
        self.pages = sorted(pages, key=lambda page: page.id not in FIRST)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("New rows")
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName("Results")
        for page in self.pages:
            self.tabs.addTab(escape_mnemonics(page.label))
        self.remarks, self._status = Remarks(), ElidedLabel(kind="muted")
        self._table_button = button("This table…", lambda: self.export_wanted.emit(self._page.id))
        self._all_button = button("All tables for Excel…", lambda: self.export_wanted.emit(""), "primary")
        self._all_button.setDefault(True)
        settings, close = button("Import settings…", self._leave_for_settings), button("Close", self.reject)
        buttons = row(settings, self._status, self._table_button, self._all_button, close)
        buttons.setStretch(1, 1)
        results = QFrame()
        make_surface(results)
        results.setLayout(column(self.tabs, self.view, margins=(8, 2, 8, 8)))
        heading = ElidedLabel(f"{counted(len(new_rows.dataset), 'new row')} from “{new_rows.source.name}”", "heading")
        basis = ElidedLabel(f"Placed by the means, scales and components of “{project.source.name}”.", "muted")
        layout = column(column(heading, basis, spacing=2), self.remarks, results, buttons, spacing=10)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setStretchFactor(results, 1)
        self.setLayout(layout)
        self.resize(920, 600)
        self.remarks.show_notices(notices)
        self.tabs.currentChanged.connect(self._show_page)
        self.finished.connect(self.view.dispose)
        self._show_page()
        self.tabs.setFocus()

    @Slot(str)
    def show_status(self, message: str) -> None:
        self._status.setText(message)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self.isVisible():
            self.view.set_theme(current_theme())
        super().changeEvent(event)

    @property
    def _page(self) -> Page:
        return self.pages[self.tabs.currentIndex()]

    def _show_page(self) -> None:
        self.view.show_result(self._page.result, self._page.label)
        self._table_button.setEnabled(isinstance(self._page.result, Table))

    def _leave_for_settings(self) -> None:
        self.reject()
        self.settings_wanted.emit()
