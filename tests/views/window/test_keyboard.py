"""The keyboard reaches everything in the window, and is never caught in a part of it."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pcadesk.results.types.result import Tab
from tests.driving import open_example


def go_to(app, tab):
    open_example(app, "regions")
    app.window.workspace.grid.hide()
    app.window.workspace.tabs.show_tab(tab)
    app.settle()
    app.window.workspace.tabs.bar.setFocus()


def round_of(window, key):
    stops = []
    while (focus := window.focusWidget()) not in stops:
        stops.append(focus)
        QTest.keyClick(focus, key)
    assert focus is stops[0]
    return stops


@pytest.mark.parametrize("tab", [Tab.LOADINGS, Tab.REGRESSION])
def test_tab_goes_round_the_whole_window_either_way(app, tab):
    go_to(app, tab)
    stops = round_of(app.window, Qt.Key.Key_Tab)
    assert app.window.workspace.panel.search in stops
    assert round_of(app.window, Qt.Key.Key_Backtab)[1:] == stops[:0:-1]


def test_the_response_is_the_next_part_and_keeps_the_focus_once_chosen(app):
    go_to(app, Tab.REGRESSION)
    app.window.workspace.focus_next_part()
    for response in ("density", "gdp"):
        assert app.window.focusWidget().accessibleName() == "Response"
        QTest.keyClick(app.window.focusWidget(), Qt.Key.Key_Down)
        app.settle()
        assert app.session.project.options.response == response


def test_the_focus_stays_among_the_results_when_its_side_goes(app):
    go_to(app, Tab.LOADINGS)
    tabs = app.window.workspace.tabs
    tabs.panes[1].view.setFocus()
    tabs.show_tab(Tab.REGRESSION)
    app.settle()
    assert tabs.isAncestorOf(app.window.focusWidget())
    assert app.window.focusWidget().isVisible()
