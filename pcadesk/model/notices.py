"""What the user should know about a result, and what can be done about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from pcadesk.errors import UserError
from pcadesk.numerics.arrays import Integers


class Level(StrEnum):
    INFO = "info"
    WARNING = "warning"


@dataclass(frozen=True, eq=False)
class Fix:
    """A remedy that the window offers as a button."""

    label: str
    settings: Mapping[str, object] = field(default_factory=dict)
    """New values for fields of Options or Display, by name."""
    reading: Mapping[str, object] = field(default_factory=dict)
    """New values for fields of Reading; the file is read again."""
    includes_rows: bool = False
    """Makes the notice's rows active again."""


@dataclass(frozen=True, eq=False)
class Notice:
    text: str
    level: Level = Level.WARNING
    rows: Integers | None = None
    """Positions in the dataset, which the window offers to show."""
    columns: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()


class NotApplicableError(UserError):
    """A result does not exist for these data or options. The message says why."""

    def __init__(self, reason: str, *fixes: Fix) -> None:
        super().__init__(reason)
        self.fixes = fixes
