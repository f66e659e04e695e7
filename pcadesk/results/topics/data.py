"""The data as they enter the analysis."""

import numpy as np

from pcadesk.model.analysis.original_units import descriptive_moments, terms
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.dataset import RowRole
from pcadesk.numerics.arrays import Floats
from pcadesk.results import common
from pcadesk.results.types.formatting import Style
from pcadesk.results.types.table import Table, TableColumn


def descriptives(solution: Solution) -> Table:
    mean, sd = descriptive_moments(solution)
    columns = [
        TableColumn("mean", "Mean", mean, Style.MEASURE),
        TableColumn("sd", "Standard deviation", sd, Style.MEASURE),
    ]
    sample = solution.sample
    if len(incomplete := np.concatenate([sample.dropped_incomplete, sample.incomplete_rows])):
        gaps = np.array([np.isnan(column.values[incomplete]).sum() for column in sample.variables], dtype=float)
        columns.append(TableColumn("missing", "Missing", gaps, Style.INTEGER))
    if any(descriptions := [column.description for column in sample.variables]):
        columns.append(TableColumn("description", "Description", common.words(descriptions), Style.TEXT))
    note = "Over the rows used; the standard deviation divides by n − 1."
    # Variables come in any units, so each figure gets the decimals that it needs.
    styles = (Style.MEASURE,) * len(mean)
    return common.variable_table(
        solution, "Descriptive statistics", columns, note, row_styles=styles, row_headings=common.words(terms(solution))
    )


def centered(solution: Solution) -> Table:
    columns = _variable_columns(solution, solution.rows.centered(), Style.MEASURE)
    return common.row_table(solution, "Centred data", columns, f"Each {_unit(solution)} less its variable’s mean.")


def standardized(solution: Solution) -> Table:
    values = solution.rows.centered()
    values /= solution.rows.preparation.sd
    note = f"Each {_unit(solution)} as standard deviations from its variable’s mean."
    return common.row_table(solution, "Standardised data", _variable_columns(solution, values, Style.DECIMAL), note)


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


def _unit(solution: Solution) -> str:
    return "rank" if solution.options.matrix == "spearman" else "value"


def _variable_columns(solution: Solution, values: Floats, style: Style) -> list[TableColumn]:
    return [TableColumn(name, name, column, style) for name, column in zip(solution.variables, values.T, strict=True)]
