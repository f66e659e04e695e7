"""Works the running window as a user would."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton

from pcadesk.model.data.dataset import Column
from pcadesk.model.edits.settings import apply_settings
from pcadesk.results.catalog import CATALOG
from tests.samples import project_of

LEFT = Qt.MouseButton.LeftButton


def open_example(app, name):
    app.documents.open_example(name)
    app.settle()


def open_values(app, values, **settings):
    columns = (Column(f"x{number}", np.array(column)) for number, column in enumerate(values.T, 1))
    app.session.open(apply_settings(project_of(*columns), settings))
    app.settle()


def correlated(rows, variables):
    random = np.random.default_rng(1)
    return random.normal(size=(rows, 2)) @ random.normal(size=(2, variables)) + random.normal(size=(rows, variables))


def show(app, id):
    """Goes to a result, and returns the pane that holds it."""
    tabs = app.window.workspace.tabs
    tabs.show_tab(CATALOG[id].tab)
    app.settle()
    next(pane for pane in tabs.shown_panes if id in pane.switcher.labels).switcher.chosen.emit(id)
    app.settle()
    return next(pane for pane in tabs.shown_panes if pane.side.chosen == id)


def pick(picker, text):
    assert picker.findText(text) >= 0, text
    picker.setCurrentText(text)
    picker.activated.emit(picker.currentIndex())


def buttons(parent):
    return {each.text().strip(): each for each in parent.findChildren(QAbstractButton) if each.isVisible()}


def press(parent, text):
    QTest.mouseClick(buttons(parent)[text], LEFT)


def click_cell(table, row, column, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.mouseClick(table.viewport(), LEFT, modifier, table.visualRect(table.model().index(row, column)).center())


def click_heading(table, section):
    header = table.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(header.sectionViewportPosition(section) + 20, 10))


def headline(app):
    return app.window.workspace.headline.text()
