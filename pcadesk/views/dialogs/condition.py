"""Choosing rows by a condition on a column, with a live count."""

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QWidget

from pcadesk.model.data.dataset import Dataset, RowRole
from pcadesk.model.data.search import NUMBER_TESTS, TEXT_TESTS, Condition, Test
from pcadesk.numerics.arrays import Integers
from pcadesk.phrases import counted
from pcadesk.views.widgets import basic

_VERBS = {
    "Exclude": RowRole.EXCLUDED,
    "Include": RowRole.ACTIVE,
    "Make supplementary": RowRole.SUPPLEMENTARY,
    "Select": None,
}


class ConditionDialog(QDialog):
    condition_changed = Signal()

    def __init__(self, dataset: Dataset, column: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Choose rows")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._dataset = dataset
        self.rows: Integers = np.empty(0, np.int64)
        self.verb, self.column, self.test = _choice("What to do", 18), _choice("Column", 18), _choice("Test", 13)
        self.verb.addItems(list(_VERBS))
        self.column.addItems([each.name for each in dataset.columns])
        self.column.setCurrentIndex(column)
        self.value = QLineEdit()
        self.value.setAccessibleName("Value")
        self.outcome = basic.ElidedLabel(kind="muted")
        buttons, self.accept_button = basic.dialog_buttons(self, self.verb.currentText())
        verb = basic.row(self.verb, basic.label("the rows where"), None)
        condition = basic.row(self.column, self.test, self.value)
        self.setLayout(basic.column(verb, condition, self.outcome, buttons, spacing=12, margins=(16, 16, 16, 16)))

        self.verb.currentTextChanged.connect(self.accept_button.setText)
        self.column.currentIndexChanged.connect(self._offer_tests)
        self.test.currentIndexChanged.connect(self._ask_for_count)
        self.value.textChanged.connect(self._ask_for_count)
        self._offer_tests()
        self.value.setFocus()

    @property
    def condition(self) -> Condition:
        return Condition(self.column.currentText(), Test(self.test.currentText()), self.value.text())

    @property
    def role(self) -> RowRole | None:
        """None to select the rows only."""
        return _VERBS[self.verb.currentText()]

    def show_rows(self, rows: Integers) -> None:
        self.rows = rows
        self.outcome.setText(f"Met by {len(rows):,} of {counted(len(self._dataset), 'row')}.")
        self.accept_button.setEnabled(len(rows) > 0)

    def show_problem(self, text: str) -> None:
        self.outcome.setText(text)

    def _offer_tests(self) -> None:
        chosen, is_numeric = self.test.currentText(), self._dataset.columns[self.column.currentIndex()].is_numeric
        self.test.blockSignals(True)
        self.test.clear()
        self.test.addItems([test.value for test in (NUMBER_TESTS if is_numeric else TEXT_TESTS)])
        self.test.setCurrentText(chosen)
        self.test.blockSignals(False)
        self._ask_for_count()

    def _ask_for_count(self) -> None:
        self.value.setEnabled(self.condition.test.needs_value)
        self.accept_button.setEnabled(False)
        self.outcome.setText("Counting…")
        self.condition_changed.emit()


def _choice(name: str, letters: int) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    # Measuring 20,000 names would take seconds.
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(letters)
    return box
