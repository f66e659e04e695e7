"""What every kind of step provides."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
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

    enabled: bool = field(default=True, kw_only=True)

    @classmethod
    def from_option(cls, words: Sequence[str]) -> Self:
        """The step for one use of its option. By default the words are its parameters, in order."""
        arguments: Sequence[Any] = words
        return cls(*arguments)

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

    def with_renamed(self, names: Mapping[str, str]) -> Self:
        """The same step on columns that have been renamed."""
        changes: dict[str, Any] = {}
        for each in fields(self):
            value = getattr(self, each.name)
            match each.metadata.get("holds"):
                case Holds.FORMULA:
                    changes[each.name] = Formula(value).with_renamed(names)
                case Holds.COLUMN:
                    changes[each.name] = names.get(value, value)
                case Holds.COLUMNS:
                    changes[each.name] = tuple(names.get(name, name) for name in value)
        return replace(self, **changes)
