import numpy as np
import pytest

from pcadesk import analyze
from tests.samples import factor_frame


@pytest.mark.parametrize(("rows", "variables"), [(60, 6), (100, 40), (12, 30)])
def test_correlations_hold_with_one_variable_1e14_times_the_others(rows, variables):
    frame = factor_frame(rows, variables)
    frame["x3"] *= 1e14
    analysis = analyze(frame, matrix="covariance", components=3)
    expected = np.corrcoef(frame.T, analysis.table("scores").T)[:-3, -3:]
    np.testing.assert_allclose(analysis.table("variable_correlations"), expected, atol=1e-8)
    np.testing.assert_allclose(np.abs(expected[:, 0]), frame.corr()["x3"].abs(), atol=1e-8)
