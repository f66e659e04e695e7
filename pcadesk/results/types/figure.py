"""A result figure, as a few drawing primitives in data coordinates. All text is plain, never markup."""

from dataclasses import dataclass
from enum import Enum, auto

from pcadesk.numerics.arrays import Cells, Floats, Integers


class Ink(Enum):
    """A colour by its purpose; the theme decides the hue."""

    ACCENT = auto()
    CONTRAST = auto()
    """Against the accent: negative bars, variables over rows, points past a limit."""
    NEUTRAL = auto()
    FAINT = auto()


Colour = Ink | int
"""An int picks from the categorical palette, and for points a symbol too."""


@dataclass(frozen=True, eq=False)
class Points:
    """Markers, with no NaN among them. Very many are drawn as a density."""

    x: Floats
    y: Floats
    colour: Colour = Ink.ACCENT
    name: str = ""
    """The legend's entry; layers with no name have none."""
    labels: Cells | None = None
    """What hovering shows: str objects or row numbers."""
    show_labels: bool = False
    """Print as many labels as fit, those farthest out first."""
    rows: Integers | None = None
    """Each point's position in the dataset, for linked selection."""
    hollow: bool = False
    large: bool = False


@dataclass(frozen=True, eq=False)
class Line:
    x: Floats
    y: Floats
    colour: Colour = Ink.ACCENT
    name: str = ""
    dashed: bool = False
    markers: bool = False


@dataclass(frozen=True, eq=False)
class Arrows:
    """Labelled arrows from the origin."""

    x: Floats
    y: Floats
    labels: Cells
    colour: Colour = Ink.ACCENT
    name: str = ""
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Bars:
    """Horizontal bars from `start` to `end`, at whole-numbered heights `y`."""

    y: Floats
    start: Floats
    end: Floats
    colour: Colour = Ink.ACCENT
    name: str = ""
    rows: Integers | None = None


@dataclass(frozen=True, eq=False)
class Intervals:
    """Whiskers from `low` to `high`: upright at x = `at`, or horizontal at y = `at`."""

    at: Floats
    low: Floats
    high: Floats
    horizontal: bool = False
    colour: Colour = Ink.NEUTRAL
    name: str = ""


@dataclass(frozen=True)
class Rule:
    """A dashed reference line across the panel, inside the range shown."""

    value: float
    upright: bool = False
    colour: Colour = Ink.NEUTRAL
    name: str = ""


@dataclass(frozen=True)
class Cut:
    """An upright line after x = `count`, which can be dragged to any count from 1 to `most`."""

    count: int
    most: int
    label: str = ""


@dataclass(frozen=True)
class TurnedAxes:
    """A second pair of axes through the origin, which can be dragged to turn them together."""

    degrees: tuple[float, float]
    """The direction of each, anticlockwise from the x axis."""
    labels: tuple[str, str]
    components: tuple[int, int]
    """The 0-based components that dragging turns; the first towards the second is a positive turn."""


Layer = Points | Line | Arrows | Bars | Intervals | Rule | Cut | TurnedAxes


@dataclass(frozen=True)
class Axis:
    title: str = ""
    span: tuple[float, float] | None = None
    """The least range to show; by default that of the layers."""
    categories: tuple[str, ...] = ()
    """Names for the positions 0, 1, 2 ... in place of numbers. On a y axis the first is on top."""
    whole_numbers: bool = False


@dataclass(frozen=True, eq=False)
class Panel:
    x: Axis
    y: Axis
    layers: tuple[Layer, ...]
    """Drawn in order."""
    title: str = ""
    equal_scales: bool = False
    origin_lines: bool = False
    weight: float = 1.0
    """Its share of the figure's height, when panels are stacked."""


@dataclass(frozen=True, eq=False)
class Figure:
    title: str
    panels: tuple[Panel, ...]
    note: str = ""
    columns: int = 1
    """Panels per row. Side by side, panels with the same y categories name them once."""
    aspect: float = 0.62
    """Height over width on paper."""
