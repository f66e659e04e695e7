"""Estimates the matrix of a sample, or says which variables prevent it."""

import numpy as np

from pcadesk.errors import UserError
from pcadesk.model.analysis.sample import Sample
from pcadesk.model.notices import Fix, NotApplicableError
from pcadesk.numerics.estimation import Estimate, Method, estimate
from pcadesk.numerics.polychoric import MAX_CATEGORIES

MAX_PAIRED_VARIABLES = {"pairwise": 3000, "polychoric": 500}
"""These estimators work on every pair, so they cannot avoid the p × p matrix."""


def fit(sample: Sample, method: Method) -> Estimate:
    for name, most in MAX_PAIRED_VARIABLES.items():
        if name in (method.matrix, method.missing) and len(sample.variables) > most:
            raise NotApplicableError(
                f"A {name} matrix can have at most {most:,} variables, not {len(sample.variables):,}.",
                Fix("Use the defaults", {"matrix": None, "missing": None}),
            )
    if method.matrix == "polychoric":
        _require_categories(sample)
    with np.errstate(over="ignore", invalid="ignore"):
        result = estimate(sample.cases, method)
    sizes = np.abs(result.preparation.mean) + result.preparation.sd
    if len(extreme := np.flatnonzero(~((sizes > 1e-60) & (sizes < 1e60)))):
        name = sample.variables[extreme[0]].name
        raise UserError(
            f"The numbers in “{name}” are too large or too small to compute with. Check them, or change their unit."
        )
    if not result.dispersion.is_root and len(pairs := np.argwhere(np.isnan(result.dispersion.values))):
        first, second = (sample.variables[index].name for index in pairs[0])
        raise NotApplicableError(
            f"“{first}” and “{second}” have too few differing rows in common to be correlated. "
            "Leave one of them out, or have missing values filled.",
            Fix("Fill them", {"missing": "iterative", "matrix": "correlation"}),
        )
    return result


def _require_categories(sample: Sample) -> None:
    for column in sample.variables:
        values = column.values[sample.cases.rows]
        if (count := len(np.unique(values[~np.isnan(values)]))) > MAX_CATEGORIES:
            raise NotApplicableError(
                f"Polychoric correlations are for rating scales of up to {MAX_CATEGORIES} points, and "
                f"“{column.name}” has {count:,} different values. Leave it out, or use Spearman's correlation.",
                Fix("Use Spearman", {"matrix": "spearman"}),
            )
