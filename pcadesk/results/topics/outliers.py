"""Unusual rows."""

import numpy as np

from pcadesk.model.analysis.cautions import row_names
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import NotApplicableError
from pcadesk.model.topics.outliers import CHANCE, Outliers
from pcadesk.numerics.arrays import Floats
from pcadesk.phrases import counted
from pcadesk.results import common
from pcadesk.results.topics.loadings.plots import MAX_ARROWS, bar_aspect, variable_axis
from pcadesk.results.types.figure import Axis, Bars, Figure, Ink, Layer, Line, Panel, Points, Rule
from pcadesk.results.types.formatting import Style
from pcadesk.results.types.prose import Paragraph
from pcadesk.results.types.table import Table, TableColumn

MAX_EXPLAINED = 15
MAX_NAMED = 40


def diagnostics(solution: Solution) -> Table:
    outliers = Outliers(solution)
    verdicts = np.full(len(outliers.t2), "", dtype=object)
    verdicts[outliers.beyond] = "past a 95% limit"
    verdicts[outliers.outlying] = "outlier"
    marks = common.marked(outliers.beyond)
    columns = (
        TableColumn("t2", "T²", outliers.t2, marks=marks),
        TableColumn("q", "Q", outliers.q, common.matrix_style(solution), marks),
        TableColumn("verdict", "Verdict", verdicts, Style.TEXT),
    )
    note = f"T² is the distance along the components, Q the squared distance from them. {_by_chance(outliers)}"
    order = np.argsort(-outliers.excess(adjusted=True), kind="stable")
    return common.row_table(solution, "Distances of the rows", columns, note, order=order)


def limits(solution: Solution) -> Table:
    outliers = Outliers(solution)
    new = bool(solution.new_rows)
    kinds = [("limit", "95% limit", new, False), ("outlier_limit", "Outlier limit", new, True)]
    if not new and outliers.rows.passive.any():
        kinds += [
            ("new_limit", "Supplementary: 95%", True, False),
            ("new_outlier_limit", "Supplementary: outlier", True, True),
        ]
    found = [(key, heading, outliers.limits(*kind)) for key, heading, *kind in kinds]
    columns = tuple(TableColumn(key, heading, np.array([each.t2, each.q])) for key, heading, each in found)
    note = f"The outlier limits allow for {counted(outliers.scored, 'row')} being tested."
    if outliers.rows.passive.any():
        note += " Rows outside the fit are judged against cross-validated distances, which run higher."
    if np.isnan(found[0][2].q):
        note += " Q has no limit, since the retained components hold all the variance."
    headings, styles = common.words(["T²", "Q"]), (Style.MEASURE,) * 2
    return Table(
        "Limits", "Distance", common.words(["t2", "q"]), columns, note, row_headings=headings, row_styles=styles
    )


def outlier_plot(solution: Solution) -> Figure:
    outliers, labels = Outliers(solution), solution.labels[1]
    new = bool(solution.new_rows)
    heights, vertical = outliers.q, Axis("Q: squared distance from them", (0, 0))
    note = "To the right, extreme rows that follow the pattern; above, rows that break it."
    if not outliers.has_q:
        heights, vertical = solution.dataset.numbers.astype(float), Axis("Row", whole_numbers=True)
        note = "To the right, extreme rows. The components hold all the variance, so Q is 0 for every row."
    layers: list[Layer] = []
    for adjusted, colour, name in ((False, Ink.NEUTRAL, "95% limit"), (True, Ink.CONTRAST, "Outlier limit")):
        limit = outliers.limits(new, adjusted)
        lines = [(value, upright) for value, upright in ((limit.t2, True), (limit.q, False)) if not np.isnan(value)]
        layers += [Rule(value, upright, colour, name * (index == 0)) for index, (value, upright) in enumerate(lines)]
    outlying = np.zeros(len(labels), bool)
    outlying[outliers.outlying] = True
    ordinary, apart = ~np.isnan(outliers.t2) & ~outlying, outliers.rows.passive & (not new)
    named = solution.display.point_labels and outliers.beyond.sum() <= MAX_NAMED
    kinds = (
        (ordinary & ~apart & ~outliers.beyond, Ink.ACCENT, "", False),
        (ordinary & ~apart & outliers.beyond, Ink.ACCENT, "", named),
        (ordinary & apart, Ink.NEUTRAL, "Supplementary rows", named),
        (outlying, Ink.CONTRAST, "Outlier", solution.display.point_labels and outlying.sum() <= MAX_NAMED),
    )
    for which, colour, name, show in kinds:
        if len(rows := np.flatnonzero(which)):
            hollow = colour is Ink.NEUTRAL
            layers.append(
                Points(outliers.t2[rows], heights[rows], colour, name, labels[rows], bool(show), rows, hollow)
            )
    panel = Panel(Axis("T²: distance along the components", (0, 0)), vertical, tuple(layers))
    return Figure("Unusual rows", (panel,), f"{note} {_by_chance(outliers)}", aspect=0.6)


def row_breakdown(solution: Solution) -> Table:
    title, t2_parts, residuals = _explained(solution)
    columns = (
        TableColumn("t2", "Part of T²", t2_parts),
        TableColumn("q", "Part of Q", residuals**2, common.matrix_style(solution)),
        TableColumn("residual", "Residual", residuals, common.matrix_style(solution)),
    )
    note = "A positive residual means that the row is higher on the variable than its scores would suggest."
    return common.variable_table(solution, title, columns, note, order=np.argsort(-_importance(t2_parts, residuals)))


def breakdown_plot(solution: Solution) -> Figure:
    title, t2_parts, residuals = _explained(solution)
    sides = {"Part of T²": t2_parts, "Residual": residuals}
    note = "The parts add up to the row’s T², and the squared residuals to its Q."
    if not residuals.any():
        sides, note = {"Part of T²": t2_parts}, "The parts add up to the row’s T²."
    if len(residuals) > MAX_ARROWS:
        axis, positions = variable_axis(solution.variables)
        order = np.argsort(positions)
        lines = (
            Panel(axis, Axis(name), (Rule(0, colour=Ink.FAINT), Line(positions[order], values[order])))
            for name, values in sides.items()
        )
        return Figure(title, tuple(lines), note)
    shown = np.argsort(-_importance(t2_parts, residuals))[:MAX_EXPLAINED]
    names, heights = Axis(categories=tuple(common.variable_names(solution)[shown])), np.arange(float(len(shown)))
    bars = (
        Panel(Axis(name), names, (Bars(heights, 0 * heights, values[shown]),), origin_lines=True)
        for name, values in sides.items()
    )
    return Figure(title, tuple(bars), note, columns=len(sides), aspect=bar_aspect(len(shown)))


def verdict(solution: Solution) -> Paragraph:
    outliers = Outliers(solution)
    if np.isnan(outliers.excess(adjusted=True)).all():
        return Paragraph("There are too few rows to tell whether any is unusual.", "Unusual rows")
    if not len(rows := outliers.outlying):
        return Paragraph("No row lies farther out than chance explains.", "Unusual rows")
    text = (
        f"{counted(len(rows), 'row')} {'lies' if len(rows) == 1 else 'lie'} farther out than chance explains in "
        f"normally distributed data: {row_names(solution, rows)}. Check for errors before relying on the results."
    )
    return Paragraph(text, "Unusual rows", caution=True)


def _by_chance(outliers: Outliers) -> str:
    expected = CHANCE * outliers.scored
    count = f"{expected:,.0f}" if expected >= 10 else f"{expected:.1f}"
    return (
        f"By chance about {count} of {counted(outliers.scored, 'row')} pass each 95% limit; "
        "only those past an outlier limit are called outliers."
    )


def _importance(t2_parts: Floats, residuals: Floats) -> Floats:
    tiny = np.finfo(float).tiny
    return np.asarray(
        np.abs(t2_parts) / (np.abs(t2_parts).sum() + tiny) + residuals**2 / (residuals @ residuals + tiny)
    )


def _explained(solution: Solution) -> tuple[str, Floats, Floats]:
    """Of the row asked for, else the most unusual one."""
    outliers, labels = Outliers(solution), solution.labels[1]
    asked = np.flatnonzero(solution.dataset.numbers == solution.display.explain_row)
    if len(asked) and np.isnan(outliers.t2[asked[0]]):
        raise NotApplicableError(
            f"The row “{labels[asked[0]]}” has no scores, since it is left out or incomplete. Choose another."
        )
    excess = np.where(np.isnan(outliers.t2), -1, np.nan_to_num(outliers.excess(adjusted=True)))
    row = int(asked[0] if len(asked) else excess.argmax())
    return f"What sets {'row ' * (solution.labels[0] == 'Row')}{labels[row]} apart", *outliers.breakdown(row)
