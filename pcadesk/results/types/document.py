"""A report, before it is laid out on pages."""

from dataclasses import dataclass

from pcadesk.results.types.figure import Figure
from pcadesk.results.types.prose import Prose
from pcadesk.results.types.table import Table


@dataclass(frozen=True, eq=False)
class Exhibit:
    """A numbered table or figure. A table is already shortened, and stored in the order that it is printed in."""

    label: str
    """Such as 'Table 2'."""
    content: Table | Figure
    number: int = 1
    """The one in the label."""


@dataclass(frozen=True, eq=False)
class Section:
    title: str
    items: tuple[Exhibit | Prose, ...]
    """Prose with a title is printed under a subheading."""


@dataclass(frozen=True, eq=False)
class Document:
    title: str
    subtitle: str
    author: str
    date: str
    headline: str
    """What the results are, in one line."""
    credit: str
    """The origin of the data."""
    sections: tuple[Section, ...]
    paper: str = "a4"
    decimals: int = 3
    omissions: tuple[str, ...] = ()
    """Why results that were chosen are not there: for the user, not for the page."""

    @property
    def byline(self) -> str:
        return " · ".join(filter(None, (self.author, self.date)))
