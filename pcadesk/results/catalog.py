"""Every result, once. A line here puts it on screen and into every format."""

from collections.abc import Iterator, Sequence

from pcadesk.errors import unknown_name_error
from pcadesk.i18n import tr
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import NotApplicableError
from pcadesk.progress import checkpoint
from pcadesk.results import conditions as when
from pcadesk.results.entry import Entry, always
from pcadesk.results.topics import eigenvalues, methods, outliers, ranking, residuals, rotation, scree
from pcadesk.results.topics.loadings import meaning
from pcadesk.results.topics.loadings import plots as loading_plots
from pcadesk.results.topics.loadings import tables as loadings
from pcadesk.results.topics.regression import plots as regression_plots
from pcadesk.results.topics.regression import reading as regression_reading
from pcadesk.results.topics.regression import tables as regression
from pcadesk.results.topics.scores import equations
from pcadesk.results.topics.scores import plots as score_plots
from pcadesk.results.topics.scores import tables as scores
from pcadesk.results.topics.summary import reading
from pcadesk.results.topics.summary import tables as summary
from pcadesk.results.types.result import Result, Tab
from pcadesk.results.types.table import Table

MAX_CELLS_UNASKED = 1_000_000
MARKING = ("threshold", "sort_loadings", "hide_small")
MODELLING = ("response", "regress_on")


ENTRIES = (
    Entry("reading", Tab.SUMMARY, "Reading", reading.reading, printed=always, for_new_rows=True),
    Entry("summary", Tab.SUMMARY, "Key figures", summary.summary),
    Entry("methods", Tab.SUMMARY, "Methods", methods.methods, printed=always, for_new_rows=True),
    Entry("adequacy", Tab.SUMMARY, "Suitability", summary.adequacy, printed=always),
    Entry("sampling_adequacy", Tab.SUMMARY, "KMO by variable", summary.sampling_adequacy),
    Entry("reliability", Tab.SUMMARY, "Reliability", summary.reliability, printed=when.rotated),
    Entry("row_account", Tab.SUMMARY, "Rows left out", summary.row_account, when.rows_set_aside),
    Entry("eigenvalues", Tab.EIGENVALUES, "Eigenvalues", eigenvalues.eigenvalues, printed=always),
    Entry("eigenvectors", Tab.EIGENVALUES, "Eigenvectors", eigenvalues.eigenvectors),
    Entry("descriptives", Tab.EIGENVALUES, "Descriptives", eigenvalues.descriptives, when.has_rows, when.few_variables),
    Entry("matrix", Tab.EIGENVALUES, "Matrix", eigenvalues.matrix, cells=when.matrix_cells),
    Entry("centered", Tab.EIGENVALUES, "Centred data", eigenvalues.centered, when.has_rows, cells=when.data_cells),
    Entry(
        "standardized",
        Tab.EIGENVALUES,
        "Standardised data",
        eigenvalues.standardized,
        when.has_rows,
        cells=when.data_cells,
    ),
    Entry("comparison", Tab.EIGENVALUES, "Correlation or covariance", eigenvalues.comparison),
    Entry(
        "eigenvalue_intervals",
        Tab.EIGENVALUES,
        "Intervals",
        eigenvalues.eigenvalue_intervals,
        when.has_rows,
        always,
        ("bootstrap",),
    ),
    Entry(
        "geometry", Tab.EIGENVALUES, "Geometry", eigenvalues.geometry, when.has_rows, controls=("pair", "point_labels")
    ),
    Entry("scree", Tab.SCREE, "Scree plot", scree.scree, printed=always),
    Entry("retention", Tab.SCREE, "Rules", scree.retention, printed=always),
    Entry("parallel_analysis", Tab.SCREE, "Parallel analysis", scree.parallel_analysis),
    Entry(
        "rotated_loadings",
        Tab.LOADINGS,
        "Rotated loadings",
        loadings.rotated_loadings,
        when.rotated,
        when.few_variables,
        MARKING,
    ),
    Entry("loadings", Tab.LOADINGS, "Loadings", loadings.loadings, printed=when.few_unrotated, controls=MARKING),
    Entry("communalities", Tab.LOADINGS, "Communalities", loadings.communalities, printed=when.few_and_reduced),
    Entry("interpretation", Tab.LOADINGS, "Defining variables", meaning.interpretation, controls=("threshold",)),
    Entry("variable_correlations", Tab.LOADINGS, "Correlations", loadings.variable_correlations, controls=MARKING),
    Entry("variable_contributions", Tab.LOADINGS, "Contributions", loadings.variable_contributions),
    Entry("variable_cos2", Tab.LOADINGS, "Cos²", loadings.variable_cos2),
    Entry(
        "supplementary_variables",
        Tab.LOADINGS,
        "Supplementary",
        loadings.supplementary_variables,
        when.supplemented,
        always,
    ),
    Entry(
        "loading_intervals",
        Tab.LOADINGS,
        "Intervals",
        loadings.loading_intervals,
        when.has_rows,
        when.few_variables,
        ("bootstrap",),
    ),
    Entry(
        "loading_plot",
        Tab.LOADINGS,
        "Loading plot",
        loading_plots.loading_plot,
        when.has_plane,
        when.few_variables,
        ("plane",),
    ),
    Entry("loading_bars", Tab.LOADINGS, "By component", loading_plots.loading_bars, printed=when.plane_falls_short),
    Entry("before_and_after", Tab.ROTATION, "Before and after", rotation.before_and_after, controls=MARKING),
    Entry("rotated_variance", Tab.ROTATION, "Variance", rotation.rotated_variance, when.rotated, always),
    Entry("rotation_matrix", Tab.ROTATION, "Rotation matrix", rotation.rotation_matrix, when.rotated),
    Entry("structure", Tab.ROTATION, "Structure", rotation.structure, when.oblique, controls=MARKING),
    Entry(
        "component_correlations",
        Tab.ROTATION,
        "Component correlations",
        rotation.component_correlations,
        when.oblique,
        always,
    ),
    Entry("rotation_details", Tab.ROTATION, "Details", rotation.rotation_details, when.rotated),
    Entry(
        "rotation_plot",
        Tab.ROTATION,
        "Axes",
        rotation.rotation_plot,
        when.has_plane,
        when.rotated_in_plane,
        ("plane", "turn"),
    ),
    Entry("residuals", Tab.RESIDUALS, "Residuals", residuals.residuals, cells=when.matrix_cells),
    Entry("reproduced", Tab.RESIDUALS, "Reproduced matrix", residuals.reproduced, cells=when.matrix_cells),
    Entry("residual_summary", Tab.RESIDUALS, "Fit", residuals.residual_summary, cells=when.matrix_cells),
    Entry(
        "score_plot",
        Tab.SCORES,
        "Score plot",
        score_plots.score_plot,
        printed=always,
        controls=("plane", "point_labels", "ellipses"),
        for_new_rows=True,
    ),
    Entry("biplot", Tab.SCORES, "Biplot", score_plots.biplot, when.has_plane, controls=("plane", "point_labels")),
    Entry(
        "scores",
        Tab.SCORES,
        "Scores",
        scores.scores,
        printed=when.few_rows,
        controls=("score_scale",),
        for_new_rows=True,
    ),
    Entry("group_centers", Tab.SCORES, "Group centres", scores.group_centers, when.grouped, always),
    Entry("equations", Tab.SCORES, "Equations", equations.equations),
    Entry("score_coefficients", Tab.SCORES, "Coefficients", equations.score_coefficients),
    Entry("score_equation", Tab.SCORES, "Original units", equations.score_equation, when.has_rows),
    Entry(
        "row_contributions",
        Tab.SCORES,
        "Contributions",
        scores.row_contributions,
        when.has_rows,
        cells=when.score_cells,
    ),
    Entry("row_cos2", Tab.SCORES, "Cos²", scores.row_cos2, when.has_rows, cells=when.score_cells, for_new_rows=True),
    Entry(
        "outlier_plot",
        Tab.OUTLIERS,
        "T² against Q",
        outliers.outlier_plot,
        printed=when.has_outliers,
        controls=("point_labels",),
        for_new_rows=True,
    ),
    Entry(
        "breakdown_plot",
        Tab.OUTLIERS,
        "Why this row",
        outliers.breakdown_plot,
        when.has_rows,
        controls=("explain_row",),
    ),
    Entry(
        "row_breakdown", Tab.OUTLIERS, "Why this row", outliers.row_breakdown, when.has_rows, controls=("explain_row",)
    ),
    Entry("diagnostics", Tab.OUTLIERS, "Distances", outliers.diagnostics, printed=when.of_new_rows, for_new_rows=True),
    Entry("limits", Tab.OUTLIERS, "Limits", outliers.limits, when.has_rows, for_new_rows=True),
    Entry(
        "regression_model",
        Tab.REGRESSION,
        "Model",
        regression_reading.regression_model,
        printed=always,
        controls=MODELLING,
    ),
    Entry(
        "regression_fit",
        Tab.REGRESSION,
        "Fit",
        regression.regression_fit,
        when.regressed,
        always,
        (*MODELLING, "ordinary_on"),
    ),
    Entry(
        "response_correlations",
        Tab.REGRESSION,
        "Components",
        regression.response_correlations,
        when.regressed,
        controls=MODELLING,
    ),
    Entry(
        "regression_full",
        Tab.REGRESSION,
        "All components",
        regression.regression_full,
        when.regressed,
        controls=("alpha",),
    ),
    Entry("regression_steps", Tab.REGRESSION, "Steps", regression.regression_steps, when.stepwise, always, ("alpha",)),
    Entry(
        "regression_coefficients",
        Tab.REGRESSION,
        "Final model",
        regression.regression_coefficients,
        when.regressed,
        always,
        (*MODELLING, "alpha"),
    ),
    Entry(
        "regression_equation",
        Tab.REGRESSION,
        "Original units",
        regression.regression_equation,
        when.regressed,
        when.few_variables,
        MODELLING,
    ),
    Entry(
        "regression_cv",
        Tab.REGRESSION,
        "Cross-validation",
        regression.regression_cv,
        when.regressed,
        controls=("folds",),
    ),
    Entry(
        "regression_ordinary",
        Tab.REGRESSION,
        "Least squares",
        regression.regression_ordinary,
        when.regressed,
        when.few_variables,
        ("ordinary_on", "alpha"),
    ),
    Entry(
        "predictor_correlations",
        Tab.REGRESSION,
        "Least squares: variables",
        regression.predictor_correlations,
        when.regressed,
        controls=("ordinary_on",),
    ),
    Entry(
        "ordinary_steps",
        Tab.REGRESSION,
        "Least squares: steps",
        regression.ordinary_steps,
        when.ordinary_stepwise,
        controls=("alpha",),
    ),
    Entry(
        "predictions",
        Tab.REGRESSION,
        "Predictions",
        regression.predictions,
        when.regressed,
        when.of_new_rows,
        for_new_rows=True,
    ),
    Entry(
        "validation_plot",
        Tab.REGRESSION,
        "Error",
        regression_plots.validation_plot,
        when.regressed,
        always,
        ("folds",),
    ),
    Entry(
        "prediction_plot",
        Tab.REGRESSION,
        "Predicted",
        regression_plots.prediction_plot,
        when.regressed,
        always,
        ("point_labels",),
    ),
    Entry(
        "residual_plot",
        Tab.REGRESSION,
        "Residuals",
        regression_plots.residual_plot,
        when.regressed,
        controls=("point_labels",),
    ),
    Entry("ranking", Tab.RANKING, "Ranking", ranking.ranking, when.rankable, always, ("rank",), for_new_rows=True),
    Entry("ranking_weights", Tab.RANKING, "Weights", ranking.ranking_weights, when.ranked, when.few_variables),
    Entry("ranking_formula", Tab.RANKING, "Formula", ranking.ranking_formula, when.ranked, always),
    Entry(
        "ranking_intervals", Tab.RANKING, "Intervals", ranking.ranking_intervals, when.ranked, always, ("bootstrap",)
    ),
    Entry("ranking_chart", Tab.RANKING, "Chart", ranking.ranking_chart, when.ranked, always, for_new_rows=True),
)
CATALOG = {entry.id: entry for entry in ENTRIES}


def offered(solution: Solution) -> list[Entry]:
    return [entry for entry in ENTRIES if (entry.for_new_rows or not solution.new_rows) and entry.offered(solution)]


def build(solution: Solution, id: str) -> Result:
    """One result by its ID, or the reason why there is none."""
    if id not in CATALOG:
        raise unknown_name_error(tr("There is no table or figure “{name}”.", name=id), id, CATALOG)
    entry = CATALOG[id]
    if solution.new_rows and not entry.for_new_rows:
        raise NotApplicableError(f"“{id}” does not apply to new rows. Ask the saved analysis for it.")
    if not entry.offered(solution):
        raise NotApplicableError(f"“{id}” does not apply here: it needs {when.NEEDS[entry.offered]}.")
    return entry.build(solution)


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
        entries = [e for e in offered(solution) if e.kind is Table and e.cells(solution) <= MAX_CELLS_UNASKED]
        results = ((entry.id, result) for entry, result in applicable(solution, entries))
    return ((id, result) for id, result in results if isinstance(result, Table))
