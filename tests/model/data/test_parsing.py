import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcadesk.model.data.parsing import parse_number


@pytest.mark.parametrize("decimal", ".,")
@pytest.mark.parametrize(
    ("text", "value"),
    {
        " 12 ": 12,
        "+.5": 0.5,
        "0,435": 0.435,
        "1234,567": 1234.567,
        "1,234.5": 1234.5,
        "1.234,5": 1234.5,
        "1.234.567": 1234567,
        "12,34,567": 1234567,
        "1\u00a0234,5": 1234.5,
        "1\u202f234": 1234,
        "1'234.5": 1234.5,
        "−0.7": -0.7,
        "–3": -3,
        "(1,200.50)": -1200.5,
        "($3)": -3,
        "12.5-": -12.5,
        "-$4": -4,
        "$-4": -4,
        "3,5 €": 3.5,
        "CHF 7": 7,
        "9.8 %": 9.8,
        "-.83**": -0.83,
        "1,5E-3": 0.0015,
        "1.234e3": 1234,
        "2.5D+02": 250,
        "１２．５": 12.5,
        "'42": 42,
    }.items(),
)
def test_a_number_with_one_reading_has_it_under_either_decimal_mark(text, value, decimal):
    assert parse_number(text, decimal) == value


def test_the_decimal_mark_settles_a_doubt():
    assert [parse_number(text, ".") for text in ("1.234", "1,234")] == [1.234, 1234]
    assert [parse_number(text, ",") for text in ("1.234", "1,234")] == [1234, 1.234]


@pytest.mark.parametrize("text", ["", " ", "NA", "n/a", "NaN", "#N/A", "#DIV/0!", ".", "..", "…", "—", "?", "$ -"])
def test_missing_marks_are_nan(text):
    assert math.isnan(parse_number(text))


@pytest.mark.parametrize(
    "text",
    [
        "8.7o",
        "1,2,3",
        "1.2.3",
        "01.02.2024",
        "2024-01-02",
        "1-2",
        "12:30",
        "1 2",
        "--1",
        "(1",
        "1_000",
        "0x1F",
        "inf",
        "1e999",
        "10²",
        "½",
        "R617",
        "<0.5",
        "1/2",
        "e5",
    ],
)
def test_other_text_is_no_number(text):
    assert parse_number(text) is None


@given(st.floats(allow_nan=False, allow_infinity=False))
def test_every_float_reads_back_exactly(value):
    assert parse_number(repr(value)) == value
    assert parse_number(repr(value).replace(".", ","), ",") == value


@given(st.text() | st.text("0123456789.,-+()eE %$'"), st.sampled_from(".,"))
def test_any_text_is_a_finite_number_or_missing_or_no_number(text, decimal):
    value = parse_number(text, decimal)
    assert value is None or not math.isinf(value)
