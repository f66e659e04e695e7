"""Editing the labels of the column under the cursor."""

import numpy as np

from pcadesk.controllers.grid.worker import Edit, Editor, effort_of
from pcadesk.controllers.session import Session
from pcadesk.errors import UserError
from pcadesk.i18n import tr
from pcadesk.model.data.labels import as_codes
from pcadesk.model.edits.labels import require_own_label, require_own_value_labels, with_labels
from pcadesk.model.project import Project
from pcadesk.views.dialogs.labels import LabelsDialog
from pcadesk.views.grid.data_grid import DataGrid

MAX_OFFERED_VALUES = 30
"""A column with more is a measurement, and only its labelled values are listed."""


def ask_for_labels(session: Session, grid: DataGrid, editor: Editor) -> None:
    project = session.project
    column = as_codes(project.dataset.columns[grid.table.cursor_cell[1]])
    try:
        require_own_label(project, column.name)
    except UserError as error:
        session.fail(error)
        return
    held = np.unique(column.values[~column.missing]).tolist() if column.is_numeric else []
    offered = dict.fromkeys(held if len(held) <= MAX_OFFERED_VALUES else (), "") | dict(column.value_labels)
    fixed = _why_fixed(project, column.name) if column.is_numeric else tr("Text has no value labels.")
    dialog = LabelsDialog(grid, column.name, column.description, tuple(sorted(offered.items())), fixed)

    def apply() -> None:
        labels = (dialog.variable_label.text(), None if fixed else dialog.value_labels)
        editor.make(Edit(tr("Edit labels"), lambda now: with_labels(now, column.name, *labels), effort_of([column])))

    dialog.accepted.connect(apply)
    session.opened.connect(dialog.reject)
    dialog.open()


def _why_fixed(project: Project, name: str) -> str:
    try:
        require_own_value_labels(project, name)
    except UserError as error:
        return str(error)
    return ""
