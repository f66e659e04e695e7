"""Spectra and their preprocessing in the window."""

from threading import Event

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pcadesk.controllers.analysis import overview
from pcadesk.model.topics.advice import all_notices
from pcadesk.views.window.commands import Command
from tests.driving import headline, open_example, pick, press, show


def type_into(field, text):
    field.selectAll()
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def visible_options(app):
    controls = app.window.workspace.panel.options.controls
    return sorted((name for name in controls if controls[name].isVisible()), key=lambda name: controls[name].y())


def test_spectra_open_as_curves_and_show_their_preprocessing_when_it_is_set(app):
    open_example(app, "gasoline")
    pane = app.window.workspace.tabs.panes[1]
    assert pane.side.chosen == "spectra"
    assert visible_options(app)[2:7] == ["response", "normalize", "derivative", "transform", "matrix"]
    pick(app.window.workspace.panel.options.controls["derivative"].field, "First")
    app.settle()
    assert (pane.side.chosen, visible_options(app)[5]) == ("spectra_preprocessed", "window")
    assert "1st derivative" in headline(app)


def test_the_tab_key_follows_the_options_down_the_panel_after_they_move(app):
    open_example(app, "gasoline")
    controls, passed = app.window.workspace.panel.options.controls, []
    controls["label"].setFocus()
    while name := next((name for name in controls if controls[name].isAncestorOf(app.window.focusWidget())), None):
        passed.append(name)
        QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Tab)
    assert list(dict.fromkeys(passed)) == visible_options(app)


def test_spectra_do_not_wait_for_a_slow_reading(app, qtbot, monkeypatch):
    open_example(app, "gasoline")
    reading, spectra = app.window.workspace.tabs.panes
    go, outcome = Event(), overview.outcome
    monkeypatch.setattr(overview, "outcome", lambda e, s: (e.id != "reading" or go.wait(20)) and outcome(e, s))
    app.intents.settings_chosen.emit({"normalize": "snv"})
    qtbot.waitUntil(lambda: spectra.side.chosen == "spectra_preprocessed" and spectra.result is not None)
    assert (reading.result, app.results.shown) == (None, app.results.overview)
    go.set()
    app.settle()
    assert reading.result is not None


def test_a_range_is_dragged_typed_undone_and_cleared(app):
    open_example(app, "gasoline")
    pane, variables = show(app, "spectra"), app.window.workspace.panel.variables.variables
    control = pane.bar.controls["axis_range"]
    pane.view.figure.range_chosen.emit(1000, 1600)
    app.settle()
    assert (control.first.value(), control.last.value(), len(variables.out_of_range)) == (1000, 1600, 100)
    type_into(control.last, "1200")
    app.settle()
    assert "101 variables (1000–1200)" in headline(app)
    assert app.commands[Command.UNDO].text() == "&Undo Change range"
    app.commands[Command.UNDO].trigger()
    app.settle()
    assert app.session.project.options.axis_range == (1000, 1600)
    press(control, "Whole range")
    app.settle()
    assert (app.session.project.options.axis_range, control.last.value(), variables.out_of_range) == (None, 1700, set())


def test_preprocessing_of_other_data_is_folded_away_until_it_is_set(app):
    open_example(app, "states")
    form = app.window.workspace.panel.options
    assert "transform" not in visible_options(app)
    form.further.click()
    pick(form.controls["transform"].field, "Square root")
    app.settle()
    assert visible_options(app).index("transform") > visible_options(app).index("rotation")
    form.further.click()
    app.settle()
    assert visible_options(app)[2:6] == ["normalize", "derivative", "transform", "matrix"]


def test_notices_stand_in_order_of_importance(app, monkeypatch):
    monkeypatch.setattr("pcadesk.controllers.analysis.notices.all_notices", lambda s: all_notices(s)[::-1])
    open_example(app, "gasoline")
    app.intents.settings_chosen.emit({"exclude": "S01", "components": "2"})
    app.settle()
    expected = [notice.text for notice in all_notices(app.results.overview.solution)[::-1]]
    assert len(expected) > 1
    assert [notice.text for notice in app.window.workspace.notices.notices] == expected
