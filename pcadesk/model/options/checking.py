"""Checks values against the declared options, wherever they come from: command line, Python, window or project file."""

from collections.abc import Iterable, Mapping
from dataclasses import Field, fields, replace
from math import isfinite
from numbers import Real
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin

from pcadesk.errors import UserError, unknown_name_error
from pcadesk.i18n import tr
from pcadesk.model.options.declarations import (
    Declaration,
    Display,
    Options,
    ProjectChoices,
    Reading,
    ReportOptions,
    RowChoices,
)
from pcadesk.model.steps.kinds import STEP_OPTIONS

Group = TypeVar("Group", ProjectChoices, Reading, RowChoices, Options, Display, ReportOptions)
GROUPS = (ProjectChoices, Reading, RowChoices, Options, Display, ReportOptions)
DECLARED: dict[str, Field[Any]] = {each.name: each for group in GROUPS for each in fields(group)}


def declaration(name: str) -> Declaration:
    declared: Declaration = DECLARED[name].metadata["declaration"]
    return declared


def help_text(name: str) -> str:
    """What the option does, and then each of its values."""
    declared = declaration(name)
    values = (
        tr("{choice}: {help}", choice=tr(each.label), help=tr(each.help))
        for each in declared.choices.values()
        if each.help
    )
    return "\n".join([tr(declared.help), *values])


def value_type(name: str) -> Any:
    """The option's type, less its None."""
    hint = DECLARED[name].type
    return get_args(hint)[0] if get_origin(hint) in (Union, UnionType) else hint


def choices(name: str) -> tuple[str, ...]:
    return tuple(declaration(name).choices)


def with_values(group: Group, settings: Mapping[str, object]) -> Group:
    """`group` with those of the settings that belong to it."""
    for name in settings.keys() - DECLARED.keys() - STEP_OPTIONS.keys():
        raise unknown_name_error(tr("There is no option “{name}”.", name=name), name, [*DECLARED, *STEP_OPTIONS])
    changes: dict[str, Any] = {
        each.name: _checked(each.name, settings[each.name]) for each in fields(group) if each.name in settings
    }
    return replace(group, **changes)


def _checked(name: str, value: object) -> object:
    if value is None:
        return DECLARED[name].default
    if choices(name) and not (isinstance(value, str) and value in choices(name)):
        raise unknown_name_error(
            tr("There is no {option} setting “{value}”.", option=name.replace("_", " "), value=str(value)),
            str(value),
            choices(name),
        )
    try:
        converted = _converted(value, value_type(name))
    except (TypeError, ValueError, OverflowError):
        raise _bad_value(value, name, help_text(name)) from None
    low, high = declaration(name).bounds
    if isinstance(converted, Real) and not low <= converted <= high:
        raise UserError(
            tr(
                "The option {option} must lie between {low} and {high}, not {value}.",
                option=name.replace("_", " "),
                low=low,
                high=high,
                value=str(value),
            )
        )
    return converted.strip().lower() if declaration(name).ignores_case else converted


def _bad_value(value: object, option: str, help: str) -> UserError:
    return UserError(
        tr("“{value}” will not do for {option}. {help}", value=str(value), option=option.replace("_", " "), help=help)
    )


def _converted(value: Any, hint: Any) -> Any:
    parts = get_args(hint)
    if get_origin(hint) is tuple:
        items = list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        hints = [parts[0]] * len(items) if parts[-1] is ... else parts
        return tuple(_converted(item, each) for item, each in zip(items, hints, strict=True))
    if hint is bool:
        return (False, True)[(False, True).index(value)]
    if not isinstance(value, str | Real):
        raise TypeError(value)
    if hint is str:
        return str(value)
    if not isfinite(number := float(value)) or (hint is int and not number.is_integer()):
        raise ValueError(value)
    return hint(number)
