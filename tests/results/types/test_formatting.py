import numpy as np
import pytest

from pcadesk.results.topics.scores.equations import written_sum
from pcadesk.results.types.formatting import Style, number


@pytest.mark.parametrize(
    ("value", "style", "text"),
    [
        (-0.12345, Style.DECIMAL, "−0.123"),
        (-0.0001, Style.DECIMAL, "0.000"),
        (3790310.2, Style.MEASURE, "3,790,310"),
        (0.00012345, Style.MEASURE, "0.000123"),
        (-2.5e-12, Style.MEASURE, "−2.500e−12"),
        (89.0683, Style.PERCENT, "89.1"),
        (0.0002, Style.P_VALUE, "< 0.001"),
        (np.nan, Style.INTEGER, ""),
    ],
)
def test_figures(value, style, text):
    assert number(value, style) == text


def test_a_sum_is_written_with_its_signs():
    assert written_sum(np.array([0.5, -2.0]), ["a", "b"], -1.0, 1).replace("\u00a0", " ") == "−1 + 0.5 × a − 2 × b"
