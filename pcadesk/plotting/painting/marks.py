"""Drawing lines, arrows, bars, whiskers and rules. Each costs in proportion to the pixels, not to the data."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtGui import QColor, QPainter, QPen

from pcadesk.numerics.arrays import Floats
from pcadesk.plotting.geometry.traces import lone_points, pixel_runs, traces
from pcadesk.plotting.painting.context import PaintContext
from pcadesk.plotting.painting.labels import MAX_LABELS, Label
from pcadesk.plotting.painting.points import draw_points, marker
from pcadesk.plotting.painting.primitives import draw_curve, draw_segments, fill_rects, pen, translucent
from pcadesk.plotting.theme import Theme
from pcadesk.results.types.figure import Arrows, Bars, ColourRole, Intervals, Line, Points, Rule

_MAX_MEAN_SPAN = 25
"""A line that spans more pixels than this in the average column is noise at this scale."""
_MAX_ARROWS = 150
_LONGEST_ARROWS = 20
"""Past `_MAX_ARROWS`, only this many stay arrows, and the rest are dots."""


def line_pen(layer: Line | Rule | Arrows | Intervals, theme: Theme) -> QPen:
    dashed = isinstance(layer, Rule) or (not isinstance(layer, Intervals) and layer.dashed)
    is_data = isinstance(layer, Line) and not dashed and layer.colour is not ColourRole.FAINT
    return pen(theme.colour(layer.colour), 1.5 if is_data else 1.2, dashed)


def draw_line(context: PaintContext, layer: Line) -> None:
    frame, stroke = context.frame, line_pen(layer, context.theme)
    pixels = frame.pixels(layer.x, layer.y)
    pixels[np.isinf(pixels)] = np.nan
    if len(pixels) > 2 and (np.diff(pixels[:, 0]) > 0).all():
        across, [down] = traces(frame, layer.x, np.where(np.isfinite(layer.y), layer.y, np.nan)[np.newaxis])
        is_thinned = np.count_nonzero(frame.x.holds(layer.x)) > 2 * frame.rect.width()
        pixels = np.column_stack([across, down])
        if is_thinned and np.nansum(np.abs(down[::2] - down[1::2])) > _MAX_MEAN_SPAN * frame.rect.width():
            _draw_zigzag(context, pixels[np.isfinite(down)], context.theme.colour(layer.colour))
            return
    if len(pixels) > 1:
        draw_curve(context.painter, pixels, stroke)
        context.labels.avoid_lines(pixels[:-1], pixels[1:], weight=0.2 if layer.colour is ColourRole.FAINT else 1)
    has_markers = layer.markers and 6 * len(pixels) < frame.rect.width()
    dotted = np.isfinite(pixels).all(axis=1) if has_markers else lone_points(pixels.sum(axis=1))
    if dotted.any():
        dot = marker(Points(layer.x, layer.y, layer.colour), context.theme, 8 * len(pixels))
        dot.fill.setAlphaF(1)
        dot.draw(context.painter, pixels[dotted])


def _draw_zigzag(context: PaintContext, extremes: Floats, colour: str) -> None:
    """A zigzag too dense to follow, as the area that it would ink."""
    left = np.floor(extremes[::2, 0])
    corners = np.column_stack([left, extremes[::2, 1]]), np.column_stack([left + 1, extremes[1::2, 1]])
    fill_rects(context.painter, *corners, translucent(colour, 0.7), smooth=False)


def draw_arrows(context: PaintContext, layer: Arrows) -> None:
    frame = context.frame
    origin = np.array([frame.origin.x(), frame.origin.y()])
    tips = frame.pixels(layer.x, layer.y)
    lengths = np.hypot(*(tips - origin).T)
    order = np.argsort(-lengths)[: np.isfinite(lengths).sum()]
    in_view = frame.shows(layer.x, layer.y)
    if len(order) > _MAX_ARROWS:
        draw_points(context, [Points(layer.x[order], layer.y[order], layer.colour)])
        order = order[in_view[order]][:_LONGEST_ARROWS]
    stroke = line_pen(layer, context.theme)
    if len(order) > 30:
        stroke = pen(context.theme.colour(layer.colour), 0.9, layer.dashed, opacity=0.7)
    draw_shafts_and_heads(context.painter, origin, tips[order], stroke)
    context.labels.avoid_lines(np.broadcast_to(origin, (len(order), 2)), tips[order])
    context.labels.avoid_points(tips[order])
    colour = context.label_colour(layer.colour)
    bearings = np.arctan2(*(tips - origin).T[::-1])
    for index in order[in_view[order]][:MAX_LABELS]:
        x, y = tips[index]
        context.labels.add([Label(str(layer.labels[index]), x, y, colour, bearings[index], 3.5, may_cover=True)])


def draw_shafts_and_heads(painter: QPainter, origin: Floats, tips: Floats, stroke: QPen) -> None:
    lengths = np.hypot(*(tips - origin).T)[:, None]
    heads = (tips - origin) * np.minimum(1, (4 + 3 * stroke.widthF()) / np.maximum(lengths, 1e-9))
    bases, barbs = tips - heads, 0.38 * heads[:, ::-1] * (1, -1)
    draw_segments(painter, np.broadcast_to(origin, tips.shape), bases + 0.1 * heads, stroke)
    for corners in np.stack([tips, bases + barbs, bases - barbs], axis=1):
        painter.fillPath(pg.arrayToQPath(corners[:, 0], corners[:, 1]), QColor(stroke.color()))


def draw_bars(context: PaintContext, layer: Bars) -> None:
    frame, rect = context.frame, context.frame.rect
    pitch = rect.height() / abs(frame.y.length)
    ends = frame.across(layer.start), frame.across(layer.end)
    down, left, right = _spread(frame.down(layer.y), *ends, rect.top(), rect.bottom(), pitch)
    half = min(0.36 * pitch, 14) if pitch > 3 else max(pitch, 1) / 2
    corners = np.column_stack([left, down - half]), np.column_stack([right, down + half])
    fill_rects(context.painter, *corners, QColor(context.theme.colour(layer.colour)), smooth=pitch > 3)


def _spread(
    at: Floats, one: Floats, other: Floats, first: float, last: float, pitch: float
) -> tuple[Floats, Floats, Floats]:
    """The stretches that stand between pixels `first` and `last`; where they outnumber the pixels, one for each."""
    kept = np.flatnonzero((at > first - pitch) & (at < last + pitch) & np.isfinite(one) & np.isfinite(other))
    kept = kept[np.argsort(at[kept], kind="stable")]
    at, low, high = at[kept], np.minimum(one, other)[kept], np.maximum(one, other)[kept]
    if pitch >= 1 or not len(at):
        return at, low, high
    starts = pixel_runs(at)
    return np.floor(at[starts]) + 0.5, np.minimum.reduceat(low, starts), np.maximum.reduceat(high, starts)


def draw_intervals(context: PaintContext, layer: Intervals) -> None:
    frame, rect = context.frame, context.frame.rect
    if layer.horizontal:
        positions, first, last = frame.down(layer.at), rect.top(), rect.bottom()
        low, high = frame.across(layer.low), frame.across(layer.high)
    else:
        positions, first, last = frame.across(layer.at), rect.left(), rect.right()
        low, high = frame.down(layer.low), frame.down(layer.high)
    pitch = float(np.ptp(positions)) / (len(positions) - 1) if len(positions) > 1 else last - first
    at, low, high = _spread(positions, low, high, first, last, pitch)
    cap = min(3.0, pitch / 4)
    segments = [(at, low, at, high)]
    if cap > 1.5:
        segments += [(at - cap, end, at + cap, end) for end in (low, high)]
    ends = np.vstack([np.column_stack(segment) for segment in segments])
    if layer.horizontal:
        ends = ends[:, [1, 0, 3, 2]]
    stroke = line_pen(layer, context.theme) if cap > 1.5 else pen(context.theme.colour(layer.colour), 0.8, opacity=0.5)
    draw_segments(context.painter, ends[:, :2], ends[:, 2:], stroke)


def draw_rule(context: PaintContext, layer: Rule) -> None:
    frame = context.frame
    level = np.full(2, layer.value)
    ends = frame.pixels(level, np.array(frame.y)) if layer.upright else frame.pixels(np.array(frame.x), level)
    if np.isfinite(ends).all():
        draw_segments(context.painter, ends[:1], ends[1:], line_pen(layer, context.theme))
        context.labels.avoid_lines(ends[:1], ends[1:])
