import numpy as np
import pytest

from pcadesk.model.data.cells import text_cells
from pcadesk.model.data.dataset import NO_ROWS, Column, MissingCode
from pcadesk.model.data.groups import group_rows
from pcadesk.model.data.labels import as_codes, shown_name

SCHOOL = ((1.0, "Primary"), (2.0, "Secondary"), (3.0, "College"))


@pytest.mark.parametrize(
    ("label", "auto", "alone", "both"),
    [
        ("Get angry easily", "x: Get angry easily", "Get angry easily", "x: Get angry easily"),
        ("x. Get angry", "x: Get angry", "Get angry", "x: Get angry"),
        ("age in years", "x: age in years", "age in years", "x: age in years"),
        ("Age", "x: Age", "Age", "x: Age"),
        ("我很容易生气", "x: 我很容易生气", "我很容易生气", "x: 我很容易生气"),
        ("", "x", "x", "x"),
        ("X", "x", "x", "x"),
        *((u, "x", f"x ({u})", f"x ({u})") for u in ("kg", "Bq/L", "% of GDP", "USD", "cases per 1,000", "万元")),
    ],
)
def test_wording_is_shown_and_a_unit_never_replaces_the_name(label, auto, alone, both):
    column = Column("x", np.zeros(1), description=label)
    assert [shown_name(column, mode) for mode in ("name", "auto", "label", "both")] == ["x", auto, alone, both]


def test_a_marked_name_keeps_its_mark():
    assert shown_name(Column("x", np.zeros(1), description="Income"), "label", "log(x)") == "log(x): Income"


def test_groups_go_by_their_labels_in_the_order_of_their_codes():
    numbers = Column("g", np.array([3, 1, np.nan, 2, 7]), value_labels=SCHOOL)
    words = Column("g", text_cells(["College", "Primary", "", "Secondary", "7"]), categories=SCHOOL)
    for column in (numbers, words):
        groups = group_rows(column)
        assert groups.names == ("Primary", "Secondary", "College", "7", "(blank)")
        assert groups.codes.tolist() == [2, 0, 4, 1, 3]


def test_a_new_category_gets_a_code_that_is_not_a_missing_one():
    missing = (MissingCode("4", NO_ROWS),)
    coded = as_codes(Column("g", text_cells(["Other", "Primary"]), categories=SCHOOL, missing_codes=missing))
    assert coded.values.tolist() == [5, 1]
    assert coded.value_labels == (*SCHOOL, (5, "Other"))
