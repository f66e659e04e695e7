"""Every result, once. A line here puts it on screen and into every format."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from pcadesk.errors import unknown_name_error
from pcadesk.i18n import N_, tr
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.analysis.wording import worded
from pcadesk.model.notices import NotApplicableError
from pcadesk.model.topics.scales import are_ratings, has_scales
from pcadesk.progress import checkpoint
from pcadesk.results import conditions as when
from pcadesk.results.entry import Condition, Entry, always
from pcadesk.results.topics import (
    comparison,
    correlations,
    eigenvalues,
    factors,
    methods,
    outliers,
    ranking,
    residuals,
    rotation,
    scree,
    spectra,
)
from pcadesk.results.topics.loadings import meaning
from pcadesk.results.topics.loadings import plots as loading_plots
from pcadesk.results.topics.loadings import tables as loadings
from pcadesk.results.topics.regression import calibration
from pcadesk.results.topics.regression import plots as regression_plots
from pcadesk.results.topics.regression import reading as regression_reading
from pcadesk.results.topics.regression import tables as regression
from pcadesk.results.topics.scales import items, thesis
from pcadesk.results.topics.scales import scores as scale_scores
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
SEVERAL_ANALYSES = Condition(lambda s: len(s.project.analyses) > 1, N_("a project with two analyses"))
QUESTIONNAIRE = Condition(has_scales)
SCALES_OF_NEW_ROWS = Condition(lambda s: s.new_rows and has_scales(s))


def unless_in_thesis_table(printed: Condition) -> Condition:
    return Condition(lambda s: printed(s) and not has_scales(s))


# ID, label, builder, when it is offered, when it is printed, the options shown beside it.
_BY_TAB = {
    Tab.SUMMARY: (
        Entry("reading", N_("Reading"), reading.reading, printed=always, for_new_rows=True),
        Entry("spectra", N_("Spectra"), spectra.spectra, when.spectral, always, ("axis_range",)),
        Entry("spectra_preprocessed", N_("Preprocessed"), spectra.spectra_preprocessed,
              when.preprocessed, always, ("axis_range",)),
        Entry("summary", N_("Key figures"), summary.summary),
        Entry("methods", N_("Methods"), methods.methods, printed=always, for_new_rows=True),
        Entry("adequacy", N_("Suitability"), summary.adequacy, printed=always),
        Entry("sampling_adequacy", N_("KMO by variable"), summary.sampling_adequacy),
        Entry("anti_image", N_("Anti-image"), correlations.anti_image, cells=when.matrix_cells),
        Entry("analysis_comparison", N_("Comparison"), comparison.analysis_comparison,
              SEVERAL_ANALYSES, always, ("compare",)),
        Entry("row_account", N_("Rows left out"), summary.row_account, when.rows_set_aside),
    ),
    Tab.EIGENVALUES: (
        Entry("eigenvalues", N_("Eigenvalues"), eigenvalues.eigenvalues, printed=when.of_components),
        Entry("total_variance", N_("Total variance"), factors.total_variance, printed=when.of_factors),
        Entry("eigenvectors", N_("Eigenvectors"), eigenvalues.eigenvectors),
        Entry("descriptives", N_("Descriptives"), eigenvalues.descriptives, when.has_rows, when.few_variables),
        Entry("matrix", N_("Matrix"), eigenvalues.matrix, cells=when.matrix_cells),
        Entry("correlation_p", N_("P-values"), correlations.correlation_p, cells=when.matrix_cells),
        Entry("inverse", N_("Inverse"), correlations.inverse, cells=when.matrix_cells),
        Entry("centered", N_("Centred data"), eigenvalues.centered, when.has_rows, cells=when.data_cells),
        Entry("standardized", N_("Standardised data"), eigenvalues.standardized, when.has_rows, cells=when.data_cells),
        Entry("comparison", N_("Correlation or covariance"), eigenvalues.comparison),
        Entry("eigenvalue_intervals", N_("Intervals"), eigenvalues.eigenvalue_intervals,
              when.has_rows, always, ("bootstrap",)),
        Entry("geometry", N_("Geometry"), eigenvalues.geometry, when.has_rows, controls=("pair", "point_labels")),
    ),
    Tab.SCREE: (
        Entry("scree", N_("Scree plot"), scree.scree, printed=always),
        Entry("retention", N_("Rules"), scree.retention, printed=always),
        Entry("parallel_analysis", N_("Parallel analysis"), scree.parallel_analysis),
    ),
    Tab.SCALES: (
        Entry("thesis_table", N_("Overview"), thesis.thesis_table, printed=QUESTIONNAIRE, controls=("hide_small",)),
        Entry("item_review", N_("Review items"), items.item_review),
        Entry("reliability", N_("Reliability"), items.reliability),
        Entry("item_statistics", N_("Item statistics"), items.item_statistics, printed=QUESTIONNAIRE),
        Entry("scale_scores", N_("Scale scores"), scale_scores.scale_scores,
              when.has_rows, SCALES_OF_NEW_ROWS, cells=when.score_cells, for_new_rows=True),
        Entry("scale_descriptives", N_("Descriptives"), scale_scores.scale_descriptives, when.has_rows, QUESTIONNAIRE),
    ),
    Tab.LOADINGS: (
        Entry("rotated_loadings", N_("Rotated loadings"), loadings.rotated_loadings,
              when.rotated, unless_in_thesis_table(when.few_variables), MARKING),
        Entry("loadings", N_("Loadings"), loadings.loadings,
              printed=unless_in_thesis_table(when.few_unrotated), controls=MARKING),
        Entry("communalities", N_("Communalities"), loadings.communalities,
              printed=unless_in_thesis_table(when.few_and_reduced)),
        Entry("interpretation", N_("Defining variables"), meaning.interpretation, controls=("threshold",)),
        Entry("variable_correlations", N_("Correlations"), loadings.variable_correlations, controls=MARKING),
        Entry("variable_contributions", N_("Contributions"), loadings.variable_contributions),
        Entry("variable_cos2", N_("Cos²"), loadings.variable_cos2),
        Entry("supplementary_variables", N_("Supplementary"), loadings.supplementary_variables,
              when.supplemented, always),
        Entry("loading_intervals", N_("Intervals"), loadings.loading_intervals,
              when.has_rows, when.few_variables, ("bootstrap",)),
        Entry("loading_plot", N_("Loading plot"), loading_plots.loading_plot,
              when.has_plane, when.few_variables, ("plane",)),
        Entry("loading_bars", N_("By component"), loading_plots.loading_bars, printed=when.plane_falls_short),
    ),
    Tab.ROTATION: (
        Entry("before_and_after", N_("Before and after"), rotation.before_and_after, controls=MARKING),
        Entry("rotated_variance", N_("Variance"), rotation.rotated_variance,
              when.rotated, unless_in_thesis_table(always)),
        Entry("rotation_matrix", N_("Rotation matrix"), rotation.rotation_matrix, when.rotated),
        Entry("structure", N_("Structure"), rotation.structure, when.oblique, controls=MARKING),
        Entry("component_correlations", N_("Component correlations"), rotation.component_correlations,
              when.oblique, always),
        Entry("rotation_details", N_("Details"), rotation.rotation_details, when.rotated),
        Entry("rotation_plot", N_("Axes"), rotation.rotation_plot,
              when.has_plane, when.rotated_in_plane, ("plane", "turn")),
    ),
    Tab.RESIDUALS: (
        Entry("residuals", N_("Residuals"), residuals.residuals, cells=when.matrix_cells),
        Entry("reproduced", N_("Reproduced matrix"), residuals.reproduced, cells=when.matrix_cells),
        Entry("residual_summary", N_("Fit"), residuals.residual_summary, cells=when.matrix_cells),
        Entry("model_fit", N_("Test of fit"), factors.model_fit, when.of_factors, always),
    ),
    Tab.SCORES: (
        Entry("score_plot", N_("Score plot"), score_plots.score_plot,
              printed=always, controls=("plane", "point_labels", "ellipses"), for_new_rows=True),
        Entry("biplot", N_("Biplot"), score_plots.biplot, when.has_plane, controls=("plane", "point_labels")),
        Entry("scores", N_("Scores"), scores.scores,
              printed=when.few_rows, controls=("score_scale", "score_method"), for_new_rows=True),
        Entry("group_centers", N_("Group centres"), scores.group_centers, when.grouped, always),
        Entry("equations", N_("Equations"), equations.equations),
        Entry("score_coefficients", N_("Coefficients"), equations.score_coefficients),
        Entry("score_equation", N_("Original units"), equations.score_equation, when.has_rows),
        Entry("row_contributions", N_("Contributions"), scores.row_contributions,
              when.has_rows, cells=when.score_cells),
        Entry("row_cos2", N_("Cos²"), scores.row_cos2, when.has_rows, cells=when.score_cells, for_new_rows=True),
    ),
    Tab.OUTLIERS: (
        Entry("outlier_plot", N_("T² against Q"), outliers.outlier_plot,
              printed=when.has_outliers, controls=("point_labels",), for_new_rows=True),
        Entry("breakdown_plot", N_("Why this row"), outliers.breakdown_plot, when.has_rows, controls=("explain_row",)),
        Entry("row_breakdown", N_("Why this row"), outliers.row_breakdown, when.has_rows, controls=("explain_row",)),
        Entry("diagnostics", N_("Distances"), outliers.diagnostics, printed=when.of_new_rows, for_new_rows=True),
        Entry("limits", N_("Limits"), outliers.limits, when.has_rows, controls=("own_tails",), for_new_rows=True),
    ),
    Tab.REGRESSION: (
        Entry("regression_model", N_("Model"), regression_reading.regression_model, printed=always, controls=MODELLING),
        Entry("regression_fit", N_("Fit"), regression.regression_fit,
              when.regressed, always, (*MODELLING, "ordinary_on")),
        Entry("calibration", N_("Calibration"), calibration.calibration,
              when.regressed, when.calibration_matters, (*MODELLING, "folds"), for_new_rows=True),
        Entry("response_correlations", N_("Components"), regression.response_correlations,
              when.regressed, controls=MODELLING),
        Entry("regression_full", N_("All components"), regression.regression_full, when.regressed, controls=("alpha",)),
        Entry("regression_steps", N_("Steps"), regression.regression_steps, when.stepwise, always, ("alpha",)),
        Entry("regression_coefficients", N_("Final model"), regression.regression_coefficients,
              when.regressed, always, (*MODELLING, "alpha")),
        Entry("regression_rotated", N_("Rotated components"), regression.regression_rotated,
              when.rotated_regressed, always, ("alpha",)),
        Entry("regression_equation", N_("Original units"), regression.regression_equation,
              when.regressed, when.few_variables, MODELLING),
        Entry("regression_cv", N_("Cross-validation"), regression.regression_cv, when.regressed, controls=("folds",)),
        Entry("regression_ordinary", N_("Least squares"), regression.regression_ordinary,
              when.regressed, when.few_variables, ("ordinary_on", "alpha")),
        Entry("predictor_correlations", N_("Least squares: variables"), regression.predictor_correlations,
              when.regressed, controls=("ordinary_on",)),
        Entry("ordinary_steps", N_("Least squares: steps"), regression.ordinary_steps,
              when.ordinary_stepwise, controls=("alpha",)),
        Entry("predictions", N_("Predictions"), regression.predictions,
              when.regressed, when.of_new_rows, for_new_rows=True),
        Entry("validation_plot", N_("Error"), regression_plots.validation_plot, when.regressed, always, ("folds",)),
        Entry("prediction_plot", N_("Predicted"), regression_plots.prediction_plot,
              when.observed, always, ("point_labels",), for_new_rows=True),
        Entry("coefficient_plot", N_("Coefficients"), spectra.coefficient_plot, when.spectra_regressed, always),
        Entry("residual_plot", N_("Residuals"), regression_plots.residual_plot,
              when.regressed, controls=("point_labels",)),
    ),
    Tab.RANKING: (
        Entry("ranking", N_("Ranking"), ranking.ranking_table, when.rankable, always, ("rank",), for_new_rows=True),
        Entry("ranking_weights", N_("Weights"), ranking.ranking_weights, when.ranked, when.few_variables),
        Entry("ranking_formula", N_("Formula"), ranking.ranking_formula, when.ranked, always),
        Entry("ranking_intervals", N_("Intervals"), ranking.ranking_intervals, when.ranked, always, ("bootstrap",)),
        Entry("ranking_chart", N_("Chart"), ranking.ranking_chart, when.ranked, always, for_new_rows=True),
    ),
}  # fmt: skip
ENTRIES = tuple(
    replace(entry, tab=tab, build=worded(entry.build)) for tab, entries in _BY_TAB.items() for entry in entries
)
CATALOG = {entry.id: entry for entry in ENTRIES}


def offered(solution: Solution) -> list[Entry]:
    return [entry for entry in ENTRIES if (entry.for_new_rows or not solution.new_rows) and entry.offered(solution)]


def tabs_called_for(solution: Solution) -> tuple[Tab, ...]:
    """Those of the optional tabs that have something to say."""
    called = {
        Tab.REGRESSION: when.regressed(solution),
        Tab.RANKING: when.ranked(solution),
        Tab.SCALES: are_ratings(solution) or QUESTIONNAIRE(solution),
    }
    return tuple(tab for tab, is_called in called.items() if is_called)


@worded
def build(solution: Solution, id: str) -> Result:
    """One result by its ID, or the reason why there is none."""
    if id not in CATALOG:
        raise unknown_name_error(tr("There is no table or figure “{name}”.", name=id), id, CATALOG)
    entry = CATALOG[id]
    if solution.new_rows and not entry.for_new_rows:
        raise NotApplicableError(tr("“{id}” does not apply to new rows. Ask the saved analysis for it.", id=id))
    if not entry.offered(solution):
        raise NotApplicableError(
            tr("“{id}” does not apply here: it needs {needs}.", id=id, needs=tr(entry.offered.needs))
        )
    return entry.build(solution)


def applicable(solution: Solution, entries: Sequence[Entry]) -> Iterator[tuple[Entry, Result]]:
    """The results of those of the entries that have one."""
    for done, entry in enumerate(entries):
        checkpoint(tr("Computing results"), done / len(entries))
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
        entries = [entry for entry in entries if entry.tab is not Tab.SCALES or has_scales(solution)]
        results = ((entry.id, result) for entry, result in applicable(solution, entries))
    return ((id, result) for id, result in results if isinstance(result, Table))
