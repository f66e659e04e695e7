"""Rows keep their identity while the results on show lag behind an edit."""

import numpy as np
import pytest

from pcadesk.model.data.dataset import RowRole
from pcadesk.results.types.result import Tab
from pcadesk.views.window.commands import Command
from tests.driving import click_cell, correlated, open_values, show


def selected_numbers(app):
    return app.session.project.dataset.numbers[app.session.selection].tolist()


def delete_first_three(app):
    app.grid.reveal(np.arange(3))
    app.commands[Command.DELETE_ROWS].trigger()


@pytest.mark.parametrize("stage", ["survey", "outcome"])
@pytest.mark.parametrize(("clicked", "numbers"), [(7, [8]), (11, [12]), (1, [])])
def test_a_click_on_an_old_table_means_the_row_that_it_shows(app, qtbot, hold, stage, clicked, numbers):
    open_values(app, correlated(12, 4))
    table = show(app, "scores").view.table
    started, go = hold(stage)
    delete_first_three(app)
    qtbot.waitUntil(started.is_set)
    click_cell(table, clicked, 0)
    assert selected_numbers(app) == numbers
    app.commands[Command.EXCLUDE_ROWS].trigger()
    go.set()
    app.settle()
    dataset = app.session.project.dataset
    assert dataset.numbers[dataset.row_roles == RowRole.EXCLUDED].tolist() == numbers


def test_a_row_selected_in_the_grid_is_marked_in_old_results_and_in_new(app, qtbot, hold, monkeypatch):
    open_values(app, correlated(12, 4))
    marked = []
    monkeypatch.setattr(show(app, "scores").view.table, "set_selection", lambda rows: marked.append(rows.tolist()))
    started, go = hold("outcome")
    delete_first_three(app)
    qtbot.waitUntil(started.is_set)
    app.grid.reveal(np.array([4]))
    assert marked[-1] == [7]
    go.set()
    app.settle()
    assert marked[-1] == [4]


def test_the_row_explained_is_the_one_clicked(app, qtbot, hold):
    open_values(app, correlated(12, 4))
    app.window.workspace.tabs.show_tab(Tab.OUTLIERS)
    app.settle()
    started, _ = hold("outcome")
    delete_first_three(app)
    qtbot.waitUntil(started.is_set)
    app.intents.rows_selected.emit(np.array([7]))
    assert app.session.project.display.explain_row == 8


def test_the_selection_stays_on_its_rows_through_undo_and_redo(app):
    open_values(app, correlated(12, 4))
    delete_first_three(app)
    app.grid.reveal(np.array([4, 8]))
    for command in (Command.UNDO, Command.REDO):
        app.commands[command].trigger()
        assert selected_numbers(app) == [8, 12]
        assert app.window.workspace.grid.table.selection.rows().tolist() == app.session.selection.tolist()
