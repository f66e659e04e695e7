import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

from pcadesk.numerics.least_squares import Joint, eliminate, least_squares


def test_a_line(values):
    model = least_squares(Joint(values.mean(axis=0), np.cov(values.T), 60), np.array([1]))
    line = stats.linregress(values[:, 1], values[:, -1])
    assert_allclose(
        [*model.estimates, *model.errors, model.r2],
        [line.intercept, line.slope, line.intercept_stderr, line.stderr, line.rvalue**2],
    )


def test_each_elimination_equals_a_fresh_fit(values):
    joint, terms = Joint(values.mean(axis=0), np.cov(values.T), 60), np.arange(5)
    kept, dropped = eliminate(joint, terms, 0.05)
    assert dropped
    for step in dropped:
        t = least_squares(joint, terms).t[1:]
        assert (step.term, step.t) == pytest.approx((terms[abs(t).argmin()], t[abs(t).argmin()]))
        terms = terms[terms != step.term]
    assert kept.tolist() == terms.tolist()
