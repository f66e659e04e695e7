"""Undo and redo: a list of projects, which share the columns that they have in common."""

from dataclasses import dataclass

from pcadesk.model.data.dataset import Column
from pcadesk.model.project import Project

MAX_STEPS = 200
MAX_EXTRA_BYTES = 2**31
"""Older steps are forgotten once the data that they alone hold pass this size."""


@dataclass(frozen=True)
class Revision:
    project: Project
    label: str = ""
    """What was done to get here, as in 'Undo …'."""


@dataclass(frozen=True)
class History:
    done: tuple[Revision, ...]
    undone: tuple[Revision, ...] = ()

    @property
    def project(self) -> Project:
        return self.done[-1].project

    @property
    def undo_label(self) -> str | None:
        return self.done[-1].label if len(self.done) > 1 else None

    @property
    def redo_label(self) -> str | None:
        return self.undone[-1].label if self.undone else None

    def after(self, step: Revision, amend: bool = False) -> "History":
        """With `amend` the step takes the place of the last one, as while something is dragged."""
        earlier = self.done[:-1] if amend and len(self.done) > 1 else self.done
        return History(_within_memory_limit((*earlier, step)[-MAX_STEPS:]))

    def undo(self) -> "History":
        return History(self.done[:-1], (*self.undone, self.done[-1])) if len(self.done) > 1 else self

    def redo(self) -> "History":
        return History((*self.done, self.undone[-1]), self.undone[:-1]) if self.undone else self


def _columns(project: Project) -> set[Column]:
    return {*project.source.dataset.columns, *project.prepared.dataset.columns}


def _within_memory_limit(steps: tuple[Revision, ...]) -> tuple[Revision, ...]:
    extra = 0
    for index in range(len(steps) - 2, -1, -1):
        older, newer = steps[index].project, steps[index + 1].project
        if older.source is not newer.source or older.steps != newer.steps:
            extra += sum(column.values.nbytes for column in _columns(older) - _columns(newer))
        if extra > MAX_EXTRA_BYTES and index < len(steps) - 2:
            return steps[index + 1 :]
    return steps
