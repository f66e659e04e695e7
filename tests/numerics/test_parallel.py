import numpy as np
from numpy.testing import assert_allclose

from pcadesk.numerics import parallel
from pcadesk.numerics.estimation import Method


def test_thresholds_agree_with_a_plain_simulation(cases):
    random = np.random.default_rng(0)
    draws = np.linalg.eigvalsh([np.corrcoef(random.standard_normal((6, 60))) for _ in range(1000)])[:, ::-1]
    for found in (
        parallel.normal_thresholds(60, 6, None, 1),
        parallel.permuted_thresholds(cases, Method("spearman"), 1),
    ):
        assert_allclose(found.mean, draws.mean(axis=0), rtol=0.02)
        assert_allclose(found.upper, np.quantile(draws, 0.95, axis=0), rtol=0.04)
