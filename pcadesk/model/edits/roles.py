"""Giving columns their roles, by the least change to the options."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from pcadesk.errors import UserError
from pcadesk.i18n import tr
from pcadesk.model.data.dataset import Role
from pcadesk.model.edits.settings import apply_settings
from pcadesk.model.options.declarations import Names
from pcadesk.model.options.roles import SINGLE_ROLES, TEXT_ROLES, roles_by_name, unassigned
from pcadesk.model.project import Project


def with_role(project: Project, names: Sequence[str], role: Role) -> Project:
    """Of several columns, those that cannot take the role keep their own. A single role goes to the first."""
    suited = list(names) if role in TEXT_ROLES else _numeric(project, names)
    if role in SINGLE_ROLES:
        return apply_settings(project, {role: suited[0]})
    # A range only hides variables, which return when it is cleared.
    before = roles_by_name(project.dataset, replace(project.options, axis_range=None))
    if all(before[name] is role for name in suited):
        return project
    after = before | dict.fromkeys(suited, role)
    moved, options = set(suited), project.options

    def listed(held: Names, listing: Role) -> Names:
        return (*(name for name in held if name not in moved), *(suited if role is listing else ()))

    analysed = tuple(name for name, each in after.items() if each is Role.ANALYSED)
    suggested = {column.name for column in project.dataset.columns if column.suggested is Role.ANALYSED}
    ignore = listed(options.ignore, Role.IGNORED)
    if not analysed:
        # An empty list of variables means all of them, so those left out must be named.
        ignore = tuple(name for name, each in after.items() if each is Role.IGNORED and name in suggested)
    must_list = options.variables or not suggested.issuperset(analysed)
    return project.with_options(
        variables=analysed if must_list else (),
        ignore=ignore,
        supplementary=listed(options.supplementary, Role.SUPPLEMENTARY),
        **{before[name].value: unassigned(before[name]) for name in suited if before[name] in SINGLE_ROLES},
    )


def with_transform(project: Project, names: Sequence[str], transform: Literal["reverse", "log"], on: bool) -> Project:
    moved = set(names)
    others = tuple(name for name in getattr(project.options, transform) if name not in moved)
    return apply_settings(project, {transform: (*others, *(_numeric(project, names) if on else ()))})


def _numeric(project: Project, names: Sequence[str]) -> list[str]:
    if numeric := [name for name in names if project.dataset.column(name).is_numeric]:
        return numeric
    raise UserError(tr("The column “{column}” holds text, so it can only label or group the rows.", column=names[0]))
