"""Means and covariances."""

from dataclasses import dataclass

import numpy as np

from pcadesk.numerics.arrays import Floats
from pcadesk.numerics.cases import Cases

PILOT_ROWS = 64


@dataclass(frozen=True, eq=False)
class Dispersion:
    """A covariance or correlation matrix. With more variables than rows it is held as a root, never as p × p."""

    values: Floats
    is_root: bool = False
    """The matrix is valuesᵀ × values."""

    def matrix(self) -> Floats:
        return self.values.T @ self.values if self.is_root else self.values

    def variances(self) -> Floats:
        return np.asarray(np.einsum("ij,ij->j", self.values, self.values) if self.is_root else self.values.diagonal())

    def scaled(self, factors: Floats) -> "Dispersion":
        """That of the variables, each multiplied by its factor."""
        return Dispersion(self.values * (factors if self.is_root else np.outer(factors, factors)), self.is_root)

    def standardized(self) -> "Dispersion":
        return self.scaled(reciprocal(np.sqrt(self.variances())))

    def of_combinations(self, weights: Floats) -> Floats:
        """The covariance matrix of the variables × weights."""
        product = self.values @ weights
        return product.T @ (product if self.is_root else weights)


def reciprocal(values: Floats) -> Floats:
    """1 / values, and 0 for 0: a variable that is constant in a fold or resample drops out of it."""
    return np.asarray(np.divide(1.0, values, out=np.zeros(np.shape(values)), where=values > 0))


def moments(cases: Cases) -> tuple[Floats, Dispersion]:
    """The mean and covariance of complete rows, in one pass."""
    correction = cases.size / (cases.size - 1)
    if cases.data.width > len(cases):
        values, shares = cases.take(), cases.shares
        origin = values[0].copy()
        values -= origin
        values -= (offset := shares @ values)
        values *= np.sqrt(shares * correction)[:, np.newaxis]
        return origin + offset, Dispersion(values, is_root=True)
    origin = _pilot_centre(cases)
    offset, products = np.zeros_like(origin), np.zeros((len(origin), len(origin)))
    for block, shares in cases.blocks("Forming the matrix"):
        block -= origin
        offset += shares @ block
        # Equal shares are the rule, and spare a pass over the block.
        if np.ptp(shares) == 0:
            products += shares[0] * (block.T @ block)
        else:
            block *= np.sqrt(shares)[:, np.newaxis]
            products += block.T @ block
    return origin + offset, Dispersion((products - np.outer(offset, offset)) * correction)


@dataclass(frozen=True, eq=False)
class PairwiseMoments:
    """Each pair of variables over the rows that have both. NaN where a pair has too few."""

    mean: Floats
    covariance: Floats
    correlation: Floats
    sizes: Floats


def pairwise_moments(cases: Cases) -> PairwiseMoments:
    origin = _pilot_centre(cases)
    mass, squared_mass, sums, squares, products = np.zeros((5, len(origin), len(origin)))
    self_shares = cases.shares / cases.frequencies
    for span in cases.data.spans("Pairing the rows", len(cases)):
        block = cases.take(span) - origin
        present = (~np.isnan(block)).astype(float)
        block[present == 0] = 0
        shares = (self_shares[span] * cases.frequencies[span])[:, np.newaxis]
        weighted = present * shares
        mass += present.T @ weighted
        squared_mass += present.T @ (weighted * self_shares[span, np.newaxis])
        sums += block.T @ weighted
        squares += (block * block).T @ weighted
        products += block.T @ (block * shares)
    with np.errstate(divide="ignore", invalid="ignore"):
        means, sizes = sums / mass, np.nan_to_num(mass**2 / squared_mass)
        spread = squares / mass - means**2
        spread[(spread <= 1e-13 * squares / mass) | (sizes < 1.5)] = np.nan
        joint = products / mass - means * means.T
        covariance = np.where(sizes < 1.5, np.nan, joint * sizes / (sizes - 1))
        return PairwiseMoments(origin + means.diagonal(), covariance, joint / np.sqrt(spread * spread.T), sizes)


def available_moments(values: Floats, shares: Floats, size: float) -> tuple[Floats, Floats]:
    """Each column's mean and standard deviation over the rows that have it."""
    present = ~np.isnan(values)
    mass = shares @ present
    mean = shares @ np.where(present, values, 0) * reciprocal(mass)
    spread = shares @ np.where(present, values - mean, 0) ** 2 * reciprocal(mass)
    return mean, np.sqrt(spread * size * mass * reciprocal(size * mass - 1))


def _pilot_centre(cases: Cases) -> Floats:
    """A value amid each column. Products of deviations from it keep their digits, whatever the offset."""
    pilot = np.sort(cases.thinned(PILOT_ROWS).take(), axis=0)
    centre = pilot[(~np.isnan(pilot)).sum(axis=0) // 2, np.arange(pilot.shape[1])]
    if np.isnan(centre).any():
        centre = np.where(np.isnan(centre), np.nan_to_num(np.fmin.reduce(cases.take(), axis=0)), centre)
    return np.asarray(centre)
