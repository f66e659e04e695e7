import numpy as np
from numpy.testing import assert_allclose

from pcadesk.numerics import refits


def test_downdating_equals_leaving_the_rows_out(values, cases):
    (mean,), (covariance,), (size,) = refits.Downdater.of(cases).without(np.array([[0, 1, 2]]))
    assert_allclose([*mean, size], [*values[3:].mean(axis=0), 57])
    assert_allclose(covariance, np.cov(values[3:].T))


def test_folds_hold_each_row_once():
    folds = refits.fold_batches(np.arange(23), 5, 1, 1)
    assert len(folds) == 5
    assert sorted(np.concatenate(folds, axis=1)[0]) == list(range(23))
