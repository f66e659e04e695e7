"""Everything that the user has decided: the value that undo steps through and a .pcadesk file holds."""

from dataclasses import dataclass, field

from pcadesk.model.data.dataset import Dataset
from pcadesk.model.notices import Notice
from pcadesk.model.options.declarations import Display, Options, Reading, ReportOptions
from pcadesk.numerics.arrays import Floats


@dataclass(frozen=True, eq=False)
class Source:
    """Where the data came from, and what reading them turned up."""

    name: str = "Untitled"
    """What to call the data: the file's name, or an example's title."""
    path: str | None = None
    """For reading the file again. Never saved or printed, since folders can be private."""
    asked: Reading = field(default_factory=Reading)
    found: Reading = field(default_factory=Reading)
    """`asked`, completed with what was found from the file."""
    sheets: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()
    credit: str = ""
    """The origin of public data, printed in reports."""


@dataclass(frozen=True, eq=False)
class Interpretation:
    """A name and direction that the user gave to a component, with the loadings by which it is known after a refit."""

    rotated: bool
    variables: tuple[str, ...]
    loadings: Floats
    """Pointing the way the user wants the component to point."""
    name: str = ""


@dataclass(frozen=True, eq=False)
class Project:
    dataset: Dataset
    source: Source = field(default_factory=Source)
    options: Options = field(default_factory=Options)
    display: Display = field(default_factory=Display)
    report: ReportOptions = field(default_factory=ReportOptions)
    interpretations: tuple[Interpretation, ...] = ()
