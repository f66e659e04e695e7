"""The way from the data to their matrix, and on to its eigenvalues and eigenvectors."""

from dataclasses import replace

import numpy as np

from pcadesk.errors import unknown_name_error
from pcadesk.i18n import tr
from pcadesk.model.analysis.original_units import descriptive_moments, terms
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import NotApplicableError
from pcadesk.model.topics import stability
from pcadesk.numerics import ellipse
from pcadesk.numerics.arrays import Floats
from pcadesk.numerics.cases import Stack
from pcadesk.numerics.extraction import descending_eigh
from pcadesk.numerics.moments import pairwise_moments
from pcadesk.results import common
from pcadesk.results.row_points import contrast_ink, row_points
from pcadesk.results.topics.residuals import analysed_matrix, square_table
from pcadesk.results.types.figure import Axis, Figure, Ink, Layer, Line, Panel
from pcadesk.results.types.formatting import Style, number, percent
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


def matrix(solution: Solution) -> Table:
    title = f"{common.MATRIX_NAMES[solution.options.matrix].capitalize()} matrix"
    return square_table(
        solution, title, analysed_matrix(solution), "The matrix that the components are extracted from."
    )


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
                contrast_ink(solution),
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


def _unit(solution: Solution) -> str:
    return "rank" if solution.options.matrix == "spearman" else "value"


def _variable_columns(solution: Solution, values: Floats, style: Style) -> list[TableColumn]:
    return [TableColumn(name, name, column, style) for name, column in zip(solution.variables, values.T, strict=True)]


def _pair(solution: Solution) -> list[int]:
    """Those asked for, where they are analysed; the first variables make up the number."""
    for name in solution.display.pair:
        if name not in solution.project.dataset.by_name:
            raise unknown_name_error(tr("There is no column “{name}”.", name=name), name, solution.variables)
    asked = [solution.variables.index(name) for name in solution.display.pair if name in solution.variables]
    return list(dict.fromkeys([*asked, 0, 1]))[:2]
