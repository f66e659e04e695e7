"""The open project, its history and the selected rows: the one entry point for change."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import QObject, Signal

from pcadesk.controllers.jobs.runner import Runner
from pcadesk.errors import UserError
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.cache import StageCache
from pcadesk.model.data.dataset import NO_ROWS
from pcadesk.model.edits.history import History, Revision
from pcadesk.model.project import Project
from pcadesk.numerics.arrays import Integers

NO_MEMORY = "There is not enough free memory for this. Close other programs and try again."


class Session(QObject):
    opened = Signal()
    """Another project took the place of the last, or none did; `changed` follows."""
    changed = Signal()
    saved_changed = Signal()
    selection_changed = Signal()
    failed = Signal(str)
    """A message for the user; whatever was open is still open."""
    informed = Signal(str)
    """A passing word for the status bar."""
    runner_added = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.history: History | None = None
        self.selection = NO_ROWS
        """Ascending positions in the dataset."""
        self.runners: list[Runner] = []
        self._cache = StageCache()
        self._saved: Project | None = None

    @property
    def is_open(self) -> bool:
        return self.history is not None

    @property
    def project(self) -> Project:
        assert self.history, "no project is open"
        return self.history.project

    @property
    def is_modified(self) -> bool:
        return self.is_open and self.project is not self._saved

    def solution(self) -> Solution:
        """Nothing is computed yet: ask it for results on a runner."""
        return Solution(self.project, self._cache)

    def open(self, project: Project | None, unsaved: bool = False) -> None:
        """Starts a new history. `unsaved` is for work that exists in no file, such as pasted or recovered data."""
        self.history = History((Revision(project),)) if project else None
        self._cache, self._saved = StageCache(), None if unsaved else project
        self.selection = NO_ROWS
        for signal in (self.opened, self.changed, self.selection_changed, self.saved_changed):
            signal.emit()

    def edit(self, label: str, change: Callable[[Project], Project], amend: bool = False) -> None:
        """One undo step, labelled as in 'Undo …'. A change that raises UserError is reported and changes nothing."""
        if self.history is None:
            return
        try:
            project = change(self.project)
        except UserError as error:
            self.fail(error)
            return
        if project is not self.project:
            self._move(self.history.after(Revision(project, label), amend))

    def adjust(self, change: Callable[[Project], Project]) -> None:
        """A passing change of view, such as the row being explained: no undo step, and nothing new to save."""
        if self.history is None:
            return
        *earlier, last = self.history.done
        project = change(last.project)
        if self._saved is last.project:
            self._saved = project
        self._move(History((*earlier, Revision(project, last.label)), self.history.undone))

    def undo(self) -> None:
        if self.history:
            self._move(self.history.undo())

    def redo(self) -> None:
        if self.history:
            self._move(self.history.redo())

    def mark_saved(self, project: Project) -> None:
        self._saved = project
        self.saved_changed.emit()

    def select(self, rows: Integers) -> None:
        if not np.array_equal(rows, self.selection):
            self.selection = rows
            self.selection_changed.emit()

    def new_runner(self) -> Runner:
        """A worker of its own for each kind of job, so that an option change never cancels a save."""
        runner = Runner(self.fail, self)
        self.runners.append(runner)
        self.runner_added.emit(runner)
        return runner

    @property
    def busy(self) -> bool:
        return any(runner.busy for runner in self.runners)

    def fail(self, error: Exception) -> None:
        """Reports a mistake that the user can mend. Any other error is a fault, and goes on to the fault dialog."""
        if isinstance(error, MemoryError):
            error = UserError(NO_MEMORY)
        if not isinstance(error, UserError):
            raise error
        self.failed.emit(str(error))

    def close(self) -> None:
        for runner in self.runners:
            runner.close()

    def _move(self, history: History) -> None:
        # Positions mean other rows once rows have been inserted or deleted.
        moved = history.project.dataset.numbers is not self.project.dataset.numbers
        self.history = history
        if moved:
            self.selection = NO_ROWS
        self.changed.emit()
        self.saved_changed.emit()
        if moved:
            self.selection_changed.emit()
