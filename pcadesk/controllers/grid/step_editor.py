"""Runs the project's steps as part of each edit, so that slow ones never run on the GUI thread."""

from dataclasses import replace

from pcadesk.controllers.grid.worker import Edit, Editor, effort_of
from pcadesk.model.project import Project


class StepAwareEditor(Editor):
    def make(self, edit: Edit) -> None:
        now = self._session.project
        effort = edit.effort + steps_effort(now, len(now.steps))
        super().make(replace(edit, change=lambda project: with_steps_run(edit.change(project)), effort=effort))


def steps_effort(project: Project, count: int) -> int:
    """Each step is taken to read every table whole."""
    tables = (project.source.dataset, *(table.dataset for step in project.steps for table in step.tables))
    return count and count * sum(effort_of(table.columns) for table in tables)


def with_steps_run(project: Project) -> Project:
    _ = project.dataset
    return project
