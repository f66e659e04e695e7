"""Changes to the source table, each from a Project to a Project. What does not change stays the same object."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from itertools import count

import numpy as np

from pcadesk.errors import UserError
from pcadesk.i18n import tr
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.cells import Block, Region, shown_text, text_cells
from pcadesk.model.data.dataset import Column, Dataset, Role
from pcadesk.model.edits.cell_entry import entered, parse_measurements, parse_numbers, retyped
from pcadesk.model.edits.references import following_columns, without_notices_on, without_numbers_in, without_rows
from pcadesk.model.project import Project
from pcadesk.numerics.arrays import Cells, Flags, Integers
from pcadesk.progress import steps

# Cells


def with_block(project: Project, region: Region, block: Block, decimal: str) -> Project:
    """The sheet grows as far as the block's last cell that is not blank. A column of one cell fills all the rows."""
    filled = [np.broadcast_to(_present(cells), region.rows.shape) for cells in block]
    height = max((int(region.rows[each].max()) + 1 for each in filled if each.any()), default=0)
    width = max((int(index) + 1 for index, each in zip(region.columns, filled, strict=True) if each.any()), default=0)
    project = _grown(project, height, width)
    columns = list(project.source.dataset.columns)
    inside = region.rows < len(project.source.dataset)
    rows, names = region.rows[inside], set()
    for index, cells in steps(tr("Entering cells"), list(zip(region.columns.tolist(), block, strict=True))):
        if index < len(columns) and len(rows):
            columns[index] = entered(columns[index], rows, cells if len(cells) == 1 else cells[inside], decimal)
            names.add(columns[index].name)
    changed = _with_columns(project, columns)
    return project if changed is project else without_notices_on(changed, project.source.dataset.numbers[rows], names)


def with_text(project: Project, regions: Iterable[Region], text: str, decimal: str) -> Project:
    """One text in every cell; '' blanks them."""
    for region in regions:
        project = with_block(project, region, [text_cells([text.strip()])] * len(region.columns), decimal)
    return project


def with_new_columns(project: Project, region: Region, block: Block, decimal: str) -> Project:
    """Pastes a block beside the data, from the first row. Text above numbers becomes the columns' names."""
    heads, rest = [cells[:1] for cells in block], [cells[1:] for cells in block]
    worded = all(cells.dtype.kind != "f" and parse_numbers(cells, decimal) is None for cells in heads)
    if not worded or all(parse_measurements(cells, decimal) is None for cells in rest):
        return with_block(project, region, block, decimal)
    project = with_block(project, Region(region.rows[:-1], region.columns), rest, decimal)
    project = _grown(project, 0, int(region.columns[-1]) + 1)
    return _renamed(project, {int(index): cells[0] for index, cells in zip(region.columns, heads, strict=True)})


# Rows


def insert_rows(project: Project, position: int, how_many: int) -> Project:
    """Blank rows, numbered on from the highest number."""
    dataset = project.source.dataset

    def spliced(values: Cells, new: Cells) -> Cells:
        return np.concatenate([values[:position], new, values[position:]])

    columns = tuple(
        replace(column, values=spliced(column.values, _blanks(how_many, column.is_numeric)))
        for column in steps(tr("Adding rows"), dataset.columns)
    )
    numbers = spliced(dataset.numbers, np.arange(1, how_many + 1) + dataset.numbers.max(initial=0))
    grown = Dataset(columns, numbers, spliced(dataset.row_roles, np.zeros(how_many, np.int8)))
    return project.with_source(dataset=grown)


def delete_rows(project: Project, rows: Integers, decimal: str) -> Project:
    dataset = project.source.dataset
    kept = np.ones(len(dataset), bool)
    kept[rows] = False
    if kept.all():
        return project
    columns = tuple(
        retyped(column, replace(column, values=column.values[kept]), decimal)
        for column in steps(tr("Deleting rows"), dataset.columns)
    )
    shrunk = Dataset(columns, dataset.numbers[kept], dataset.row_roles[kept])
    return without_rows(project.with_source(dataset=shrunk), dataset.numbers[~kept])


def has_typed_names(dataset: Dataset, decimal: str) -> bool:
    """Whether the user has typed headings into the first row of a new sheet, and then a first number below."""
    columns = dataset.columns
    if len(dataset) != 2 or len(columns) < 2:
        return False
    if any(column.is_numeric or column.name != f"V{number}" for number, column in enumerate(columns, 1)):
        return False
    words = all(parse_numbers(column.values[:1], decimal) is None for column in columns)
    return words and sum(parse_measurements(column.values[1:], decimal) is not None for column in columns) == 1


def names_from_row(project: Project, row: int, decimal: str) -> Project:
    """Moves a row's cells up into the headings. A column keeps its name where the cell is blank."""
    texts = (shown_text(column.values.item(row), decimal) for column in project.source.dataset.columns)
    named = _renamed(project, {index: text for index, text in enumerate(texts) if text})
    return delete_rows(named, np.array([row]), decimal)


def names_from_first_row(project: Project, decimal: str) -> Project:
    """For a sheet that is only just begun, whose rows are therefore numbered afresh."""
    project = names_from_row(project, 0, decimal)
    project = without_rows(project, project.source.dataset.numbers)
    return project.with_source(
        dataset=replace(project.source.dataset, numbers=np.arange(1, len(project.source.dataset) + 1))
    )


# Columns


def insert_columns(project: Project, index: int, how_many: int) -> Project:
    dataset = project.source.dataset
    names = _distinct((f"V{len(dataset.columns) + each}" for each in range(1, how_many + 1)), dataset.by_name)
    blanks = _blanks(len(dataset), numeric=True)
    columns = (*dataset.columns[:index], *(Column(name, blanks) for name in names), *dataset.columns[index:])
    return project.with_source(dataset=replace(dataset, columns=columns))


def delete_columns(project: Project, indices: Sequence[int]) -> Project:
    gone = dict.fromkeys(project.source.dataset.columns[index].name for index in indices)
    if not gone:
        return project
    if columns := tuple(column for column in project.source.dataset.columns if column.name not in gone):
        return following_columns(project, replace(project.source.dataset, columns=columns), gone)
    emptied = without_rows(project.with_source(dataset=Dataset.of()), project.source.dataset.numbers)
    return following_columns(emptied, emptied.source.dataset, gone)


def rename_column(project: Project, index: int, name: str) -> Project:
    """An index beyond the last column adds columns up to it."""
    if not (name := " ".join(name.split())):
        raise UserError(tr("A column needs a name. Type one."))
    if any(column.name == name for place, column in enumerate(project.source.dataset.columns) if place != index):
        raise UserError(tr("Another column is called “{name}”. Choose a different name.", name=name))
    return _renamed(_grown(project, 0, index + 1), {index: name})


def convert_columns(project: Project, indices: Sequence[int], convert: Callable[[Column], Column]) -> Project:
    columns = list(project.source.dataset.columns)
    for index in indices:
        columns[index] = convert(columns[index])
    return _with_columns(project, columns)


def with_scores(solution: Solution) -> Project:
    """The scores as new columns, which take no part in the analysis."""
    project, components = solution.project, solution.shown.names
    scores = (
        Column(
            name,
            solution.scores[:, index].copy(),
            Role.IGNORED,
            tr("Scores on {component}", component=components[index]),
        )
        for index, name in enumerate(_distinct(components, project.dataset.by_name))
    )
    return project.with_source(
        dataset=replace(project.source.dataset, columns=(*project.source.dataset.columns, *scores))
    )


def _grown(project: Project, height: int, width: int) -> Project:
    if (lacking := height - len(project.source.dataset)) > 0:
        project = insert_rows(project, len(project.source.dataset), lacking)
    if (lacking := width - len(project.source.dataset.columns)) > 0:
        project = insert_columns(project, len(project.source.dataset.columns), lacking)
    return project


def _with_columns(project: Project, columns: list[Column]) -> Project:
    """With new contents under the same names. The sheet's first text column labels the rows."""
    before = project.source.dataset.columns
    if tuple(columns) == before:
        return project
    worded = [index for index, old in enumerate(before) if old.is_numeric and not columns[index].is_numeric]
    if worded and all(old.is_numeric and old.suggested is not Role.LABEL for old in before):
        is_new = before[worded[0]].missing.all()
        columns[worded[0]] = replace(columns[worded[0]], suggested=Role.LABEL if is_new else Role.IGNORED)
    project = project.with_source(dataset=replace(project.source.dataset, columns=tuple(columns)))
    return without_numbers_in(project, [columns[index].name for index in worded])


def _renamed(project: Project, wanted: dict[int, str]) -> Project:
    columns = list(project.source.dataset.columns)
    taken = {column.name for index, column in enumerate(columns) if index not in wanted}
    names = {}
    for index, name in zip(wanted, _distinct((" ".join(name.split()) for name in wanted.values()), taken), strict=True):
        if name != columns[index].name:
            names[columns[index].name] = name
            columns[index] = replace(columns[index], name=name)
    return (
        following_columns(project, replace(project.source.dataset, columns=tuple(columns)), names) if names else project
    )


def _distinct(wanted: Iterable[str], taken: Container[str]) -> list[str]:
    """The names, numbered where they would repeat."""
    given: dict[str, None] = {}
    for name in wanted:
        numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
        given[next(each for each in numbered if each not in taken and each not in given)] = None
    return list(given)


def _blanks(length: int, numeric: bool) -> Cells:
    return np.full(length, np.nan) if numeric else np.full(length, "", object)


def _present(cells: Cells) -> Flags:
    return ~Column("", cells).missing
