"""Names of columns: making them distinct, and comparing them as people do."""

from collections.abc import Container, Iterable
from itertools import count

from pcadesk.errors import UserError
from pcadesk.i18n import tr


def distinct_names(wanted: Iterable[str], taken: Container[str]) -> list[str]:
    """The names, numbered where they would repeat."""
    given: dict[str, None] = {}
    for name in wanted:
        numbered = (name if number == 1 else f"{name} ({number})" for number in count(1))
        given[next(each for each in numbered if each not in taken and each not in given)] = None
    return list(given)


def require_free_name(name: str, taken: Container[str]) -> None:
    if not name.strip():
        raise UserError(tr("A column needs a name. Type one."))
    if name in taken:
        raise UserError(tr("Another column is called “{name}”. Choose a different name.", name=name))


def loose(text: str) -> str:
    """Without regard to case and spacing."""
    return " ".join(text.casefold().split())


def loose_matches(names: Iterable[str], known: Iterable[str]) -> dict[str, str]:
    """For each name that differs from a known one only in case or spacing, that one, if there can be no doubt."""
    found, targets = _by_loose_name(names), _by_loose_name(known)
    return {name: targets[key] for key, name in found.items() if targets.get(key, name) != name}


def _by_loose_name(names: Iterable[str]) -> dict[str, str]:
    spellings: dict[str, list[str]] = {}
    for name in names:
        spellings.setdefault(loose(name), []).append(name)
    return {key: each[0] for key, each in spellings.items() if len(each) == 1}
