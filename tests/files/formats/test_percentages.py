from pathlib import Path
from zipfile import ZipFile

import openpyxl
import pytest

from pcadesk.files.reader import read_file
from pcadesk.model.options.declarations import Reading
from tests.files.tables import analysed, fix, read

ODS = Path(__file__).parents[2] / "reference" / "data" / "open_document.ods"


def workbook(folder, rows, number_format="0.0%", far=None):
    """The table starts in C3. A number in a list gets the format."""
    sheet = openpyxl.Workbook().active
    for down, row in enumerate(rows, 3):
        for across, value in enumerate(row, 3):
            cell = sheet.cell(down, across, value[0] if isinstance(value, list) else value)
            cell.number_format = number_format if isinstance(value, list) else "General"
    sheet[far or "A99"].number_format = number_format
    sheet.parent.save(path := folder / "a.xlsx")
    return path


ROWS = [["a", "b"], [0.5, [0.07]], [0.25, [0.538]], [0.75, [-1.5]]]


@pytest.mark.parametrize("far", [None, "ZZ100000"])
@pytest.mark.parametrize("number_format", ["0%", "0.00%", '[Red]0.0 %" up"'])
def test_a_formatted_percentage_is_the_same_as_one_in_text(tmp_path, number_format, far):
    project = read_file(path := workbook(tmp_path, ROWS, number_format, far))
    assert analysed(project) == analysed(read("a,b|0.5,7%|0.25,53.8%|0.75,-150%"))
    assert analysed(read_file(path, Reading(**fix(project).reading)))["b"] == [0.07, 0.538, -1.5]


@pytest.mark.parametrize("number_format", ['0.0"%"', r"0\%", "0_%"])
def test_a_sign_that_is_only_text_scales_nothing(tmp_path, number_format):
    assert analysed(read_file(workbook(tmp_path, ROWS, number_format)))["b"] == [0.07, 0.538, -1.5]


def test_a_column_with_mixed_formats_stays_on_one_scale(tmp_path):
    rows = [*ROWS, [[0.3], [0.2]], [0.1, 0.4], [0.2, 12]]
    expected = {"a": [0.5, 0.25, 0.75, 0.3, 0.1, 0.2], "b": [7, 53.8, -150, 20, 40, 12]}
    assert analysed(read_file(workbook(tmp_path, rows))) == expected


def test_variables_in_rows(tmp_path):
    path = workbook(tmp_path, [["site", "x", "y", "z"], ["a", 5, 2, 3], ["b", [0.1], [0.4], [0.2]]])
    assert analysed(read_file(path, Reading(transpose=True))) == {"a": [5, 2, 3], "b": [10, 40, 20]}


def test_open_document(tmp_path):
    with ZipFile(ODS) as plain, ZipFile(path := tmp_path / "a.ods", "w") as copy:
        for name in plain.namelist():
            copy.writestr(name, plain.read(name).replace(b'value-type="float"', b'value-type="percentage"'))
    expected = {
        name: pytest.approx([100 * each for each in values]) for name, values in analysed(read_file(ODS)).items()
    }
    assert analysed(read_file(path)) == expected
