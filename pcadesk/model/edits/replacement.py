"""Carrying a project's choices over to other data: the same file read in another way, or next period's."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from pcadesk.errors import UserError
from pcadesk.i18n import listing
from pcadesk.model.data.dataset import Column, Dataset, Role
from pcadesk.model.data.row_marks import NO_MARKS
from pcadesk.model.edits.references import analysis_following, without_numbers_in
from pcadesk.model.notices import Level, Notice
from pcadesk.model.options.declarations import Options, Reading
from pcadesk.model.options.roles import COLUMN_LISTS, SINGLE_ROLES, label_column, roles_by_name
from pcadesk.model.project import Analysis, Project
from pcadesk.phrases import counted

MAX_NAMED = 12


def next_reading(project: Project) -> Reading:
    """What the user said about the data, and so holds for their next file. How that is saved is found afresh."""
    asked = project.source.asked
    return Reading(transpose=asked.transpose, missing_code=asked.missing_code, keep_codes=asked.keep_codes)


def with_next_data(project: Project, new: Project) -> Project:
    """The same steps and analyses on other rows: columns keep their roles by name, and unknown ones stay out."""
    carried, dropped = _with_choices(project, new)
    before, numeric = _analysed(project), _numeric(carried.prepared.dataset)
    lacking = [] if carried.prepared.failure else [name for name in before if name not in numeric]
    if lacking and len(before) - len(lacking) < 2:
        raise UserError(
            f"“{new.source.name}” has no numbers under these columns of the analysis: {listing(lacking, MAX_NAMED)}. "
            "Columns are matched by name: rename them, or open the file as a new analysis."
        )
    unknown = [name for name in _analysed(new) if name not in project.dataset.by_name] if before else []
    analyses = (
        _same_roles(replace(project, current=index), replace(carried, current=index)).analysis
        for index in range(len(project.analyses))
    )
    return _noting(
        _for_other_rows(replace(carried, analyses=tuple(analyses))),
        *_about_lacking(new, list(dict.fromkeys([*lacking, *dropped]))),
        *_about_unknown(unknown),
        *_about_earlier_rows(project),
    )


def with_reread_data(project: Project, as_read: Project | None, new: Project) -> Project:
    """`as_read` is the file under the project's own reading, which tells the user's changes from the file's."""
    carried, dropped = _with_choices(project, new)
    if not (as_read and _same_rows(project, as_read, new)):
        carried = _for_other_rows(carried)
    if new.source.path == project.source.path:
        carried = carried.with_source(name=project.source.name, credit=project.source.credit)
    return _noting(carried, *_about_lacking(new, dropped))


def _same_roles(project: Project, carried: Project) -> Project:
    """Names the variables and the label, where the new file would suggest others."""
    before, dataset = _analysed(project), carried.dataset
    numeric = _numeric(dataset)
    kept = [name for name in before if carried.prepared.failure or name in numeric]
    if kept and set(_analysed(carried)) != set(kept):
        carried = _with_options(carried, variables=tuple(kept))
    earlier_label = label_column(project.dataset, project.options)
    label = dataset.by_name.get(earlier_label.name) if earlier_label else None
    if label and label is not label_column(dataset, carried.options):
        carried = _with_options(carried, label=label.name)
    return carried


def _for_other_rows(project: Project) -> Project:
    analyses = (
        replace(each, row_marks=NO_MARKS, display=replace(each.display, explain_row=None)) for each in project.analyses
    )
    return replace(project, analyses=tuple(analyses))


def lost_by_rereading(project: Project, as_read: Project | None, new: Project) -> str:
    """A warning if `with_reread_data` would undo some of the user's work, else ''."""
    if as_read is None or not _same_cells(project.source.dataset, as_read.source.dataset):
        return "The data in the window differ from the file’s. Any edits to cells, rows and columns will be lost."
    chosen = any(len(analysis.row_marks.ids) for analysis in project.analyses)
    if chosen and not _same_rows(project, as_read, new):
        return "These are other rows than before, so your choice of excluded and supplementary rows will be lost."
    return ""


def _analysed(project: Project) -> list[str]:
    return [name for name, role in roles_by_name(project.dataset, project.options).items() if role is Role.ANALYSED]


def _with_options(project: Project, **options: Any) -> Project:
    return project.with_analysis(options=replace(project.options, **options))


def _numeric(dataset: Dataset) -> set[str]:
    return {column.name for column in dataset.columns if column.is_numeric}


def _named(options: Options) -> list[str]:
    listed = [name for option in COLUMN_LISTS for name in getattr(options, option)]
    return list(dict.fromkeys([*listed, *filter(None, (getattr(options, role) for role in SINGLE_ROLES))]))


def _with_choices(project: Project, new: Project) -> tuple[Project, list[str]]:
    """The new data under the options that still apply, and the columns of those that do not."""
    carried = replace(project, source=new.source)
    if carried.prepared.failure:
        # Until the step is mended, nothing says which columns there will be.
        return carried, []
    dataset = carried.prepared.dataset
    numeric, gone = _numeric(dataset), dict.fromkeys(project.dataset.by_name.keys() - dataset.by_name.keys())

    def following(analysis: Analysis) -> Analysis:
        options = analysis.options
        if not numeric.intersection(options.variables):
            options = replace(options, variables=())
        # Names and flips stay whole: the solution says which of them no longer fit a component.
        followed = analysis_following(replace(analysis, options=options), dataset, gone)
        return replace(followed, interpretations=analysis.interpretations)

    carried = replace(carried, analyses=tuple(map(following, project.analyses)))
    carried = without_numbers_in(carried, list(dataset.by_name.keys() - numeric))
    still_named = set(_named(carried.options))
    return carried, [name for name in _named(project.options) if name not in still_named]


def _noting(project: Project, *notices: Notice) -> Project:
    return project.with_source(notices=(*notices, *project.source.notices))


def _about_lacking(new: Project, names: list[str]) -> list[Notice]:
    text = (
        f"The analysis goes on without {counted(len(names), 'column')} that “{new.source.name}” lacks "
        f"or holds as text: {listing(names, MAX_NAMED)}."
    )
    return [Notice(text)] if names else []


def _about_unknown(names: list[str]) -> list[Notice]:
    text = f"Left out {counted(len(names), 'new column')}, so that the analysis stays the same: {listing(names)}."
    return [Notice(text, Level.INFO, columns=tuple(names))] if names else []


def _about_earlier_rows(project: Project) -> Iterator[Notice]:
    if count := int(np.count_nonzero(project.analysis.row_marks.roles)):
        yield Notice(f"You had set aside {counted(count, 'row')} of the earlier data. That choice is not carried over.")
    if size := project.options.observations:
        yield Notice(f"The sample size is still that of the earlier matrix, {size:,}. Change it if this one’s differs.")


def _same_rows(project: Project, as_read: Project, new: Project) -> bool:
    before, after = as_read.source.found, new.source.found
    layouts = [(each.sheet, each.transpose, each.header_row) for each in (before, after)]
    numbers = [each.source.dataset.numbers for each in (project, as_read, new)]
    return (
        layouts[0] == layouts[1]
        and np.array_equal(numbers[0], numbers[1])
        and np.array_equal(numbers[1], numbers[2])
        # A file that was chosen afresh, or has changed on disk, may hold other cases in the same places.
        and (_same_cells(project.source.dataset, as_read.source.dataset) or _same_labels(project, as_read))
    )


def _same_labels(project: Project, as_read: Project) -> bool:
    labels = [label_column(each.source.dataset, project.options) for each in (project, as_read)]
    return labels[0] is not None and labels[1] is not None and _same_column(labels[0], labels[1])


def _same_cells(one: Dataset, other: Dataset) -> bool:
    return len(one.columns) == len(other.columns) and all(map(_same_column, one.columns, other.columns))


def _same_column(one: Column, other: Column) -> bool:
    alike = (one.name, one.is_numeric, len(one.values)) == (other.name, other.is_numeric, len(other.values))
    return alike and bool(((one.values == other.values) | (one.missing & other.missing)).all())
