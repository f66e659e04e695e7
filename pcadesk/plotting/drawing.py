"""The one path by which a figure is drawn, on screen and on paper."""

from itertools import groupby

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter

from pcadesk.numerics.arrays import Flags, Integers
from pcadesk.plotting import handles, marks
from pcadesk.plotting.axes import draw_axes, draw_grid
from pcadesk.plotting.easel import Easel
from pcadesk.plotting.labels import LabelLayer, PlacedLabel, draw_labels
from pcadesk.plotting.layout import Layout, PlacedPanel
from pcadesk.plotting.legend import draw_legend
from pcadesk.plotting.points import draw_points
from pcadesk.plotting.theme import Theme
from pcadesk.report.figure import Arrows, Bars, Cut, Figure, Intervals, Layer, Line, Points, Rule, TurnedAxes

Selected = dict[Layer, Flags]
"""Which points or bars of each layer are selected. It is empty if none is."""


def selected_in(figure: Figure, rows: Integers) -> Selected:
    """`rows` are sorted positions in the dataset."""
    if not len(rows):
        return {}
    is_selected = np.zeros(rows[-1] + 2, bool)
    is_selected[rows] = True
    selected: Selected = {
        layer: is_selected.take(layer.rows, mode="clip")
        for panel in figure.panels
        for layer in panel.layers
        if isinstance(layer, Points | Bars) and layer.rows is not None
    }
    return selected if any(flags.any() for flags in selected.values()) else {}


def draw(
    painter: QPainter, layout: Layout, theme: Theme, selected: Selected | None = None, grips: bool = False
) -> list[PlacedLabel]:
    """Returns the labels that found a place."""
    painter.save()
    painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing)
    painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    labels = []
    for placed in layout.panels:
        draw_grid(painter, placed, theme)
        labels += _draw_layers(painter, placed, theme, selected or {}, grips)
        draw_axes(painter, placed, theme)
    if layout.legend:
        left = min(placed.frame.rect.left() for placed in layout.panels)
        right = max(placed.frame.rect.right() for placed in layout.panels)
        draw_legend(painter, layout.legend, layout.legend_rect, (left + right) / 2, theme)
    painter.restore()
    return labels


def _draw_layers(
    painter: QPainter, placed: PlacedPanel, theme: Theme, selected: Selected, grips: bool
) -> list[PlacedLabel]:
    easel = Easel(painter, placed.frame, theme, LabelLayer(placed.frame.rect))
    painter.save()
    painter.setClipRect(placed.frame.rect, Qt.ClipOperation.IntersectClip)
    for (are_points, has_selection), run in groupby(
        placed.panel.layers, lambda layer: (isinstance(layer, Points), layer in selected)
    ):
        layers = list(run)
        if are_points:
            chosen = [selected[layer] for layer in layers] if has_selection else None
            draw_points(easel, [layer for layer in layers if isinstance(layer, Points)], chosen)
        else:
            for layer in layers:
                _draw_layer(easel, layer, selected, grips)
    labels = easel.labels.place()
    draw_labels(painter, labels, theme)
    painter.restore()
    return labels


def _draw_layer(easel: Easel, layer: Layer, selected: Selected, grips: bool) -> None:
    match layer:
        case Line():
            marks.draw_line(easel, layer)
        case Arrows():
            marks.draw_arrows(easel, layer)
        case Bars():
            marks.draw_bars(easel, layer, selected.get(layer))
        case Intervals():
            marks.draw_intervals(easel, layer)
        case Rule():
            marks.draw_rule(easel, layer)
        case Cut():
            handles.draw_cut(easel, layer, grips)
        case TurnedAxes():
            handles.draw_turned_axes(easel, layer, grips)
