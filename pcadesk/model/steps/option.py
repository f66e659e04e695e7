"""How a kind of step is given on the command line and in Python."""

from dataclasses import dataclass
from numbers import Real
from typing import Any

from pcadesk.errors import UserError
from pcadesk.i18n import tr
from pcadesk.model.steps.second_table import SecondTable

FILE = "FILE"
"""The word that stands for a second table. It always comes first."""


@dataclass(frozen=True)
class StepOption:
    name: str
    metavar: tuple[str, ...]
    help: str
    repeats_last: bool = False

    @property
    def takes_table(self) -> bool:
        return self.metavar[0] == FILE

    def uses(self, value: object) -> list[tuple[Any, ...]]:
        """The words of each use, from one use or a list of them. A second table is left as it was given."""
        if value is None:
            return []
        width = len(self.metavar)
        if not self.repeats_last:
            words = _flattened(value)
            uses = [words[start : start + width] for start in range(0, len(words), width)]
        elif isinstance(value, list | tuple) and all(isinstance(each, list | tuple) for each in value):
            uses = [_flattened(each) for each in value]
        else:
            uses = [_flattened(value)]
        first = int(self.takes_table)
        if any(
            len(use) < width or not all(isinstance(each, str | Real | None) for each in use[first:]) for use in uses
        ):
            raise UserError(
                tr("The option {option} takes {words}. {help}", option=self.name, words=self.usage, help=tr(self.help))
            )
        return [(*use[:first], *("" if each is None else str(each) for each in use[first:])) for use in uses]

    def read_uses(self, value: object) -> list[tuple[Any, ...]]:
        """`uses`, once the files have been read, which the model cannot do."""
        uses = self.uses(value)
        if self.takes_table and not all(isinstance(use[0], SecondTable) for use in uses):
            raise UserError(tr("The option {option} needs a table that has been read.", option=self.name))
        return uses

    @property
    def usage(self) -> str:
        return " ".join(self.metavar) + "..." * self.repeats_last


def _flattened(value: object) -> list[object]:
    return [each for item in value for each in _flattened(item)] if isinstance(value, list | tuple) else [value]
