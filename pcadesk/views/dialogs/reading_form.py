"""The settings for reading a file, each showing what was found while it is left on automatic."""

import re
from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal, SignalInstance
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from pcadesk.model.options.checking import declaration, help_text, with_values
from pcadesk.model.options.declarations import Reading
from pcadesk.model.project import Source
from pcadesk.views.widgets.basic import tooltip

AUTOMATIC = "Automatic"
SEPARATORS = {",": "Comma", ";": "Semicolon", "tab": "Tab", "space": "Spaces", "|": "Vertical bar"}
OTHER = "other"
DECIMALS = {".": "Point", ",": "Comma"}


def _automatic(found: str | None) -> str:
    return f"{AUTOMATIC} ({found})" if found else AUTOMATIC


class _Choice(QComboBox):
    def __init__(self, names: Mapping[str, str], chosen: str | None) -> None:
        super().__init__()
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.addItem(AUTOMATIC, None)
        self.offer(names)
        if chosen is not None:
            self.offer({chosen: chosen})
            self.setCurrentIndex(self.findData(chosen))

    def offer(self, names: Mapping[str, str]) -> None:
        for value, name in names.items():
            if self.findData(value) < 0:
                self.addItem(name, value)

    def show_found(self, value: str | None) -> None:
        if self.currentIndex() == 0:
            index = self.findData(value) if value else -1
            self.setItemText(0, _automatic(self.itemText(index) if index > 0 else value))


class ReadingForm(QWidget):
    changed = Signal()

    def __init__(self, reading: Reading, encodings: Sequence[str]) -> None:
        """With no encodings, as for pasted text, that choice is not offered."""
        super().__init__()
        self.sheet = _Choice({}, reading.sheet)
        self.encoding = _Choice({name: name for name in encodings}, reading.encoding)
        self.separator = _Choice(SEPARATORS | {OTHER: "Other…"}, reading.separator)
        self.other_separator = QLineEdit(maxLength=1)
        self.decimal = _Choice(DECIMALS, reading.decimal)
        self.header_row = QSpinBox(minimum=-1, maximum=declaration("header_row").bounds[1])
        self.header_row.setSpecialValueText(AUTOMATIC)
        self.header_row.setValue(-1 if reading.header_row is None else reading.header_row)
        self.missing_code = QLineEdit("; ".join(reading.missing_code), placeholderText="Such as -9; no answer")
        self.keep_codes = QCheckBox("Take 99, −999 as true &values")
        self.keep_codes.setChecked(reading.keep_codes)
        self.transpose = QCheckBox("&Transpose: variables are in rows")
        self.transpose.setChecked(reading.transpose)
        self._has_encodings = bool(encodings)
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.setVerticalSpacing(9)
        self._add("sheet", "S&heet", self.sheet.currentIndexChanged)
        self._add("encoding", "&Encoding", self.encoding.currentIndexChanged)
        self._add("separator", "&Separator", self.separator.currentIndexChanged)
        self._form.addRow("&Character", self.other_separator)
        self.other_separator.textChanged.connect(lambda: self.changed.emit())
        self._add("decimal", "&Decimal mark", self.decimal.currentIndexChanged)
        self._add("header_row", "Header ro&w", self.header_row.valueChanged)
        self._add("missing_code", "&Missing codes", self.missing_code.textChanged)
        self._add("keep_codes", "", self.keep_codes.toggled)
        self._add("transpose", "", self.transpose.toggled)
        self._form.setRowVisible(self.sheet, reading.sheet is not None)
        self._form.setRowVisible(self.encoding, self._has_encodings)
        self.changed.connect(self._adapt)
        self._adapt()

    def reading(self) -> Reading:
        choices = {name: getattr(self, name).currentData() for name in ("sheet", "encoding", "separator", "decimal")}
        if choices["separator"] == OTHER:
            choices["separator"] = self.other_separator.text() or None
        others = {
            "header_row": None if self.header_row.value() < 0 else self.header_row.value(),
            "missing_code": _codes(self.missing_code.text()),
            "keep_codes": self.keep_codes.isChecked(),
            "transpose": self.transpose.isChecked(),
        }
        return with_values(Reading(), choices | others)

    def show_found(self, source: Source) -> None:
        found = source.found
        self.sheet.offer({name: name for name in source.sheets})
        for name in ("sheet", "encoding", "separator", "decimal"):
            getattr(self, name).show_found(getattr(found, name))
        if source.asked.header_row is None:
            self.header_row.setSpecialValueText(_automatic(f"row {found.header_row}" if found.header_row else "none"))
        self._form.setRowVisible(self.sheet, self.sheet.count() > 1)
        self._form.setRowVisible(self.encoding, self._has_encodings and not source.sheets)
        self._form.setRowVisible(self.separator, found.separator is not None)

    def _add(self, name: str, caption: str, signal: SignalInstance) -> None:
        field: QWidget = getattr(self, name)
        field.setToolTip(tooltip(help_text(name)))
        if caption:
            self._form.addRow(caption, field)
        else:
            self._form.addRow(field)
        signal.connect(lambda: self.changed.emit())

    def _adapt(self) -> None:
        self._form.setRowVisible(self.other_separator, self.separator.currentData() == OTHER)
        self.header_row.setSuffix(" (no header)" if self.header_row.value() == 0 else "")


def _codes(text: str) -> list[str]:
    """Parted by semicolons, or by a comma and a space, so that “no answer” and −9,5 stay whole."""
    return [code.strip() for code in re.split(r";|, ", text) if code.strip()]
