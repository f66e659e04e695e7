import numpy as np
import pandas as pd
import pytest

from pcadesk import UserError, analyze
from pcadesk.cli import main
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.edits import table
from pcadesk.model.edits.analyses import delete_analysis, duplicate_analysis, rename_analysis, switch_analysis
from tests.samples import DATA

REGIONS = DATA / "regions.csv"
SECOND = {"components": 2, "rotation": "varimax", "ignore": "gdp", "exclude": "4", "label": "", "name": [(1, "Size")]}


@pytest.fixture
def saved(tmp_path):
    analyze(REGIONS, new_analysis="Pruned", **SECOND).save(path := tmp_path / "two.pcadesk")
    return path


def test_each_analysis_keeps_its_own_roles_rows_and_names(saved):
    assert analyze(saved).analyses == ["Analysis 1", "Pruned"]
    pd.testing.assert_frame_equal(analyze(saved).table("scores"), analyze(REGIONS, **SECOND).table("scores"))
    first = analyze(saved, analysis="Analysis 1")
    pd.testing.assert_frame_equal(first.table("scores"), analyze(REGIONS).table("scores"))


def test_new_rows_are_scored_by_the_analysis_that_is_named(saved, tmp_path):
    assert main(["apply", str(saved), str(REGIONS), "--analysis", "Analysis 1", "--csv", str(tmp_path)]) == 0
    np.testing.assert_allclose(pd.read_csv(tmp_path / "scores.csv", index_col=0), analyze(REGIONS).table("scores"))


def test_an_unknown_name_suggests_the_nearest(saved):
    with pytest.raises(UserError, match="Did you mean “Pruned”"):
        analyze(saved, analysis="prune")


def test_edits_to_the_table_reach_every_analysis(saved):
    project = switch_analysis(analyze(saved).solution.project, "Analysis 1")
    project = table.delete_rows(table.rename_column(project, 2, "income"), np.array([0]), ".")
    pruned = Solution(switch_analysis(project, "Pruned"))
    assert pruned.options.ignore == ("income",)
    assert pruned.dataset.numbers[pruned.dataset.row_roles > 0].tolist() == [4]


def test_names_stay_distinct_and_one_analysis_remains(saved):
    project = duplicate_analysis(analyze(saved).solution.project)
    assert project.analysis.name == "Analysis 3"
    with pytest.raises(UserError, match="Another analysis"):
        rename_analysis(project, " Pruned ")
    project = delete_analysis(delete_analysis(project))
    assert [each.name for each in project.analyses] == ["Analysis 1"]
    with pytest.raises(UserError, match="needs one"):
        delete_analysis(project)


def test_the_command_line_names_the_analysis_that_it_uses(saved, capsys):
    assert main(["analyze", str(saved)]) == 0
    assert "This is the analysis “Pruned”." in capsys.readouterr().err
