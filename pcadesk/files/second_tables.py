"""Reading the files that steps join or append."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from pcadesk.errors import UserError
from pcadesk.files.opener import open_path
from pcadesk.files.project.suffix import is_project
from pcadesk.i18n import tr
from pcadesk.model.data.names import loose
from pcadesk.model.edits.replacement import next_reading
from pcadesk.model.edits.second_tables import second_table
from pcadesk.model.options.declarations import Reading
from pcadesk.model.project import Project
from pcadesk.model.steps.second_table import SecondTable


def second_reading(project: Project, appended: bool) -> Reading:
    """Missing values are coded alike in all of a study's files, but only appended ones have the same shape."""
    reading = next_reading(project)
    return reading if appended else replace(reading, transpose=Reading().transpose)


def other_sheets(
    project: Project, path: Path, read: Callable[[Path, Reading], Project] = open_path
) -> list[SecondTable]:
    """The tables of a file that can be appended: its sheets that share a column with the project, but not its own."""
    reading = Reading() if is_project(path) else second_reading(project, appended=True)
    first, own = read(path, reading), project.source
    is_own_file = own.path is not None and Path(own.path).exists() and path.samefile(own.path)
    if len(first.source.sheets) < 2 and not is_own_file:
        return [second_table(first)]
    tables = []
    for sheet in first.source.sheets:
        if not (is_own_file and sheet == own.found.sheet):
            each = first if sheet == first.source.found.sheet else None
            # A sheet of notes or charts holds no table.
            with suppress(UserError):
                tables.append(second_table(each or read(path, replace(reading, sheet=sheet))))
    known = {loose(name) for name in (*own.dataset.by_name, *project.dataset.by_name)}
    if not (tables := [each for each in tables if not known.isdisjoint(map(loose, each.dataset.by_name))]):
        raise UserError(tr("“{name}” has no other sheet with this table’s columns.", name=path.name))
    return tables
