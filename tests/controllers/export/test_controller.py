"""Exporting, copying and printing from the real window."""

import multiprocessing
import os
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QLocale, Qt, QTimer
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox

from pcadesk.controllers.export import controller
from pcadesk.controllers.jobs.subprocess import call_in_child
from pcadesk.errors import UserError
from pcadesk.results import catalog
from pcadesk.views.dialogs.export import CsvDialog, FigureSizeDialog
from pcadesk.views.dialogs.report import ReportDialog
from pcadesk.views.grid.actions import GridAction
from pcadesk.views.window.commands import Command
from tests.driving import open_example
from tests.export.readers import csv_rows, pdf_pages, pdf_text
from tests.samples import DATA


@pytest.fixture
def desk(desk):
    desk.documents.open_example("regions")
    desk.settle()
    return desk


@pytest.fixture
def german():
    QLocale.setDefault(QLocale("de_DE"))
    yield
    QLocale.setDefault(QLocale.system())


def showing(desk, kind):
    [dialog] = (each for each in desk.window.findChildren(kind) if each.isVisible())
    return dialog


def opened(desk, command, kind):
    desk.commands[command].trigger()
    desk.settle()
    return showing(desk, kind)


def save_as(desk, path):
    dialog = showing(desk, QFileDialog)
    dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
    dialog.accept()
    desk.settle()


def result(desk, id):
    return catalog.build(desk.session.solution(), id)


def test_the_dialog_previews_exports_and_keeps_its_choices(desk, qtbot, tmp_path):
    dialog = opened(desk, Command.EXPORT_REPORT, ReportDialog)
    assert len(dialog.preview.pages) > 2
    dialog.title.setText("Regions <b>2020")
    dialog.notes.setPlainText("My own words.")
    dialog.contents.tick(["eigenvalues"])
    qtbot.waitUntil(lambda: dialog.status.text() == "1 page")
    dialog.outputs["pdf"].click()
    save_as(desk, tmp_path / "report")
    text = pdf_text(tmp_path / "report.pdf")
    assert all(words in text for words in ("Regions <b>2020", "My own words.", "Table 1. Eigenvalues", "Page 1 of 1"))
    assert desk.session.project.report.contents == ("eigenvalues",)
    assert opened(desk, Command.EXPORT_REPORT, ReportDialog).contents.ticked == ("eigenvalues",)


def test_sections_are_ticked_whole_and_looking_changes_nothing(desk, qtbot):
    project = desk.session.project
    dialog = opened(desk, Command.EXPORT_REPORT, ReportDialog)
    tree = dialog.contents
    section = tree.boxes["score_plot"].parent()
    section.setCheckState(0, Qt.CheckState.Unchecked)
    assert "score_plot" not in tree.ticked
    section.setCheckState(0, Qt.CheckState.Checked)
    assert tree.ticked == tree.usual
    tree.tick([])
    qtbot.waitUntil(lambda: not dialog.outputs["pdf"].isEnabled())
    dialog.usual.click()
    dialog.reject()
    assert desk.session.project is project


@pytest.mark.usefixtures("german")
def test_csv_follows_the_locale(desk, tmp_path):
    dialog = opened(desk, Command.EXPORT_CSV, CsvDialog)
    dialog.folder_name.setText(str(tmp_path))
    dialog.proceed.click()
    desk.settle()
    assert csv_rows(tmp_path / "eigenvalues.csv", ";")[1][1].startswith("3,56")


def test_exports_wait_their_turn_and_outlast_a_change_or_a_failure(desk, qtbot, tmp_path):
    failures = []
    desk.session.failed.connect(failures.append)
    for name in ("first.csv", "missing/second.csv", "third.csv"):
        desk.exports.export(tmp_path / name, ["rotated_loadings"])
    desk.documents.open_example("arrests")
    desk.settle()
    assert [csv_rows(path)[0] for path in tmp_path.iterdir()] == [["Variable", "RC1", "RC2"]] * 2
    assert len(failures) == 1
    assert "cannot be written" in failures[0]


def test_cancelling_stops_the_child_and_leaves_no_file(desk, qtbot, tmp_path):
    desk.exports.export(tmp_path / "first.pdf")
    desk.exports.export(tmp_path / "second.xlsx")
    qtbot.waitUntil(lambda: bool(multiprocessing.active_children()), timeout=30_000)
    for runner in desk.session.runners:
        runner.cancel()
    qtbot.waitUntil(lambda: not list(tmp_path.iterdir()), timeout=30_000)
    assert not multiprocessing.active_children()
    assert not desk.session.busy


def test_closing_during_an_export_asks_first(desk, tmp_path):
    desk.exports.export(tmp_path / "tables.xlsx")
    QTimer.singleShot(0, lambda: showing(desk, QMessageBox).reject())
    assert not desk.window.close()
    desk.settle()
    assert desk.window.close()
    assert (tmp_path / "tables.xlsx").exists()


def test_data_are_saved_in_file_order_and_a_workbook_by_the_child(desk, tmp_path, monkeypatch):
    called = []
    monkeypatch.setattr(controller, "call_in_child", lambda writer, *arguments: called.append(writer(*arguments)))
    labels = desk.session.project.dataset.columns[0].values.tolist()
    desk.window.workspace.grid.action(GridAction.SORT_DESCENDING).trigger()
    for name in ("out.csv", "out.xlsx"):
        opened(desk, Command.SAVE_DATA, QFileDialog)
        save_as(desk, tmp_path / name)
    assert desk.window.workspace.grid.sheet.order is not None
    assert [row[0] for row in csv_rows(tmp_path / "out.csv")[1:]] == labels
    assert len(called) == 1


def test_a_chooser_starts_beside_the_data_and_closes_with_its_project(desk, tmp_path):
    desk.documents.open_path(Path(shutil.copy(DATA / "arrests.csv", tmp_path / "my_data.csv")))
    desk.settle()
    assert opened(desk, Command.EXPORT_XLSX, QFileDialog).selectedFiles() == [str(tmp_path / "my_data tables.xlsx")]
    open_example(desk, "grain")
    assert not any(each.isVisible() for each in desk.window.findChildren(QFileDialog))


def test_a_figure_is_saved_at_the_size_chosen(desk, tmp_path):
    desk.exports.save_result("scree", result(desk, "scree"))
    dialog = showing(desk, FigureSizeDialog)
    dialog.width_cm.setValue(12.7)
    dialog.proceed.click()
    save_as(desk, tmp_path / "scree.svg")
    assert ElementTree.parse(tmp_path / "scree.svg").getroot().get("width") == "127mm"


def test_a_table_is_saved_on_its_own(desk, tmp_path):
    desk.exports.save_result("loadings", result(desk, "loadings"))
    save_as(desk, tmp_path / "mine.csv")
    assert csv_rows(tmp_path / "mine.csv", ";" if QLocale().decimalPoint() == "," else ",")[0][1] == "PC1"


def test_tables_and_figures_are_copied(desk):
    clipboard = QApplication.clipboard()
    desk.exports.copy_result(result(desk, "loadings"))
    desk.settle()
    assert clipboard.text().startswith("Variable\tPC1\tPC2\n")
    assert "<table" in clipboard.mimeData().html()
    desk.exports.copy_result(result(desk, "scree"))
    assert clipboard.image().width() > 1500
    clipboard.clear()


def test_printing_uses_the_pages_of_the_report(desk, qtbot, tmp_path, monkeypatch):
    def choose_page_two(dialog):
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setPageRanges(QPageRanges.fromString("2"))
        return True

    monkeypatch.setattr(QPrintDialog, "exec", choose_page_two)
    desk.commands[Command.PRINT].trigger()
    qtbot.waitUntil((tmp_path / "printed.pdf").exists, timeout=30_000)
    [page] = pdf_pages(tmp_path / "printed.pdf")
    assert "Page 2 of" in " ".join(page.split())


def test_a_child_that_dies_gets_a_plain_message():
    with pytest.raises(UserError, match="stopped before it was finished"):
        call_in_child(os._exit, 1)
