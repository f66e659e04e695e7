"""Pictures of the rows."""

from dataclasses import replace

import numpy as np

from pcadesk.errors import unknown_name_error
from pcadesk.i18n import tr
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import NotApplicableError
from pcadesk.numerics import ellipse
from pcadesk.numerics.cases import Stack
from pcadesk.numerics.extraction import descending_eigh
from pcadesk.numerics.moments import pairwise_moments
from pcadesk.results import common
from pcadesk.results.row_points import group_ellipses, row_points
from pcadesk.results.types.figure import Arrows, Axis, Figure, Ink, Layer, Line, Panel, Rule
from pcadesk.results.types.formatting import Style, number, percent
from pcadesk.results.types.table import largest

MAX_BIPLOT_ARROWS = 25
BIPLOT_ARROWS_OF_MANY = 12
MAX_LABELLED_IN_BIPLOT = 30


def score_plot(solution: Solution) -> Figure:
    if solution.count == 1:
        points = row_points(solution, solution.dataset.numbers.astype(float), solution.scores[:, 0])
        axes = Axis("Row number", whole_numbers=True), Axis(common.component_title(solution, solution.shown, 0))
        note = "With one component, each row’s score is shown in file order."
        return Figure("Score plot", (Panel(*axes, (Rule(0, colour=Ink.FAINT), *points)),), note)
    first, second = common.plane(solution)
    ellipses = group_ellipses(solution)
    layers = (*row_points(solution, solution.scores[:, first], solution.scores[:, second]), *ellipses)
    note = "Rows that lie close together are alike on these components."
    return _plane_figure(
        solution, "Score plot", layers, note + " Large open symbols are group centres." * bool(ellipses)
    )


def biplot(solution: Solution) -> Figure:
    pair = list(common.plane(solution))
    x, y = (solution.scores[:, index] for index in pair)
    # The vectors whose products with the scores rebuild the data, so that projecting a row on an arrow means something.
    vectors = np.linalg.solve(solution.score_transform, solution.unrotated.principal.T).T[:, pair]
    lengths = np.hypot(*vectors.T)
    drawn = np.arange(len(vectors))
    note = "A row that lies far along an arrow is high on that variable. The arrows are stretched to fit."
    if len(drawn) > MAX_BIPLOT_ARROWS:
        drawn = np.argsort(-lengths)[:BIPLOT_ARROWS_OF_MANY]
        note += f" Only the {len(drawn)} longest are drawn."
    vectors = vectors[drawn] * 0.9 * np.sqrt(np.fmax.reduce(x * x + y * y, initial=0.0)) / lengths.max()
    arrows = Arrows(vectors[:, 0], vectors[:, 1], common.variable_names(solution)[drawn], _over_rows(solution))
    layers = (*row_points(solution, x, y, labelled=len(x) <= MAX_LABELLED_IN_BIPLOT), arrows)
    return _plane_figure(solution, "Biplot", layers, note)


def geometry(solution: Solution) -> Figure:
    """The method at work on two variables."""
    pair, rows = _pair(solution), solution.rows
    picker = np.zeros((len(solution.variables), 2))
    picker[pair, [0, 1]] = 1
    values = rows.combined(picker)
    fit = pairwise_moments(replace(solution.sample.cases, data=Stack.of_matrix(values)))
    if np.isnan(fit.correlation).any():
        raise NotApplicableError("Too few complete rows differ on these two variables. Choose another pair.")
    axes, variances = ellipse.semi_axes(fit.covariance), descending_eigh(fit.covariance)[0].clip(0)
    outline = ellipse.outline(np.zeros(2), axes)
    layers: list[Layer] = [
        *row_points(solution, values[:, 0], values[:, 1]),
        Line(outline[0], outline[1], Ink.NEUTRAL, f"{ellipse.LEVEL:.0%} ellipse"),
    ]
    for (across, up), share, name in zip(axes.T, variances / variances.sum(), ("First", "Second"), strict=True):
        ends = np.array([-1.0, 1.0])
        layers.append(
            Line(
                ends * across,
                ends * up,
                _over_rows(solution),
                f"{name} axis ({percent(share)})",
                dashed=name == "Second",
            )
        )
    scale = "standardised" if solution.method.standardizes else "centred"
    scale += " rank" * (solution.options.matrix == "spearman")
    x, y = (Axis(f"{solution.variables[index]} ({scale})") for index in pair)
    note = (
        f"The first principal axis of these two variables (r = {number(fit.correlation[0, 1], Style.DECIMAL, 2)}) runs "
        "along their widest spread. A bent cloud means that their relation is not linear."
    )
    return Figure(
        "Principal axes of two variables",
        (Panel(x, y, tuple(layers), equal_scales=True, origin_lines=True),),
        note,
        aspect=0.72,
    )


def _over_rows(solution: Solution) -> Ink:
    """A colour that no group has."""
    return Ink.NEUTRAL if solution.roles.group else Ink.CONTRAST


def _pair(solution: Solution) -> list[int]:
    """Those asked for, where they are analysed; the first variables make up the number."""
    for name in solution.display.pair:
        if name not in solution.project.dataset.by_name:
            raise unknown_name_error(tr("There is no column “{name}”.", name=name), name, solution.variables)
    asked = [solution.variables.index(name) for name in solution.display.pair if name in solution.variables]
    return list(dict.fromkeys([*asked, 0, 1]))[:2]


def _plane_figure(solution: Solution, title: str, layers: tuple[Layer, ...], note: str) -> Figure:
    """With equal scales, a flat cloud needs less of the page."""
    width, height = (largest(solution.scores[:, index]) or 1.0 for index in common.plane(solution))
    panel = Panel(*common.component_axes(solution, solution.shown), layers, equal_scales=True, origin_lines=True)
    return Figure(title, (panel,), note, aspect=float(np.clip(0.2 + 0.8 * height / width, 0.45, 0.72)))
