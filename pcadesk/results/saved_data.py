"""The table to hand to another program: the data after their steps, with what the analysis adds to each row."""

from collections.abc import Iterator
from dataclasses import replace

from pcadesk.i18n import listing, tr
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.dataset import Column, Dataset, Role
from pcadesk.model.data.names import distinct_names
from pcadesk.model.project import Project
from pcadesk.model.topics.ranking import ranking
from pcadesk.model.topics.scales import has_scales, scale_scores, scales
from pcadesk.numerics.arrays import Floats

MAX_LISTED_ITEMS = 12


def plain_data(project: Project) -> Dataset:
    """A column from a second table loses its missing codes, since their row IDs are that table's."""
    own = {id(column.missing_codes) for column in project.source.dataset.columns}
    columns = (c if id(c.missing_codes) in own else replace(c, missing_codes=()) for c in project.dataset.columns)
    return replace(project.dataset, columns=tuple(columns))


def data_with_results(solution: Solution) -> Dataset:
    """Raises UserError if the analysis fails. A given matrix has no rows to add to."""
    dataset = plain_data(solution.new_rows or solution.project)
    results = list(_results(solution)) if solution.has_rows else []
    names = distinct_names((name for name, _, _ in results), dataset.by_name)
    added = (Column(name, values, Role.IGNORED, label) for name, (_, label, values) in zip(names, results, strict=True))
    return replace(dataset, columns=(*dataset.columns, *added))


def _results(solution: Solution) -> Iterator[tuple[str, str, Floats]]:
    """Each one's name, which is a key and never translated, its label, and a value for every row."""
    for name, scores in zip(solution.shown.names, solution.scores.T, strict=True):
        yield name, tr("Scores on {component}", component=name), scores
    if has_scales(solution):
        names, means = scale_scores(solution)
        for scale in scales(solution).with_items:
            yield f"{names[scale]}_mean", _scale_label(solution, scale), means[:, scale]  # not shown
    if solution.options.rank:
        yield "composite_score", tr("Composite score"), ranking(solution).scores
        yield "rank", tr("Rank by the composite score (1 is the highest)"), ranking(solution).ranks


def _scale_label(solution: Solution, scale: int) -> str:
    found, names = scales(solution), solution.variables
    items = [
        tr("{variable} (reversed)", variable=names[item]) if found.is_reversed[item] else names[item]
        for item in found.items(scale)
    ]
    return tr("Mean of {items}", items=listing(items, MAX_LISTED_ITEMS))
