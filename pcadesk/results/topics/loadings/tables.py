"""Tables of variables by components."""

import numpy as np

from pcadesk.model.analysis.components import Components
from pcadesk.model.analysis.original_units import passive_values
from pcadesk.model.analysis.rows import unit_scores
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.topics import stability
from pcadesk.numerics.arrays import Floats, Integers
from pcadesk.numerics.cases import Cases, Stack
from pcadesk.numerics.moments import pairwise_moments
from pcadesk.results import common
from pcadesk.results.types.formatting import Style
from pcadesk.results.types.table import Mark, Table, TableColumn

POORLY_REPRESENTED = 0.4


def loadings(solution: Solution) -> Table:
    title = "Unrotated loadings" if solution.is_rotated else "Loadings"
    meaning = "A loading is a variable’s correlation with a component."
    if not solution.method.standardizes:
        meaning = "Loadings are in the variables’ own units."
    return loading_table(solution, title, solution.unrotated, solution.unrotated.loadings, meaning)


def rotated_loadings(solution: Solution) -> Table:
    title, meaning = "Rotated loadings", "The rotation gives each component a few large loadings."
    if solution.is_oblique:
        title, meaning = (
            "Rotated loadings (pattern)",
            "Each is a component’s own effect on a variable, the others held fixed.",
        )
    return loading_table(solution, title, solution.shown, solution.shown.loadings, meaning)


def variable_correlations(solution: Solution) -> Table:
    components = solution.unrotated
    meaning = "Correlations with the unrotated components."
    return loading_table(
        solution, "Variable–component correlations", components, components.loadings, meaning, standard=True
    )


def communalities(solution: Solution) -> Table:
    shares = solution.communalities
    columns = (
        TableColumn("communality", "Communality", shares, marks=common.marked(shares < POORLY_REPRESENTED)),
        TableColumn("uniqueness", "Left over", 1 - shares),
    )
    note = (
        f"The share of each variable’s variance that the retained components hold; below {POORLY_REPRESENTED} in bold."
    )
    return common.variable_table(
        solution, "Communalities", columns, note, order=display_order(solution, solution.shown)
    )


def variable_contributions(solution: Solution) -> Table:
    shares = 100 * solution.unrotated.loadings**2 / solution.eigenvalues
    marks = common.marked(shares > 100 / len(shares))
    columns = common.component_columns(solution.unrotated, shares, Style.PERCENT, marks)
    note = "The percentage of each component that is due to each variable; above an equal share in bold."
    return common.variable_table(solution, "Contributions of the variables", columns, note)


def variable_cos2(solution: Solution) -> Table:
    columns = common.component_columns(solution.unrotated, solution.unrotated.standard_loadings**2)
    note = "The share of each variable’s variance that each component holds; a row sums to the communality."
    return common.variable_table(solution, "Cos² of the variables", columns, note)


def supplementary_variables(solution: Solution) -> Table:
    families = (solution.unrotated, solution.shown) if solution.is_rotated else (solution.unrotated,)
    columns: list[TableColumn] = []
    for components in families:
        values = supplementary_correlations(solution, components)
        columns += common.component_columns(
            components, values, marks=common.marked(np.abs(values) >= solution.display.threshold)
        )
    names = common.words(column.name for column in solution.roles.supplementary)
    note = "Correlations with the scores. These variables had no part in forming the components."
    return Table("Supplementary variables", "Variable", names, tuple(columns), note)


def supplementary_correlations(solution: Solution, components: Components) -> Floats:
    scores = (
        solution.cache(unit_scores, solution.fitted_rows, solution.spectrum, solution.count) @ components.from_principal
    )
    values = [passive_values(solution, column.name) for column in solution.roles.supplementary]
    cases = solution.sample.cases
    joint = Cases(Stack.of_columns([*scores.T, *values]), cases.rows, cases.weights, cases.frequencies)
    return pairwise_moments(joint).correlation[len(components) :, : len(components)]


def display_order(solution: Solution, components: Components) -> Integers | None:
    if not solution.display.sort_loadings:
        return None
    return np.lexsort((-np.abs(components.standard_loadings).max(axis=1), components.strongest))


def loading_columns(
    solution: Solution, components: Components, values: Floats, standard: bool = False
) -> tuple[TableColumn, ...]:
    correlations = values / components.sd
    small = Mark.HIDDEN if solution.display.hide_small else Mark.NONE
    marks = np.where(np.abs(correlations) >= solution.display.threshold, np.uint8(Mark.STRONG), np.uint8(small))
    if standard:
        return common.component_columns(components, correlations, marks=marks)
    return common.component_columns(components, values, common.matrix_style(solution), marks)


def threshold_note(solution: Solution) -> str:
    scale = "" if solution.method.standardizes else " on the correlation scale"
    rest = ", and smaller ones are hidden" if solution.display.hide_small else ""
    return f"Those of at least {solution.display.threshold:g}{scale}, either way, are in bold{rest}."


def loading_intervals(solution: Solution) -> Table:
    low, high = stability.loading_intervals(solution)
    shown, style = solution.shown, common.matrix_style(solution)
    muted = np.full(len(low), Mark.MUTED, np.uint8)
    columns = []
    for index, column in enumerate(
        common.component_columns(shown, shown.loadings, style, common.marked(low * high > 0))
    ):
        columns += [
            column,
            TableColumn(f"{column.key} lower", f"{column.key} lower", low[:, index], style, muted, attached=True),
            TableColumn(f"{column.key} upper", f"{column.key} upper", high[:, index], style, muted, attached=True),
        ]
    note = (
        f"95% intervals from {solution.options.bootstrap:,} resamples. A loading is in bold if its interval excludes 0."
    )
    return common.variable_table(
        solution, "Intervals for the loadings", columns, note, order=display_order(solution, shown)
    )


def loading_table(
    solution: Solution, title: str, components: Components, values: Floats, meaning: str, standard: bool = False
) -> Table:
    columns = loading_columns(solution, components, values, standard)
    note = f"{meaning} {threshold_note(solution)}"
    return common.variable_table(solution, title, columns, note, order=display_order(solution, components))
