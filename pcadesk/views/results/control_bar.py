"""The options that stand beside a result."""

from PySide6.QtWidgets import QWidget

from pcadesk.i18n import speaking_of_factors, tr
from pcadesk.model.project import Project
from pcadesk.views.intents import Intents
from pcadesk.views.panel.controls import Control
from pcadesk.views.panel.special_controls import make_control
from pcadesk.views.state import AnalysisState
from pcadesk.views.widgets.basic import command_button, empty, holder, label, row
from pcadesk.views.widgets.flow_layout import FlowLayout
from pcadesk.views.window.commands import Command, Commands

EXCLUDE = "exclude"
"""Among the names of controls, the command that excludes the selected rows."""


class ControlBar(QWidget):
    def __init__(self, intents: Intents, commands: Commands, centred: bool = False) -> None:
        super().__init__()
        self._intents, self._commands = intents, commands
        self._names: tuple[str, ...] = ()
        self._of_factors = False
        self.controls: dict[str, Control] = {}
        self._layout = FlowLayout(centred)
        self.setLayout(self._layout)
        self.hide()

    @property
    def focused(self) -> str:
        """The name of the control that has the focus, or ''."""
        focus = self.window().focusWidget()
        return next((name for name, control in self.controls.items() if focus and control.isAncestorOf(focus)), "")

    def show_controls(self, names: tuple[str, ...]) -> None:
        if names != self._names:
            self._names = names
            self._fill()

    def show_state(self, project: Project, facts: AnalysisState | None) -> None:
        if self._of_factors != (of_factors := project.options.extraction != "components"):
            self._of_factors = of_factors
            self._fill()
        with speaking_of_factors(of_factors):
            for control in self.controls.values():
                control.show_state(project, facts)

    def _fill(self) -> None:
        names = self._names
        with speaking_of_factors(self._of_factors):
            self.controls = {name: make_control(name, self._intents) for name in names if name != EXCLUDE}
        empty(self._layout)
        for name in names:
            widget = self._captioned(self.controls[name]) if name in self.controls else self._exclude_button()
            self._layout.addWidget(widget)
            widget.show()
        self.setVisible(bool(names))

    def _captioned(self, control: Control) -> QWidget:
        if not control.caption:
            return control
        caption = label(control.caption, "muted")
        caption.setToolTip(control.toolTip())
        return holder(row(caption, control, spacing=6))

    def _exclude_button(self) -> QWidget:
        return command_button(self._commands[Command.EXCLUDE_ROWS], tr("Exclude selected rows"))
