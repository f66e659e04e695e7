"""Every result, once. A line here puts it on screen and into every format."""

from collections.abc import Iterator, Sequence

from pcadesk.errors import unknown
from pcadesk.model.notices import NotApplicableError
from pcadesk.model.solution import Solution
from pcadesk.progress import checkpoint
from pcadesk.report import (
    data,
    eigenvalues,
    equations,
    loading_plots,
    loadings,
    matrices,
    meaning,
    methods,
    outliers,
    quality,
    ranking,
    regression,
    regression_reading,
    rotation,
    score_plots,
    scores,
    scree,
    summary,
)
from pcadesk.report.entry import Entry, always
from pcadesk.report.result import Result, Tab
from pcadesk.report.table import Table

MOST_CELLS_UNASKED = 1_000_000
MOST_PRINTED_VARIABLES = 60
MARKING = ("threshold", "sort_loadings", "hide_small")
MODELLING = ("response", "regress_on")


def _has_rows(solution: Solution) -> bool:
    return solution.has_rows


def _has_plane(solution: Solution) -> bool:
    return solution.count > 1


def _rotated(solution: Solution) -> bool:
    return solution.is_rotated


def _oblique(solution: Solution) -> bool:
    return solution.is_oblique


def _grouped(solution: Solution) -> bool:
    return solution.has_rows and solution.roles.group is not None


def _supplemented(solution: Solution) -> bool:
    return bool(solution.roles.supplementary)


def _regressed(solution: Solution) -> bool:
    return solution.roles.response is not None


def _ranked(solution: Solution) -> bool:
    return solution.options.rank


def _of_new_rows(solution: Solution) -> bool:
    return solution.new_rows is not None


def _few_variables(solution: Solution) -> bool:
    return len(solution.variables) <= MOST_PRINTED_VARIABLES


def _data_cells(solution: Solution) -> int:
    return len(solution.dataset) * len(solution.variables)


def _matrix_cells(solution: Solution) -> int:
    return len(solution.variables) ** 2


def _score_cells(solution: Solution) -> int:
    return len(solution.dataset) * solution.count


ENTRIES = (
    Entry(Tab.SUMMARY, "Reading", summary.reading, printed=always),
    Entry(Tab.SUMMARY, "Key figures", summary.summary),
    Entry(Tab.SUMMARY, "Methods", methods.methods, printed=always),
    Entry(Tab.SUMMARY, "Suitability", quality.adequacy, printed=always),
    Entry(Tab.SUMMARY, "KMO by variable", quality.sampling_adequacy),
    Entry(Tab.SUMMARY, "Reliability", quality.reliability, printed=lambda s: s.is_rotated),
    Entry(Tab.SUMMARY, "Rows left out", data.row_account, data.has_row_account),
    Entry(Tab.EIGENVALUES, "Eigenvalues", eigenvalues.eigenvalues, printed=always),
    Entry(Tab.EIGENVALUES, "Eigenvectors", eigenvalues.eigenvectors),
    Entry(Tab.EIGENVALUES, "Descriptives", data.descriptives, _has_rows, _few_variables),
    Entry(Tab.EIGENVALUES, "Matrix", matrices.matrix, cells=_matrix_cells),
    Entry(Tab.EIGENVALUES, "Centred data", data.centered, cells=_data_cells),
    Entry(Tab.EIGENVALUES, "Standardised data", data.standardized, cells=_data_cells),
    Entry(Tab.EIGENVALUES, "Correlation or covariance", eigenvalues.comparison),
    Entry(Tab.EIGENVALUES, "Intervals", quality.eigenvalue_intervals, _has_rows, always, ("bootstrap",)),
    Entry(Tab.EIGENVALUES, "Geometry", score_plots.geometry, _has_rows, controls=("pair", "point_labels")),
    Entry(Tab.SCREE, "Scree plot", scree.scree, printed=always),
    Entry(Tab.SCREE, "Rules", scree.retention, printed=always),
    Entry(Tab.SCREE, "Parallel analysis", scree.parallel_analysis),
    Entry(Tab.LOADINGS, "Rotated loadings", loadings.rotated_loadings, _rotated, _few_variables, MARKING),
    Entry(
        Tab.LOADINGS,
        "Loadings",
        loadings.loadings,
        printed=lambda s: _few_variables(s) and not s.is_rotated,
        controls=MARKING,
    ),
    Entry(Tab.LOADINGS, "Communalities", loadings.communalities, printed=_few_variables),
    Entry(Tab.LOADINGS, "Defining variables", meaning.interpretation, controls=("threshold",)),
    Entry(Tab.LOADINGS, "Correlations", loadings.variable_correlations, controls=MARKING),
    Entry(Tab.LOADINGS, "Contributions", loadings.variable_contributions),
    Entry(Tab.LOADINGS, "Cos²", loadings.variable_cos2),
    Entry(Tab.LOADINGS, "Supplementary", loadings.supplementary_variables, _supplemented, always),
    Entry(Tab.LOADINGS, "Intervals", quality.loading_intervals, _has_rows, _few_variables, ("bootstrap",)),
    Entry(Tab.LOADINGS, "Loading plot", loading_plots.loading_plot, _has_plane, _few_variables, ("plane",)),
    Entry(
        Tab.LOADINGS,
        "By component",
        loading_plots.loading_bars,
        printed=lambda s: s.count != 2 or not _few_variables(s),
    ),
    Entry(Tab.ROTATION, "Before and after", rotation.before_and_after, controls=MARKING),
    Entry(Tab.ROTATION, "Variance", rotation.rotated_variance, _rotated, always),
    Entry(Tab.ROTATION, "Rotation matrix", rotation.rotation_matrix, _rotated),
    Entry(Tab.ROTATION, "Structure", loadings.structure, _oblique, controls=MARKING),
    Entry(Tab.ROTATION, "Component correlations", rotation.component_correlations, _oblique, always),
    Entry(Tab.ROTATION, "Details", rotation.rotation_details, _rotated),
    Entry(
        Tab.ROTATION,
        "Axes",
        rotation.rotation_plot,
        _has_plane,
        lambda s: s.is_rotated and s.count == 2,
        ("plane", "turn"),
    ),
    Entry(Tab.RESIDUALS, "Residuals", matrices.residuals, cells=_matrix_cells),
    Entry(Tab.RESIDUALS, "Reproduced matrix", matrices.reproduced, cells=_matrix_cells),
    Entry(Tab.RESIDUALS, "Fit", matrices.residual_summary, printed=_few_variables, cells=_matrix_cells),
    Entry(
        Tab.SCORES,
        "Score plot",
        score_plots.score_plot,
        printed=always,
        controls=("plane", "point_labels", "ellipses"),
        for_new_rows=True,
    ),
    Entry(Tab.SCORES, "Biplot", score_plots.biplot, _has_plane, controls=("plane", "point_labels")),
    Entry(
        Tab.SCORES,
        "Scores",
        scores.scores,
        printed=lambda s: len(s.dataset) <= 60,
        controls=("score_scale",),
        for_new_rows=True,
    ),
    Entry(Tab.SCORES, "Group centres", scores.group_centers, _grouped, always),
    Entry(Tab.SCORES, "Equations", equations.equations),
    Entry(Tab.SCORES, "Coefficients", equations.score_coefficients),
    Entry(Tab.SCORES, "Original units", equations.score_equation, _has_rows),
    Entry(Tab.SCORES, "Contributions", scores.row_contributions, _has_rows, cells=_score_cells),
    Entry(Tab.SCORES, "Cos²", scores.row_cos2, _has_rows, cells=_score_cells, for_new_rows=True),
    Entry(
        Tab.OUTLIERS,
        "T² against Q",
        outliers.outlier_plot,
        printed=outliers.has_outliers,
        controls=("point_labels",),
        for_new_rows=True,
    ),
    Entry(Tab.OUTLIERS, "Why this row", outliers.breakdown_plot, _has_rows, controls=("explain_row",)),
    Entry(Tab.OUTLIERS, "Why this row", outliers.row_breakdown, _has_rows, controls=("explain_row",)),
    Entry(Tab.OUTLIERS, "Distances", outliers.diagnostics, printed=_of_new_rows, for_new_rows=True),
    Entry(Tab.OUTLIERS, "Limits", outliers.limits, _has_rows, for_new_rows=True),
    Entry(Tab.REGRESSION, "Model", regression_reading.regression_model, printed=always, controls=MODELLING),
    Entry(Tab.REGRESSION, "Fit", regression.regression_fit, _regressed, always, (*MODELLING, "ordinary_on")),
    Entry(Tab.REGRESSION, "Components", regression.response_correlations, _regressed, controls=MODELLING),
    Entry(Tab.REGRESSION, "All components", regression.regression_full, _regressed, controls=("alpha",)),
    Entry(
        Tab.REGRESSION,
        "Steps",
        regression.regression_steps,
        lambda s: _regressed(s) and s.options.regress_on == "significant",
        always,
        ("alpha",),
    ),
    Entry(Tab.REGRESSION, "Final model", regression.regression_coefficients, _regressed, always, (*MODELLING, "alpha")),
    Entry(Tab.REGRESSION, "Original units", regression.regression_equation, _regressed, _few_variables, MODELLING),
    Entry(Tab.REGRESSION, "Cross-validation", regression.regression_cv, _regressed, controls=("folds",)),
    Entry(
        Tab.REGRESSION,
        "Least squares",
        regression.regression_ordinary,
        _regressed,
        _few_variables,
        ("ordinary_on", "alpha"),
    ),
    Entry(
        Tab.REGRESSION,
        "Least squares: variables",
        regression.predictor_correlations,
        _regressed,
        controls=("ordinary_on",),
    ),
    Entry(
        Tab.REGRESSION,
        "Least squares: steps",
        regression.ordinary_steps,
        lambda s: _regressed(s) and s.options.ordinary_on == "significant",
        controls=("alpha",),
    ),
    Entry(Tab.REGRESSION, "Predictions", regression.predictions, _regressed, _of_new_rows, for_new_rows=True),
    Entry(Tab.REGRESSION, "Error", regression_reading.validation_plot, _regressed, always, ("folds",)),
    Entry(Tab.REGRESSION, "Predicted", regression_reading.prediction_plot, _regressed, always, ("point_labels",)),
    Entry(Tab.REGRESSION, "Residuals", regression_reading.residual_plot, _regressed, controls=("point_labels",)),
    Entry(
        Tab.RANKING,
        "Ranking",
        ranking.ranking,
        lambda s: _ranked(s) or not s.new_rows,
        always,
        ("rank",),
        for_new_rows=True,
    ),
    Entry(Tab.RANKING, "Weights", ranking.ranking_weights, _ranked, _few_variables),
    Entry(Tab.RANKING, "Formula", ranking.ranking_formula, _ranked, always),
    Entry(Tab.RANKING, "Intervals", ranking.ranking_intervals, _ranked, always, ("bootstrap",)),
    Entry(Tab.RANKING, "Chart", ranking.ranking_chart, _ranked, always, for_new_rows=True),
)
CATALOG = {entry.id: entry for entry in ENTRIES}


def offered(solution: Solution) -> list[Entry]:
    return [entry for entry in ENTRIES if (entry.for_new_rows or not solution.new_rows) and entry.offered(solution)]


def build(solution: Solution, id: str) -> Result:
    """One result by its ID, or the reason why there is none."""
    if id not in CATALOG:
        raise unknown("table or figure", id, CATALOG)
    if CATALOG[id] not in offered(solution):
        raise NotApplicableError(
            f"“{id}” does not apply to these {'new rows' if solution.new_rows else 'data and options'}."
        )
    return CATALOG[id].build(solution)


def applicable(solution: Solution, entries: Sequence[Entry]) -> Iterator[tuple[Entry, Result]]:
    """The results of those of the entries that have one."""
    for done, entry in enumerate(entries):
        checkpoint("Computing results", done / len(entries))
        try:
            yield entry, entry.build(solution)
        except NotApplicableError:
            continue


def tables(solution: Solution, ids: Sequence[str] = ()) -> Iterator[tuple[str, Table]]:
    """The tables named, or else every one that applies and is not huge; built one at a time."""
    if ids:
        results = ((id, build(solution, id)) for id in ids)
    else:
        entries = [e for e in offered(solution) if e.kind is Table and e.cells(solution) <= MOST_CELLS_UNASKED]
        results = ((entry.id, result) for entry, result in applicable(solution, entries))
    return ((id, result) for id, result in results if isinstance(result, Table))
