"""How many components each rule keeps."""

from dataclasses import dataclass

import numpy as np

from pcadesk.model.cache import StageCache, lazy
from pcadesk.model.notices import Fix, NotApplicableError
from pcadesk.model.options.retention_rule import DEFAULT_SHARE, Rule
from pcadesk.numerics import parallel, retention
from pcadesk.numerics.arrays import Floats
from pcadesk.numerics.cases import Cases
from pcadesk.numerics.estimation import Method
from pcadesk.numerics.extraction import Spectrum
from pcadesk.numerics.moments import Dispersion
from pcadesk.phrases import counted

MAX_MAP_VARIABLES = 1000
MAX_MAP_STEPS = 100


@dataclass(frozen=True, eq=False)
class Retention:
    """The rules applied to one spectrum."""

    spectrum: Spectrum
    dispersion: Dispersion
    size: float | None
    cases: Cases | None
    method: Method
    seed: int
    cache: StageCache

    @property
    def default(self) -> str:
        if not self.method.standardizes:
            return DEFAULT_SHARE
        return "kaiser" if self.size is None else "parallel"

    @property
    def average(self) -> float:
        return self.spectrum.trace / len(self.spectrum.variances)

    @property
    def stick(self) -> Floats:
        return retention.broken_stick(self.spectrum.trace, len(self.spectrum.variances))

    @lazy
    def thresholds(self) -> parallel.Thresholds:
        if self.size is None:
            raise NotApplicableError(
                "Parallel analysis needs the number of observations behind the matrix.",
                Fix("Use Kaiser’s rule", {"components": "kaiser"}),
            )
        if self.cases is not None and not self.method.is_plain:
            return self.cache(parallel.permuted_thresholds, self.cases, self.method, self.seed)
        variances = self.spectrum.variances
        scales = None if self.method.standardizes else variances
        return self.cache(parallel.normal_thresholds, self.size, len(variances), scales, self.seed)

    def kept_by(self, rule: Rule) -> int:
        """May be 0."""
        values, rank = self.spectrum.values, self.spectrum.rank
        match rule.kind:
            case "count":
                return self._possible(int(rule.amount))
            case "share":
                count = retention.reaching(values, self.spectrum.trace, rule.amount)
            case "map":
                count = self.cache(_minimum_average_partial, self.dispersion, self.spectrum)
            case "kaiser":
                count = retention.leading_above(values, np.full(len(values), self.average))
            case kind:
                count = retention.leading_above(values, self.thresholds.limits if kind == "parallel" else self.stick)
        return min(count, rank)

    def _possible(self, count: int) -> int:
        rank, variables = self.spectrum.rank, len(self.spectrum.variances)
        if 1 <= count <= rank:
            return count
        reason = f"there are {variables:,} variables"
        if rank < variables:
            reason = f"these data have only {counted(rank, 'component')} with any variance"
        raise NotApplicableError(
            f"It is not possible to keep {counted(count, 'component')}: {reason}. Choose from 1 to {rank:,}.",
            Fix("Choose automatically", {"components": None}),
        )


def _minimum_average_partial(dispersion: Dispersion, spectrum: Spectrum) -> int:
    if len(spectrum.variances) > MAX_MAP_VARIABLES:
        raise NotApplicableError(
            f"Velicer’s MAP is computed for up to {MAX_MAP_VARIABLES:,} variables.",
            Fix("Choose automatically", {"components": None}),
        )
    loadings = spectrum.loadings(min(spectrum.rank - 1, MAX_MAP_STEPS))
    return int(np.argmin(retention.average_partials(dispersion.matrix(), loadings)))
