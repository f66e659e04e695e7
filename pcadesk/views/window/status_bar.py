"""Brief messages, the selection, the size of the data, and the progress of long work."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QProgressBar, QStatusBar

from pcadesk.i18n import tr, trn
from pcadesk.views.widgets.basic import button, command_button, holder, label, row
from pcadesk.views.window.commands import Command, Commands

MESSAGE_MILLISECONDS = 8000
PROGRESS_STEPS = 1000


class StatusBar(QStatusBar):
    cancel_asked = Signal()
    deselect_asked = Signal()

    def __init__(self, commands: Commands) -> None:
        super().__init__(sizeGripEnabled=False)
        self.task = label(kind="muted")
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.setFixedWidth(150)
        self.cancel = button(tr("Cancel"), self.cancel_asked.emit, "link")
        self.progress = holder(row(None, self.task, self._bar, self.cancel))
        self.selected = label()
        exclude = command_button(commands[Command.EXCLUDE_ROWS], tr("Exclude"), "link")
        self._selection = holder(
            row(self.selected, exclude, button(tr("Clear"), self.deselect_asked.emit, "link"), spacing=2)
        )
        self.data_size = label(kind="muted")
        self.data_size.setContentsMargins(8, 0, 10, 0)
        for widget in (self.progress, self._selection, self.data_size):
            self.addPermanentWidget(widget)
        self.setFixedHeight(self.cancel.sizeHint().height() + 6)
        self.progress.hide()
        self._selection.hide()

    def inform(self, text: str) -> None:
        self.showMessage(f" {text}", MESSAGE_MILLISECONDS)

    def show_progress(self, task: str, fraction: float | None) -> None:
        self.task.setText(tr("{task}…", task=task))
        self._bar.setRange(0, 0 if fraction is None else PROGRESS_STEPS)
        self._bar.setValue(round(PROGRESS_STEPS * (fraction or 0)))
        self.progress.show()

    def show_selected(self, count: int) -> None:
        self.selected.setText(trn("{count} row selected", "{count} rows selected", count))
        self._selection.setVisible(count > 0)
