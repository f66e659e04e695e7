"""Excluding rows, including them again and making them supplementary."""

from dataclasses import replace

import numpy as np

from pcadesk.errors import UserError, unknown_name_error
from pcadesk.i18n import tr
from pcadesk.model.data.dataset import RowRole
from pcadesk.model.options.declarations import RowChoices
from pcadesk.model.options.roles import label_column, row_labels
from pcadesk.model.project import Project
from pcadesk.numerics.arrays import Integers

MAX_SUGGESTED = 20_000


def with_row_role(project: Project, rows: Integers, role: RowRole) -> Project:
    """`rows` are positions in the project's dataset."""
    if not len(rows := rows[project.dataset.row_roles[rows] != role]):
        return project
    ids, marks = project.dataset.ids[rows], project.analysis.row_marks
    as_read = project.prepared.dataset.row_roles[rows] == role
    project = project.with_analysis(row_marks=marks.without(ids).with_role(ids[~as_read], role))
    # An outlier that is excluded has nothing left to explain, and gives way to the next.
    if role is RowRole.EXCLUDED and project.display.explain_row in project.dataset.numbers[rows].tolist():
        project = project.with_analysis(display=replace(project.display, explain_row=None))
    return project


def with_row_choices(project: Project, choices: RowChoices) -> Project:
    """Every row that bears one of the labels is meant."""
    wanted = {
        RowRole.ACTIVE: choices.include,
        RowRole.EXCLUDED: choices.exclude,
        RowRole.SUPPLEMENTARY: choices.supplementary_rows,
    }
    if not any(wanted.values()):
        return project
    labels = [
        str(label) for label in row_labels(project.dataset, label_column(project.dataset, project.options)).tolist()
    ]
    known = set(labels)
    for role, names in wanted.items():
        for name in names:
            if name not in known:
                raise unknown_name_error(tr("There is no row “{name}”.", name=name), name, labels[:MAX_SUGGESTED])
        chosen = set(names)
        rows = np.flatnonzero([label in chosen for label in labels])
        kept = {labels[row] for row in rows[project.dataset.row_roles[rows] != RowRole.FILTERED]}
        if role is not RowRole.EXCLUDED and (filtered := chosen - kept):
            raise UserError(
                tr(
                    "A step filters out the row “{name}”, so it cannot be used. Change the step’s condition.",
                    name=min(filtered),
                )
            )
        project = with_row_role(project, rows, role)
    return project
