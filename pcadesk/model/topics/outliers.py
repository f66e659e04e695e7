"""Which rows are unusual: far out along the components (T²), or far from them (Q)."""

from dataclasses import dataclass

import numpy as np

from pcadesk.i18n import tr
from pcadesk.model.analysis.folds import fold_count
from pcadesk.model.analysis.rows import Rows
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.cache import lazy
from pcadesk.model.notices import NotApplicableError
from pcadesk.model.topics.topic import topic
from pcadesk.numerics import distances
from pcadesk.numerics.arrays import Flags, Floats, Integers
from pcadesk.numerics.cases import Cases
from pcadesk.numerics.estimation import Method
from pcadesk.numerics.extraction import Spectrum

CHANCE = 0.05


@dataclass(frozen=True)
class Limits:
    """NaN where there is none."""

    t2: float
    q: float


class Outliers:
    def __init__(self, solution: Solution) -> None:
        # Polychoric eigenvalues describe latent variables, not the rows' answers, so distances use Pearson's.
        if solution.options.matrix == "polychoric":
            count = min(solution.count, solution.with_options(matrix="correlation").spectrum.rank)
            solution = solution.with_options(matrix="correlation", components=str(count))
        self.solution, self.rows = solution, solution.rows
        self.t2, self.q = solution.cache(_distances, self.rows, solution.unit_scores, solution.spectrum)
        self.scored = int((~np.isnan(self.t2)).sum())
        if not self.scored:
            raise NotApplicableError(tr("No row is complete, so none has a score. Have the missing values filled."))

    @property
    def has_q(self) -> bool:
        """If the retained components hold all the variance, every row lies on them."""
        return bool((self.q > 0).any())

    def limits(self, new: bool, adjusted: bool = False) -> Limits:
        """Adjusted limits are passed by any row of clean data, on either measure, with the usual chance."""
        solution = self.solution
        chance = CHANCE / (2 * self.scored) if adjusted else CHANCE
        discarded = solution.spectrum.values[solution.count :].clip(0)
        q_moments = self._held_out_q if new and discarded.any() else distances.q_moments(discarded)
        size = solution.sample.cases.size
        return Limits(distances.t2_limit(size, solution.count, chance, new), distances.q_limit(*q_moments, chance))

    def excess(self, adjusted: bool) -> Floats:
        """Each row's larger ratio of distance to limit."""
        ratios = np.full(len(self.t2), np.nan)
        for rows, new in ((self.rows.fitted, False), (self.rows.passive, True)):
            if rows.any():
                limits = self.limits(new, adjusted)
                ratios[rows] = np.fmax(self.t2[rows] / limits.t2, self.q[rows] / limits.q)
        return ratios

    @lazy
    def beyond(self) -> Flags:
        return self.excess(adjusted=False) > 1

    @lazy
    def outlying(self) -> Integers:
        """The rows past an adjusted limit, the most extreme first."""
        excess = self.excess(adjusted=True)
        rows = np.flatnonzero(excess > 1)
        return rows[np.argsort(-excess[rows], kind="stable")]

    def breakdown(self, row: int) -> tuple[Floats, Floats]:
        """Each variable's part in a row's T², and its signed residual, whose squares sum to Q."""
        solution = self.solution
        prepared = self.rows.preparation.standardize(self.rows.data.take(slice(row, row + 1))[0])
        principal, scores = solution.unrotated.principal, solution.unit_scores[row]
        residuals = prepared - principal @ scores if self.q[row] else np.zeros_like(prepared)
        return prepared * (principal @ (scores / solution.eigenvalues)), residuals

    @lazy
    def _held_out_q(self) -> tuple[float, float]:
        solution, options = self.solution, self.solution.options
        inputs = (solution.sample.cases, solution.method, solution.fitted_rows)
        return solution.cache(_held_out_q, *inputs, options.folds, options.seed, solution.count)


@topic
def outliers(solution: Solution) -> Outliers:
    return Outliers(solution)


def _distances(rows: Rows, unit_scores: Floats, spectrum: Spectrum) -> tuple[Floats, Floats]:
    squares, count = unit_scores**2, unit_scores.shape[1]
    q = rows.squared_distances - squares @ spectrum.values[:count]
    # That difference spares a pass over the data, but keeps few digits where it is tiny.
    tiny = np.flatnonzero(q <= 1e-8 * rows.squared_distances)
    q[tiny] = 0
    if count < spectrum.rank:
        prepared = rows.preparation.standardize(rows.data.take(tiny))
        q[tiny] = ((prepared - unit_scores[tiny] @ spectrum.loadings(count).T) ** 2).sum(axis=1)
    return squares.sum(axis=1), q


def _held_out_q(cases: Cases, method: Method, rows: Rows, folds: str, seed: int, count: int) -> tuple[float, float]:
    ordered = cases.rows[rows.in_stable_order(cases.rows)]
    return distances.held_out_q_moments(cases, method, ordered, fold_count(folds, len(ordered)), seed, count)
