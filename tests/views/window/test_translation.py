"""The window's own text all passes through translation."""

from gettext import NullTranslations

import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLabel, QMenu, QWidget

from pcadesk import i18n
from pcadesk.model.data.dataset import Column
from pcadesk.model.steps.filter import Filter
from pcadesk.views.dialogs.condition import ConditionDialog
from pcadesk.views.dialogs.step import StepDialog
from pcadesk.views.window.commands import Command
from tests.driving import correlated, open_dialog
from tests.pseudo_language import PseudoTranslations, untranslated
from tests.samples import project_of


@pytest.fixture
def pseudo_language():
    i18n.install(PseudoTranslations())
    yield
    i18n.install(NullTranslations())


def texts_in(root):
    for widget in (root, *root.findChildren(QWidget)):
        yield widget.accessibleName()
        if isinstance(widget, QLabel | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, QMenu):
            yield from (action.text() for action in widget.actions())


def test_the_panel_menus_and_dialogs_are_translated(pseudo_language, app):
    window = app.window
    app.session.open(project_of(*(Column(f"х{n}", x.copy()) for n, x in enumerate(correlated(20, 4).T))))
    window.commands[Command.DUPLICATE_ANALYSIS].trigger()
    app.grid.reveal(np.arange(8))
    window.commands[Command.KEEP_ONLY].trigger()
    window.commands[Command.EXCLUDE_WHERE].trigger()
    window.menus.step_chosen.emit(Filter)
    dialogs = [open_dialog(app, kind) for kind in (ConditionDialog, StepDialog)]
    panel = window.workspace.panel
    parts = (panel, panel.variables.role_menu(app.session.project.dataset.columns), window.status, *dialogs)
    commands = [action.text() for action in window.commands.values()]
    assert untranslated([*commands, *(text for part in parts for text in texts_in(part))]) == []
