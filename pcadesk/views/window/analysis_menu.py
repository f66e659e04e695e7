"""Choosing among a project's analyses: a menu, and the button beside the headline that opens one."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from pcadesk.i18n import tr
from pcadesk.views.widgets.basic import escape_mnemonics, tooltip
from pcadesk.views.window.commands import Command, Commands

MAX_BUTTON_WIDTH, MAX_ITEM_WIDTH = 150, 400


class AnalysisMenu(QMenu):
    """Lists the analyses, if there are several, above the commands that add, rename and delete one."""

    chosen = Signal(str)

    def __init__(self, commands: Commands, parent: QWidget) -> None:
        super().__init__(tr("&Analysis"), parent)
        self._names: Sequence[str] = ()
        self._items = QActionGroup(self)
        self._items.triggered.connect(lambda action: self.chosen.emit(action.data()))
        self._separator = self.addSeparator()
        for command in (Command.DUPLICATE_ANALYSIS, Command.RENAME_ANALYSIS, Command.DELETE_ANALYSIS):
            self.addAction(commands[command])

    def show_analyses(self, names: Sequence[str], current: str) -> None:
        if names != self._names:
            self._names = names
            for action in self._items.actions():
                self._items.removeAction(action)
                self.removeAction(action)
                action.deleteLater()
            for name in names if len(names) > 1 else ():
                action = self._items.addAction(_shortened(self, name, MAX_ITEM_WIDTH))
                action.setData(name)
                action.setCheckable(True)
                self.insertAction(self._separator, action)
        for action in self._items.actions():
            action.setChecked(action.data() == current)


class AnalysisButton(QToolButton):
    """Hidden while the project has one analysis."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(popupMode=QToolButton.ToolButtonPopupMode.InstantPopup)
        self.setObjectName("analysis")
        self.setAccessibleName(tr("Analysis"))
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.analyses = AnalysisMenu(commands, self)
        self.setMenu(self.analyses)
        self.hide()

    def show_analyses(self, names: Sequence[str], current: str) -> None:
        self.analyses.show_analyses(names, current)
        self.setText(_shortened(self, current, MAX_BUTTON_WIDTH))
        self.setToolTip(tooltip(current, tr("Choose which of the project’s analyses is shown and exported.")))
        self.setVisible(len(names) > 1)


def _shortened(widget: QWidget, name: str, width: int) -> str:
    return escape_mnemonics(widget.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, width))
