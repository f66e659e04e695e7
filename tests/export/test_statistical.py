import datetime as dt

import numpy as np
import pyreadstat
import pytest

from pcadesk.errors import UserError
from pcadesk.export.data_files import write_data
from pcadesk.export.statistical.formats import SPSS, STATA, legal_names
from pcadesk.model.data.cells import text_cells
from pcadesk.model.data.dataset import Column, Dataset, MissingCode

both_formats = pytest.mark.parametrize("suffix", ["sav", "dta"])


def written(folder, suffix, *columns):
    warnings = write_data(Dataset.of(*columns), path := folder / f"d.{suffix}")
    return (*getattr(pyreadstat, f"read_{suffix}")(path, user_missing=True, output_format="dict"), warnings)


def with_codes(answer, *codes):
    missing = tuple(MissingCode(code, np.array([row])) for row, code in enumerate(codes, 2))
    return Column("q", np.array([answer, *[np.nan] * len(codes)]), missing_codes=missing)


def test_names_are_made_legal_and_distinct():
    names = ["a b", "a_b", "A_B", "2020", "with", "x.y.", "%", "m²", "я" * 40, "я" * 41]
    shared = ["a_b_3", "a_b", "A_B_2", "v2020", "v_with"]
    assert legal_names(names, SPSS) == [*shared, "x.y", "v", "m", "я" * 32, "я" * 31 + "_2"]
    assert legal_names(names, STATA) == [*shared, "x_y", "v", "m", "я" * 32, "я" * 30 + "_2"]


@pytest.mark.parametrize(("suffix", "length"), [("sav", 130), ("dta", 80)])
def test_the_old_name_is_kept_in_a_label_that_fits(tmp_path, suffix, length):
    _, about, warnings = written(tmp_path, suffix, Column("a b", np.ones(1), description="я" * 300))
    [label] = about.column_labels
    assert (label[:6], label[-2:], len(label)) == ("a b: я", "я…", length - (suffix == "sav"))
    assert len(warnings) == 2


@both_formats
def test_times_are_times_and_other_text_is_text(tmp_path, suffix):
    cells = {
        "day": ["2024-02-29", ""],
        "moment": ["1950-01-02 03:04:05", "2020-01-01"],
        "span": ["01:30:00", "00:00:01"],
        "code": ["2024-13-45", "2024-01-01"],
        "words": ["Jörg" * 800, ""],
    }
    data, _, _ = written(tmp_path, suffix, *(Column(name, text_cells(each)) for name, each in cells.items()))
    assert data["day"] == [dt.date(2024, 2, 29), None]
    assert data["moment"] == [dt.datetime(1950, 1, 2, 3, 4, 5), dt.datetime(2020, 1, 1)]
    assert data["span"] == [dt.time(1, 30), dt.time(0, 0, 1)]
    assert (data["code"], data["words"]) == (cells["code"], cells["words"])


def test_many_codes_become_a_range_and_one_more(tmp_path):
    data, about, warnings = written(tmp_path, "sav", with_codes(3, "-1", "97", "98", "99"))
    assert (data["q"], warnings) == ([3, -1, 97, 98, 99], [])
    assert about.missing_ranges["q"] == [{"lo": 97, "hi": 99}, {"lo": -1, "hi": -1}]


@both_formats
def test_a_code_that_is_now_an_answer_is_not_declared(tmp_path, suffix):
    data, about, [warning] = written(tmp_path, suffix, with_codes(9, "9"))
    assert (data["q"], about.missing_ranges) == ([9, None], {})
    assert "plain missing values: q" in warning


def test_stata_labels_only_whole_numbers(tmp_path):
    column = Column("q", np.array([1, 1.5]), value_labels=((1.0, "one"), (1.5, "more")))
    _, about, [warning] = written(tmp_path, "dta", column)
    assert about.variable_value_labels == {"q": {1: "one"}}
    assert "whole numbers" in warning


def test_text_past_the_limit_is_refused(tmp_path):
    with pytest.raises(UserError, match="32,767 bytes"):
        written(tmp_path, "sav", Column("t", text_cells(["x" * 40_000])))


@both_formats
def test_a_file_cut_short_does_not_replace_the_earlier_one(tmp_path, monkeypatch, suffix):
    write = getattr(pyreadstat, f"write_{suffix}")

    def on_a_full_disk(frame, path, **options):
        write(frame, path, **options)
        path.write_bytes(path.read_bytes()[:-5])

    monkeypatch.setattr(pyreadstat, f"write_{suffix}", on_a_full_disk)
    (path := tmp_path / f"d.{suffix}").write_text("earlier")
    with pytest.raises(UserError, match="free some space"):
        written(tmp_path, suffix, Column("x", np.arange(50.0)))
    assert path.read_text() == "earlier"
