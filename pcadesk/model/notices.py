"""Notices for the user, and the fixes that they offer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from pcadesk.errors import UserError
from pcadesk.i18n import Message, message
from pcadesk.numerics.arrays import Integers


class Level(StrEnum):
    INFO = "info"
    WARNING = "warning"


@dataclass(frozen=True, eq=False)
class Fix:
    """A remedy that the window offers as a button."""

    message: Message
    settings: Mapping[str, object] = field(default_factory=dict)
    """What to give to `apply_settings`."""
    reading: Mapping[str, object] = field(default_factory=dict)
    """New values for fields of Reading; the file is read again."""
    includes_rows: bool = False
    """Makes the notice's rows active again."""
    analyses_columns: bool = False
    """Adds the notice's columns to the variables."""

    @property
    def label(self) -> str:
        return str(self.message)


INCLUDE = Fix(message("include-rows", "Include"), includes_rows=True)
ANALYSE = Fix(message("analyse-columns", "Analyse"), analyses_columns=True)


@dataclass(frozen=True, eq=False)
class Notice:
    message: Message
    level: Level = Level.WARNING
    rows: Integers | None = None
    """The IDs of the rows that the window offers to show."""
    columns: tuple[str, ...] = ()
    fixes: tuple[Fix, ...] = ()

    @property
    def text(self) -> str:
        return str(self.message)

    @property
    def offers_to_include(self) -> bool:
        return any(fix.includes_rows for fix in self.fixes)


class NotApplicableError(UserError):
    """A result does not exist for these data or options. The message says why."""

    def __init__(self, reason: str, *fixes: Fix) -> None:
        super().__init__(reason)
        self.fixes = fixes
