"""A composite score from the components, and the rival rankings that show how firm it is."""

from dataclasses import dataclass

import numpy as np

from pcadesk.i18n import message, tr
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.cache import lazy
from pcadesk.model.notices import Fix, NotApplicableError
from pcadesk.model.options.conflicts import needs_rows
from pcadesk.model.topics.topic import topic
from pcadesk.numerics.arrays import Floats
from pcadesk.numerics.ranks import descending_ranks

RANK_ROWS = message("rank-rows", "Rank the rows")


@dataclass(frozen=True, eq=False)
class Ranking:
    solution: Solution

    @property
    def shares(self) -> Floats:
        return np.asarray(self.solution.eigenvalues / self.solution.eigenvalues.sum())

    @property
    def _unit_weights(self) -> Floats:
        """The weight of each unit-variance score, with the user's flips."""
        sd = 1 if self.solution.has_factors else np.sqrt(self.solution.eigenvalues)
        return np.asarray(self.solution.unrotated.matrix @ (self.shares * sd))

    @property
    def component_parts(self) -> Floats:
        """rows × components; a row sums to its score."""
        return self.solution.unit_scores * self._unit_weights

    @lazy
    def scores(self) -> Floats:
        return self.solution.unit_scores @ self._unit_weights

    @lazy
    def weights(self) -> Floats:
        """Net, on each standardised variable."""
        return np.asarray((self.solution.extracted.scoring.weights * self.solution.unrotated.sd) @ self._unit_weights)

    @property
    def opposed(self) -> list[str]:
        """The indicators on which doing better lowers the score."""
        against = self.weights < -1e-9 * np.abs(self.weights).max()
        return [self.solution.variables[index] for index in np.flatnonzero(against)]

    @lazy
    def ranks(self) -> Floats:
        return self._ranks(self.scores)

    @lazy
    def rivals(self) -> dict[str, Floats]:
        """Ranks under the first component alone, under varimax scores, and under equal weights."""
        solution = self.solution
        varimax = solution.with_options(
            rotation="varimax", components=str(solution.count), kaiser_normalization=True
        ).shown
        equal = solution.rows.combined(1 / solution.unrotated.sd)[:, 0]
        # Standardised values that cancel leave rounding errors that are large beside their sum.
        preparation = solution.rows.preparation
        noise = 1e-14 * float(np.sum(1 + np.abs(preparation.mean) / preparation.sd))
        units = solution.unit_scores
        return {
            "first": self._ranks(units[:, 0] * solution.unrotated.naming.signs[0]),
            "varimax": self._ranks(units @ (solution.extracted.scoring.turning(varimax.matrix) @ varimax.variances)),
            "equal": self._ranks(equal, noise),
        }

    def _ranks(self, scores: Floats, noise: float = 0.0) -> Floats:
        """Supplementary rows take no place from the others; new rows are ranked among themselves."""
        return descending_ranks(scores, None if self.solution.new_rows else scores[self.solution.rows.fitted], noise)


@topic
def ranking(solution: Solution) -> Ranking:
    if not solution.has_rows:
        raise needs_rows(tr("A ranking needs the rows of data."))
    if not solution.options.rank:
        raise NotApplicableError(
            tr("A ranking adds the components up to one score for each row, each by its share of the variance."),
            Fix(RANK_ROWS, {"rank": True}),
        )
    return Ranking(solution)
