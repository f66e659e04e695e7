import numpy as np
import pandas as pd
import pytest

from pcadesk import analyze
from pcadesk.cli import main
from pcadesk.errors import UserError
from pcadesk.model.data.dataset import Column, Dataset, Role, RowRole
from pcadesk.model.edits.rows import with_row_role
from pcadesk.model.edits.steps import add_step, enable_step
from pcadesk.model.edits.table import delete_rows
from pcadesk.model.steps.filter import Filter
from pcadesk.model.steps.reshape import Lengthen, Transpose, Widen
from tests.samples import factor_frame, project_of


def text(name, cells):
    return Column(name, np.array(cells.split(), object), Role.IGNORED)


def contents(dataset):
    return {column.name: [cell if cell == cell else None for cell in column.values] for column in dataset.columns}


LONG = (
    text("unit", "b a b a c"),
    text("code", "B A B A C"),
    text("what", "x x y y y"),
    Column("value", np.arange(5.0)),
)
WIDEN = Widen(("unit",), "what", "value")
WIDE = {"unit": ["b", "a", "c"], "code": ["B", "A", "C"], "x": [0, 1, None], "y": [2, 3, 4]}


def test_long_to_wide_keeps_the_order_and_what_describes_the_unit():
    assert contents(WIDEN.apply(Dataset.of(*LONG))) == WIDE


def test_wide_to_long_and_back_gives_the_same_table():
    long = Lengthen(("x", "y"), "what", "value").apply(WIDEN.apply(Dataset.of(*LONG)))
    assert contents(long)["value"] == [0, 2, 1, 3, None, 4]
    assert len(set(long.ids)) == 6
    assert contents(WIDEN.apply(long)) == WIDE


def test_transposing_names_the_columns_by_the_rows():
    turned = Transpose("unit").apply(WIDEN.apply(Dataset.of(*LONG)))
    assert contents(turned) == {"unit": ["x", "y"], "b": [0, 2], "a": [1, 3], "c": [None, 4]}


def test_a_repeated_cell_is_refused_by_name_unless_a_filter_has_removed_it():
    repeated = Dataset.of(*LONG[:2], text("what", "x x y x y"), LONG[3])
    with pytest.raises(UserError, match="a / x is repeated"):
        WIDEN.apply(repeated)
    assert contents(WIDEN.apply(Filter("value != 1").apply(repeated)))["x"] == [0, 3, None]


def test_an_excluded_row_is_the_same_unit_after_other_changes():
    project = with_row_role(add_step(project_of(*LONG), WIDEN), np.array([1]), RowRole.EXCLUDED)
    assert not enable_step(project, 0, False).dataset.row_roles.any()
    dataset = enable_step(delete_rows(enable_step(project, 0, False), np.array([0, 2]), "."), 0, True).dataset
    assert dataset.column("unit").values[dataset.row_roles == RowRole.EXCLUDED].tolist() == ["a"]


def test_reshaping_by_options(tmp_path, capsys):
    frame = factor_frame(20).reset_index()
    stacked = ["what", "value", *frame.columns[1:]]
    back = analyze(frame, lengthen=stacked, widen=("what", "value", "row"), components=2)
    pd.testing.assert_frame_equal(back.table("scores"), analyze(frame, components=2).table("scores"))
    assert analyze(frame, transpose_by="row").solution.variables == tuple(frame.row)
    frame.to_csv(path := tmp_path / "wide.csv", index=False)
    assert main(["analyze", str(path), "--lengthen", *stacked, "--widen", "row", "value", "what"]) == 0
    assert "20 variables" in capsys.readouterr().out
    with pytest.raises(UserError, match="takes NAMES VALUES KEY"):
        analyze(frame, widen=("what", "value"))
