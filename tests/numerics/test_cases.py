from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from pcadesk.numerics.cases import Cases, Stack
from tests.samples import factor_values


def test_blocks_cover_each_chosen_row_once():
    values = factor_values(5000, 300)
    cases = Cases.of(Stack.of_columns(list(values.T))).where(np.arange(5000) % 3 > 0)
    assert_allclose(cases.summed("", lambda block, shares, _: shares @ block), values[cases.rows].mean(axis=0))


def test_size_counts_frequencies_and_is_kish_for_weights(cases):
    mass = np.arange(1.0, 61)
    assert replace(cases, frequencies=mass).size == pytest.approx(mass.sum())
    assert replace(cases, weights=mass).size == pytest.approx(mass.sum() ** 2 / (mass**2).sum())
