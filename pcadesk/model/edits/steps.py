"""Adding, changing and removing a project's steps."""

from dataclasses import replace

from pcadesk.errors import UserError
from pcadesk.i18n import tr
from pcadesk.model.project import Project
from pcadesk.model.steps.step import Step

MAX_STEPS = 500


def add_step(project: Project, step: Step) -> Project:
    """Raises UserError if it does not fit the table."""
    if len(project.steps) >= MAX_STEPS:
        raise UserError(tr("A project can have at most {limit} steps. Remove or combine some.", limit=MAX_STEPS))
    return replace_step(project, len(project.steps), step)


def replace_step(project: Project, index: int, step: Step) -> Project:
    """Raises UserError if it does not fit the table. A later step that then no longer fits says so itself."""
    if project.steps[index : index + 1] == (step,):
        return project
    changed = _spliced(project, index, step)
    if (failure := changed.prepared.failure) and failure.index == index:
        raise UserError(failure.reason)
    return changed


def enable_step(project: Project, index: int, enabled: bool) -> Project:
    if not 0 <= index < len(project.steps):
        raise UserError(tr("The project has no step {number}.", number=index + 1))
    step = project.steps[index]
    return project if step.enabled == enabled else _spliced(project, index, replace(step, enabled=enabled))


def remove_step(project: Project, index: int) -> Project:
    return _spliced(project, index)


def _spliced(project: Project, index: int, *steps: Step) -> Project:
    return replace(project, steps=(*project.steps[:index], *steps, *project.steps[index + 1 :]))
