import numpy as np
import pandas as pd
import pytest

from pcadesk import Analysis, UserError, analyze
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.cells import Region
from pcadesk.model.data.groups import group_rows
from pcadesk.model.edits import table
from pcadesk.model.edits.replacement import with_next_data
from pcadesk.model.edits.settings import apply_settings
from pcadesk.model.notices import NotApplicableError
from tests.samples import factor_frame

FRAME = factor_frame(40).assign(age=np.arange(40.0))
OPTIONS = {"components": 2, "ignore": "age"}


def adults():
    return analyze(FRAME, where="age >= 18", **OPTIONS)


def test_it_equals_the_analysis_of_the_kept_rows_and_is_in_the_methods():
    expected = analyze(FRAME[FRAME.age >= 18], **OPTIONS).table("scores")
    pd.testing.assert_frame_equal(adults().table("scores").dropna(), expected)
    assert "where age >= 18" in adults().text("methods")


def test_it_copies_no_column_and_outlasts_a_change_of_options():
    project = adults().solution.project
    assert project.dataset.columns is project.source.dataset.columns
    assert apply_settings(project, {"rotation": "varimax"}).dataset is project.dataset


def test_it_is_saved_can_be_switched_off_and_leaves_new_rows_alone(tmp_path):
    adults().save(path := tmp_path / "adults.pcadesk")
    assert len(analyze(path).table("scores").dropna()) == 22
    assert len(analyze(path, skip_step=1).table("scores").dropna()) == 40
    assert len(analyze(path).apply(FRAME).table("scores").dropna()) == 40
    assert len(analyze(path).apply(FRAME, where=["age < 9", "age > 1"]).table("scores").dropna()) == 7


def test_it_follows_an_edited_cell_and_a_renamed_column():
    project = table.with_text(adults().solution.project, [Region(np.array([0]), np.array([8]))], "30", ".")
    project = table.rename_column(project, 8, "age in years")
    assert project.steps[0].formula == "`age in years` >= 18"
    assert len(Solution(project).sample.cases) == 23


def test_it_runs_again_on_the_next_data():
    later = analyze(FRAME.assign(age=FRAME.age + 10)).solution.project
    assert len(Solution(with_next_data(adults().solution.project, later)).sample.cases) == 32


def test_without_its_column_it_stops_the_analysis_and_offers_the_mend():
    project = table.delete_columns(adults().solution.project, [8])
    with pytest.raises(NotApplicableError, match=r"Step 1.*column “age” is gone") as caught:
        Analysis(Solution(project))
    assert len(Solution(apply_settings(project, caught.value.fixes[0].settings)).sample.cases) == 40


def test_a_formula_that_is_no_condition_is_refused():
    with pytest.raises(UserError, match="true or false"):
        analyze(FRAME, where="age + 1")


def test_it_is_refused_on_a_matrix_with_the_mend():
    project = apply_settings(analyze(FRAME.corr(), components=2).solution.project, {"where": "x1 > 0.2"})
    with pytest.raises(NotApplicableError, match="Keeping only some rows needs the rows") as caught:
        Analysis(Solution(project))
    assert Solution(apply_settings(project, caught.value.fixes[0].settings)).count == 2


def test_it_is_blamed_when_too_few_rows_are_left():
    with pytest.raises(UserError, match=r"has 2 rows\. The steps filter out 38 rows"):
        analyze(FRAME, where="age < 2")


@pytest.mark.parametrize("option", ["include", "supplementary_rows"])
def test_a_row_that_it_takes_out_cannot_be_asked_for(option):
    with pytest.raises(UserError, match="filters out the row “r1”"):
        analyze(FRAME, where="age >= 18", **{option: "r1"})


def test_it_works_with_weights_ranking_regression_and_supplementary_rows():
    frame = FRAME.assign(w=FRAME.age - 10)
    options = {**OPTIONS, "weight": "w", "response": "y", "rank": True, "supplementary_rows": "r30", "bootstrap": 39}
    filtered, cut = analyze(frame, where="age >= 18", **options), analyze(frame[frame.age >= 18], **options)
    for id in ("ranking", "predictions", "regression_fit", "eigenvalue_intervals", "diagnostics"):
        pd.testing.assert_frame_equal(filtered.table(id).loc[cut.table(id).index], cut.table(id))


def test_the_groups_that_it_keeps_are_not_pooled_for_the_sake_of_larger_ones():
    frame = FRAME.assign(kind=[f"g{number // 3}" for number in range(36)] + ["a", "a", "b", "b"])
    dataset = analyze(frame, where="age >= 36", **OPTIONS).solution.dataset
    groups = group_rows(dataset.column("kind"), dataset.row_roles)
    assert [groups.names[code] for code in groups.codes[36:]] == ["a", "a", "b", "b"]


def test_a_text_that_no_cell_holds_and_rows_lost_to_gaps_are_named():
    frame = FRAME.assign(sex=["f", "m", "f", None] * 10)
    notices = " ".join(analyze(frame, where="sex != 'M'", **OPTIONS).notices)
    assert "no cell holds: M." in notices
    assert "10 rows because they have no value of sex" in notices
    assert "no cell holds" not in " ".join(analyze(frame, where="'m' != sex", **OPTIONS).notices)
