from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest

from pcadesk import analyze
from pcadesk.errors import UserError
from pcadesk.model.data.dataset import Column
from pcadesk.model.edits.replacement import with_next_data
from pcadesk.model.steps.keys import matching_rows
from tests.samples import factor_frame

WHOLE = factor_frame(20).reset_index()
LEFT, RIGHT = WHOLE[["row", "x1", "x2", "x3"]], WHOLE.drop(columns=["x1", "x2", "x3"])[::-1]


def keys(cells):
    return Column("", np.array(cells, object if isinstance(cells[0], str) else float))


@pytest.mark.parametrize(
    ("own", "others", "rows"),
    [
        ([7, 8, np.nan], ["8.0", "007", ""], [1, 0, -1]),
        ([7, np.nan, 7], [np.nan, 7], [1, -1, 1]),
        (["P01", "P2", ""], [" p01", "", "P02"], [0, -1, -1]),
        (["ab", "AB", "Cd"], ["AB", "cd", "CD"], [-1, 0, -1]),
        (["012345678901234567891"], ["12345678901234567892"], [-1]),
    ],
)
def test_keys_match_as_people_mean_them_where_there_is_no_doubt(own, others, rows):
    assert matching_rows(keys(own), keys(others)).tolist() == rows


def test_the_project_keeps_the_table_but_not_its_folder(tmp_path):
    RIGHT.to_csv(file := tmp_path / "right.csv", index=False)
    joined = analyze(LEFT, join=(file, "row"), components=2)
    assert joined.solution.project.input_files(tmp_path)[1:] == [file]
    joined.save(path := tmp_path / "a.pcadesk")
    file.unlink()
    assert tmp_path.name.encode() not in ZipFile(path).read("project.json")
    expected = analyze(WHOLE, components=2).table("scores")
    pd.testing.assert_frame_equal(analyze(path).table("scores"), expected)
    assert file in analyze(path).solution.project.input_files(tmp_path)
    for new in (LEFT, WHOLE):
        pd.testing.assert_frame_equal(analyze(path).apply(new[:5]).table("scores"), expected[:5])


def test_a_sample_list_gives_the_group_and_both_sides_name_what_is_unmatched():
    samples = pd.DataFrame({"Sample": [*WHOLE.row[1:].str.upper(), "blank"], "diet": ["fat", "lean"] * 10})
    joined = analyze(WHOLE, join=(samples, "row=sample"), group="diet")
    assert joined.solution.roles.group.values[:3].tolist() == ["", "fat", "lean"]
    unmatched, unused = (notice for notice in joined.notices if "match" in notice)
    assert (unmatched[-3:], unused[-6:]) == ("r1.", "blank.")


def test_a_clashing_name_is_numbered_and_the_file_speaks_for_itself():
    right = RIGHT.rename(columns={"y": "x1"}).assign(x4=np.r_[-999, RIGHT.x4[1:]])
    joined = analyze(LEFT, join=(right, "row"))
    assert "x1 (2)" in joined.solution.variables
    assert any(notice.startswith("In “Data frame”") and "999" in notice for notice in joined.notices)


@pytest.mark.parametrize(
    ("right", "key", "says"),
    [
        (pd.concat([RIGHT, RIGHT[:1]], ignore_index=True), "row", "more than one row for r20"),
        (RIGHT.assign(row=RIGHT.row + "z"), "row", "No key matches"),
        (RIGHT, "x1", "has no column “x1”"),
    ],
)
def test_refusals(right, key, says):
    with pytest.raises(UserError, match=says):
        analyze(LEFT, join=(right, key))


def test_the_next_data_are_joined_to_the_kept_table():
    project = analyze(LEFT, join=(RIGHT, "row")).solution.project
    carried = with_next_data(project, analyze(LEFT[5:]).solution.project)
    np.testing.assert_array_equal(carried.dataset.column("y").values, WHOLE.y[5:])
    assert [notice.message.code for notice in carried.source.notices] == ["replacement-still-joined"]
