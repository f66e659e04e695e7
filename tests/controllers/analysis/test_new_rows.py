from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from PySide6.QtWidgets import QFileDialog, QLabel, QPushButton

import pcadesk
from pcadesk.controllers.project import importer
from pcadesk.i18n import message
from pcadesk.model.edits.settings import apply_settings
from pcadesk.model.notices import Notice
from pcadesk.model.steps.filter import Filter
from pcadesk.views.dialogs.import_preview import ImportDialog
from pcadesk.views.dialogs.new_rows import NewRowsDialog
from pcadesk.views.window.commands import Command
from tests.controllers.document_bench import Bench
from tests.samples import DATA, factor_frame

OPTIONS = {"components": "2", "rotation": "varimax", "response": "y", "rank": True}


@pytest.fixture
def bench(qtbot, private_folders, tmp_path):
    frame = factor_frame(80)
    frame.loc[["r3", "r72"], "x1"] = np.nan
    frame[:70].to_csv(tmp_path / "old.csv")
    frame.iloc[70:, ::-1].drop(columns="y").to_csv(tmp_path / "new.csv")
    with Bench(qtbot) as bench:
        bench.open(tmp_path / "old.csv")
        bench.change(**OPTIONS)
        yield bench


def applied(bench, path):
    bench.do(Command.APPLY)
    bench.choose(path)
    return bench.dialog(NewRowsDialog)


def press(dialog, text):
    next(each for each in dialog.findChildren(QPushButton) if each.text().startswith(text)).click()


def text_of(widget):
    return " ".join(label.text() for label in widget.findChildren(QLabel))


def test_new_rows_get_every_result_and_their_own_notices_and_change_nothing(bench, tmp_path):
    project = bench.session.project
    dialog = applied(bench, tmp_path / "new.csv")
    assert {"scores", "score_plot", "predictions", "ranking", "diagnostics"} <= {page.id for page in dialog.pages}
    for index, page in enumerate(dialog.pages):
        dialog.tabs.setCurrentIndex(index)
        assert dialog.view.result is page.result
    assert ("r72" in text_of(dialog.notices), "r3" in text_of(dialog.notices)) == (True, False)
    dialog.reject()
    assert bench.session.project is project


def test_the_exports_hold_the_numbers_that_python_gives(bench, tmp_path):
    expected = pcadesk.analyze(tmp_path / "old.csv", **OPTIONS).apply(tmp_path / "new.csv")
    dialog = applied(bench, tmp_path / "new.csv")
    for button, name in (("This table", "out.csv"), ("All tables", "out.xlsx")):
        press(dialog, button)
        bench.choose(tmp_path / name)
    np.testing.assert_allclose(pd.read_csv(tmp_path / "out.csv", index_col=0), expected.table("scores"), rtol=1e-12)
    assert len(pd.ExcelFile(tmp_path / "out.xlsx").sheet_names) >= 4
    assert "Exported “out.xlsx”" in text_of(dialog)


def test_an_export_never_replaces_the_new_rows(bench, tmp_path):
    content = (tmp_path / "new.csv").read_bytes()
    press(applied(bench, tmp_path / "new.csv"), "This table")
    bench.choose(tmp_path / "new.csv")
    assert ((tmp_path / "new.csv").read_bytes(), len(bench.errors)) == (content, 1)


def test_missing_columns_are_named_beside_the_table_as_read(bench, tmp_path):
    factor_frame().drop(columns=["x2", "x5"]).to_csv(tmp_path / "short.csv")
    assert applied(bench, tmp_path / "short.csv") is None
    assert "x2 and x5" in text_of(bench.dialog(ImportDialog).warning)


def test_the_new_rows_can_be_read_in_another_way(bench, tmp_path):
    press(applied(bench, tmp_path / "new.csv"), "Import settings")
    bench.settle()
    bench.dialog(ImportDialog).proceed.click()
    bench.settle()
    assert bench.dialog(NewRowsDialog)


def test_a_matrix_says_why_it_cannot_score_before_a_file_is_asked_for(bench):
    bench.session.mark_saved(bench.session.project)
    bench.open(DATA / "body.csv")
    bench.do(Command.APPLY)
    assert ("Scoring new rows" in bench.errors[0], bench.dialog(QFileDialog)) == (True, None)


def test_a_notice_about_the_new_file_reads_it_the_other_way(bench, tmp_path):
    frame = pd.read_csv(tmp_path / "new.csv", index_col=0)
    frame.loc[["r74", "r75"], "x2"] = -999
    frame.to_csv(tmp_path / "coded.csv")
    dialog = applied(bench, tmp_path / "coded.csv")
    assert not any(notice.message == other.message for notice, other in combinations(dialog.notices.notices, 2))
    [fix] = (fix for notice in dialog.notices.notices for fix in notice.fixes if fix.reading)
    dialog.notices.more.click()
    press(dialog, fix.label)
    bench.settle()
    assert not any(
        fix.reading == each.reading for notice in bench.dialog(NewRowsDialog).notices.notices for each in notice.fixes
    )


def test_the_dialog_and_the_import_preview_show_the_notices_of_steps(bench, tmp_path, monkeypatch):
    notice, read = Notice(message("test-step-notice", "From a step.")), importer.read
    monkeypatch.setattr(Filter, "notices", lambda *_: [notice])
    monkeypatch.setattr(importer, "read", lambda *arguments: apply_settings(read(*arguments), {"where": "x2 < 1000"}))
    dialog = applied(bench, tmp_path / "new.csv")
    assert any(notice.text in each.text for each in dialog.notices.notices)
    press(dialog, "Import settings")
    bench.settle()
    assert any(notice.text in each.text for each in bench.dialog(ImportDialog).notices.notices)
