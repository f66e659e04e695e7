"""Tick boxes for the tables, figures and texts of a report, by section."""

from collections.abc import Collection, Hashable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from pcadesk.i18n import tr


@dataclass(frozen=True)
class Choice:
    id: str
    section: Hashable
    section_title: str
    label: str
    kind: str
    """The word for a table, a figure or text."""
    usual: bool
    """Whether the default report holds it."""


class ContentsTree(QTreeWidget):
    ticks_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Contents of the report"))
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.boxes: dict[str, QTreeWidgetItem] = {}
        self.usual: tuple[str, ...] = ()
        self.itemChanged.connect(self._on_ticked)

    def offer(self, choices: Sequence[Choice]) -> None:
        sections: dict[Hashable, QTreeWidgetItem] = {}
        with QSignalBlocker(self):
            for choice in choices:
                if choice.section not in sections:
                    sections[choice.section] = QTreeWidgetItem(self, [choice.section_title])
                box = self.boxes[choice.id] = QTreeWidgetItem(sections[choice.section], [choice.label, choice.kind])
                box.setForeground(1, self.palette().placeholderText())
        self.expandAll()
        self.usual = tuple(choice.id for choice in choices if choice.usual)

    @property
    def ticked(self) -> tuple[str, ...]:
        return tuple(id for id, box in self.boxes.items() if box.checkState(0) == Qt.CheckState.Checked)

    def tick(self, ids: Collection[str]) -> None:
        """A section is ticked while anything in it is."""
        sections = [self.boxes[id].parent() for id in ids]
        with QSignalBlocker(self):
            for id, box in self.boxes.items():
                box.setCheckState(0, _state(id in ids))
                if section := box.parent():
                    section.setCheckState(0, _state(any(section is each for each in sections)))
        self.ticks_changed.emit()

    def _on_ticked(self, item: QTreeWidgetItem) -> None:
        """Ticking a section takes in its usual results, or all if it has none."""
        ticked = set(self.ticked)
        within = {id for id, box in self.boxes.items() if box.parent() is item}
        if item.checkState(0) == Qt.CheckState.Checked:
            self.tick(ticked | (within.intersection(self.usual) or within))
        else:
            self.tick(ticked - within)


def _state(ticked: bool) -> Qt.CheckState:
    return Qt.CheckState.Checked if ticked else Qt.CheckState.Unchecked
