import numpy as np
import pytest

from pcadesk.errors import UserError
from pcadesk.model.data import search
from pcadesk.model.data.cells import text_cells
from pcadesk.model.data.dataset import Column, Dataset
from pcadesk.model.data.search import Condition, find, rows_where
from pcadesk.model.data.sorting import sorted_rows, updated_order

X = Column("x", np.array([0.1 + 0.2, np.nan, -1, 5, 5]))
SITE = Column("site 5", text_cells(["S10", "s2", "", "Zug", "Ägeri"]))
DATA = Dataset.of(X, SITE)


def test_missing_cells_sort_last_and_ties_keep_their_order():
    assert sorted_rows(X, False).tolist() == [2, 0, 3, 4, 1]
    assert sorted_rows(X, True).tolist() == [3, 4, 0, 2, 1]
    assert sorted_rows(X, True, before=np.arange(5)[::-1]).tolist() == [4, 3, 0, 2, 1]


def test_text_sorts_as_people_expect():
    assert SITE.values[sorted_rows(SITE, False)].tolist() == ["Ägeri", "s2", "S10", "Zug", ""]
    assert SITE.values[sorted_rows(SITE, True)].tolist() == ["Zug", "S10", "s2", "Ägeri", ""]
    assert len(sorted_rows(Column("none", text_cells([])), False)) == 0


def test_an_order_survives_rows_that_come_and_go():
    numbers = np.array([9, 1, 3, 4])
    assert numbers[updated_order(np.array([3, 1, 0, 2]), np.array([1, 2, 3, 4]), numbers)].tolist() == [4, 1, 3, 9]


@pytest.mark.parametrize(
    ("column", "test", "value", "rows"),
    [
        ("x", "EQUAL", "0,3", [0]),
        ("x", "UNEQUAL", "5", [0, 2]),
        ("x", "BELOW", "0,3", [2]),
        ("x", "AT_MOST", "0,3", [0, 2]),
        ("x", "ABOVE", "0,3", [3, 4]),
        ("x", "AT_LEAST", "0", [0, 3, 4]),
        ("x", "MISSING", "", [1]),
        ("site 5", "PRESENT", "", [0, 1, 3, 4]),
        ("site 5", "EQUAL", "zug", [3]),
        ("site 5", "UNEQUAL", "zug", [0, 1, 4]),
        ("site 5", "CONTAINS", "s", [0, 1]),
    ],
)
def test_conditions(column, test, value, rows):
    assert rows_where(DATA, Condition(column, search.Test[test], value), ",").tolist() == rows


@pytest.mark.parametrize("value", ["", "five", "NA"])
def test_a_numeric_condition_needs_a_number(value):
    with pytest.raises(UserError):
        rows_where(DATA, Condition("x", search.Test.ABOVE, value), ".")


def test_finds_come_in_the_order_shown_after_the_names():
    found = find(DATA, np.array([4, 0, 3, 1, 2]), "5", ".")
    assert [divmod(each, 2) for each in found.tolist()] == [(-1, 1), (0, 0), (2, 0)]
