"""From cases to the analysed matrix. One path serves the fit itself, its folds, its resamples and its random data."""

from dataclasses import dataclass, replace

import numpy as np

from pcadesk.numerics import filling
from pcadesk.numerics.arrays import Floats
from pcadesk.numerics.cases import Cases, Stack
from pcadesk.numerics.extraction import Spectrum, extract
from pcadesk.numerics.moments import Dispersion, moments, pairwise_moments, reciprocal
from pcadesk.numerics.polychoric import polychoric
from pcadesk.numerics.ranks import Ranker


@dataclass(frozen=True)
class Method:
    matrix: str = "correlation"
    missing: str = "listwise"
    """'listwise' whenever the cases have no gaps."""
    fill_components: int = 0
    fill_tolerance: float = filling.TOLERANCE

    @property
    def standardizes(self) -> bool:
        return self.matrix != "covariance"

    @property
    def is_plain(self) -> bool:
        """The matrix follows from sums of products alone, which allows shortcuts."""
        return self.matrix in ("correlation", "covariance") and self.missing == "listwise"


@dataclass(frozen=True, eq=False)
class Preparation:
    """What turns a row's values into those that the components weigh: rank, fill, centre, scale."""

    ranker: Ranker | None
    filler: filling.Filler | None
    mean: Floats
    sd: Floats
    factors: Floats
    """What the centred values are multiplied by: 1 / sd, or 1."""

    def recode(self, data: Stack) -> Stack:
        return _recoded(_recoded(data, self.ranker), self.filler)

    def standardize(self, recoded: Floats) -> Floats:
        return (recoded - self.mean) * self.factors


@dataclass(frozen=True, eq=False)
class Estimate:
    preparation: Preparation
    cases: Cases
    """With their data ranked and filled."""
    dispersion: Dispersion
    """NaN where a pair of variables has too few rows in common."""
    size: float
    """The sample size for tests."""
    dimensions: int

    def spectrum(self) -> Spectrum:
        values = self.dispersion.values
        return extract(
            self.dispersion if self.dispersion.is_root else Dispersion(np.nan_to_num(values)), self.dimensions
        )


def estimate(cases: Cases, method: Method) -> Estimate:
    ranker = Ranker.fit(cases) if method.matrix == "spearman" else None
    cases = replace(cases, data=_recoded(cases.data, ranker))
    filler = _filler(cases, method)
    cases = replace(cases, data=_recoded(cases.data, filler))

    if method.missing == "pairwise":
        pairs = pairwise_moments(cases)
        mean, sd = pairs.mean, np.sqrt(np.nan_to_num(pairs.covariance.diagonal()).clip(0))
        dispersion = Dispersion(pairs.correlation if method.standardizes else pairs.covariance)
        size, dimensions = float(pairs.sizes.min()), len(mean)
    else:
        mean, covariance = moments(cases)
        sd = np.sqrt(covariance.variances().clip(0))
        dispersion = covariance.scaled(reciprocal(sd)) if method.standardizes else covariance
        size, dimensions = cases.size, min(len(mean), len(cases) - 1)
    if method.matrix == "polychoric":
        dispersion, dimensions = Dispersion(polychoric(cases)), len(mean)

    factors = reciprocal(sd) if method.standardizes else np.ones_like(sd)
    return Estimate(Preparation(ranker, filler, mean, sd, factors), cases, dispersion, round(size, 6), dimensions)


def _filler(cases: Cases, method: Method) -> filling.Filler | None:
    if method.missing == "iterative":
        return filling.iterative_filler(cases, method.fill_components, method.standardizes, method.fill_tolerance)
    return filling.mean_filler(cases) if method.missing == "mean" else None


def _recoded(data: Stack, step: Ranker | filling.Filler | None) -> Stack:
    return data if step is None else Stack.of_matrix(step(data.take()))


def combine(data: Stack, mean: Floats, weights: Floats) -> Floats:
    """(data − mean) × weights for every row; NaN for a row with gaps."""
    result = np.empty((weights.shape[1], len(data)))

    def score(span: slice) -> None:
        block = data.take(span)
        block -= mean
        result[:, span] = weights.T @ block.T

    list(data.by_block("Scoring the rows", score))
    return result.T
