"""Editing a table that has steps."""

import numpy as np
import pytest

from pcadesk import analyze
from pcadesk.errors import UserError
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.cells import Region, text_cells
from pcadesk.model.edits import table
from pcadesk.model.edits.origins import MadeByStepError
from pcadesk.model.edits.settings import apply_settings
from pcadesk.model.edits.steps import enable_step
from tests.samples import factor_frame

FRAME = factor_frame(12, 3).reset_index().assign(q=["lo", "mid", "hi"] * 4, k=[1, 2, 2] * 4)
SCALE = [("q", "lo", 1), ("q", "mid", 2), ("q", "hi", 3)]
STACKED = ("what", "value", "x1", "x2", "x3", "y")
OTHER = FRAME[["row"]].assign(z=FRAME.x1 * FRAME.x2)


def prepared(**settings):
    return apply_settings(analyze(FRAME).solution.project, settings)


def at(project, name):
    return list(project.dataset.by_name).index(name)


def typed(project, row, name, text):
    return table.with_text(project, [Region(np.array([row]), np.array([at(project, name)]))], text, ".")


@pytest.mark.parametrize(
    ("settings", "row", "name", "source_cell"),
    [
        ({"where": "k == 2", "lengthen": STACKED}, 6, "value", ("x3", 2)),
        ({"lengthen": STACKED, "widen": ("row", "value", "what")}, 1, "r5", ("x2", 4)),
        ({"transpose_by": "row"}, 3, "r2", ("y", 1)),
        ({"compute": ("z", "x1 + 1"), "recode": SCALE}, 3, "x2", ("x2", 3)),
    ],
)
def test_a_cell_is_edited_where_it_comes_from(settings, row, name, source_cell):
    before = prepared()
    for option, value in settings.items():
        before = apply_settings(before, {option: value})
    after = typed(before, row, name, "0.5")
    assert after.dataset.column(name).values[row] == 0.5
    pairs = zip(before.source.dataset.columns, after.source.dataset.columns, strict=True)
    assert [(a.name, each) for a, b in pairs for each in np.flatnonzero(a.values != b.values)] == [source_cell]


def test_a_recoded_column_takes_numbers_and_its_words_and_shows_what_was_typed():
    project = prepared(recode=[*SCALE, ("k", 1, 2), ("k", 2, 1)])
    project = typed(typed(typed(project, 0, "q", "3"), 1, "q", "LO"), 0, "k", "1")
    assert project.dataset.column("q").values[:3].tolist() == [3, 1, 3]
    assert (project.dataset.column("k").values[0], project.source.dataset.column("k").values[0]) == (1, 2)
    with pytest.raises(UserError, match="is not a number"):
        typed(project, 0, "q", "high")


def test_an_unrelated_edit_leaves_made_columns_as_they_are():
    before = analyze(FRAME, recode=SCALE, compute=("w", "q * x1"), join=(OTHER, "row")).solution.project
    after = typed(before, 0, "x2", "1")
    assert [each.name for each in after.dataset.columns if each not in before.dataset.columns] == ["x2"]


@pytest.mark.parametrize(
    ("settings", "edit"),
    [
        ({"compute": ("z", "x1 ^ 2")}, lambda project: typed(project, 0, "z", "1")),
        ({"join": (OTHER, "row")}, lambda project: typed(project, 0, "z", "1")),
        ({"append": FRAME}, lambda project: typed(project, 12, "x1", "1")),
        ({"append": FRAME}, lambda project: typed(project, 24, "x1", "1")),
        ({"append": FRAME}, lambda project: table.delete_rows(project, np.array([12]), ".")),
        ({"append": FRAME}, lambda project: table.with_scores(Solution(project))),
        ({"transpose_by": "row"}, lambda project: table.insert_rows(project, 0, 1)),
        ({"transpose_by": "row"}, lambda project: table.insert_columns(project, 0, 1)),
        ({"transpose_by": "row"}, lambda project: table.delete_columns(project, [1])),
    ],
)
def test_what_a_step_makes_names_the_step(settings, edit):
    with pytest.raises(MadeByStepError, match="Step 1"):
        edit(analyze(FRAME, **settings).solution.project)


def test_spare_columns_and_scores_go_to_the_source():
    project = prepared(compute=("z", "x1 ^ 2"), where="k == 2", components=1)
    block = [text_cells(["new", "4", "5"])]
    pasted = table.with_new_columns(project, Region(np.arange(3), np.array([8])), block, ".")
    assert pasted.source.dataset.column("new").values[:2].tolist() == [4, 5]
    scored = table.with_scores(solution := Solution(project))
    np.testing.assert_array_equal(scored.dataset.column("PC1").values, solution.scores[:, 0])


@pytest.mark.parametrize(
    ("settings", "name"),
    [({"compute": ("z", "x1 ^ 2")}, "z"), ({"join": (OTHER, "row")}, "z"), ({"transpose_by": "row"}, "r1")],
)
def test_a_made_column_is_renamed_in_the_steps(settings, name):
    project = analyze(FRAME, **settings, where=f"{name} > 0", reverse=name).solution.project
    renamed = table.rename_column(project, at(project, name), "new")
    assert (renamed.source, renamed.options.reverse) == (project.source, ("new",))
    np.testing.assert_allclose(Solution(renamed).eigenvalues, Solution(project).eigenvalues)
    back = table.rename_column(renamed, at(project, name), name)
    assert (len(back.steps), back.options) == (len(project.steps), project.options)


def test_deleting_a_column_mends_the_steps_that_can_do_without_it():
    project = prepared(recode=[("k", 1, 0), ("q", 1, 0)], compute=("z", "x1 ^ 2"), log="z")
    project = table.delete_columns(project, [at(project, "z"), at(project, "q")])
    assert ([step.inputs for step in project.steps], project.options.log) == ([("k",)], ())
    assert enable_step(project, 0, False).dataset.column("k").values[0] == 1
