"""The results for new rows under a saved analysis."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, Qt, Signal, Slot
from PySide6.QtWidgets import QDialog, QFrame, QTabBar, QWidget

from pcadesk.i18n import tr, trn
from pcadesk.model.notices import Fix, Notice
from pcadesk.model.project import Project
from pcadesk.results.types.result import Result
from pcadesk.results.types.table import Table
from pcadesk.views.intents import Intents
from pcadesk.views.results.view import ResultView
from pcadesk.views.style import current_theme
from pcadesk.views.widgets.basic import ElidedLabel, button, column, escape_mnemonics, make_surface, row
from pcadesk.views.widgets.notice_bar import NoticeBar

SHOWN_FIRST = ("scores", "predictions", "calibration", "ranking")


@dataclass(frozen=True)
class Page:
    id: str
    label: str
    result: Result


class NewRowsDialog(QDialog):
    settings_wanted = Signal()
    rereading_wanted = Signal(object)
    """With new values for fields of Reading."""
    export_wanted = Signal(str)
    """The ID of one table, or '' for all of them."""

    def __init__(
        self, parent: QWidget, project: Project, new_rows: Project, notices: Sequence[Notice], pages: Sequence[Page]
    ) -> None:
        super().__init__(parent)
        self.view = ResultView()
        self.pages = sorted(pages, key=lambda page: page.id not in SHOWN_FIRST)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(tr("New rows"))
        self.tabs = QTabBar(expanding=False, drawBase=False)
        self.tabs.setAccessibleName(tr("Results"))
        for page in self.pages:
            self.tabs.addTab(escape_mnemonics(page.label))
        intents = Intents(self)
        intents.fix_chosen.connect(lambda fix, _: self._leave_to_reread(fix))
        self.notices, self._status = NoticeBar(intents, reading_fixes_only=True), ElidedLabel(kind="muted")
        self._table_button = button(tr("This table…"), lambda: self.export_wanted.emit(self._page.id))
        self._all_button = button(tr("All tables for Excel…"), lambda: self.export_wanted.emit(""), "primary")
        self._all_button.setDefault(True)
        settings, close = button(tr("Import settings…"), self._leave_for_settings), button(tr("Close"), self.reject)
        buttons = row(settings, self._status, self._table_button, self._all_button, close)
        buttons.setStretch(1, 1)
        results = QFrame()
        make_surface(results)
        results.setLayout(column(self.tabs, self.view, margins=(8, 2, 8, 8)))
        title = trn(
            "{count} new row from “{name}”",
            "{count} new rows from “{name}”",
            len(new_rows.dataset),
            name=new_rows.source.name,
        )
        heading = ElidedLabel(title, "heading")
        basis = ElidedLabel(
            tr("Placed by the means, scales and components of “{name}”.", name=project.source.name), "muted"
        )
        layout = column(column(heading, basis, spacing=2), self.notices, results, buttons, spacing=10)
        layout.setContentsMargins(16, 14, 16, 14)
        layout.setStretchFactor(results, 1)
        self.setLayout(layout)
        self.resize(920, 600)
        self.notices.show_notices(notices)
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

    def _leave_to_reread(self, fix: Fix) -> None:
        self.reject()
        self.rereading_wanted.emit(fix.reading)

    def _leave_for_settings(self) -> None:
        self.reject()
        self.settings_wanted.emit()
