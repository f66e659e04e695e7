"""Tables of the regression on components, and of least squares beside it."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from pcadesk.i18n import listing
from pcadesk.model.analysis.original_units import in_original_units, terms
from pcadesk.model.analysis.sample import transformed
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import Fix, NotApplicableError
from pcadesk.model.topics import least_squares as ols
from pcadesk.model.topics.regression import Regression
from pcadesk.numerics.arrays import Floats
from pcadesk.numerics.least_squares import Elimination, LinearModel, critical_t, f_test, two_sided_p
from pcadesk.results import common
from pcadesk.results.types.formatting import Style, number
from pcadesk.results.types.table import Table, TableColumn

OPTIMISTIC = "Tests after stepwise elimination are optimistic; judge the model by its cross-validated error."


def response_correlations(solution: Solution) -> Table:
    regression = Regression(solution)
    correlations, chosen = regression.joint.correlations, {term + 1 for term in regression.terms.tolist()}
    numbers = range(1, regression.width + 1)
    columns = (
        TableColumn("correlation", "Correlation", correlations),
        TableColumn("r2_percent", "Explains %", 100 * correlations**2, Style.PERCENT),
        TableColumn(
            "eigenvalue", "Eigenvalue", solution.spectrum.values[: len(numbers)], common.matrix_style(solution)
        ),
    )
    return Table(
        f"Correlations of the components with {regression.response.name}",
        "Component",
        common.words(common.principal_names(solution, len(numbers))),
        columns,
        "A small component can still matter for the response.",
        row_fixes=tuple(
            Fix("In the model", {"regress_on": "chosen", "regressors": sorted(chosen ^ {n})}) for n in numbers
        ),
        row_ticks=tuple(n in chosen for n in numbers),
    )


def regression_full(solution: Solution) -> Table:
    regression = Regression(solution)
    whole = regression.width == solution.spectrum.rank
    title = "Regression on all components" if whole else f"Regression on the first {regression.width} components"
    note = f"R² = {number(regression.full.r2, Style.DECIMAL)}." + " There are too few rows to fit them all." * (
        not whole
    )
    return _component_coefficients(regression, regression.full, title, note)


def regression_coefficients(solution: Solution) -> Table:
    regression = Regression(solution)
    note = OPTIMISTIC if solution.options.regress_on == "significant" else ""
    return _component_coefficients(regression, regression.final, f"Final model for {regression.response.name}", note)


def regression_steps(solution: Solution) -> Table:
    regression = Regression(solution)
    return _steps(
        "Elimination of components",
        regression.elimination[1],
        common.principal_names(solution, regression.width),
        solution,
    )


def regression_equation(solution: Solution) -> Table:
    regression = Regression(solution)
    estimates, errors = original_coefficients(regression)
    margin = critical_t(0.05, regression.final.degrees_of_freedom) * errors
    columns = (
        TableColumn("estimate", "Coefficient", estimates, Style.MEASURE),
        TableColumn("std_error", "Standard error", errors, Style.MEASURE),
        TableColumn("lower", "Lower 95%", estimates - margin, Style.MEASURE),
        TableColumn("upper", "Upper 95%", estimates + margin, Style.MEASURE),
    )
    return Table(
        f"Equation for {regression.response.name} in original units",
        "Term",
        common.words(["intercept", *solution.variables]),
        columns,
        "The intervals take the components as given, and leave out the bias from those that were dropped.",
        row_headings=common.words(["Intercept", *terms(solution)]),
        row_styles=(Style.MEASURE,) * len(estimates),
    )


def original_coefficients(regression: Regression) -> tuple[Floats, Floats]:
    """The intercept and slopes on the variables, and their standard errors."""
    per_component = np.vstack(in_original_units(regression.solution, regression.weights[:, regression.terms]))
    spread = np.column_stack([np.arange(len(per_component)) == 0, per_component])
    model = regression.final
    return spread @ model.estimates, np.sqrt(((spread @ model.covariance) * spread).sum(axis=1).clip(0))


def regression_fit(solution: Solution) -> Table:
    regression, alpha = Regression(solution), solution.options.alpha

    def measures(model: LinearModel, relative_error: float, validated: float) -> list[tuple[str, str, float, Style]]:
        p, critical = f_test(model, alpha)
        return [
            ("cv_rmse", "Cross-validated error", validated, Style.MEASURE),
            ("r2", "R²", model.r2, Style.DECIMAL),
            ("adjusted_r2", "Adjusted R²", model.adjusted_r2, Style.DECIMAL),
            ("residual_variance", "Residual variance", model.residual_variance, Style.MEASURE),
            ("mape", "Mean relative error %", relative_error, Style.PERCENT),
            ("f", "F", model.f, Style.DECIMAL),
            ("f_critical", f"Critical F at {alpha:g}", critical, Style.DECIMAL),
            ("p", "p of F", p, Style.P_VALUE),
            ("terms", "Predictors", len(model.terms), Style.INTEGER),
            ("df", "Residual degrees of freedom", model.degrees_of_freedom, Style.INTEGER),
        ]

    relative_error = regression.response.relative_error(regression.predictions(solution.fitted_rows))
    table = common.measures_table(
        f"Fit of the models for {regression.response.name}",
        measures(regression.final, relative_error, regression.validated_error),
    )
    columns = [replace(table.columns[0], heading="On components")]
    notes = [f"The error is a root mean square, by {validation_name(regression)}."]
    try:
        rival = ols.ordinary(regression)
        values = [row[2] for row in measures(rival.model, rival.relative_error, rival.validated_error)]
        columns.append(TableColumn("ordinary", "On variables", np.array(values, dtype=float)))
    except NotApplicableError as reason:
        notes.append(str(reason))
    if "significant" in (solution.options.regress_on, solution.options.ordinary_on):
        notes.append(OPTIMISTIC)
    return replace(table, columns=tuple(columns), note=" ".join(notes))


def validation_name(regression: Regression) -> str:
    folds = regression.plan.folds
    return f"{'leave-one-out' if folds == len(regression.response.known) else f'{folds}-fold'} cross-validation"


def regression_cv(solution: Solution) -> Table:
    regression = Regression(solution)
    curve = regression.curve
    counts = np.arange(len(curve.rmse))
    column = TableColumn(
        "rmse", "Root mean square error", curve.rmse, Style.MEASURE, common.marked(counts == curve.simplest_good)
    )
    note = (
        f"By {validation_name(regression)}, with the components refitted in each fold; 0 is the mean alone. "
        "In bold, the fewest within one standard error of the best."
    )
    return Table("Cross-validated error", "Components", common.words(map(str, counts)), (column,), note)


def regression_ordinary(solution: Solution) -> Table:
    rival = ols.ordinary(Regression(solution))
    names = [solution.variables[index] for index in rival.variables]
    headings = common.words(terms(solution))[rival.variables]
    table = _coefficients(rival.model, names, f"Least squares for {rival.response.name} on the variables", solution)
    inflation = np.append(np.nan, rival.model.inflation)
    return replace(
        table,
        columns=(*table.columns, TableColumn("vif", "VIF", inflation, marks=common.marked(inflation > 10))),
        note=f"{table.note} A VIF above 10 marks a coefficient that collinearity makes unreliable.",
        row_headings=common.words(["Intercept", *headings]),
    )


def ordinary_steps(solution: Solution) -> Table:
    return _steps(
        "Elimination of variables", ols.ordinary(Regression(solution)).elimination[1], solution.variables, solution
    )


def predictor_correlations(solution: Solution) -> Table:
    regression = Regression(solution)
    chosen: set[str] = set()
    with suppress(NotApplicableError):
        chosen = {solution.variables[index] for index in ols.ordinary(regression).variables}
    if solution.options.ordinary_on == "chosen":
        chosen = set(solution.options.predictors).intersection(solution.variables)
    return common.variable_table(
        solution,
        f"Correlations of the variables with {regression.response.name}",
        [TableColumn("correlation", "Correlation", ols.variable_correlations(regression))],
        "The candidates for the least-squares comparison.",
        row_headings=common.words(terms(solution)),
        row_fixes=tuple(
            Fix("In least squares", {"ordinary_on": "chosen", "predictors": tuple(chosen ^ {name})})
            for name in solution.variables
        ),
        row_ticks=tuple(name in chosen for name in solution.variables),
    )


def predictions(solution: Solution) -> Table:
    regression = Regression(solution)
    predicted = regression.predictions(solution.rows)
    columns = [TableColumn("predicted", "Predicted", predicted, Style.MEASURE)]
    if (observed := observed_response(solution)) is not None:
        columns.append(TableColumn("observed", "Observed", observed, Style.MEASURE))
        columns.append(TableColumn("residual", "Residual", observed - predicted, Style.MEASURE))
    note = "From the final model. Rows that lack the response are predicted too."
    return common.row_table(solution, f"Predictions of {regression.response.name}", columns, note)


def observed_response(solution: Solution) -> Floats | None:
    """New rows need not have it."""
    column = solution.dataset.by_name.get(solution.options.response or "")
    if column is None or not column.is_numeric:
        return None
    return transformed(column, solution.options.log, (), np.zeros(len(solution.dataset), bool))


def model_description(regression: Regression) -> str:
    names = common.principal_names(regression.solution, regression.width)
    chosen = listing(names[term] for term in regression.terms) or "none of the components"
    how = {
        "retained": "retained",
        "significant": f"left by stepwise elimination at p ≤ {regression.options.alpha:g}",
        "cv": "chosen by cross-validation",
        "chosen": "chosen by hand",
    }
    return f"{chosen} ({how[regression.options.regress_on]})"


def _component_coefficients(regression: Regression, model: LinearModel, title: str, note: str) -> Table:
    names = common.principal_names(regression.solution, regression.width)
    table = _coefficients(model, [names[term] for term in model.terms], title, regression.solution)
    return replace(table, note=f"On unrotated scores of variance 1. {table.note} {note}".strip())


def _coefficients(model: LinearModel, names: Sequence[str], title: str, solution: Solution) -> Table:
    alpha, p = solution.options.alpha, two_sided_p(model.t, model.degrees_of_freedom)
    marks = common.marked(p <= alpha)
    columns = (
        TableColumn("estimate", "Coefficient", model.estimates, Style.MEASURE),
        TableColumn("std_error", "Standard error", model.errors, Style.MEASURE),
        TableColumn("t", "t", model.t, marks=marks),
        TableColumn("p", "p", p, Style.P_VALUE, marks),
    )
    critical = number(critical_t(alpha, model.degrees_of_freedom), Style.DECIMAL)
    note = f"In bold, t beyond its critical value of {critical} (p ≤ {alpha:g})."
    keys, headings = common.words(["intercept", *names]), common.words(["Intercept", *names])
    return Table(title, "Term", keys, columns, note, row_headings=headings)


def _steps(title: str, steps: Sequence[Elimination], names: Sequence[str], solution: Solution) -> Table:
    alpha = solution.options.alpha
    if not steps:
        raise NotApplicableError(f"Nothing was eliminated: every term has p ≤ {alpha:g}.")
    columns = (
        TableColumn("dropped", "Dropped", common.words(names[step.term] for step in steps), Style.TEXT),
        TableColumn("t", "t", np.array([step.t for step in steps])),
        TableColumn("p", "p", np.array([step.p for step in steps]), Style.P_VALUE),
        TableColumn("r2", "R² after", np.array([step.r2_after for step in steps])),
    )
    note = f"The weakest term is dropped and the model refitted while its p exceeds {alpha:g}."
    return Table(title, "Step", np.arange(1, len(steps) + 1), columns, note)
