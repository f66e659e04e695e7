"""An editor for each kind of value that a step's parameter holds. A new kind needs a class and a line in EDITORS."""

from dataclasses import Field, fields
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QWidget

from pcadesk.errors import UserError
from pcadesk.i18n import tr
from pcadesk.model.data.dataset import Dataset
from pcadesk.model.steps.formula_syntax import FormulaError
from pcadesk.model.steps.step import Holds, Step
from pcadesk.views.dialogs.formula_field import FormulaField
from pcadesk.views.widgets.basic import column, label
from pcadesk.views.widgets.fields import Picker


class ParameterEditor(QWidget):
    """Made from the table that the step will meet and the parameter's value, which is None for a new step."""

    changed = Signal()

    def __init__(self, dataset: Dataset, value: Any) -> None:
        super().__init__()

    @property
    def value(self) -> Any:
        raise NotImplementedError

    def show_error(self, error: UserError | None) -> None:
        """Points at the place of the mistake, if the editor can."""

    def _hold(self, field: QWidget, *below: QWidget) -> None:
        self.setLayout(column(field, *below, spacing=4))
        self.setFocusProxy(field)


class TextEditor(ParameterEditor):
    def __init__(self, dataset: Dataset, value: str | None) -> None:
        super().__init__(dataset, value)
        self.field = QLineEdit(value or "")
        self.field.textChanged.connect(self.changed)
        self._hold(self.field)

    @property
    def value(self) -> str:
        return self.field.text().strip()


class FormulaEditor(ParameterEditor):
    def __init__(self, dataset: Dataset, value: str | None) -> None:
        super().__init__(dataset, value)
        self.field = FormulaField(dataset.by_name)
        self.field.setPlainText(value or "")
        self.field.moveCursor(QTextCursor.MoveOperation.End)
        self.field.textChanged.connect(self.changed)
        hint = tr("Put text in 'quotes' and names with spaces in `backticks`. Join conditions with and, or, not.")
        self._hold(self.field, label(hint, "muted", wrap=True))

    @property
    def value(self) -> str:
        return self.field.toPlainText().strip()

    def show_error(self, error: UserError | None) -> None:
        if isinstance(error, FormulaError):
            text = self.field.toPlainText()
            indent = len(text) - len(text.lstrip())
            self.field.underline(indent + error.start, indent + error.end)
        else:
            self.field.setExtraSelections([])


class ColumnEditor(ParameterEditor):
    def __init__(self, dataset: Dataset, value: str | None) -> None:
        super().__init__(dataset, value)
        self._names = _offered(dataset, (value,) if value else ())
        self.field = Picker(18)
        self.field.show_items(self._names, self._names.index(value) if value else -1)
        self.field.activated.connect(self.changed)
        self._hold(self.field)

    @property
    def value(self) -> str:
        return self._names[self.field.currentIndex()] if self.field.currentIndex() >= 0 else ""


class ColumnsEditor(ParameterEditor):
    def __init__(self, dataset: Dataset, value: tuple[str, ...] | None) -> None:
        super().__init__(dataset, value)
        self._ticked = dict.fromkeys(value or ())
        self.field = QListWidget()
        self.field.setUniformItemSizes(True)
        self.field.setMaximumHeight(130)
        for name in _offered(dataset, value or ()):
            state = Qt.CheckState.Checked if name in self._ticked else Qt.CheckState.Unchecked
            QListWidgetItem(name, self.field).setCheckState(state)
        self.field.itemChanged.connect(self._tick)
        self._hold(self.field)

    @property
    def value(self) -> tuple[str, ...]:
        return tuple(self._ticked)

    def _tick(self, item: QListWidgetItem) -> None:
        if item.checkState() == Qt.CheckState.Checked:
            self._ticked[item.text()] = None
        else:
            self._ticked.pop(item.text(), None)
        self.changed.emit()


EDITORS: dict[Holds, type[ParameterEditor]] = {
    Holds.TEXT: TextEditor,
    Holds.FORMULA: FormulaEditor,
    Holds.COLUMN: ColumnEditor,
    Holds.COLUMNS: ColumnsEditor,
}


def parameters(kind: type[Step]) -> list[Field[Any]]:
    return [each for each in fields(kind) if "holds" in each.metadata]


def has_editors(kind: type[Step]) -> bool:
    return all(each.metadata["holds"] in EDITORS for each in parameters(kind))


def _offered(dataset: Dataset, chosen: tuple[str, ...]) -> list[str]:
    """A chosen column that is gone stays on offer, so that opening the dialog changes nothing by itself."""
    return list(dict.fromkeys((*dataset.by_name, *chosen)))
