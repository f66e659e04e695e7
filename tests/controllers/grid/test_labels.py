import numpy as np
import pytest
from PySide6.QtWidgets import QMessageBox

from pcadesk.model.data.cells import text_cells
from pcadesk.model.data.dataset import Column, Dataset, Role
from pcadesk.model.edits.settings import apply_settings
from pcadesk.model.project import Project, Source
from pcadesk.results import catalog
from pcadesk.views.dialogs.labels import LABEL, VALUE, LabelsDialog
from pcadesk.views.window.commands import Command
from tests.driving import open_dialog


@pytest.fixture
def survey(app):
    answers = np.random.default_rng(0).integers(1, 4, (3, 30)).astype(float)
    sex = Column("sex", text_cells(["M", "F"] * 15), Role.IGNORED, categories=((1.0, "M"), (2.0, "F")))
    app.session.open(Project(Source(Dataset.of(*map(Column, "abc", answers), sex))))
    app.settle()
    return app


def ask(app, column):
    app.window.workspace.grid.table.go_to(0, column)
    app.commands[Command.EDIT_LABELS].trigger()


def dialog_for(app, column):
    ask(app, column)
    return open_dialog(app, LabelsDialog)


def test_labels_reach_the_tables_and_the_grid_and_are_undone(survey):
    dialog = dialog_for(survey, 0)
    dialog.variable_label.setText("Get angry easily")
    dialog.table.item(0, LABEL).setText("Never")
    dialog.accept()
    survey.settle()
    column, table = survey.session.project.dataset.column("a"), catalog.build(survey.session.solution(), "loadings")
    assert (table.row_keys[0], table.row_heading(0)) == ("a", "a: Get angry easily")
    survey.commands[Command.SHOW_VALUE_LABELS].trigger()
    assert set(survey.window.workspace.grid.sheet.painted(column, slice(None))) == {"Never", 2, 3}
    survey.session.undo()
    column = survey.session.project.dataset.column("a")
    assert (column.description, column.value_labels) == ("", ())


def test_a_category_takes_its_new_word(survey):
    dialog = dialog_for(survey, 3)
    dialog.table.item(1, LABEL).setText("Female")
    dialog.accept()
    survey.settle()
    assert survey.session.project.dataset.column("sex").values[:2].tolist() == ["M", "Female"]


@pytest.mark.parametrize(("value", "problem"), [("1", "has two labels"), ("one", "needs a number")])
def test_a_label_needs_a_number_of_its_own(survey, value, problem):
    dialog = dialog_for(survey, 3)
    dialog.table.item(1, VALUE).setText(value)
    assert problem in dialog.hint.text()


def test_a_recoded_column_takes_wording_and_a_computed_one_says_why_not(survey):
    steps = {"recode": [("a", "3", "9")], "compute": [("d", "b * c")]}
    survey.session.edit("Steps", lambda project: apply_settings(project, steps))
    dialog = dialog_for(survey, 0)
    assert "labels follow from that step" in dialog.hint.text()
    dialog.variable_label.setText("Wording")
    dialog.accept()
    survey.settle()
    assert survey.session.project.dataset.column("a").description == "Wording"
    ask(survey, 4)
    assert "no labels of its own" in open_dialog(survey, QMessageBox).informativeText()
