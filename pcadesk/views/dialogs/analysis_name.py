"""Asks for a new name for an analysis."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from pcadesk.i18n import tr
from pcadesk.views.widgets.basic import column, dialog_buttons

MAX_LENGTH = 200


class AnalysisNameDialog(QDialog):
    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Rename analysis"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.field = QLineEdit(name, maxLength=max(MAX_LENGTH, len(name)))
        self.field.setAccessibleName(tr("Name"))
        self.field.setMinimumWidth(300)
        self.field.selectAll()
        buttons, rename = dialog_buttons(self, tr("Rename"))
        self.field.textChanged.connect(lambda text: rename.setEnabled(bool(text.strip())))
        self.setLayout(column(self.field, buttons, spacing=12, margins=(16, 16, 16, 16)))
