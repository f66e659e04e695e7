import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcadesk.errors import UserError
from pcadesk.export.block_text import block_text, text_block
from pcadesk.export.data_files import write_data
from pcadesk.files.reader import read_file
from pcadesk.model.data.cells import text_cells
from pcadesk.model.data.dataset import Column, Dataset
from pcadesk.model.edits.cell_entry import parse_numbers

DATA = Dataset.of(
    Column("x", np.array([0.1, np.nan, 1e-12, 2.5])),
    Column("who", text_cells(["Jörg; b.", "=1+1", "two\nlines", "d"])),
    Column("y", np.array([1234.5, 7, -3, 0.25])),
)


@pytest.mark.parametrize(("name", "decimal_comma"), [("d.csv", False), ("d.csv", True), ("d.XLSX", False)])
def test_saved_data_read_back_the_same(tmp_path, name, decimal_comma):
    write_data(DATA, tmp_path / name, decimal_comma)
    read = read_file(tmp_path / name).dataset
    assert list(read.by_name) == ["x", "who", "y"]
    assert read.column("who").values[0] == "Jörg; b."
    for column in "xy":
        np.testing.assert_array_equal(read.column(column).values, DATA.column(column).values)


def test_saved_text_is_no_formula(tmp_path):
    write_data(DATA, tmp_path / "d.csv")
    write_data(DATA, tmp_path / "d.xlsx")
    assert "'=1+1" in (tmp_path / "d.csv").read_text(encoding="utf-8-sig")
    cell = openpyxl.load_workbook(tmp_path / "d.xlsx").active["B3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_file_of_another_kind_is_not_overwritten(tmp_path):
    (project := tmp_path / "work.pcadesk").write_text("work")
    with pytest.raises(UserError, match=r"\.csv or \.xlsx"):
        write_data(DATA, project)
    assert project.read_text() == "work"


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        ('a\t"b\r\n""c"""\r\n\r\nd\r\n', [["a", "", "d"], ['b\n"c"', "", ""]]),
        ('"Bud" Smith\t5"\n"open\tx', [['"Bud" Smith', '"open'], ['5"', "x"]]),
        ("'=1+1\t'tis", [["=1+1"], ["'tis"]]),
        ("\n", [[""]]),
    ],
)
def test_reads_what_spreadsheets_copy(text, columns):
    assert [cells.tolist() for cells in text_block(text)] == columns


@given(
    st.lists(
        st.tuples(st.text('ab=+-@"\t\n,1', max_size=6).map(str.strip), st.floats(allow_infinity=False)), min_size=1
    ),
    st.sampled_from(".,"),
)
def test_a_block_survives_the_clipboard(rows, decimal):
    texts, numbers = zip(*rows, strict=True)
    words, figures = text_block(block_text([text_cells(list(texts)), np.array(numbers)], decimal))
    assert words.tolist() == list(texts)
    np.testing.assert_array_equal(parse_numbers(figures, decimal), numbers)
