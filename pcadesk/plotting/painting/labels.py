"""Labels beside points and arrows: each where it hides least, and left out where it would touch another."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from pcadesk.numerics.arrays import Flags, Floats
from pcadesk.plotting.painting.primitives import pen, translucent
from pcadesk.plotting.text import SMALL
from pcadesk.plotting.theme import Theme

MAX_LABELS = 120
"""How many labels of one kind are tried in a panel."""

_CELL = 3
_CROWD = 60
_POINT_COST, _LINE_COST = 1.0, 0.1
_ANGLES = np.tile(np.radians([0, 30, -30, 60, -60, 90, -90, 135, -135, 180]), 3)
_DISTANCES = np.repeat([0.0, 11.0, 24.0], 10)
"""With `_TURNS`, the places tried for each label: all around its point, then farther off on a leader line."""


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float
    colour: str
    bearing: float = 0.0
    """The side that it prefers, in radians clockwise from the right."""
    clearance: float = 5.0
    may_cover: bool = False
    """Whether it may cover points, rather than be left out."""


@dataclass(frozen=True)
class PlacedLabel:
    label: Label
    text: str
    box: QRectF
    has_leader: bool
    covers_ink: bool


def widest_label(panel_width: float) -> float:
    return min(170, 0.28 * panel_width)


class LabelLayer:
    """Gathers a panel's labels and what they should avoid while it is drawn, then places them."""

    def __init__(self, rect: QRectF) -> None:
        self._rect = rect
        self._corner = np.array([rect.left(), rect.top()])
        self._costs = np.zeros((int(rect.height() / _CELL) + 2, int(rect.width() / _CELL) + 2), np.float32)
        self._labels: list[Label] = []
        self._reserved: list[QRectF] = []

    def add(self, labels: list[Label]) -> None:
        self._labels += labels

    def reserve(self, box: QRectF) -> None:
        self._reserved.append(box)

    def avoid_points(self, pixels: Floats) -> None:
        corners = np.array([[-1.5, -1.5], [-1.5, 1.5], [1.5, -1.5], [1.5, 1.5]])
        self._mark((pixels[:, None] + corners).reshape(-1, 2), _POINT_COST)

    def avoid_lines(self, starts: Floats, ends: Floats, weight: float = 1.0) -> None:
        longest = np.nan_to_num(np.abs(ends - starts)).max(initial=0)
        shares = np.linspace(0, 1, int(min(longest / _CELL, 20_000 / max(len(ends), 1))) + 2)[:, None, None]
        self._mark((starts + shares * (ends - starts)).reshape(-1, 2), weight * _LINE_COST)

    def _mark(self, pixels: Floats, cost: float) -> None:
        cells = (pixels - self._corner) / _CELL
        columns, rows = cells[((cells >= 0) & (cells < self._costs.shape[::-1])).all(axis=1)].astype(int).T
        self._costs[rows, columns] = np.maximum(self._costs[rows, columns], cost)

    def place(self) -> list[PlacedLabel]:
        """Labels that may cover points choose first, and otherwise those added first."""
        if not self._labels:
            return []
        labels = sorted(self._labels, key=lambda label: not label.may_cover)
        texts = SMALL.brief([label.text for label in labels], widest_label(self._rect.width()))
        centres, halves, midways = _candidates(labels, texts)
        covered = self._covered(centres - halves, centres + halves)
        costs = covered + 0.25 * np.abs(_ANGLES) + 0.08 * _DISTANCES
        # In a crowd, a long leader cannot be followed to its point.
        too_far = (_DISTANCES.max() == _DISTANCES) & (len(labels) > _CROWD)
        modest = np.array([[not label.may_cover] for label in labels])
        costs[modest & ((covered >= _POINT_COST) | too_far)] = np.inf
        for box in self._reserved:
            costs[_touching(centres, halves, box)] = np.inf
        placed = []
        for index, (label, text) in enumerate(zip(labels, texts, strict=True)):
            best = costs[index].argmin()
            if text and np.isfinite(costs[index, best]):
                (x, y), (across, down) = centres[index, best], halves[index, 0]
                box = QRectF(x - across, y - down, 2 * across, 2 * down)
                placed.append(PlacedLabel(label, text, box, _DISTANCES[best] > 0, covered[index, best] > 0.01))
                later = slice(index + 1, None)
                costs[later][_touching(centres[later], halves[later], box.adjusted(-1, 0, 1, 0))] = np.inf
                costs[later][_touching(midways[later], np.full(2, 2.0), box) & (_DISTANCES > 0)] = np.inf
                if placed[-1].has_leader:
                    leader = _leader(placed[-1])
                    costs[later][_touching(centres[later], halves[later], QRectF(leader.p1(), leader.p2()))] += 3
        return placed

    def _covered(self, starts: Floats, ends: Floats) -> Floats:
        """The cost of all that lies under each box, from a table of running sums; infinite past the edge."""
        sums = np.pad(self._costs.cumsum(axis=0, dtype=float).cumsum(axis=1), ((1, 0), (1, 0)))
        starts, ends = starts - self._corner, ends - self._corner
        inside = ((starts >= 1) & (ends <= (self._rect.width() - 1, self._rect.height() - 1))).all(axis=-1)
        (left, top), (right, bottom) = (
            np.moveaxis(np.rint(corner / _CELL).clip(0, self._costs.shape[::-1]).astype(int), -1, 0)
            for corner in (starts + 1, ends - 1)
        )
        return np.where(inside, sums[bottom, right] - sums[top, right] - sums[bottom, left] + sums[top, left], np.inf)


def _candidates(labels: list[Label], texts: list[str]) -> tuple[Floats, Floats, Floats]:
    """For each label at each place tried: the centre of its box, half the box's size, and the middle of its leader."""
    halves = np.array([[[SMALL.width(text) / 2 + 1.5, SMALL.height / 2 - 0.5]] for text in texts])
    anchors = np.array([[[label.x, label.y]] for label in labels])
    bearings = np.array([[label.bearing] for label in labels]) + _ANGLES
    distances = np.array([[label.clearance] for label in labels]) + _DISTANCES
    directions = np.stack([np.cos(bearings), np.sin(bearings)], axis=-1)
    # The box slides along its own edge, so that its nearest side or corner faces the point.
    sides = directions / np.abs(directions).max(axis=-1, keepdims=True)
    leaders = directions * distances[..., None]
    return anchors + leaders + sides * halves, halves, anchors + 0.6 * leaders


def _touching(centres: Floats, halves: Floats, box: QRectF) -> Flags:
    gaps = np.abs(centres - (box.center().x(), box.center().y())) - halves
    touching: Flags = (gaps[..., 0] < abs(box.width()) / 2) & (gaps[..., 1] < abs(box.height()) / 2)
    return touching


def _leader(placed: PlacedLabel) -> QLineF:
    """From the nearest point of the box to just short of what it names."""
    label, box = placed.label, placed.box
    nearest = QPointF(min(max(label.x, box.left()), box.right()), min(max(label.y, box.top()), box.bottom()))
    line = QLineF(nearest, QPointF(label.x, label.y))
    line.setLength(line.length() - label.clearance + 1)
    return line


def draw_labels(painter: QPainter, labels: list[PlacedLabel], theme: Theme) -> None:
    for placed in labels:
        if placed.has_leader:
            painter.setPen(pen(placed.label.colour, 0.7, opacity=0.65))
            painter.drawLine(_leader(placed))
    for placed in labels:
        if placed.covers_ink:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(translucent(theme.background, 0.8))
            painter.drawRoundedRect(placed.box, 3, 3)
        centre = placed.box.center()
        SMALL.draw(painter, placed.text, centre.x(), centre.y(), placed.label.colour, align=0.5)
