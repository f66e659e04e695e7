import numpy as np
import pandas as pd
import pytest

from pcadesk import analyze
from pcadesk.errors import UserError
from pcadesk.model.data.dataset import Column, Dataset, Role
from pcadesk.model.steps.recode import Recode
from tests.samples import factor_frame

WORDS = Dataset.of(Column("q", np.array(["Never", " often", "none", "", "2"], object), Role.IGNORED))
SCALE = (("never", "1"), ("Often", "3"), ("none", "0"))


def test_words_become_numbers_that_keep_them_as_labels():
    (column,) = Recode(("q",), SCALE).apply(WORDS).columns
    np.testing.assert_array_equal(column.values, [1, 3, 0, np.nan, 2])
    assert (column.suggested, column.value_labels) == (Role.ANALYSED, ((0, "none"), (1, "never"), (3, "Often")))


def test_values_change_places_at_once_and_take_their_labels_along():
    numbers = Recode(("q",), SCALE).apply(WORDS)
    (step,) = Recode.from_option([("q", "1", "3"), ("q", "3", "1"), ("q", "0", "")])
    (column,) = step.apply(numbers).columns
    np.testing.assert_array_equal(column.values, [3, 1, np.nan, np.nan, 2])
    assert column.value_labels == ((1, "Often"), (3, "never"))


def test_a_word_left_over_and_a_value_not_found_are_named():
    step = Recode(("q",), (("never", "1"), ("oftn", "3")))
    absent, left = (notice.text for notice in step.notices(WORDS, step.apply(WORDS)))
    assert "oftn" in absent
    assert "often and none" in left


def test_new_rows_are_recoded_as_the_analysed_ones_were(tmp_path):
    frame = factor_frame(30).assign(smokes=["no", "ex", "daily"] * 10)
    pairs = [("smokes", "no", 0), ("smokes", "ex", 1), ("smokes", "daily", 3)]
    analyze(frame, recode=pairs, components=2).save(path := tmp_path / "a.pcadesk")
    expected = analyze(frame.assign(smokes=[0, 1, 3] * 10), components=2).table("scores")
    pd.testing.assert_frame_equal(analyze(path).apply(frame[1:3]).table("scores"), expected[1:3])


def test_columns_that_are_coded_alike_share_a_step():
    steps = Recode.from_option([("a", "1", "2"), ("b", "1", "2"), ("c", "1", "3")])
    assert [step.columns for step in steps] == [("a", "b"), ("c",)]


def test_a_value_with_two_new_ones_is_refused():
    with pytest.raises(UserError, match="two new values"):
        Recode(("q",), (("never", "1"), ("Never", "2"))).apply(WORDS)


def test_the_pairs_of_a_column_apply_at_once_in_whatever_order_they_are_given():
    uses = [("a", "1", "5"), ("b", "1", "5"), ("a", "5", "1"), ("b", "5", "1")]
    assert Recode.from_option(uses) == [Recode(("a", "b"), (("1", "5"), ("5", "1")))]
