"""Turns choices in the panel, beside the results and in notices into undoable edits."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtCore import QObject

from pcadesk.controllers.session import Session
from pcadesk.model.data.dataset import Role, RowRole
from pcadesk.model.edits.roles import with_role, with_transform
from pcadesk.model.edits.rows import with_row_role
from pcadesk.model.edits.settings import Settings, apply_settings
from pcadesk.model.notices import Fix, Notice
from pcadesk.model.options.declarations import Display, Options
from pcadesk.model.project import Project
from pcadesk.views.captions import change_caption
from pcadesk.views.intents import Intents
from pcadesk.views.widgets.basic import escape_mnemonics, tooltip
from pcadesk.views.window.commands import Command, Commands


class OptionsController(QObject):
    def __init__(
        self, session: Session, intents: Intents, commands: Commands, reread: Callable[[Settings], object]
    ) -> None:
        super().__init__(session)
        self._session, self._commands, self._reread = session, commands, reread
        intents.settings_chosen.connect(self._choose)
        intents.fix_chosen.connect(self._fix)
        intents.role_chosen.connect(self._give_role)
        intents.transform_chosen.connect(self._transform)
        commands[Command.UNDO].triggered.connect(session.undo)
        commands[Command.REDO].triggered.connect(session.redo)
        commands[Command.CLEAR_TURNS].triggered.connect(lambda: self._choose({"turn": None}))
        commands[Command.RESET_OPTIONS].triggered.connect(lambda: session.edit("Reset options", _reset))
        session.changed.connect(self._enable)
        self._enable()

    def _choose(self, settings: Settings) -> None:
        if settings.keys() == {"explain_row"}:
            self._session.adjust(lambda project: apply_settings(project, settings))
        else:
            self._session.edit(change_caption(next(iter(settings))), lambda project: apply_settings(project, settings))

    def _fix(self, fix: Fix, notice: Notice | None) -> None:
        def mended(project: Project) -> Project:
            if fix.includes_rows and notice and notice.rows is not None:
                project = with_row_role(project, project.dataset.positions(notice.rows), RowRole.ACTIVE)
            return apply_settings(project, fix.settings)

        if fix.reading:
            self._reread(fix.reading)
        else:
            self._session.edit(change_caption(next(iter(fix.settings))) if fix.settings else "Include rows", mended)

    def _give_role(self, names: Sequence[str], role: Role) -> None:
        self._session.edit("Change variables", lambda project: with_role(project, names, Role(role)))

    def _transform(self, names: Sequence[str], transform: Literal["reverse", "log"], on: bool) -> None:
        self._session.edit("Transform variables", lambda project: with_transform(project, names, transform, on))

    def _enable(self) -> None:
        history = self._session.history
        for command, label in (
            (Command.UNDO, history and history.undo_label),
            (Command.REDO, history and history.redo_label),
        ):
            action = self._commands[command]
            action.setEnabled(label is not None)
            action.setText(
                f"{command.text} {escape_mnemonics(label[:1].lower() + label[1:])}" if label else command.text
            )
            action.setToolTip(tooltip(f"{action.iconText()} ({action.shortcut().toString()})"))
        self._commands[Command.RESET_OPTIONS].setEnabled(history is not None)
        self._commands[Command.CLEAR_TURNS].setEnabled(bool(history and history.project.options.turn))


def _reset(project: Project) -> Project:
    """What the table holds is a fact about it, not a choice, and stays."""
    options = Options(input=project.options.input, observations=project.options.observations)
    return project.with_analysis(options=options, display=Display(), interpretations=())
