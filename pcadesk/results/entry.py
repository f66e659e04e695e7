"""A line of the catalog."""

from collections.abc import Callable
from dataclasses import dataclass

from pcadesk.model.analysis.solution import Solution
from pcadesk.results.types.result import Result, Tab

Condition = Callable[[Solution], object]


def always(_: Solution) -> bool:
    return True


def never(_: Solution) -> bool:
    return False


@dataclass(frozen=True)
class Entry:
    id: str
    """Public: it names CSV files, and saved projects and scripts use it."""
    tab: Tab
    label: str
    """Its short name in the tab's switcher."""
    build: Callable[[Solution], Result]
    """Raises NotApplicableError with the reason and remedies, where there is no result."""
    offered: Condition = always
    """Whether the window lists it. Cheap, once the components stand."""
    printed: Condition = never
    """Whether the default report holds it."""
    controls: tuple[str, ...] = ()
    """The options that the window shows beside it; 'turn' is the angle between the components of the plane."""
    cells: Callable[[Solution], int] = never
    """The size of a table that can be very large, known without building it."""
    for_new_rows: bool = False

    @property
    def kind(self) -> type[Result]:
        kind: type[Result] = self.build.__annotations__["return"]
        return kind
