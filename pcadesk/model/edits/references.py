"""Keeps true whatever refers to a column by its name or to a row by its position, when the data are edited."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from pcadesk.model.data.dataset import Dataset, Role
from pcadesk.model.notices import Notice
from pcadesk.model.options.declarations import Options
from pcadesk.model.options.roles import COLUMN_LISTS, SINGLE_ROLES
from pcadesk.model.project import Interpretation, Project
from pcadesk.numerics.arrays import Integers

NewNames = Mapping[str, str | None]
"""For each column that changes, its new name; None if it goes."""

_NEED_NUMBERS = ("variables", "supplementary", "reverse", "log", "predictors", "weight", "frequency", "response")


def following_columns(project: Project, dataset: Dataset, names: NewNames) -> Project:
    """The project on `dataset`, in which columns have been renamed or deleted."""
    pair = _renamed(project.display.pair, names)
    notices = (_notice_following(notice, names) for notice in project.source.notices)
    interpretations = (_interpretation_following(each, names) for each in project.interpretations)
    return replace(
        _with_notices(project, [notice for notice in notices if notice]),
        dataset=dataset,
        options=_options_following(project.options, dataset, names, (*COLUMN_LISTS, *SINGLE_ROLES)),
        display=replace(project.display, pair=pair if len(pair) == len(project.display.pair) else ()),
        interpretations=tuple(each for each in interpretations if each.variables),
    )


def without_numbers_in(project: Project, names: list[str]) -> Project:
    """Takes columns that now hold text out of the options that need numbers."""
    if not names:
        return project
    pair = () if set(names) & set(project.display.pair) else project.display.pair
    options = _options_following(project.options, project.dataset, dict.fromkeys(names), _NEED_NUMBERS)
    return replace(project, options=options, display=replace(project.display, pair=pair))


def following_rows(project: Project, dataset: Dataset, positions: Integers) -> Project:
    """The project on `dataset`, given each row's new position there: −1 for one that is deleted."""
    notices = [
        notice if notice.rows is None else _on_rows(notice, (moved := positions[notice.rows])[moved >= 0])
        for notice in project.source.notices
    ]
    display = project.display
    if display.explain_row is not None and display.explain_row not in dataset.numbers:
        display = replace(display, explain_row=None)
    return replace(_with_notices(project, [notice for notice in notices if notice]), dataset=dataset, display=display)


def answering_notices(project: Project, rows: Integers, columns: set[str]) -> Project:
    """What the import said about cells no longer holds once they are overwritten."""
    notices = [
        _on_rows(notice, notice.rows[~np.isin(notice.rows, rows)])
        if notice.rows is not None and notice.columns and columns.issuperset(notice.columns)
        else notice
        for notice in project.source.notices
    ]
    return _with_notices(project, [notice for notice in notices if notice])


def _renamed(listed: tuple[str, ...], names: NewNames) -> tuple[str, ...]:
    return tuple(new for name in listed if (new := names.get(name, name)) is not None)


def _settings_following(settings: Mapping[str, Any], names: NewNames) -> dict[str, Any]:
    lists = {key: _renamed(tuple(settings[key]), names) for key in COLUMN_LISTS if settings.get(key)}
    singles = {str(key): names.get(settings[key], settings[key]) for key in SINGLE_ROLES if key in settings}
    return {**settings, **lists, **singles}


def _options_following(options: Options, dataset: Dataset, names: NewNames, keys: tuple[str, ...]) -> Options:
    changed = replace(options, **_settings_following({str(key): getattr(options, key) for key in keys}, names))
    # An option left empty means "whatever the file suggests", which would bring back columns that the user left out.
    if options.variables and not changed.variables:
        others = (column.name for column in dataset.columns if column.suggested is Role.ANALYSED)
        changed = replace(changed, ignore=tuple(dict.fromkeys((*changed.ignore, *others))))
    if options.label and not changed.label and any(column.suggested is Role.LABEL for column in dataset.columns):
        changed = replace(changed, label="")
    return changed


def _interpretation_following(given: Interpretation, names: NewNames) -> Interpretation:
    if names.keys().isdisjoint(given.variables):
        return given
    kept = [names.get(name, name) is not None for name in given.variables]
    return replace(given, variables=_renamed(given.variables, names), loadings=given.loadings[kept])


def _notice_following(notice: Notice, names: NewNames) -> Notice | None:
    columns, text = _renamed(notice.columns, names), notice.text
    if notice.columns and not columns:
        return None
    for name in notice.columns:
        text = text.replace(f"“{name}”", f"“{names.get(name) or name}”")
    fixes = tuple(replace(fix, settings=_settings_following(fix.settings, names)) for fix in notice.fixes)
    return replace(notice, text=text, columns=columns, fixes=fixes)


def _on_rows(notice: Notice, rows: Integers) -> Notice | None:
    return replace(notice, rows=rows) if len(rows) else None


def _with_notices(project: Project, notices: list[Notice]) -> Project:
    if tuple(notices) == project.source.notices:
        return project
    return replace(project, source=replace(project.source, notices=tuple(notices)))
