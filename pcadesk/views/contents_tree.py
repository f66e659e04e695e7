"""Tick boxes for the tables, figures and texts of a report, by section."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem


@dataclass(frozen=True)
class Choice:
    id: str
    section: str
    label: str
    kind: str
    """'Table', 'Figure' or 'Text'."""
    usual: bool
    """Whether the default report holds it."""


class ContentsTree(QTreeWidget):
    ticks_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Contents of the report")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.boxes: dict[str, QTreeWidgetItem] = {}
        self.usual: tuple[str, ...] = ()
        self.itemChanged.connect(self.ticks_changed)

    def offer(self, choices: Sequence[Choice]) -> None:
        sections: dict[str, QTreeWidgetItem] = {}
        with QSignalBlocker(self):
            for choice in choices:
                if choice.section not in sections:
                    section = sections[choice.section] = QTreeWidgetItem(self, [choice.section])
                    section.setFlags(section.flags() | Qt.ItemFlag.ItemIsAutoTristate)
                box = self.boxes[choice.id] = QTreeWidgetItem(sections[choice.section], [choice.label, choice.kind])
                box.setForeground(1, self.palette().placeholderText())
        self.expandAll()
        self.usual = tuple(choice.id for choice in choices if choice.usual)

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(id for id, box in self.boxes.items() if box.checkState(0) == Qt.CheckState.Checked)

    def tick(self, ids: Collection[str]) -> None:
        with QSignalBlocker(self):
            for id, box in self.boxes.items():
                box.setCheckState(0, Qt.CheckState.Checked if id in ids else Qt.CheckState.Unchecked)
        self.ticks_changed.emit()
