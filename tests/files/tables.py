"""Short ways to write a table and to say what was read."""

import numpy as np

from pcadesk.files.reader import read_text
from pcadesk.model.data.dataset import Role
from pcadesk.model.options.declarations import Reading


def read(lines, **reading):
    """A table written on one line, with | for a line end."""
    return read_text(lines.replace("|", "\n"), Reading(**reading))


def table(columns, **reading):
    """A table given as its columns by name."""
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    return read_text("\n".join("\t".join(map(str, row)) for row in rows), Reading(separator="tab", **reading))


def measurements(rows, names="abc", seed=0):
    """Columns of unremarkable numbers."""
    rng = np.random.default_rng(seed)
    return {name: rng.uniform(20, 80, rows).round(1).tolist() for name in names}


def sites(rows):
    return [f"Site {chr(65 + row // 26)}{chr(97 + row % 26)}" for row in range(rows)]


def cells(column):
    """A column as a list, with None for NaN."""
    return [None if value != value else value for value in column.values.tolist()]


def analysed(project):
    return {column.name: cells(column) for column in project.dataset.columns if column.suggested is Role.ANALYSED}


def labels(project):
    return next((cells(column) for column in project.dataset.columns if column.suggested is Role.LABEL), None)


def excluded(project):
    return np.flatnonzero(project.dataset.row_roles).tolist()


def said(project):
    return " ".join(notice.text for notice in project.source.notices)


def fix(project):
    (only,) = (fix for notice in project.source.notices for fix in notice.fixes)
    return only
