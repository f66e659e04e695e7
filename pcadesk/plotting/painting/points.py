"""Drawing points: as markers or a density, with their labels and the selection."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtGui import QPainter

from pcadesk.numerics.arrays import Floats, Integers
from pcadesk.plotting.painting.context import PaintContext
from pcadesk.plotting.painting.density import cloud
from pcadesk.plotting.painting.labels import MAX_LABELS, Label
from pcadesk.plotting.painting.primitives import Marker, pen, translucent
from pcadesk.plotting.painting.selection import MAX_NAMED
from pcadesk.plotting.theme import Theme
from pcadesk.results.types.figure import Points

_MAX_RINGED = 500
_MAX_KEPT_APART = 100
"""A layer this small, such as group centres or new rows, never dissolves into its neighbours' density."""


def marker(layer: Points, theme: Theme, point_count: int = 1) -> Marker:
    """The more points share a panel, the smaller and paler their markers."""
    crowding = min(1.0, max(0.0, math.log10(max(point_count, 1) / 50) / 2))
    colour = theme.colour(layer.colour)
    shape = layer.colour if isinstance(layer.colour, int) else 0
    size = 12.0 if layer.large else 7 - 3.4 * crowding
    if layer.hollow:
        return Marker(
            shape,
            size,
            pen(colour, 1.6 if layer.large else 1.2),
            translucent(theme.background, 0.5 if layer.large else 1),
        )
    if layer.large:
        return Marker(shape, size, pen(theme.text, 1.2), translucent(colour, 1))
    edge = pen(theme.background, 0.6, opacity=0.8 if point_count <= 300 else 0)
    return Marker(shape, size, edge, translucent(colour, 0.92 - 0.4 * crowding))


def draw_points(context: PaintContext, layers: Sequence[Points]) -> None:
    _add_labels(context, layers, _draw_cloud(context, layers))


def _draw_cloud(context: PaintContext, layers: Sequence[Points]) -> list[Integers]:
    """Returns the points of each layer that got a marker."""
    frame = context.frame
    big = [layer for layer in layers if len(layer.x) > _MAX_KEPT_APART]
    merged = cloud(big, frame, context.theme)
    if merged.image is not None:
        context.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        context.painter.drawImage(frame.rect, merged.image)
        context.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
    leftovers = dict(zip(big, merged.markers, strict=True))
    shown = [
        leftovers[layer] if layer in leftovers else np.flatnonzero(frame.shows(layer.x, layer.y)) for layer in layers
    ]
    point_count = sum(map(len, shown)) if merged.image is None else 10_000
    for layer, points in zip(layers, shown, strict=True):
        pixels = frame.pixels(layer.x[points], layer.y[points])
        # Small layers among big ones are there to be noticed.
        stands_out = bool(big) and layer not in leftovers and not isinstance(layer.colour, int)
        marker(layer, context.theme, min(point_count, 200) if stands_out else point_count).draw(context.painter, pixels)
        context.labels.avoid_points(pixels)
    return shown


def draw_selected_points(context: PaintContext, layers: Sequence[Points]) -> None:
    count = sum(len(layer.x) for layer in layers)
    if count > _MAX_RINGED:
        draw_points(context, layers)
        return
    shown = [np.flatnonzero(context.frame.shows(layer.x, layer.y)) for layer in layers]
    for layer, points in zip(layers, shown, strict=True):
        plain = marker(layer, context.theme, count)
        ringed = replace(plain, size=plain.size + 1.5, outline=pen(context.theme.text, 1.2))
        pixels = context.frame.pixels(layer.x[points], layer.y[points])
        ringed.draw(context.painter, pixels)
        context.labels.avoid_points(pixels)
    named = [replace(layer, show_labels=layer.show_labels or count <= MAX_NAMED) for layer in layers]
    _add_labels(context, named, shown, may_cover=count <= MAX_NAMED)


def _add_labels(
    context: PaintContext, layers: Sequence[Points], shown: list[Integers], may_cover: bool = False
) -> None:
    """Offer the labels of the points that lie farthest from the middle of those in view."""
    labelled = [
        (layer, layer.labels, points, context.frame.pixels(layer.x[points], layer.y[points]))
        for layer, points in zip(layers, shown, strict=True)
        if layer.show_labels and layer.labels is not None and len(points)
    ]
    if not labelled:
        return
    middle = np.vstack([pixels for *_, pixels in labelled]).mean(axis=0)
    ranked: list[tuple[float, Label]] = []
    for layer, texts, points, pixels in labelled:
        distances: Floats = np.hypot(*(pixels - middle).T)
        colour = context.theme.text if may_cover else context.label_colour(layer.colour)
        for index in np.argsort(-distances)[:MAX_LABELS]:
            x, y = pixels[index]
            label = Label(
                str(texts[points[index]]),
                x,
                y,
                colour,
                clearance=7.5 if layer.large else 6 if may_cover else 5,
                may_cover=may_cover or layer.large,
            )
            ranked.append((-math.inf if layer.large else -distances[index], label))
    context.labels.add([label for _, label in sorted(ranked, key=lambda pair: pair[0])[:MAX_LABELS]])
