"""Eigenvalues and eigenvectors, and how they depend on the choice of matrix."""

import numpy as np

from pcadesk.model.analysis.solution import Solution
from pcadesk.results import common
from pcadesk.results.types.formatting import Style
from pcadesk.results.types.table import Table, TableColumn

COMPARED_COMPONENTS = 3


def eigenvalues(solution: Solution) -> Table:
    values = solution.spectrum.values
    shares = 100 * values / solution.spectrum.trace
    marks = common.marked(np.arange(len(values)) < solution.count)
    columns = (
        TableColumn("eigenvalue", "Eigenvalue", values, common.matrix_style(solution), marks),
        TableColumn("percent", "Variance %", shares, Style.PERCENT, marks),
        TableColumn("cumulative_percent", "Cumulative %", np.cumsum(shares), Style.PERCENT, marks),
    )
    note = "An eigenvalue is the variance that a component accounts for. Retained components are in bold."
    names = common.words(common.principal_names(solution, len(values)))
    # Those of a covariance matrix can span many powers of ten.
    styles = None if solution.method.standardizes else (Style.MEASURE,) * len(values)
    return Table("Eigenvalues", "Component", names, columns, note, row_styles=styles)


def eigenvectors(solution: Solution) -> Table:
    columns = common.component_columns(solution.unrotated, solution.unrotated.loadings / np.sqrt(solution.eigenvalues))
    note = "Each column has length 1, and gives the direction of its component among the variables."
    return common.variable_table(solution, "Eigenvectors", columns, note)


def comparison(solution: Solution) -> Table:
    """The correlation and covariance solutions side by side."""
    sides = {
        name: solution.with_options(matrix=name, components="1", rotation="none")
        for name in ("correlation", "covariance")
    }
    count = min(max(solution.count, 2), COMPARED_COMPONENTS, *(side.spectrum.rank for side in sides.values()))
    covariance = sides["covariance"].spectrum
    shares = np.append(100 * covariance.variances / covariance.trace, np.nan)
    columns = [TableColumn("variance_percent", "Own variance %", shares, Style.PERCENT)]
    for name, side in sides.items():
        spectrum = side.spectrum
        correlations = spectrum.loadings(count) / np.sqrt(spectrum.variances)[:, np.newaxis]
        for index, column in enumerate(correlations.T):
            marks = common.marked(np.append(np.abs(column) >= solution.display.threshold, False))
            values = np.append(column, spectrum.values[index] / spectrum.trace)
            heading = f"{name.capitalize()} PC{index + 1}"
            columns.append(TableColumn(f"{name}_PC{index + 1}", heading, values, marks=marks))
    note = (
        "Correlations of the variables with the leading components of each matrix. Covariances favour the variables "
        "with the largest variance; correlations give each the same say."
    )
    rows = common.words([*solution.variables, "Share of variance"])
    return Table("Correlation and covariance compared", "Variable", rows, tuple(columns), note)
