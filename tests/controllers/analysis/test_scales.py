from PySide6.QtWidgets import QMenu

from pcadesk.results.types.result import OPTIONAL_TABS, Tab
from pcadesk.results.types.table import ComponentRef
from pcadesk.views.window.commands import Command
from tests.driving import click_cell, open_dialog, open_example, pick, show


def test_optional_tabs_wait_until_they_are_called_for(app):
    tabs = app.window.workspace.tabs

    def optional():
        return [tab for index, tab in enumerate(Tab) if tab in OPTIONAL_TABS and tabs.bar.isTabVisible(index)]

    open_example(app, "bfi")
    assert optional() == [Tab.SCALES]
    next(each for each in tabs.add.menu().actions() if each.text() == "Ranking").trigger()
    assert (tabs.tab, optional()) == (Tab.RANKING, [Tab.RANKING, Tab.SCALES])
    open_example(app, "grain")
    assert optional() == [Tab.REGRESSION]
    tabs.step(-1)
    assert tabs.tab is Tab.REGRESSION


def test_an_item_is_moved_another_dropped_and_the_analyses_compared(app):
    open_example(app, "bfi")
    app.commands[Command.DUPLICATE_ANALYSIS].trigger()
    click_cell(show(app, "item_statistics").view.table, 0, 3)
    menu = open_dialog(app, QMenu)
    next(each for each in menu.actions() if each.text() == "To RC4").trigger()
    menu.close()
    click_cell(show(app, "item_review").view.table, 0, 5)
    app.settle()
    assert app.session.project.options.ignore == ("A5",)
    table = show(app, "item_statistics").result
    homes = dict(zip(table.row_keys, table.columns[0].values, strict=True))
    assert homes["N1"] == homes["A2"] == "RC5"
    pick(app.window.workspace.panel.options.controls["extraction"].field, "Principal axis")
    pane = show(app, "analysis_comparison")
    assert pane.bar.controls["compare"].field.currentText() == "Analysis 1"
    assert "Factor correlations" in show(app, "component_correlations").switcher.labels.values()


def test_reversing_items_keeps_a_name(app):
    open_example(app, "bfi")
    intents = app.intents
    intents.component_named.emit(ComponentRef(True, 3), "Kind")
    intents.transform_chosen.emit(["A1"], "reverse", True)
    app.settle()
    assert "Kind" in app.results.overview.facts.components
