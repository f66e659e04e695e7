"""The notices of the main analysis: what was left out, and what deserves a second look."""

from collections.abc import Iterator

import numpy as np

from pcadesk.i18n import listing
from pcadesk.model.analysis.matrix_input import AS_DATA
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.dataset import NO_ROWS, Dataset, RowRole
from pcadesk.model.notices import INCLUDE, Fix, Level, Notice
from pcadesk.model.project import Project
from pcadesk.numerics.arrays import Integers
from pcadesk.phrases import counted

SWAMPING_SHARE = 0.75
NEARLY_ONE = 0.99
NAMED_ROWS = 6


def cautions(solution: Solution) -> tuple[Notice, ...]:
    """Cheap once the solution stands. Raises the UserError of a project that cannot be analysed."""
    about_data = _about_rows(solution) if solution.has_rows else _about_given_matrix(solution)
    own = (*data_notices(solution.project), *about_data, *_about_matrix(solution), *_about_components(solution))
    return (*own, *_about_new_rows(solution)) if solution.new_rows else own


def data_notices(project: Project) -> Iterator[Notice]:
    """What reading and the steps turned up. One that offers to include rows lasts while any of them is excluded."""
    dataset = project.dataset
    for notice in (*project.source.notices, *project.prepared.notices):
        if not notice.offers_to_include or (dataset.row_roles[_positions(dataset, notice)] == RowRole.EXCLUDED).any():
            yield notice


def _positions(dataset: Dataset, notice: Notice) -> Integers:
    return NO_ROWS if notice.rows is None else dataset.positions(notice.rows)


def row_names(solution: Solution, rows: Integers) -> str:
    return listing(solution.labels[1][rows[:NAMED_ROWS]], NAMED_ROWS, len(rows))


def _about_rows(solution: Solution) -> Iterator[Notice]:
    sample, missing = solution.sample, solution.options.missing
    own = Solution(solution.project, solution.cache) if solution.new_rows else solution

    def about(rows: Integers, template: str, level: Level = Level.WARNING, *fixes: Fix) -> Iterator[Notice]:
        if len(rows):
            text = template.format(count=counted(len(rows), "row"), names=row_names(own, rows))
            yield Notice(text, level, own.dataset.ids[rows], fixes=fixes)

    for names, what in ((sample.constant, "constant"), (sample.empty, "empty")):
        if names:
            yield Notice(f"Left out {counted(len(names), f'{what} column')}: {listing(names)}.", columns=names)
    others = [Fix("Use pairwise", {"missing": "pairwise"})] if missing == "listwise" else []
    if others and solution.options.matrix != "polychoric":
        others.append(Fix("Fill them", {"missing": "iterative"}))
    yield from about(
        sample.dropped_incomplete, "Left out {count} with missing values: {names}.", Level.WARNING, *others
    )
    yield from about(sample.weightless, "Left out {count} with a zero or missing weight: {names}.")
    # Those that reading the file excluded have a notice of their own.
    excluded = (own.dataset.row_roles == RowRole.EXCLUDED) & (own.project.prepared.dataset.row_roles == RowRole.ACTIVE)
    yield from about(np.flatnonzero(excluded), "Excluded {count}: {names}.", Level.INFO, INCLUDE)
    cells = counted(int(sample.gaps[sample.incomplete_rows].sum()), "missing value")
    treatment = {
        "listwise": "",
        "pairwise": "Used {count} with missing values pair by pair, and left them without scores: {names}.",
        "mean": f"Filled {cells} with the variable’s mean, in {{count}}: {{names}}.",
        "iterative": f"Filled {cells} by iterative PCA, in {{count}}: {{names}}.",
    }
    yield from about(sample.incomplete_rows, treatment[missing], Level.INFO)
    if (filler := solution.estimate.preparation.filler) and not filler.converged:
        yield Notice("The filled values did not settle. Keep fewer components, or drop the emptiest variables.")


def _about_given_matrix(solution: Solution) -> Iterator[Notice]:
    assert solution.given_matrix
    correlations = np.allclose(solution.given_matrix.values.diagonal(), 1)
    if not correlations and solution.method.standardizes:
        yield Notice(
            "The table is a covariance matrix, and has been standardised to correlations.",
            Level.INFO,
            fixes=(Fix("Analyse the covariances", {"matrix": "covariance"}), AS_DATA),
        )


def _about_matrix(solution: Solution) -> Iterator[Notice]:
    spectrum = solution.spectrum
    if negative := int((spectrum.values < 0).sum()):
        yield Notice(
            f"The matrix has {counted(negative, 'negative eigenvalue')}, so no complete data could have produced it. "
            "Pairwise, polychoric and rounded correlations can do this. It is analysed as it is."
        )
    if solution.method.matrix == "polychoric":
        extreme = np.argwhere(np.triu(np.abs(solution.dispersion.values) > NEARLY_ONE, 1))
        if pairs := listing(f"{solution.variables[first]}/{solution.variables[second]}" for first, second in extreme):
            yield Notice(
                f"The polychoric correlation of {pairs} is nearly ±1, which rare answers can cause by chance. "
                "Merge rare categories, or compare with Spearman’s correlation.",
                fixes=(Fix("Use Spearman", {"matrix": "spearman"}),),
            )
    largest = int(np.argmax(spectrum.variances))
    share = spectrum.variances[largest] / spectrum.trace
    if not solution.method.standardizes and share > SWAMPING_SHARE:
        name = solution.variables[largest]
        yield Notice(
            f"“{name}” holds {share:.1%} of all the variance, so the first component is little else.",
            columns=(name,),
            fixes=(Fix("Use correlations", {"matrix": "correlation"}),),
        )


def _about_components(solution: Solution) -> Iterator[Notice]:
    options = solution.options
    if solution.retention.kept_by(solution.rule) == 0:
        yield Notice(f"By {solution.rule.name}, no component is worth keeping. The first is shown all the same.")
    if solution.count == 1 and options.rotation != "none":
        yield Notice("A single component cannot be rotated, so it is shown as extracted.", Level.INFO)
    if len(solution.turns) < len(options.turn):
        yield Notice(
            "A turn by hand is skipped, since it needs a component that is not kept.",
            fixes=(Fix("Clear the turns", {"turn": None}),),
        )
    if solution.optimum and not solution.optimum.converged:
        yield Notice(
            f"The {options.rotation} rotation did not converge. Keep fewer components, or choose another rotation."
        )
    placed = {*solution.unrotated.naming.sources, *solution.shown.naming.sources}
    if lost := [each for each in solution.project.analysis.interpretations if each not in placed]:
        what = listing(f"the name “{each.name}”" if each.name else "a flipped sign" for each in lost)
        yield Notice(f"Dropped {what}: no component of this solution is like the one it was given to.", Level.INFO)


def _about_new_rows(solution: Solution) -> Iterator[Notice]:
    assert solution.new_rows
    yield from data_notices(solution.new_rows)
    if len(unscored := np.flatnonzero(solution.rows.passive & (solution.rows.data.gaps() > 0))):
        yield Notice(
            f"No scores for {counted(len(unscored), 'new row')} with missing values: {row_names(solution, unscored)}.",
            rows=solution.dataset.ids[unscored],
        )
