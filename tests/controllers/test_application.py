"""The whole window, from a file to a report."""

import shutil
import subprocess
import sys
import threading

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from pcadesk.app import make_window, run
from pcadesk.assets import resource
from pcadesk.controllers.application import Desk
from pcadesk.errors import UserError
from pcadesk.plotting.theme import DARK, LIGHT
from pcadesk.results import catalog
from pcadesk.results.types.result import Result
from pcadesk.views.dialogs.report import ReportDialog
from pcadesk.views.state import Reason
from pcadesk.views.style import current_theme
from pcadesk.views.window.commands import Command
from pcadesk.views.window.start_page import Card
from tests.driving import correlated, headline, open_example, open_values, pick, press, show
from tests.samples import DATA


@pytest.fixture
def arrests(tmp_path):
    return shutil.copy(resource("examples", "arrests.csv"), tmp_path / "arrests.csv")


def test_a_dropped_file_is_analysed_and_exported_as_shown(desk, arrests, tmp_path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(arrests)])
    keys = (Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    desk.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys))
    desk.settle()
    assert headline(desk) == "50 rows · 4 variables · correlation · 1 component (62.0%) · unrotated"
    assert "arrests" in desk.window.windowTitle()
    assert not desk.window.isWindowModified()

    controls = desk.window.workspace.panel.options.controls
    controls["components"].count.setValue(2)
    pick(controls["rotation"].field, "Varimax")
    table = show(desk, "rotated_loadings").result
    assert headline(desk).endswith("2 components (86.8%) · varimax")
    assert desk.window.isWindowModified()

    press(desk.window, "Export report")
    desk.settle()
    press(desk.window.findChild(ReportDialog), "&Export PDF…")
    desk.window.findChild(QFileDialog).accept()
    desk.settle()
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "arrests report.pdf").pages)
    assert table.text(0, table.columns[0]) in text


def test_a_file_that_the_system_sends_as_an_event_is_opened(desk, arrests):
    assert desk.window.eventFilter(QApplication.instance(), QFileOpenEvent(str(arrests)))
    desk.settle()
    assert "arrests" in desk.window.windowTitle()


def test_a_new_window_leaves_room_for_its_title_bar(qtbot, private_folders):
    qtbot.addWidget(window := make_window())
    assert window.height() <= window.screen().availableSize().height() - 30


def test_the_empty_triangle_of_a_matrix_is_not_shown_as_missing(desk):
    desk.commands[Command.SHOW_GRID].setChecked(True)
    open_example(desk, "body")
    table = desk.window.workspace.grid.table
    assert table.sheet.text(0, 3) == ""
    corner = table.visualRect(table.sheet.index(0, 3)).topLeft() + QPoint(3, 3)
    assert table.viewport().grab().toImage().pixelColor(corner) == table.inks.background


def test_the_start_page_opens_examples_and_recent_files(desk, arrests):
    def card(title):
        cards = desk.window.start_page.findChildren(Card)
        return next(each for each in cards if each.accessibleName() == title and each.isVisible())

    card("Twelve regions").click()
    desk.settle()
    assert headline(desk).startswith("12 rows")
    desk.documents.open_path(arrests)
    desk.settle()
    desk.commands[Command.CLOSE].trigger()
    desk.settle()
    card("arrests.csv").click()
    desk.settle()
    assert headline(desk).startswith("50 rows")


def test_a_failed_open_keeps_what_was_open(desk, tmp_path):
    open_example(desk, "regions")
    project, before = desk.session.project, headline(desk)
    desk.documents.open_path(tmp_path / "a<b>.csv")
    desk.settle()
    box = desk.window.findChild(QMessageBox)
    assert "a<b>.csv" in box.text()
    assert box.textFormat() == Qt.TextFormat.PlainText
    assert desk.session.project is project
    assert headline(desk) == before


def test_a_new_sheet_shows_a_large_grid_and_a_hint(desk):
    had_grid = desk.commands[Command.SHOW_GRID].isChecked()
    desk.commands[Command.NEW].trigger()
    desk.settle()
    workspace = desk.window.workspace
    assert workspace.grid.height() > workspace.height() / 2
    assert "Give each variable a column" in workspace.tabs.message.text.text()

    QApplication.clipboard().setText("a\tb\n1\t2\n2\t1\n3\t5\n4\t4\n")
    desk.commands[Command.PASTE].trigger()
    desk.settle()
    assert headline(desk).startswith("4 rows · 2 variables")
    desk.session.open(None)
    assert desk.commands[Command.SHOW_GRID].isChecked() == had_grid


def singular():
    values = correlated(30, 4)
    return np.column_stack([values, values[:, 0] + values[:, 1], values[:, 2] ** 2])


@pytest.mark.parametrize(
    ("values", "settings"),
    [
        (correlated(30, 5), {"components": "1", "rotation": "varimax", "response": "x5", "rank": True}),
        (singular(), {"components": "2", "rotation": "oblimin", "response": "x6", "rank": True}),
        (correlated(8, 50), {"components": "3", "response": "x1", "rank": True}),
        (np.corrcoef(correlated(30, 5).T), {"components": "2", "rotation": "varimax"}),
    ],
    ids=["one component", "singular", "wide", "matrix"],
)
def test_every_offered_result_is_drawn_or_explained(desk, values, settings):
    open_values(desk, values, **settings)
    drawn = 0
    for entry in catalog.offered(desk.session.solution()):
        pane = show(desk, entry.id)
        pane.repaint()
        if isinstance(pane.side.outcome, Reason):
            assert pane.message.isVisible()
            assert pane.message.text.text().endswith(".")
        else:
            assert isinstance(pane.view.result, entry.kind)
            assert isinstance(pane.result, Result)
            drawn += 1
    assert drawn > 20


def test_appearance_and_layout_are_remembered(desk):
    open_example(desk, "regions")
    desk.window.menus.schemes["dark"].trigger()
    desk.commands[Command.SHOW_GRID].setChecked(True)
    desk.window.workspace.panel.options.further.click()
    assert desk.window.close()

    again = Desk(make_window())
    assert current_theme() is DARK
    assert again.commands[Command.SHOW_GRID].isChecked()
    assert again.window.workspace.panel.options.further.isChecked()
    again.window.menus.schemes["light"].trigger()
    assert current_theme() is LIGHT
    again.shut_down()
    again.window.deleteLater()


def test_an_unexpected_error_on_another_thread_is_shown_and_logged_and_the_work_kept(desk, private_folders):
    open_example(desk, "regions")
    desk.intents.settings_chosen.emit({"rotation": "promax"})
    thread = threading.Thread(target=desk.faults.report, args=[KeyError("lost key")])
    thread.start()
    thread.join()
    desk.settle()
    assert desk.faults.dialog.isVisible()
    desk.faults.dialog.copy.click()
    assert "KeyError: 'lost key'" in QApplication.clipboard().text()
    assert "KeyError: 'lost key'" in desk.faults.log.read_text(encoding="utf-8")
    assert any(path.is_file() for path in private_folders.glob("*/recovery/*/*"))
    assert desk.session.project.options.rotation == "promax"


QUIT_MID_WORK = """
import sys
from PySide6.QtCore import QSettings, QStandardPaths
from pcadesk import app
from pcadesk.results.types.result import Tab

QSettings.setDefaultFormat(QSettings.Format.IniFormat)
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
QStandardPaths.writableLocation = lambda location: sys.argv[1]
show = app._show

def show_and_drive(window):
    show(window)
    print([name for name in ("pandas", "pyarrow", "pyqtgraph", "scipy") if name in sys.modules])
    from pcadesk.controllers.application import Desk
    begin = Desk.begin

    def start_long_work(desk):
        desk.results.settled.disconnect()
        desk.intents.settings_chosen.emit({"matrix": "polychoric", "missing": "pairwise"})
        desk.session.mark_saved(desk.session.project)
        print(desk.session.busy, window.close())

    def drive(desk, *what):
        desk.session.opened.connect(lambda: window.workspace.tabs.show_tab(Tab.SCORES))
        desk.results.settled.connect(lambda: start_long_work(desk))
        begin(desk, *what)

    Desk.begin = drive

app._show = show_and_drive
sys.exit(app.run(None, "bfi"))
"""


def test_the_window_shows_before_heavy_libraries_load_and_quits_cleanly_mid_work(tmp_path):
    done = subprocess.run([sys.executable, "-c", QUIT_MID_WORK, tmp_path], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stdout) == (0, "[]\nTrue True\n"), done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux needs these")
def test_a_missing_display_or_cursor_library_is_named(monkeypatch):
    def absent(name):
        raise OSError(name)

    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(UserError, match="no display"):
        run(None, None)
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setattr("ctypes.CDLL", absent)
    with pytest.raises(UserError, match="libxcb-cursor0"):
        run(None, None)


def test_a_large_spss_file_is_read_in_a_child_process(desk, monkeypatch):
    monkeypatch.setattr("pcadesk.files.opener.QUICKLY_READ_BYTES", 0)
    monkeypatch.setattr("pcadesk.files.opener.read_file", None)
    desk.documents.open_path(DATA / "spss_user_missing.sav")
    desk.settle()
    assert "6 variables" in headline(desk)
