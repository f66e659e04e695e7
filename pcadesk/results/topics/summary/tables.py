"""The key figures, whether the data suit the method, and what became of the rows."""

from contextlib import suppress

import numpy as np

from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.dataset import RowRole
from pcadesk.model.notices import NotApplicableError
from pcadesk.model.topics.suitability import suitability
from pcadesk.numerics.adequacy import cronbach_alpha
from pcadesk.results import common
from pcadesk.results.types.formatting import Style
from pcadesk.results.types.table import Table, TableColumn

LEAST_ADEQUATE = 0.5
LEAST_RELIABLE = 0.7


def summary(solution: Solution) -> Table:
    used = len(solution.sample.cases) if solution.has_rows else solution.size
    rows = [("rows_used", "Rows used" if solution.has_rows else "Observations", used, Style.INTEGER)] if used else []
    if solution.has_rows and (left_out := len(solution.project.dataset) - len(solution.sample.cases)):
        rows.append(("rows_left_out", "Rows left out", left_out, Style.INTEGER))
    if solution.has_rows and solution.size != used:
        rows.append(("sample_size", "Sample size for tests", solution.size or np.nan, Style.INTEGER))
    rows += [
        ("variables", "Variables", len(solution.variables), Style.INTEGER),
        ("components", "Components kept", solution.count, Style.INTEGER),
        ("percent", "Variance explained %", 100 * solution.retained_share, Style.PERCENT),
        (
            "first_percent",
            f"… by {solution.unrotated.names[0]} alone",
            100 * solution.eigenvalues[0] / solution.spectrum.trace,
            Style.PERCENT,
        ),
        ("mean_communality", "Mean communality", solution.communalities.mean(), Style.DECIMAL),
        ("least_communality", "Lowest communality", solution.communalities.min(), Style.DECIMAL),
    ]
    with suppress(NotApplicableError):
        rows.append(("kmo", "Kaiser–Meyer–Olkin (KMO)", suitability(solution).kmo, Style.DECIMAL))
    return common.measures_table("Key figures", rows)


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


def row_account(solution: Solution) -> Table:
    """Every row that was not simply used."""
    sample, roles = solution.sample, solution.project.dataset.row_roles
    fates = np.full(len(roles), "", dtype=object)
    fates[roles == RowRole.EXCLUDED] = "Excluded"
    fates[roles == RowRole.FILTERED] = "Filtered out"
    fates[roles == RowRole.SUPPLEMENTARY] = "Supplementary"
    fates[sample.weightless] = "Left out: no weight"
    fates[sample.dropped_incomplete] = "Left out: missing values"
    fates[sample.incomplete_rows] = "Used pairwise" if solution.options.missing == "pairwise" else "Filled"
    rows = np.flatnonzero(fates != "")
    lacking = np.full(len(rows), "", dtype=object)
    for column in sample.variables:
        gaps = np.isnan(column.values[rows])
        lacking[gaps] += f", {column.name}"
    columns = (
        TableColumn("treatment", "Treatment", fates[rows], Style.TEXT),
        TableColumn("missing", "Missing values in", common.words(names[2:] for names in lacking), Style.TEXT),
    )
    corner, labels = solution.labels
    return Table("Rows left out or filled", corner, labels[rows], columns, "All other rows were used as they are.")
