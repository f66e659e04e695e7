import shutil

import numpy as np
import pandas as pd
import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLabel, QMessageBox, QPushButton

from pcadesk.controllers.project import importer
from pcadesk.model.edits.table import delete_columns
from pcadesk.model.options.declarations import Reading
from pcadesk.views.dialogs import import_preview
from pcadesk.views.dialogs.import_preview import ImportDialog
from pcadesk.views.window.commands import Command
from tests.controllers.document_bench import Bench, held
from tests.samples import DATA

REGIONS = DATA / "regions.csv"


@pytest.fixture
def bench(qtbot, private_folders, monkeypatch):
    monkeypatch.setattr(import_preview, "TYPING_PAUSE_MS", 0)
    with Bench(qtbot) as bench:
        yield bench


def preview(bench):
    dialog = bench.dialog(ImportDialog)
    bench.qtbot.waitUntil(lambda: dialog.summary.text() != "Reading…")
    return dialog


def text_of(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel) if label.isVisible())


def accept(bench):
    preview(bench).proceed.click()
    bench.settle()


def test_the_preview_shows_what_was_found_and_follows_the_settings(bench):
    bench.open(DATA / "german_excel.csv")
    bench.do(Command.IMPORT_SETTINGS)
    dialog, before = preview(bench), bench.session.project
    assert dialog.form.separator.currentText() == "Automatic (Semicolon)"
    assert dialog.form.decimal.currentText() == "Automatic (Comma)"
    assert dialog.table.model().rowCount() == 12
    dialog.form.switches["transpose"].click()
    assert not dialog.proceed.isEnabled(), "the table on show is no longer that of the settings"
    assert preview(bench).table.model().rowCount() == 6
    dialog.reject()
    assert bench.session.project is before


def test_accepting_is_one_undo_step_that_keeps_the_options(bench):
    bench.open(REGIONS)
    bench.change(rotation="promax", reverse=["births"])
    before = bench.session.project
    bench.do(Command.IMPORT_SETTINGS)
    preview(bench).form.missing_code.setText("53; no answer, 3.4")
    assert preview(bench).table.model().index(0, 4).data() == ""
    accept(bench)
    project = bench.session.project
    assert (project.options, project.source.asked) == (before.options, Reading(missing_code=("53", "no answer", "3.4")))
    bench.session.undo()
    assert bench.session.project is before


def test_every_setting_that_was_asked_for_is_shown_again(bench):
    changes = {"encoding": "latin-1", "separator": ",", "decimal": ".", "header_row": 0, "keep_codes": True}
    bench.open(REGIONS)
    bench.documents.reread(changes)
    bench.settle()
    bench.do(Command.IMPORT_SETTINGS)
    assert preview(bench).form.reading() == Reading(**changes)


def test_a_workbook_offers_its_sheets_and_no_separator(bench, tmp_path):
    with pd.ExcelWriter(tmp_path / "two.xlsx") as writer:
        for name in ("arrests", "regions"):
            pd.read_csv(DATA / f"{name}.csv").to_excel(writer, sheet_name=name, index=False)
    bench.do(Command.IMPORT_SETTINGS)
    bench.choose(tmp_path / "two.xlsx")
    form = preview(bench).form
    assert (form.sheet.currentText(), form.separator.isVisible()) == ("Automatic (arrests)", False)
    form.sheet.setCurrentText("regions")
    accept(bench)
    assert "gdp" in bench.session.project.dataset.by_name


def test_a_file_that_reads_as_no_numbers_comes_to_the_preview(bench, tmp_path):
    (tmp_path / "odd.txt").write_text(REGIONS.read_text().replace(",", "~"))
    bench.open(tmp_path / "odd.txt")
    assert not bench.session.is_open
    assert "columns of numbers" in text_of(preview(bench).warning)
    preview(bench).form.separator.setCurrentText("Other…")
    preview(bench).form.other_separator.setText("~")
    accept(bench)
    assert len(bench.session.project.dataset.columns) == 7


def test_a_file_that_fails_to_read_offers_the_preview(bench):
    bench.open(DATA / "cut_short.xlsx")
    assert "damaged" in bench.dialog(QMessageBox).informativeText()
    bench.answer("Import settings…")
    assert "damaged" in text_of(preview(bench).warning)
    assert not preview(bench).proceed.isEnabled()
    assert not preview(bench).grab().isNull(), "the dialog paints with no table in it"


def test_settings_that_fail_say_why_and_can_be_taken_back(bench):
    bench.open(REGIONS)
    bench.do(Command.IMPORT_SETTINGS)
    preview(bench).form.header_row.setValue(500)
    assert (preview(bench).proceed.isEnabled(), preview(bench).warning.isVisible()) == (False, True)
    preview(bench).form.header_row.setValue(1)
    assert (preview(bench).proceed.isEnabled(), preview(bench).warning.isVisible()) == (True, False)


def test_pasted_data_are_read_again_whatever_the_clipboard_holds_by_then(bench):
    QGuiApplication.clipboard().setText((DATA / "variables_in_rows.csv").read_text())
    bench.do(Command.OPEN_CLIPBOARD)
    QGuiApplication.clipboard().setText("something else")
    bench.do(Command.IMPORT_SETTINGS)
    preview(bench).form.switches["transpose"].click()
    accept(bench)
    assert "gdp" in bench.session.project.dataset.by_name


def test_a_fix_reads_again_with_no_question_even_for_a_reopened_project(bench, tmp_path):
    bench.open(DATA / "missing_code.csv")
    bench.do(Command.SAVE)
    bench.choose(tmp_path / "study.pcadesk")
    bench.open(tmp_path / "study.pcadesk")
    bench.documents.reread(bench.session.project.source.notices[0].fixes[0].reading)
    bench.choose(DATA / "missing_code.csv")
    assert (bench.session.project.dataset.column("births").values[2], bench.dialog(ImportDialog)) == (-999, None)


def test_an_edit_is_not_lost_unwarned_even_if_made_while_the_file_is_read(bench, monkeypatch):
    bench.open(DATA / "missing_code.csv")
    release = held(monkeypatch, importer, "open_path")
    bench.documents.reread({"keep_codes": True})
    bench.session.edit("Delete", lambda project: delete_columns(project, [1]))
    release.set()
    bench.settle()
    assert "will be lost" in text_of(preview(bench).warning)
    assert np.isnan(bench.session.project.dataset.column("births").values[2])
    accept(bench)
    assert bench.session.project.dataset.column("births").values[2] == -999


def test_a_reading_for_one_project_never_lands_in_the_next(bench, monkeypatch):
    bench.open(REGIONS)
    release = held(monkeypatch, importer, "open_path")
    bench.documents.reread({"transpose": True})
    bench.commands[Command.NEW].trigger()
    release.set()
    bench.qtbot.wait(50)
    assert (bench.session.project.dataset.columns, bench.dialog(ImportDialog)) == ((), None)


def test_replacing_the_data_is_one_undo_step_under_the_same_missing_codes(bench, tmp_path):
    bench.open(REGIONS)
    bench.documents.reread({"missing_code": ["0"]})
    bench.settle()
    bench.change(rotation="promax")
    bench.do(Command.REPLACE_DATA)
    bench.choose(shutil.copy(DATA / "own_missing_code.csv", tmp_path / "next.csv"))
    assert (bench.documents.title, bench.session.project.options.rotation) == ("next.csv", "promax")
    assert np.isnan(bench.session.project.dataset.column("births").values[2])
    bench.session.undo()
    assert bench.documents.title == "regions.csv"


def test_data_that_lack_the_columns_come_to_the_preview_to_be_put_right(bench):
    bench.open(REGIONS)
    bench.do(Command.REPLACE_DATA)
    bench.choose(DATA / "variables_in_rows.csv")
    assert "density, gdp" in text_of(preview(bench).warning)
    assert not preview(bench).proceed.isEnabled()
    preview(bench).form.switches["transpose"].click()
    accept(bench)
    assert bench.documents.title == "variables_in_rows.csv"


def test_a_notice_in_the_preview_reads_the_file_the_other_way(bench, tmp_path):
    rows = [f"{row % 5 + 1},{-999 if row in (3, 9) else row % 4 + 1},{row % 3 + 1}" for row in range(30)]
    (tmp_path / "codes.csv").write_text("\n".join(["a,b,c", *rows]))
    bench.open(tmp_path / "codes.csv")
    bench.do(Command.IMPORT_SETTINGS)
    dialog = preview(bench)
    assert np.isnan(dialog.project.dataset.column("b").values[3])
    assert dialog.notices.height() < dialog.table.height() / 4
    [fix] = dialog.notices.notices[0].fixes
    next(each for each in dialog.notices.findChildren(QPushButton) if each.text() == fix.label).click()
    assert preview(bench).project.dataset.column("b").values[3] == -999
    assert dialog.form.switches["keep_codes"].isChecked()
