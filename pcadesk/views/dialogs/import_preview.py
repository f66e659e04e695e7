"""The import preview: the settings for reading on the left, and the table that they give on the right."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QDialog, QWidget

from pcadesk.model.data.dataset import Dataset
from pcadesk.model.notices import Notice
from pcadesk.model.options.declarations import Reading
from pcadesk.model.project import Project
from pcadesk.phrases import counted
from pcadesk.views.dialogs.preview_table import PreviewTable
from pcadesk.views.dialogs.reading_form import ReadingForm
from pcadesk.views.widgets.basic import ElidedLabel, column, dialog_buttons, row
from pcadesk.views.widgets.remarks import Remarks

TYPING_PAUSE_MS = 200


class ImportDialog(QDialog):
    reading_chosen = Signal(object)

    def __init__(self, parent: QWidget, name: str, reading: Reading, encodings: Sequence[str], verb: str) -> None:
        super().__init__(parent)
        self.project: Project | None = None
        """What accepting would take: the table on show, if it will do and the settings have not moved on."""
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import settings")
        self.form, self.table = ReadingForm(reading, encodings), PreviewTable(self)
        self.remarks, self.warning, self.summary = Remarks(), Remarks(), ElidedLabel(kind="muted")
        self.form.setFixedWidth(self.fontMetrics().averageCharWidth() * 38)
        self.warning.setStyleSheet("QLabel { font-weight: bold; }")
        buttons, self.proceed = dialog_buttons(self, verb)
        heading = column(ElidedLabel(name, "heading", Qt.TextElideMode.ElideMiddle), self.summary, spacing=2)
        body = row(column(self.form, None), column(self.table, self.remarks), spacing=18)
        self.setLayout(column(heading, body, self.warning, buttons, spacing=12, margins=(16, 14, 16, 14)))
        self.resize(1040, 580)
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(lambda: self.reading_chosen.emit(self.form.reading()))
        self.finished.connect(self._pause.stop)
        self.form.changed.connect(self._pause.start)
        self.form.changed.connect(self._show_pending)
        self._show_pending()

    def show_table(self, project: Project, warning: str, refusal: str) -> None:
        if self._pause.isActive():
            return
        dataset = project.dataset
        numeric = sum(each.is_numeric for each in dataset.columns)
        size = f"{counted(len(dataset), 'row')} · {counted(len(dataset.columns), 'column')}, {numeric:,} of numbers"
        self.form.show_found(project.source)
        self._show(None if refusal else project, dataset, size, project.source.notices, refusal or warning)

    def show_failure(self, message: str) -> None:
        if not self._pause.isActive():
            self._show(None, Dataset.of(), "No table with these settings", (), message)

    def _show(
        self, project: Project | None, dataset: Dataset, summary: str, notices: Sequence[Notice], warning: str
    ) -> None:
        self.project = project
        self.proceed.setEnabled(project is not None)
        self.summary.setText(summary)
        self.table.show_dataset(dataset)
        self.remarks.show_notices(notices)
        self.warning.show_notices([Notice(warning)] if warning else [])

    def _show_pending(self) -> None:
        self.project = None
        self.proceed.setEnabled(False)
        self.summary.setText("Reading…")
