"""The small questions before an export: where to, which marks, what size."""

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
        super().__init__(parent, "Export all tables as CSV", "Export")
        self._beside = folder.parent
        self.folder_name = QLineEdit(str(folder))
        self.folder_name.setAccessibleName("Folder")
        self.folder_name.setMinimumWidth(340)
        self.folder_name.textChanged.connect(lambda text: self.proceed.setEnabled(bool(text.strip())))
        browse = button("Choose…", self._browse)
        browse.setAutoDefault(False)
        points = QRadioButton("Commas and decimal &points: 1.5,2.5")
        self.commas = QRadioButton("&Semicolons and decimal commas: 1,5;2,5")
        (self.commas if decimal_comma else points).setChecked(True)
        self.form.addRow("Folder", row(self.folder_name, browse))
        self.form.addRow("", label("Each table gets a file. Files of the same name are replaced.", "muted", wrap=True))
        self.form.addRow("Marks", points)
        self.form.addRow("", self.commas)

    @property
    def folder(self) -> Path:
        return self._beside / Path(self.folder_name.text().strip()).expanduser()

    def _browse(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "Folder for the tables", str(self._beside)):
            self.folder_name.setText(name)


class FigureSizeDialog(_FormDialog):
    def __init__(self, parent: QWidget, width_cm: float, height_cm: float, dpi: int) -> None:
        super().__init__(parent, "Save figure", "Save…")
        self.width_cm, self.height_cm = (
            QDoubleSpinBox(suffix=" cm", decimals=1, minimum=5, maximum=50, value=value)
            for value in (width_cm, height_cm)
        )
        self.dpi = QSpinBox(suffix=" dpi", minimum=72, maximum=600, singleStep=50, value=dpi)
        self.form.addRow("&Width", self.width_cm)
        self.form.addRow("&Height", self.height_cm)
        self.form.addRow("&Resolution", self.dpi)
        self.form.addRow(label("The resolution is for PNG. SVG and PDF are sharp at any size.", "muted", wrap=True))
