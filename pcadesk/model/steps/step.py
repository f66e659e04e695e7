"""What every kind of step provides."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields, replace
from enum import Enum, auto
from typing import Any, ClassVar, Self

from pcadesk.model.data.dataset import Dataset
from pcadesk.model.notices import Notice
from pcadesk.model.steps.formula import Formula


class Holds(Enum):
    """What a parameter holds. This decides its editor in the window, and how it follows a renamed column."""

    TEXT = auto()
    FORMULA = auto()
    COLUMN = auto()
    COLUMNS = auto()
    NAME = auto()
    """Of a column that the step makes."""
    PAIRS = auto()
    """Old values of the step's columns, each with its new one."""


def parameter(label: str, holds: Holds, default: Any = MISSING) -> Any:
    """A field of a step that the user can edit."""
    return field(default=default, metadata={"label": label, "holds": holds})


@dataclass(frozen=True)
class StepOption:
    """How a kind of step is given on the command line and in Python."""

    name: str
    metavar: tuple[str, ...]
    help: str


@dataclass(frozen=True)
class Step(ABC):
    key: ClassVar[str]
    """Names the kind in project files."""
    title: ClassVar[str]
    option: ClassVar[StepOption | None] = None
    filters: ClassVar[bool] = False
    makes_rows: ClassVar[bool] = False
    """Its rows are not those of the table before it."""

    enabled: bool = field(default=True, kw_only=True)
    automatic: bool = field(default=False, kw_only=True)
    """Made by reading the file, and not by the user."""

    @classmethod
    def from_option(cls, uses: Sequence[Sequence[Any]]) -> list[Self]:
        """The steps for the uses of its option. By default the words of each are a step's parameters, in order."""
        return [cls(*words) for words in uses]

    @property
    def inputs(self) -> tuple[str, ...]:
        """The columns that it reads."""
        listed = (name for names in self._parameters(Holds.COLUMNS).values() for name in names)
        in_formulas = (name for text in self._parameters(Holds.FORMULA).values() for name in Formula(text).columns)
        return tuple(dict.fromkeys((*listed, *self._parameters(Holds.COLUMN).values(), *in_formulas)))

    @property
    def outputs(self) -> tuple[str, ...]:
        """The columns that it makes or changes, as far as they are known without the table."""
        return tuple(self._parameters(Holds.NAME).values())

    @abstractmethod
    def apply(self, dataset: Dataset) -> Dataset:
        """Shares the columns that it does not change. Raises UserError if the step does not fit the table."""

    @abstractmethod
    def summary(self) -> str:
        """A few words for the list of steps."""

    @abstractmethod
    def sentence(self) -> str:
        """What was done, for the methods."""

    def notices(self, before: Dataset, after: Dataset) -> Iterable[Notice]:
        return ()

    def without_columns(self, names: Collection[str]) -> Self | None:
        """For a step that treats each column on its own: the same on the others, or None if none is left."""
        return self

    def with_renamed(self, names: Mapping[str, str]) -> Self:
        """The same step on columns that have been renamed."""
        changes: dict[str, Any] = {}
        for key, name in self._parameters(Holds.COLUMN, Holds.NAME).items():
            changes[key] = names.get(name, name)
        for key, listed in self._parameters(Holds.COLUMNS).items():
            changes[key] = tuple(names.get(name, name) for name in listed)
        for key, text in self._parameters(Holds.FORMULA).items():
            changes[key] = Formula(text).with_renamed(names)
        return replace(self, **changes)

    def _parameters(self, *kinds: Holds) -> dict[str, Any]:
        return {each.name: getattr(self, each.name) for each in fields(self) if each.metadata.get("holds") in kinds}
