"""The rows as points in a plot, coloured by group."""

from dataclasses import dataclass, replace

import numpy as np

from pcadesk.i18n import tr
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.groups import Groups, group_rows
from pcadesk.numerics import ellipse
from pcadesk.numerics.arrays import Flags, Floats
from pcadesk.numerics.cases import Stack
from pcadesk.numerics.moments import pairwise_moments
from pcadesk.results import common
from pcadesk.results.types.figure import Colour, ColourRole, Layer, Line, Points

MAX_LABELLED = 150
MIN_FOR_ELLIPSE = 4


@dataclass(frozen=True, eq=False)
class GroupMoments:
    code: int
    name: str
    rows: int
    mean: Floats
    covariance: Floats


def row_points(solution: Solution, x: Floats, y: Floats, labelled: bool = True) -> list[Layer]:
    """`x` and `y` have a value, or NaN, for every row."""
    placed, rows, labels = ~(np.isnan(x) | np.isnan(y)), solution.rows, solution.labels[1]
    show_labels = labelled and solution.display.point_labels and int(placed.sum()) <= MAX_LABELLED

    def points(which: Flags, colour: Colour, name: str, hollow: bool = False) -> list[Layer]:
        chosen = np.flatnonzero(which & placed)
        # Usually every row is a point, and nothing need be copied.
        part = slice(None) if len(chosen) == len(x) else chosen
        return (
            [Points(x[part], y[part], colour, name, labels[part], show_labels, chosen, hollow)] if len(chosen) else []
        )

    if solution.new_rows:
        return points(rows.passive, ColourRole.ACCENT, "")
    if (groups := row_groups(solution)) is None:
        layers = points(rows.fitted, ColourRole.ACCENT, "")
    else:
        layers = [
            layer
            for code, name in enumerate(groups.names)
            for layer in points(rows.fitted & (groups.codes == code), code, name)
        ]
    return layers + points(rows.passive, ColourRole.NEUTRAL, tr("Supplementary rows"), hollow=True)


def group_moments(solution: Solution) -> list[GroupMoments]:
    """Of the scores, for each group that has any."""
    if (groups := row_groups(solution)) is None:
        return []
    cases = replace(solution.sample.cases, data=Stack.of_matrix(solution.scores))
    cases = cases.where(~np.isnan(solution.scores[cases.rows, 0]))
    members = ((code, name, cases.where(groups.codes[cases.rows] == code)) for code, name in enumerate(groups.names))
    fits = ((code, name, len(part), pairwise_moments(part)) for code, name, part in members if len(part))
    return [GroupMoments(code, name, rows, fit.mean, fit.covariance) for code, name, rows, fit in fits]


def group_ellipses(solution: Solution) -> list[Layer]:
    pair = list(common.plane(solution))
    layers: list[Layer] = []
    for group in group_moments(solution) if solution.display.ellipses else ():
        centre, covariance = group.mean[pair], group.covariance[np.ix_(pair, pair)]
        if group.rows >= MIN_FOR_ELLIPSE and not np.isnan(covariance).any():
            x, y = ellipse.outline(centre, ellipse.semi_axes(covariance))
            layers.append(Line(x, y, group.code))
        layers.append(
            Points(
                centre[:1],
                centre[1:],
                group.code,
                labels=common.words([tr("Centre of {group}", group=group.name)]),
                hollow=True,
                large=True,
            )
        )
    if layers:
        layers.append(
            Line(
                np.empty(0),
                np.empty(0),
                ColourRole.NEUTRAL,
                tr("Ellipse holding {level:.0%} of a group", level=ellipse.LEVEL),
            )
        )
    return layers


def row_groups(solution: Solution) -> Groups | None:
    if solution.new_rows or not solution.roles.group:
        return None
    return solution.cache(group_rows, solution.roles.group, solution.dataset.row_roles)


def contrast_ink(solution: Solution) -> ColourRole:
    """A colour that no group has."""
    return ColourRole.NEUTRAL if solution.roles.group else ColourRole.CONTRAST
