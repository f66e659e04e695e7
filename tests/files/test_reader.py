"""Workbooks, statistical files, Parquet and data frames, and files that cannot be read."""

import datetime
from decimal import Decimal
from pathlib import Path

import numpy as np
import pandas as pd
import pyreadstat
import pytest
import xlsxwriter

from pcadesk.errors import UserError
from pcadesk.files.reader import read_file, read_frame
from pcadesk.model.data.dataset import Role
from pcadesk.model.options.declarations import Reading
from tests.files.tables import analysed, cells, excluded, fix, labels, said

DATA = Path(__file__).parents[1] / "reference" / "data"


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
    return path


@pytest.mark.parametrize("titles", [[], [[], ["Survey"], []]])
def test_a_workbook_keeps_every_digit_and_gives_dates_in_iso_form(tmp_path, titles):
    values = [1 / 3, 1e-12, 123456789.125]
    rows = [
        [datetime.date(2024, 1, day), value, stray]
        for day, value, stray in zip([1, 2, 3], values, [2 / 7, "x", 5], strict=True)
    ]
    project = read_file(workbook(tmp_path / "a.xlsx", data=[*titles, ["day", "a", "a"], *rows]))
    assert analysed(project) == {
        "a": pytest.approx(values, rel=1e-15, abs=0),
        "a (2)": [pytest.approx(2 / 7, rel=1e-15), None, 5],
    }
    assert labels(project) == ["2024-01-01", "2024-01-02", "2024-01-03"]
    assert project.source.found.header_row == len(titles) + 1


def test_text_in_a_workbook_follows_the_number_rules_and_true_numbers_do_not(tmp_path):
    path = workbook(tmp_path / "a.xlsx", data=[["a", "b"], ["1.234", "0,5"], [1.234, "1,5"], ["2.500", 2]])
    assert analysed(read_file(path)) == {"a": [1234, 1.234, 2500], "b": [0.5, 1.5, 2]}


def test_the_sheet_with_most_numbers_is_read_and_another_offered(tmp_path):
    small, large = [["x", "y"], [1, 5], [4, 2]], [["a", "b"], [1, 5], [4, 2], [3, 3]]
    path = workbook(tmp_path / "misnamed.csv", Empty=[], Small=small, Large=large)
    project = read_file(path)
    assert (project.source.found.sheet, project.source.sheets) == ("Large", ("Empty", "Small", "Large"))
    for reading in [Reading(**fix(project).reading), Reading(sheet="2"), Reading(sheet="small")]:
        assert list(analysed(read_file(path, reading))) == ["x", "y"]
    with pytest.raises(UserError, match="Did you mean “Large”"):
        read_file(path, Reading(sheet="Lage"))
    with pytest.raises(UserError, match="empty"):
        read_file(path, Reading(sheet="Empty"))


def test_text_under_a_workbooks_suffix_is_read_as_text(tmp_path):
    (path := tmp_path / "export.xls").write_text("a\tb\n1\t5\n4\t2\n3\t3\n")
    assert analysed(read_file(path)) == {"a": [1, 4, 3], "b": [5, 2, 3]}


@pytest.mark.parametrize(("suffix", "write"), [(".sav", pyreadstat.write_sav), (".dta", pyreadstat.write_dta)])
def test_value_labels_name_groups_and_leave_ratings_numeric(tmp_path, suffix, write):
    frame = pd.DataFrame({"site": [1, 2, 3, 1], "q1": [1, 3, 2, 2], "age": [30, 41, 25, 60]})
    value_labels = {"site": {1: "Oslo", 2: "Rome", 3: "Bern"}, "q1": {1: "Disagree", 2: "Neutral", 3: "Agree"}}
    write(
        frame, path := tmp_path / f"a{suffix}", column_labels=["", "I like it", ""], variable_value_labels=value_labels
    )
    project = read_file(path)
    assert cells(project.dataset.column("site")) == ["Oslo", "Rome", "Bern", "Oslo"]
    assert analysed(project) == {"q1": [1, 3, 2, 2], "age": [30, 41, 25, 60]}
    assert project.dataset.column("q1").description == "I like it"


@pytest.mark.parametrize(("suffix", "write"), [(".xpt", pyreadstat.write_xport), (".por", pyreadstat.write_por)])
def test_transport_files(tmp_path, suffix, write):
    write(pd.DataFrame({"A": [1.5, np.nan, 2], "B": [3.0, 1, 2]}), path := tmp_path / f"a{suffix}")
    assert analysed(read_file(path)) == {"A": [1.5, None, 2], "B": [3, 1, 2]}


def mixed_frame():
    columns = {
        "count": pd.array([1, None, 7, 2], "Int64"),
        "ratio": [0.5, np.inf, 2.5, np.nan],
        "money": [Decimal("1.25"), None, Decimal("2.125"), Decimal(3)],
        "typed": ["1,5", "2,5", None, "4"],
        "kind": pd.Categorical(["x", "y", None, "x"]),
        "flag": pd.array([True, False, None, True], "boolean"),
        "day": pd.to_datetime(["2024-01-01", None, "2024-01-03", "2024-01-03"]),
    }
    return pd.DataFrame(columns, index=pd.Index(list("ABCD"), name="plot"))


@pytest.mark.parametrize("through_parquet", [False, True])
def test_every_column_type(tmp_path, through_parquet):
    mixed_frame().to_parquet(path := tmp_path / "a.parquet", row_group_size=3)
    project = read_file(path) if through_parquet else read_frame(mixed_frame())
    assert analysed(project) == {
        "count": [1, None, 7, 2],
        "ratio": [0.5, None, 2.5, None],
        "money": [1.25, None, 2.125, 3],
        "typed": [1.5, 2.5, None, 4],
    }
    assert {column.name: cells(column) for column in project.dataset.columns if column.suggested is Role.IGNORED} == {
        "kind": ["x", "y", "", "x"],
        "flag": [1, 0, None, 1],
        "day": ["2024-01-01", "", "2024-01-03", "2024-01-03"],
    }
    assert labels(project) == list("ABCD")
    assert "“inf”" in said(project)


def test_true_numbers_among_objects_are_never_in_doubt():
    frame = pd.DataFrame({"a": [1.234, Decimal("2.125"), "x", 3], "b": ["0,5", "1,5", "2", "1"]})
    assert analysed(read_frame(frame))["a"] == [1.234, 2.125, None, 3]


def test_a_frame_is_neither_shared_nor_changed():
    values = np.array([[1, 2.0], [3, 1], [2, 5], [-999, 4]])
    frame = pd.DataFrame(values.copy())
    project = read_frame(frame)
    assert analysed(project) == {"0": [1, 3, 2, None], "1": [2, 1, 5, 4]}
    assert np.array_equal(frame, values)
    assert not np.shares_memory(project.dataset.columns[1].values, frame[1].to_numpy())


@pytest.mark.parametrize(
    ("index", "expected"),
    [
        ([7, 3, 9], None),
        (pd.Index([2001, 2002, 2003], name="year"), ["2001", "2002", "2003"]),
        (pd.date_range("2024-01-01", periods=3), ["2024-01-01", "2024-01-02", "2024-01-03"]),
        (pd.MultiIndex.from_tuples([("a", 1), ("a", 2), ("b", 1)]), ["a 1", "a 2", "b 1"]),
    ],
)
def test_a_meaningful_index_labels_the_rows(index, expected):
    assert labels(read_frame(pd.DataFrame({"a": [1, 4, 2], ("b", 2): [3, 1, 1]}, index))) == expected


def test_a_frame_follows_the_rules_for_totals_matrices_and_transposing():
    frame = pd.DataFrame({"a": [1.0, 4, 2, 5], "b": [3.0, 1, 1, 2], "total": [2.0, 2, 7, 1]}, list("ABCD"))
    assert excluded(read_frame(pd.concat([frame, frame.sum().to_frame("All").T]))) == [4]
    assert excluded(read_frame(frame.corr())) == []
    assert analysed(read_frame(frame.T, Reading(transpose=True))) == analysed(read_frame(frame))


@pytest.mark.parametrize("frame", [pd.DataFrame(), pd.DataFrame(columns=["a", "b"]), pd.DataFrame(index=range(3))])
def test_an_empty_frame_is_an_error(frame):
    with pytest.raises(UserError, match=r"empty|no data"):
        read_frame(frame)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xlsx", b"", "empty"),
        ("a.xlsx", (DATA / "cut_short.xlsx").read_bytes(), "damaged"),
        ("a.sav", (DATA / "spss_user_missing.sav").read_bytes()[:300], "damaged"),
        ("a.parquet", b"a,b\n1,2\n", "not the kind of file"),
        ("a.xls", b"<html><table><tr><td>1", "web page"),
        ("a.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "Save it as CSV"),
    ],
    ids=range(6),
)
def test_a_bad_file_gets_a_message_that_names_it(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=f"{name}.*{message}"):
        read_file(tmp_path / name)


def test_a_missing_file_a_folder_and_bad_overrides(tmp_path):
    for path, reading, message in [
        (tmp_path / "gone.csv", Reading(), "gone.csv.*does not exist"),
        (tmp_path, Reading(), "folder"),
        (DATA / "regions.csv", Reading(encoding="klingon"), "no encoding “klingon”"),
        (DATA / "regions.csv", Reading(separator="::"), "cannot be the separator"),
    ]:
        with pytest.raises(UserError, match=message):
            read_file(path, reading)


@pytest.mark.parametrize("name", ["german_excel.csv", "r_table.txt", "titled_workbook.xlsx", "matrix_upper.csv"])
def test_reading_again_with_what_was_found_gives_the_same_table(name):
    first = read_file(DATA / name)
    assert analysed(read_file(DATA / name, first.source.found)) == analysed(first)


def test_a_wrong_encoding_is_pointed_out():
    assert "not valid utf-8" in said(read_file(DATA / "german_excel.csv", Reading(encoding="utf-8")))
