"""Tables on whether the data suit the method, and how far the components can be trusted."""

import numpy as np

from pcadesk.model.analysis.solution import Solution
from pcadesk.model.topics import stability
from pcadesk.model.topics.suitability import suitability
from pcadesk.numerics.adequacy import cronbach_alpha
from pcadesk.results import common
from pcadesk.results.topics.loadings import display_order
from pcadesk.results.types.formatting import Style
from pcadesk.results.types.table import Mark, Table, TableColumn

LEAST_ADEQUATE = 0.5
LEAST_RELIABLE = 0.7


def adequacy(solution: Solution) -> Table:
    found = suitability(solution)
    rows = [("kmo", "Kaiser–Meyer–Olkin (KMO)", found.kmo, Style.DECIMAL)]
    if not isinstance(found.bartlett, str):
        chi2, degrees_of_freedom, p = found.bartlett
        rows += [
            ("bartlett_chi2", "Bartlett’s χ²", chi2, Style.MEASURE),
            ("bartlett_df", "Degrees of freedom", degrees_of_freedom, Style.INTEGER),
            ("bartlett_p", "p", p, Style.P_VALUE),
        ]
    rows.append(("determinant", "Determinant", found.determinant, Style.MEASURE))
    test = found.bartlett if isinstance(found.bartlett, str) else "A small p means that the variables are correlated."
    return common.measures_table("Suitability of the data", rows, f"KMO should be at least 0.6. {test}")


def sampling_adequacy(solution: Solution) -> Table:
    msa = suitability(solution).msa
    column = TableColumn("msa", "KMO", msa, marks=common.marked(msa < LEAST_ADEQUATE))
    note = f"Below {LEAST_ADEQUATE}, in bold, a variable shares little with the others as a whole."
    return common.variable_table(solution, "Sampling adequacy of each variable", [column], note)


def reliability(solution: Solution) -> Table:
    alphas, items, reversed_ = cronbach_alpha(solution.dispersion, solution.shown.loadings)
    columns = (
        TableColumn("alpha", "Cronbach’s α", alphas),
        TableColumn("items", "Variables", items.astype(float), Style.INTEGER),
        TableColumn("reversed", "Reversed", reversed_.astype(float), Style.INTEGER),
    )
    note = (
        f"{'Standardised α' if solution.method.standardizes else 'α'} of the variables that load most on each "
        f"component, reversed where they load negatively. From {LEAST_RELIABLE} a scale counts as reliable."
    )
    if (items < 2).any():
        note += " It needs at least two variables."
    return common.component_table(solution.shown, "Reliability", columns, note)


def eigenvalue_intervals(solution: Solution) -> Table:
    low, high = stability.eigenvalue_intervals(solution)
    style = common.matrix_style(solution)
    columns = (
        TableColumn("eigenvalue", "Eigenvalue", solution.spectrum.values[: len(low)], style),
        TableColumn("lower", "Lower 95%", low, style),
        TableColumn("upper", "Upper 95%", high, style),
    )
    note = (
        f"From {solution.options.bootstrap:,} resamples. "
        "Among nearly equal eigenvalues the intervals miss more often than 5%."
    )
    if np.isnan(low).any():
        note += " A component that most resamples lack has no interval."
    return Table(
        "Intervals for the eigenvalues",
        "Component",
        common.words(common.principal_names(solution, len(low))),
        columns,
        note,
    )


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
