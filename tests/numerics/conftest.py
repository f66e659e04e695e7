import pytest

from pcadesk.numerics.cases import Cases, Stack
from tests.samples import factor_values


@pytest.fixture
def values():
    return factor_values(60, 6, 2)


@pytest.fixture
def cases(values):
    return Cases.of(Stack.of_matrix(values))
