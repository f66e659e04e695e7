"""Setting rows aside."""

from dataclasses import replace

import numpy as np

from pcadesk.errors import unknown_name_error
from pcadesk.model.data.dataset import RowRole
from pcadesk.model.options.declarations import RowChoices
from pcadesk.model.options.roles import label_column, row_labels
from pcadesk.model.project import Project
from pcadesk.numerics.arrays import Integers

MAX_SUGGESTED = 20_000


def with_row_role(project: Project, rows: Integers, role: RowRole) -> Project:
    """Notices of the import that offered to include these rows have then been answered, and go."""
    roles = project.dataset.row_roles.copy()
    roles[rows] = role
    notices = tuple(
        notice
        for notice in project.source.notices
        if not (any(fix.includes_rows for fix in notice.fixes) and (roles[notice.rows] != RowRole.EXCLUDED).all())
    )
    return replace(
        project, dataset=replace(project.dataset, row_roles=roles), source=replace(project.source, notices=notices)
    )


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
                raise unknown_name_error("row", name, labels[:MAX_SUGGESTED])
        chosen = set(names)
        project = with_row_role(project, np.flatnonzero([label in chosen for label in labels]), role)
    return project
