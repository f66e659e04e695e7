"""Pictures of the rows."""

import numpy as np

from pcadesk.i18n import tr, trn
from pcadesk.model.analysis.solution import Solution
from pcadesk.results import common
from pcadesk.results.row_points import contrast_ink, group_ellipses, row_points
from pcadesk.results.types.figure import Arrows, Axis, ColourRole, Figure, Layer, Panel, Rule
from pcadesk.results.types.prose import sentences
from pcadesk.results.types.table import largest

MAX_BIPLOT_ARROWS = 25
BIPLOT_ARROWS_OF_MANY = 12
MAX_LABELLED_IN_BIPLOT = 30


def score_plot(solution: Solution) -> Figure:
    if solution.count == 1:
        points = row_points(solution, solution.dataset.numbers.astype(float), solution.scores[:, 0])
        axes = Axis(tr("Row number"), whole_numbers=True), Axis(common.component_title(solution, solution.shown, 0))
        note = tr("With one component, each row’s score is shown in file order.")
        return Figure(tr("Score plot"), (Panel(*axes, (Rule(0, colour=ColourRole.FAINT), *points)),), note)
    first, second = common.plane(solution)
    ellipses = group_ellipses(solution)
    layers = (*row_points(solution, solution.scores[:, first], solution.scores[:, second]), *ellipses)
    note = tr("Rows that lie close together are alike on these components.")
    return _plane_figure(
        solution,
        tr("Score plot"),
        layers,
        sentences(note, tr("Large open symbols are group centres.") if ellipses else ""),
    )


def biplot(solution: Solution) -> Figure:
    pair = list(common.plane(solution))
    x, y = (solution.scores[:, index] for index in pair)
    # The vectors whose products with the scores rebuild the data, so that projecting a row on an arrow means something.
    vectors = np.linalg.solve(solution.score_transform, solution.unrotated.principal.T).T[:, pair]
    lengths = np.hypot(*vectors.T)
    drawn = np.arange(len(vectors))
    note = tr("A row that lies far along an arrow is high on that variable. The arrows are stretched to fit.")
    if len(drawn) > MAX_BIPLOT_ARROWS:
        drawn = np.argsort(-lengths)[:BIPLOT_ARROWS_OF_MANY]
        note = sentences(note, trn("Only the longest is drawn.", "Only the {count} longest are drawn.", len(drawn)))
    vectors = vectors[drawn] * 0.9 * np.sqrt(np.fmax.reduce(x * x + y * y, initial=0.0)) / lengths.max()
    arrows = Arrows(vectors[:, 0], vectors[:, 1], common.variable_names(solution)[drawn], contrast_ink(solution))
    layers = (*row_points(solution, x, y, labelled=len(x) <= MAX_LABELLED_IN_BIPLOT), arrows)
    return _plane_figure(solution, tr("Biplot"), layers, note)


def _plane_figure(solution: Solution, title: str, layers: tuple[Layer, ...], note: str) -> Figure:
    """With equal scales, a flat cloud needs less of the page."""
    width, height = (largest(solution.scores[:, index]) or 1.0 for index in common.plane(solution))
    panel = Panel(*common.component_axes(solution, solution.shown), layers, equal_scales=True, origin_lines=True)
    return Figure(title, (panel,), note, aspect=float(np.clip(0.2 + 0.8 * height / width, 0.45, 0.72)))
