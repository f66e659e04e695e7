"""The methods paragraph of a paper."""

from collections.abc import Iterator
from contextlib import suppress

from pcadesk import __version__
from pcadesk.i18n import listing
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.dataset import RowRole
from pcadesk.model.notices import NotApplicableError
from pcadesk.model.topics.regression import Regression
from pcadesk.model.topics.stability import MIN_RESAMPLES
from pcadesk.phrases import counted
from pcadesk.results import common
from pcadesk.results.topics.regression.tables import model_description, validation_name
from pcadesk.results.types.formatting import percent
from pcadesk.results.types.prose import Paragraph, Prose

MAX_NAMED = 10


def methods(solution: Solution) -> Prose:
    sentences = (*_steps(solution), *_data(solution), *_retention(solution), *_rotation(solution), *_further(solution))
    return Prose("Methods", (Paragraph(" ".join(sentences)),))


def _steps(solution: Solution) -> Iterator[str]:
    return (step.sentence() for step in solution.project.steps if step.enabled)


def _data(solution: Solution) -> Iterator[str]:
    options = solution.options
    subject = f"the {common.MATRIX_NAMES[options.matrix]} matrix of {counted(len(solution.variables), 'variable')}"
    if solution.has_rows:
        used, total = len(solution.sample.cases), len(solution.project.dataset)
        source = f"using {f'all {total:,}' if used == total else f'{used:,} of {total:,}'} rows"
    else:
        source = "given as a matrix" + (f" of {counted(int(solution.size), 'observation')}" if solution.size else "")
    yield f"Principal components were extracted from {subject}, {source}."
    if solution.has_rows:
        yield from _rows(solution)
    supplementary = [column.name for column in solution.roles.supplementary]
    used_columns = {*solution.variables, *supplementary}
    for chosen, template in (
        (options.log, "Natural logarithms were taken of {}."),
        (options.reverse, "The direction of {} was reversed."),
        (supplementary, "The components were also correlated with {}, which had no part in forming them."),
    ):
        if names := [name for name in chosen if name in used_columns]:
            yield template.format(listing(names, MAX_NAMED))


def _rows(solution: Solution) -> Iterator[str]:
    sample, options, roles = solution.sample, solution.options, solution.project.dataset.row_roles
    reasons = {
        "had missing values": len(sample.dropped_incomplete),
        "had no weight": len(sample.weightless),
        "had been filtered out": int((roles == RowRole.FILTERED).sum()),
        "had been excluded": int((roles == RowRole.EXCLUDED).sum()),
        "served as supplementary": int((roles == RowRole.SUPPLEMENTARY).sum()),
    }
    if dropped := [f"{count:,} {reason}" for reason, count in reasons.items() if count]:
        yield f"Of the rest, {listing(dropped)}."
    if len(sample.incomplete_rows):
        treatment = {
            "pairwise": "handled by pairwise deletion",
            "mean": "replaced by the variable’s mean",
            "iterative": f"imputed by regularised iterative PCA of rank {solution.method.fill_components}",
        }
        yield f"Missing values in {counted(len(sample.incomplete_rows), 'row')} were {treatment[options.missing]}."
    if unvarying := (*sample.constant, *sample.empty):
        yield f"Columns without variation were dropped: {listing(unvarying, MAX_NAMED)}."
    if options.weight:
        yield f"Rows were weighted by {options.weight} (effective sample size {sample.cases.size:,.1f})."
    if options.frequency:
        yield f"Each row counted as many times as {options.frequency} states."


def _retention(solution: Solution) -> Iterator[str]:
    rule = solution.rule
    criterion = {
        "count": "by the analyst’s choice",
        "share": f"as the fewest that reach {rule.amount * 100:g}% of the variance",
        "kaiser": "by Kaiser’s rule (eigenvalues above their mean)",
        "broken-stick": "by the broken-stick rule",
        "map": "by Velicer’s minimum average partial test",
    }.get(rule.kind)
    if criterion is None:
        thresholds = solution.retention.thresholds
        kind = "permuted" if thresholds.permuted else "normal random"
        criterion = (
            f"by parallel analysis ({thresholds.draws:,} sets of {kind} "
            f"data, seed {solution.options.seed}; the first eigenvalue was compared with the 95th percentile and later "
            "ones with the mean)"
        )
    share = percent(solution.retained_share)
    if solution.retention.kept_by(rule) == 0:
        yield f"No component was retained {criterion}; the first, with {share} of the variance, is reported."
    else:
        kept = "One component was" if solution.count == 1 else f"The first {solution.count} components were"
        yield f"{kept} retained {criterion}, accounting for {share} of the variance."


def _rotation(solution: Solution) -> Iterator[str]:
    options = solution.options
    if solution.optimum:
        yield (
            f"They were rotated by {solution.rotation.details or solution.rotation.phrase} "
            f"{'with' if options.kaiser_normalization else 'without'} Kaiser normalisation, "
            f"taking the best of {solution.optimum.starts} starts."
        )
    for first, second, degrees in solution.turns:
        yield f"Components {first + 1} and {second + 1} were turned by hand through {degrees:g}°.".replace("-", "−")
    if not solution.is_rotated:
        yield "No rotation was applied."
    families = {solution.unrotated, solution.shown}
    flipped = sorted(
        name for each in families for name, sign in zip(each.names, each.naming.signs, strict=True) if sign < 0
    )
    rule = "Each component was signed so that its loadings sum to a positive number"
    yield (
        rule
        + " before turning" * bool(solution.turns)
        + (f", except {listing(flipped)}, reversed by hand." if flipped else ".")
    )


def _further(solution: Solution) -> Iterator[str]:
    options = solution.options
    with suppress(NotApplicableError):
        regression = Regression(solution)
        yield (
            f"The response, {regression.response.name}, was regressed on the unrotated scores of "
            f"{model_description(regression)}; the prediction error was estimated by {validation_name(regression)}, "
            "refitting the components in each fold."
        )
    if options.rank:
        yield "Rows were ranked by the sum of the unrotated scores, each weighted by its share of retained variance."
    if solution.new_rows:
        yield (
            f"The analysis was then applied, without refitting, to {counted(len(solution.dataset), 'new row')} "
            f"from {solution.new_rows.source.name}."
        )
    elif options.bootstrap >= MIN_RESAMPLES:
        yield f"Intervals (95%) rest on {options.bootstrap:,} bootstrap resamples (seed {options.seed})."
    yield f"The analysis was made with pcadesk {__version__}."
