"""The small questions before an export: where to, which marks, what size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPushButton,
    QRadioButton,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)


@dataclass(frozen=True)
class FileType:
    name: str
    format: str
    decimal_comma: bool = False

    @property
    def filter(self) -> str:
        return f"{self.name} (*.{self.format})"


def ask_for_file(
    parent: QWidget, title: str, stem: Path, types: Sequence[FileType], chosen: Callable[[Path, FileType], object]
) -> None:
    """The first type is the default. A suffix that the user types outranks the type that is selected."""
    by_filter = {each.filter: each for each in types}
    dialog = QFileDialog(parent, title, str(stem.parent))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(by_filter))
    dialog.setDefaultSuffix(types[0].format)
    dialog.selectFile(f"{stem.name}.{types[0].format}")

    def accept(name: str) -> None:
        path, selected = Path(name), by_filter.get(dialog.selectedNameFilter(), types[0])
        chosen(path, next((each for each in (selected, *types) if path.suffix.lower() == f".{each.format}"), selected))

    dialog.filterSelected.connect(lambda filter: dialog.setDefaultSuffix(by_filter[filter].format))
    dialog.fileSelected.connect(accept)
    dialog.open()


def show_warnings(parent: QWidget, path: Path, warnings: Sequence[str]) -> None:
    box = QMessageBox(QMessageBox.Icon.Information, "Export", "\n\n".join([f"Exported “{path.name}”.", *warnings]))
    box.setParent(parent, box.windowFlags())
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def may_abandon_export(parent: QWidget) -> bool:
    buttons = QMessageBox.StandardButton
    question = "An export is still being written. Stop it?"
    return QMessageBox.question(parent, "Export", question, buttons.Yes | buttons.No, buttons.No) == buttons.Yes


def muted_label(text: str = "") -> QLabel:
    label = QLabel(text)
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setWordWrap(True)
    label.setProperty("muted", True)
    return label


class _FormDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.form = QFormLayout()
        self.form.setSpacing(10)
        buttons = QDialogButtonBox()
        buttons.addButton("Cancel", QDialogButtonBox.ButtonRole.RejectRole)
        self.proceed = buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        self.proceed.setProperty("primary", True)
        self.proceed.setDefault(True)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 20, 20, 16)
        layout.setSpacing(16)
        layout.addLayout(self.form)
        layout.addWidget(buttons)


class CsvDialog(_FormDialog):
    def __init__(self, parent: QWidget, folder: Path, decimal_comma: bool) -> None:
        super().__init__(parent, "Export all tables as CSV", "Export")
        self._beside = folder.parent
        self.folder_name = QLineEdit(str(folder))
        self.folder_name.setAccessibleName("Folder")
        self.folder_name.setMinimumWidth(340)
        self.folder_name.textChanged.connect(lambda text: self.proceed.setEnabled(bool(text.strip())))
        browse = QPushButton("&Choose…", autoDefault=False)
        browse.clicked.connect(self._browse)
        place = QHBoxLayout()
        place.addWidget(self.folder_name)
        place.addWidget(browse)
        points = QRadioButton("Commas and decimal &points: 1.5,2.5")
        self.commas = QRadioButton("&Semicolons and decimal commas: 1,5;2,5")
        (self.commas if decimal_comma else points).setChecked(True)
        self.form.addRow("Folder", place)
        self.form.addRow("", muted_label("Each table gets a file. Files of the same name are replaced."))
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
        self.form.addRow(muted_label("The resolution is for PNG. SVG and PDF are sharp at any size."))
