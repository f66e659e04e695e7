"""Adding, editing, switching and removing the project's steps."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from pcadesk.controllers.analysis.step_preview import preview
from pcadesk.controllers.grid.keep_only import first_filter, keep_only
from pcadesk.controllers.grid.step_editor import steps_effort
from pcadesk.controllers.grid.worker import Edit, Editor, Worker
from pcadesk.controllers.session import Session
from pcadesk.errors import UserError
from pcadesk.i18n import tr
from pcadesk.model.edits.steps import add_step, enable_step, remove_step, replace_step
from pcadesk.model.project import Project
from pcadesk.model.steps.pipeline import Prepared, run_steps
from pcadesk.model.steps.step import Step
from pcadesk.views.dialogs.step import StepDialog
from pcadesk.views.dialogs.step_fields import has_editors
from pcadesk.views.grid.actions import GridAction
from pcadesk.views.intents import Intents
from pcadesk.views.window.commands import Command
from pcadesk.views.window.main_window import MainWindow


class StepsController(QObject):
    def __init__(self, session: Session, window: MainWindow, intents: Intents, editor: Editor) -> None:
        super().__init__(window)
        self._session, self._window, self._grid, self._editor = session, window, window.workspace.grid, editor
        self._worker, self._previewer = Worker(session), session.new_runner()
        window.menus.step_chosen.connect(self._ask_for_new)
        self._grid.action(Command.KEEP_ONLY).triggered.connect(self._keep_only)
        self._grid.action(GridAction.FILTER_BY_COLUMN).triggered.connect(self._filter_by_column)
        intents.step_opened.connect(self._ask_for_change)
        intents.step_switched.connect(self._switch)
        intents.step_removed.connect(lambda index: self._change(tr("Remove step"), index, remove_step))
        session.changed.connect(self._enable)
        self._enable()

    def _enable(self) -> None:
        self._window.menus.steps.setEnabled(self._session.is_open and len(self._session.project.dataset) > 0)

    def _keep_only(self) -> None:
        dataset, selection = self._grid.sheet.dataset, self._grid.table.selection
        regions, columns = selection.regions(), selection.columns()
        self._make(tr("Add step"), lambda project: add_step(project, keep_only(dataset, regions, columns)))

    def _filter_by_column(self) -> None:
        step = first_filter(self._grid.sheet.dataset.columns[self._grid.table.cursor_cell[1]])
        self._ask_for_new(type(step), step)

    def _switch(self, index: int, enabled: bool) -> None:
        label = tr("Switch step on") if enabled else tr("Switch step off")
        self._change(label, index, partial(enable_step, enabled=enabled))

    def _ask_for_new(self, kind: type[Step], start: Step | None = None) -> None:
        def add(step: Step) -> None:
            self._make(tr("Add step"), partial(add_step, step=step))

        self._ask(kind, start, len(self._session.project.steps), tr("Add step"), add)

    def _ask_for_change(self, index: int) -> None:
        old = self._session.project.steps[index]

        def change(step: Step) -> None:
            self._change(tr("Edit step"), index, partial(replace_step, step=step), old)

        if has_editors(type(old)):
            self._ask(type(old), old, index, tr("Apply"), change)
        else:
            self._session.informed.emit(tr("This step can be switched off or removed, but not edited."))

    def _ask(self, kind: type[Step], start: Step | None, index: int, verb: str, accept: Callable[[Step], None]) -> None:
        """Opens the dialog on the table as the steps before `index` leave it."""
        self._grid.finish_typing()
        project = self._session.project

        def arrive(before: Prepared) -> None:
            if before.failure:
                number = before.failure.index + 1
                problem = tr("Step {number} no longer fits the table. Edit it or switch it off first.", number=number)
                self._session.fail(UserError(problem))
            else:
                self._open(StepDialog(kind, start, before.dataset, verb, self._window), before, accept)

        work = partial(run_steps, project.source.dataset, project.steps[:index])
        self._worker.do(steps_effort(project, index), work, arrive)

    def _open(self, dialog: StepDialog, before: Prepared, accept: Callable[[Step], None]) -> None:
        def refuse(error: Exception) -> None:
            if isinstance(error, UserError):
                dialog.show_problem(error)
            else:
                self._session.fail(error)

        def show_preview() -> None:
            work = partial(preview, dialog.step, before.dataset)
            self._previewer.run(work, lambda result: dialog.show_preview(*result), refuse)

        def finish() -> None:
            if step := dialog.step:
                accept(step)

        dialog.step_changed.connect(show_preview)
        dialog.accepted.connect(finish)
        dialog.finished.connect(lambda: self._previewer.abandon())
        dialog.show_preview(*preview(None, before.dataset))
        show_preview()
        dialog.open()

    def _change(
        self, label: str, index: int, change: Callable[[Project, int], Project], meant: Step | None = None
    ) -> None:
        """Edits wait their turn, by when another step may stand at `index`."""
        step = meant or self._session.project.steps[index]

        def checked(project: Project) -> Project:
            if project.steps[index : index + 1] != (step,):
                raise UserError(tr("The steps changed in the meantime. Try again."))
            return change(project, index)

        self._make(label, checked)

    def _make(self, label: str, change: Callable[[Project], Project]) -> None:
        self._editor.make(Edit(label, change, steps_effort(self._session.project, 1)))
