"""A file that has been read, as a table for a step to join or append."""

from dataclasses import replace

import numpy as np

from pcadesk.errors import UserError
from pcadesk.i18n import message, tr
from pcadesk.model.data.dataset import Column, Dataset, Role, RowRole
from pcadesk.model.notices import Notice
from pcadesk.model.options.roles import roles_by_name
from pcadesk.model.project import Project
from pcadesk.model.steps.second_table import SecondTable

IN_FILE = message("in-second-file", "In “{file}”: {notice}")


def second_table(read: Project) -> SecondTable:
    """The table after its own steps, and what reading it turned up. Their fixes would change the wrong table."""
    source, dataset = read.source, read.dataset
    if failure := read.prepared.failure:
        raise UserError(tr("“{name}” could not be read. {reason}", name=source.title, reason=failure.reason))
    roles, kept = roles_by_name(dataset, read.options), dataset.row_roles != RowRole.FILTERED

    def taken(column: Column) -> Column:
        role = roles[column.name] if roles[column.name] in (Role.ANALYSED, Role.LABEL) else Role.IGNORED
        return replace(column, values=column.values if kept.all() else column.values[kept], suggested=role)

    excluded = (dataset.row_roles[kept] != RowRole.ACTIVE).astype(np.int8)
    table = Dataset(tuple(map(taken, dataset.columns)), dataset.numbers[kept], excluded)
    said = (*source.notices, *read.prepared.notices)
    notices = tuple(Notice(IN_FILE(file=source.title, notice=each.message), each.level) for each in said)
    return SecondTable(source.name, source.title, table, notices, source.path)
