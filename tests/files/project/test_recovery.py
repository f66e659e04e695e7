import json
from dataclasses import replace
from pathlib import Path

import pytest

from pcadesk.errors import UserError
from pcadesk.files.project.archive import save_project
from pcadesk.files.project.recovery import INDEX, RecoveryCopy
from pcadesk.model.data.dataset import RowRole
from pcadesk.model.project import Project
from tests.files.project.samples import contents, full_project


def test_a_copy_in_format_1_is_recovered():
    project, path = RecoveryCopy(Path(__file__).parent / "saved" / "recovery-1").read()
    assert (path, project.source.path, project.options.rotation) == (Path("sites.pcadesk"), "data/sites.csv", "varimax")
    assert project.dataset.column("a").values.tolist() == [1, 4, 3, 7, 2, 17]
    assert project.dataset.row_roles.tolist() == [0, RowRole.SUPPLEMENTARY, 0, 0, 0, RowRole.EXCLUDED]
    assert [notice.rows.tolist() for notice in project.source.notices if notice.offers_to_include] == [[6]]


def test_steps_and_analyses_come_back_and_do_not_write_the_cells_again(tmp_path):
    copy, project = RecoveryCopy(tmp_path), full_project()
    copy.write(replace(project, steps=(), current=0), "sites", None)
    cells = copy.index().cells
    copy.write(project, "sites", None)
    assert contents(RecoveryCopy(tmp_path).read()[0]) == contents(project)
    assert (copy.index().cells, len(list(tmp_path.iterdir()))) == (cells, 3)


def test_files_that_do_not_belong_together_are_called_damaged(tmp_path):
    copy = RecoveryCopy(tmp_path)
    copy.write(full_project(), "sites", None)
    save_project(Project(), tmp_path / copy.index().cells)
    with pytest.raises(UserError, match="damaged"):
        copy.read()
    (tmp_path / INDEX).write_text(json.dumps({"title": 1}))
    with pytest.raises(UserError, match="damaged"):
        copy.read()
