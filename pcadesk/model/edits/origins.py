"""From the cells and rows that the grid shows back to the source's, which are the ones that can be edited."""

from pcadesk.errors import UserError
from pcadesk.i18n import N_, tr
from pcadesk.model.data.cells import Entry
from pcadesk.model.project import Project
from pcadesk.model.steps.pipeline import Stage
from pcadesk.numerics.arrays import Integers

MADE_CELL = N_("Step {number}, “{step}”, makes this cell of “{column}”, so it cannot be changed here.")
MADE_COLUMN = N_("Step {number}, “{step}”, makes the column “{column}”, so it cannot be changed here.")
MADE_ROWS = N_("Step {number}, “{step}”, makes these rows, so they cannot be deleted. Exclude them instead.")
NO_NEW_ROWS = N_("Step {number}, “{step}”, makes the rows here. To add one, switch the step off for the moment.")
NO_NEW_COLUMNS = N_(
    "Step {number}, “{step}”, makes the rows, so a typed column has no place in the data. Compute or join one instead."
)
NO_SCORES = N_(
    "Step {number}, “{step}”, makes rows that are not in the data as read, so their scores have no place there. "
    "Export the table of scores instead."
)


class MadeByStepError(UserError):
    """An edit that only a change to a step can bring about."""

    def __init__(self, reason: str, stage: Stage, column: str = "") -> None:
        super().__init__(tr(reason, number=stage.index + 1, step=stage.step.summary(), column=column))
        self.index = stage.index


def source_entries(project: Project, entry: Entry) -> list[Entry]:
    """What to enter in the source, so that the grid shows `entry`."""
    entries = [entry]
    for stage in reversed(project.prepared.stages):
        earlier = [stage.step.entries_before(stage.before, each) for each in entries]
        if any(each is None for each in earlier):
            raise MadeByStepError(MADE_CELL, stage, entry.column)
        entries = [each for some in earlier for each in some or ()]
    return entries


def source_rows(project: Project, rows: Integers) -> Integers:
    """Steps that keep the source's rows keep them first and in order."""
    for stage in reversed(project.prepared.stages):
        if len(rows) and (stage.step.makes_rows or rows.max() >= len(stage.before)):
            raise MadeByStepError(MADE_ROWS, stage)
    return rows


def require_source_rows(project: Project, reason: str, appended_too: bool = False) -> None:
    """Refuses a table that is reshaped or, with `appended_too`, has any row but the source's."""
    for stage in project.prepared.stages:
        if stage.step.makes_rows or (appended_too and len(stage.after) != len(stage.before)):
            raise MadeByStepError(reason, stage)


def require_source_column(project: Project, name: str) -> None:
    """Refuses a column that a step makes or recodes."""
    for stage in reversed(project.prepared.stages):
        if name in stage.step.outputs or stage is project.prepared.makers.get(name):
            raise MadeByStepError(MADE_COLUMN, stage, name)


def taken_names(project: Project) -> set[str]:
    """Every name that a column has at some stage, or would have if a step were switched on."""
    tables = (project.source.dataset, *(stage.after for stage in project.prepared.stages))
    return {*(name for table in tables for name in table.by_name), *(n for step in project.steps for n in step.outputs)}
