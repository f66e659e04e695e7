"""The dialogs for exporting a folder of tables and for choosing a figure's size."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QLineEdit,
    QRadioButton,
    QSpinBox,
    QWidget,
)

from pcadesk.i18n import tr
from pcadesk.views.widgets.basic import button, column, dialog_buttons, label, row


class _FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form = QFormLayout()
        self.form.setSpacing(10)
        buttons, self.proceed = dialog_buttons(self, verb)
        self.setLayout(column(self.form, buttons, spacing=16, margins=(20, 20, 20, 16)))


class CsvDialog(_FormDialog):
    def __init__(self, parent: QWidget, folder: Path, decimal_comma: bool) -> None:
        super().__init__(parent, tr("Export all tables as CSV"), tr("Export"))
        self._parent_folder = folder.parent
        self.folder_name = QLineEdit(str(folder))
        self.folder_name.setAccessibleName(tr("Folder"))
        self.folder_name.setMinimumWidth(340)
        self.folder_name.textChanged.connect(lambda text: self.proceed.setEnabled(bool(text.strip())))
        browse = button(tr("Choose…"), self._browse)
        browse.setAutoDefault(False)
        points = QRadioButton(tr("Commas and decimal &points: 1.5,2.5"))
        self.commas = QRadioButton(tr("&Semicolons and decimal commas: 1,5;2,5"))
        (self.commas if decimal_comma else points).setChecked(True)
        self.form.addRow(tr("Folder"), row(self.folder_name, browse))
        self.form.addRow(
            "", label(tr("Each table gets a file. Files of the same name are replaced."), "muted", wrap=True)
        )
        self.form.addRow(tr("Marks"), points)
        self.form.addRow("", self.commas)

    @property
    def folder(self) -> Path:
        return self._parent_folder / Path(self.folder_name.text().strip()).expanduser()

    def _browse(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Folder for the tables"), str(self._parent_folder)):
            self.folder_name.setText(name)


class FigureSizeDialog(_FormDialog):
    def __init__(self, parent: QWidget, width_cm: float, height_cm: float, dpi: int) -> None:
        super().__init__(parent, tr("Save figure"), tr("Save…"))
        self.width_cm, self.height_cm = (
            QDoubleSpinBox(suffix=tr(" cm"), decimals=1, minimum=5, maximum=50, value=value)
            for value in (width_cm, height_cm)
        )
        self.dpi = QSpinBox(suffix=tr(" dpi"), minimum=72, maximum=600, singleStep=50, value=dpi)
        self.form.addRow(tr("&Width"), self.width_cm)
        self.form.addRow(tr("&Height"), self.height_cm)
        self.form.addRow(tr("&Resolution"), self.dpi)
        self.form.addRow(label(tr("The resolution is for PNG. SVG and PDF are sharp at any size."), "muted", wrap=True))
