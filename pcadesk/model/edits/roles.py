"""Giving columns their roles, by the least change to the options."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Literal

from pcadesk.errors import UserError
from pcadesk.model.data.dataset import Role
from pcadesk.model.options.declarations import Names
from pcadesk.model.options.roles import SINGLE_ROLES, roles_by_name
from pcadesk.model.project import Project

TEXT_ROLES = (Role.IGNORED, Role.LABEL, Role.GROUP)
"""The roles that a column of text can take."""


def with_role(project: Project, names: Sequence[str], role: Role) -> Project:
    """Of several columns, those that cannot take the role keep their own. A single role goes to the first."""
    suited = list(names) if role in TEXT_ROLES else _numeric(project, names)
    if role in SINGLE_ROLES:
        return with_single_role(project, role, suited[0])
    before = roles_by_name(project.dataset, project.options)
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
    return _changed(
        project,
        variables=analysed if must_list else (),
        ignore=ignore,
        supplementary=listed(options.supplementary, Role.SUPPLEMENTARY),
        **{before[name].value: _nobody(before[name]) for name in suited if before[name] in SINGLE_ROLES},
    )


def with_single_role(project: Project, role: Role, name: str | None) -> Project:
    """Hands one of the SINGLE_ROLES to a column, or to none. The last holder goes back to what it did before."""
    held = {other.value: _nobody(other) for other in SINGLE_ROLES if name and getattr(project.options, other) == name}
    return _changed(project, **held | {role.value: name or _nobody(role)})


def with_transform(project: Project, names: Sequence[str], transform: Literal["reverse", "log"], on: bool) -> Project:
    moved = set(names)
    others = tuple(name for name in getattr(project.options, transform) if name not in moved)
    return _changed(project, **{transform: (*others, *(_numeric(project, names) if on else ()))})


def _numeric(project: Project, names: Sequence[str]) -> list[str]:
    if numeric := [name for name in names if project.dataset.column(name).is_numeric]:
        return numeric
    raise UserError(f"The column “{names[0]}” holds text, so it can only label or group the rows.")


def _nobody(role: Role) -> str | None:
    """With None, the file's own suggestion would label the rows again."""
    return "" if role is Role.LABEL else None


def _changed(project: Project, **changes: Any) -> Project:
    options = replace(project.options, **changes)
    return project if options == project.options else replace(project, options=options)
