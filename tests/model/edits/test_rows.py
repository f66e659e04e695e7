import numpy as np

from pcadesk import analyze
from pcadesk.model.data.dataset import Column, RowRole
from pcadesk.model.edits import table
from pcadesk.model.edits.rows import with_row_role
from pcadesk.model.edits.settings import apply_settings
from tests.samples import factor_frame, project_of


def test_excluding_an_excluded_row_changes_nothing():
    project = analyze(factor_frame(), exclude="r2").solution.project
    assert apply_settings(project, {"exclude": "r2"}) is project


def test_a_reused_number_inherits_no_mark_in_any_analysis():
    project = apply_settings(analyze(factor_frame(), exclude="r60").solution.project, {"new_analysis": "Other"})
    project = table.insert_rows(table.delete_rows(project, np.array([59]), "."), 0, 1)
    assert project.dataset.numbers[0] == 60
    assert not apply_settings(project, {"analysis": "Analysis 1"}).dataset.row_roles.any()


def test_renumbering_passes_no_mark_to_a_later_row():
    project = with_row_role(project_of(Column("V1", np.array(["age", "3"], object))), np.array([1]), RowRole.EXCLUDED)
    assert table.insert_rows(table.names_from_first_row(project, "."), 1, 1).dataset.row_roles[1] == RowRole.ACTIVE
