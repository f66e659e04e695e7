import numpy as np
from numpy.testing import assert_allclose

from pcadesk.numerics.congruence import match


def test_columns_are_found_whatever_their_order_sign_and_length():
    reference = np.random.default_rng(0).standard_normal((8, 3))
    partners, congruence = match(reference, (reference[:, [2, 0, 1]] * [2, -1, 1])[None])
    assert partners.tolist() == [[1, 2, 0]]
    assert_allclose(congruence, [[-1, 1, 1]])
