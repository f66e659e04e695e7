"""The error that a user can mend."""

from collections.abc import Iterable

from pcadesk.phrases import listing


class UserError(ValueError):
    """Input that cannot be used. The message names the file, column or cell, and the remedy."""


def unknown_name_error(kind: str, name: str, known: Iterable[str]) -> UserError:
    """The error for a name that does not exist, suggesting the nearest one."""
    from difflib import get_close_matches

    names = {each.casefold(): each for each in known}
    if nearest := get_close_matches(name.casefold(), names, n=1, cutoff=0.5):
        return UserError(f"There is no {kind} “{name}”. Did you mean “{names[nearest[0]]}”?")
    return UserError(f"There is no {kind} “{name}”. Choose one of {listing(names.values(), limit=12)}.")
