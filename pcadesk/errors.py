"""Errors in the user's input."""

from collections.abc import Iterable

from pcadesk.i18n import listing, tr


class UserError(ValueError):
    """Input that cannot be used. The message names the file, column or cell, and the remedy."""


def unknown_name_error(problem: str, name: str, known: Iterable[str]) -> UserError:
    """The error for a name that does not exist: the sentence `problem`, then the nearest name or the known ones."""
    from difflib import get_close_matches

    names = {each.casefold(): each for each in known}
    if nearest := get_close_matches(name.casefold(), names, n=1, cutoff=0.5):
        return UserError(tr("{problem} Did you mean “{name}”?", problem=problem, name=names[nearest[0]]))
    return UserError(tr("{problem} Choose one of {names}.", problem=problem, names=listing(names.values(), limit=12)))
