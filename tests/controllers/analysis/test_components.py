"""Naming, flipping, turning and dragging, and the linked selection."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from pcadesk.files.reader import read_text
from pcadesk.model.data.dataset import RowRole
from pcadesk.views.window.commands import Command
from tests.driving import click_cell, click_heading, headline, open_example, pick, press, show

Key = Qt.Key


def steps(app):
    return len(app.session.history.done) - 1


def test_a_heading_names_its_component_and_the_name_reaches_the_plot(app):
    open_example(app, "arrests")
    table = show(app, "loadings").view.table
    click_heading(table, 0)
    QTest.keyClick(QApplication.activePopupWidget(), Key.Key_Return)
    editor = table.findChild(QLineEdit)
    QTest.keyClicks(editor, "Crime & <b>")
    QTest.keyClick(editor, Key.Key_Return)
    app.settle()
    assert table.cells.heading(0) == "Crime & <b>"
    assert show(app, "loading_plot").result.panels[0].x.title.startswith("Crime & <b>")
    assert steps(app) == 1


def test_the_keyboard_flips_a_component(app):
    open_example(app, "arrests")
    pane = show(app, "loadings")
    before = pane.result.columns[1].values
    pane.view.table.setCurrentIndex(pane.view.table.cells.index(0, 1))
    QTest.keyClick(pane.view.table, Key.Key_F2)
    for key in (Key.Key_Down, Key.Key_Return):
        QTest.keyClick(QApplication.activePopupWidget(), key)
    app.settle()
    assert pane.result.columns[1].values == pytest.approx(-before)


def test_a_drag_of_the_cut_is_followed_live_and_is_one_undo_step(app):
    open_example(app, "decathlon")
    figure = show(app, "scree").view.figure
    figure.drag_started.emit()
    for count in (5, 6, 7):
        figure.cut_moved.emit(count)
    app.settle()
    assert "7 components" in headline(app)
    figure.cut_moved.emit(3)
    figure.cut_moved.emit(2)
    figure.drag_finished.emit()
    app.settle()
    assert "2 components" in headline(app)
    assert steps(app) == 1


def test_a_drag_of_the_axes_counts_from_its_start_and_another_rotation_clears_it(app):
    open_example(app, "regions")
    pane = show(app, "rotation_plot")
    pane.view.figure.drag_started.emit()
    for degrees in (5.0, 10.0, 12.0):
        pane.view.figure.axes_turned.emit(0, 1, degrees)
        app.settle()
    pane.view.figure.drag_finished.emit()
    assert app.session.project.options.turn == ((1, 2, 12.0),)
    assert pane.bar.controls["turn"].field.value() == 12
    assert steps(app) == 1
    pick(app.window.workspace.panel.options.controls["rotation"].field, "Quartimax")
    assert app.session.project.options.turn == ()


def test_turns_by_key_add_up_though_they_outrun_their_results(app):
    open_example(app, "arrests")
    figure = show(app, "rotation_plot").view.figure
    for _ in range(3):
        QTest.keyClick(figure, Key.Key_Up)
    assert app.session.project.options.turn == ((1, 2, 3.0),)


def test_a_typed_angle_turns_the_loadings(app):
    open_example(app, "arrests")
    first, second = (column.values for column in show(app, "loadings").result.columns[:2])
    field = show(app, "rotation_plot").bar.controls["turn"].field
    field.selectAll()
    QTest.keyClicks(field, "17.705")
    QTest.keyClick(field, Key.Key_Return)
    angle = np.radians(17.705)
    turned = show(app, "rotated_loadings").result.columns[0].values
    assert turned == pytest.approx(np.cos(angle) * first + np.sin(angle) * second)


def test_selection_is_linked_both_ways_and_follows_a_sorted_table(app):
    open_example(app, "states")
    pane = show(app, "ranking")
    click_cell(pane.view.table, 0, 0)
    click_cell(pane.view.table, 2, 1, Qt.KeyboardModifier.ShiftModifier)
    assert app.session.selection.tolist() == sorted(pane.result.order[:3])
    assert app.window.status.selected.text() == "3 rows selected"

    show(app, "score_plot").view.figure.rows_selected.emit(np.array([1, 49]))
    assert list(show(app, "scores").view.table.selected_block().row_keys) == ["Alaska", "Wyoming"]


def test_selecting_an_outlier_explains_it_without_changing_the_project_and_it_can_be_excluded(app):
    open_example(app, "arrests")
    breakdown, plot = show(app, "row_breakdown"), show(app, "outlier_plot")
    plot.view.figure.rows_selected.emit(np.array([4]))
    app.settle()
    assert "California" in breakdown.result.title
    assert (steps(app), app.session.is_modified) == (0, False)

    press(plot, "Exclude selected rows")
    app.settle()
    assert app.session.project.dataset.row_roles[4] == RowRole.EXCLUDED
    assert headline(app).startswith("49 of 50 rows")
    press(app.window.workspace.notices, "Include")
    app.settle()
    assert headline(app).startswith("50 rows")


def test_copy_takes_the_selected_block_of_the_focused_table(app):
    open_example(app, "arrests")
    table = show(app, "loadings").view.table
    click_cell(table, 1, 1)
    click_cell(table, 2, 1, Qt.KeyboardModifier.ShiftModifier)
    table.setFocus()
    app.commands[Command.COPY].trigger()
    app.settle()
    lines = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert lines[0] == ["Variable", "PC2"]
    assert [line[0] for line in lines[1:]] == ["Assault", "UrbanPop"]


def test_the_axes_can_be_turned_beside_the_loadings(app):
    open_example(app, "arrests")
    plot = show(app, "loading_plot")
    plot.switcher.chosen.emit("rotation_plot")
    app.settle()
    assert "Drag the orange axes" in plot.view.caption.text()
    QTest.keyClick(plot.view.figure, Key.Key_Up)
    app.settle()
    assert app.window.workspace.tabs.shown_panes[0].side.chosen == "rotated_loadings"


def test_the_table_of_an_outlier_names_its_row_above(app):
    open_example(app, "arrests")
    view = show(app, "row_breakdown").view
    assert view.title.isVisible()
    assert view.title.y() < view.table.y()
    assert any(label in view.title.text() for label in app.session.project.dataset.columns[0].values)


def test_an_excluded_outlier_gives_way_to_the_next(app):
    open_example(app, "arrests")
    pane = show(app, "row_breakdown")
    app.intents.rows_selected.emit(np.array([1]))
    app.commands[Command.EXCLUDE_ROWS].trigger()
    app.settle()
    assert "Alaska" not in pane.result.title
    app.commands[Command.UNDO].trigger()
    app.settle()
    assert "Alaska" in pane.result.title


def test_a_notice_takes_in_the_columns_that_it_set_aside(app):
    app.session.open(read_text("ID,a,b\n1,4,5\n2,1,2\n3,9,9\n4,2,2\n5,6,7\n"))
    app.settle()
    press(app.window.workspace.notices, "Analyse")
    app.settle()
    assert app.session.project.options.variables == ("ID", "a", "b")
