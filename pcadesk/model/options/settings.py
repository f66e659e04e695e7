"""Checks values against the declared options, wherever they come from: command line, Python, window or project file."""

from collections.abc import Iterable, Mapping
from dataclasses import Field, fields, replace
from math import isfinite
from numbers import Real
from types import UnionType
from typing import Any, Literal, TypeVar, Union, get_args, get_origin

from pcadesk.errors import UserError, unknown_name_error
from pcadesk.model.options.declarations import Display, Options, Reading, ReportOptions, RowChoices
from pcadesk.model.project import Project

Group = TypeVar("Group", Reading, RowChoices, Options, Display, ReportOptions)

GROUPS = (Reading, RowChoices, Options, Display, ReportOptions)
DECLARED: dict[str, Field[Any]] = {each.name: each for group in GROUPS for each in fields(group)}


def help_text(name: str) -> str:
    return str(DECLARED[name].metadata["help"])


def value_type(name: str) -> Any:
    """The option's type, less its None."""
    hint = DECLARED[name].type
    return get_args(hint)[0] if get_origin(hint) in (Union, UnionType) else hint


def choices(name: str) -> tuple[str, ...]:
    return get_args(value_type(name)) if get_origin(value_type(name)) is Literal else ()


def with_values(group: Group, settings: Mapping[str, object]) -> Group:
    """`group` with those of the settings that belong to it."""
    for name in settings.keys() - DECLARED.keys():
        raise unknown_name_error("option", name, DECLARED)
    changes: dict[str, Any] = {
        each.name: _checked(each.name, settings[each.name]) for each in fields(group) if each.name in settings
    }
    return replace(group, **changes)


def apply_settings(project: Project, settings: Mapping[str, object]) -> Project:
    """The project with new values for fields of Options, Display and ReportOptions."""
    return replace(
        project,
        options=with_values(project.options, settings),
        display=with_values(project.display, settings),
        report=with_values(project.report, settings),
    )


def _checked(name: str, value: object) -> object:
    if value is None:
        return DECLARED[name].default
    try:
        converted = _converted(value, value_type(name))
    except (TypeError, ValueError, OverflowError):
        if choices(name):
            raise unknown_name_error(f"{name.replace('_', ' ')} setting", str(value), choices(name)) from None
        raise UserError(f"“{value}” will not do for {name.replace('_', ' ')}. {help_text(name)}") from None
    if (within := DECLARED[name].metadata["within"]) and not within[0] <= converted <= within[1]:
        raise UserError(
            f"{name.replace('_', ' ').capitalize()} must lie between {within[0]:,} and {within[1]:,}, not {value}."
        )
    return converted


def _converted(value: Any, hint: Any) -> Any:
    parts = get_args(hint)
    if get_origin(hint) is tuple:
        items = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        hints = [parts[0]] * len(items) if parts[-1] is ... else parts
        return tuple(_converted(item, each) for item, each in zip(items, hints, strict=True))
    if get_origin(hint) is Literal:
        return parts[parts.index(value)]
    if hint is bool:
        return (False, True)[(False, True).index(value)]
    if not isinstance(value, str | Real):
        raise TypeError(value)
    if hint is str:
        return str(value)
    if not isfinite(number := float(value)) or (hint is int and not number.is_integer()):
        raise ValueError(value)
    return hint(number)
