import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize

from pcadesk.numerics import rotation


@pytest.mark.parametrize(
    "criterion",
    [rotation.varimax, rotation.quartimax, rotation.equamax, rotation.geomin, rotation.oblimin(-0.7).criterion],
)
def test_gradients(criterion):
    pattern = np.random.default_rng(0).uniform(-1, 1, 18)
    numeric = optimize.approx_fprime(pattern, lambda each: criterion(each.reshape(1, 6, 3))[0][0])
    assert_allclose(criterion(pattern.reshape(1, 6, 3))[1].ravel(), numeric, atol=1e-5)


@pytest.mark.parametrize(
    ("method", "phi"), [(rotation.Method(rotation.varimax), 0), (rotation.Method(rotation.quartimax, True), 0.4)]
)
def test_perfect_simple_structure_is_recovered(method, phi):
    pattern, correlations = np.kron(np.diag([0.9, 0.7]), np.ones((3, 1))), np.array([[1, phi], [phi, 1]])
    loadings = pattern @ np.linalg.cholesky(correlations) @ np.array([[0.8, -0.6], [0.6, 0.8]])
    matrix = rotation.rotate(loadings, method, True, 1).matrix
    assert_allclose(loadings @ matrix, pattern, atol=1e-5)
    assert_allclose(rotation.correlations(matrix), correlations, atol=1e-5)
