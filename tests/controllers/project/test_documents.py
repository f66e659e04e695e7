import shutil

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMessageBox

from pcadesk.controllers.project import importer, saver
from pcadesk.files.project.archive import load_project
from pcadesk.views.window.commands import Command
from tests.controllers.document_bench import Bench, held
from tests.samples import DATA

REGIONS, ARRESTS = DATA / "regions.csv", DATA / "arrests.csv"


@pytest.fixture
def bench(qtbot, private_folders):
    with Bench(qtbot) as bench:
        bench.open(REGIONS)
        yield bench


@pytest.fixture
def saved(bench, tmp_path):
    bench.do(Command.SAVE)
    bench.choose(tmp_path / "study")
    return tmp_path / "study.pcadesk"


def test_a_saved_project_names_the_window_and_reopens(bench, saved):
    bench.change(rotation="promax")
    bench.do(Command.SAVE)
    assert (bench.documents.title, bench.session.is_modified) == ("study", False)
    bench.do(Command.CLOSE)
    assert (bench.documents.title, bench.commands[Command.SAVE].isEnabled()) == ("", False)
    bench.do(Command.OPEN)
    assert bench.dialog(QFileDialog).directory().absolutePath() == saved.parent.as_posix()
    bench.choose(saved)
    assert (bench.documents.title, bench.session.project.options.rotation) == ("study", "promax")


def test_recent_files_are_remembered_newest_first_and_forgotten_once_gone(bench, saved, qtbot):
    bench.open(ARRESTS)
    bench.open(REGIONS)
    with Bench(qtbot) as next_run:
        assert next_run.documents.recent() == [REGIONS, ARRESTS, saved]
    saved.unlink()
    with qtbot.waitSignal(bench.documents.recent_changed):
        bench.open(saved)
    assert bench.documents.recent() == [REGIONS, ARRESTS]


def test_saving_under_the_name_of_the_data_file_leaves_that_file_alone(bench, tmp_path):
    data = shutil.copy(REGIONS, tmp_path / "data.csv")
    bench.open(data)
    for _ in range(2):
        bench.do(Command.SAVE_AS)
        bench.choose(data)
    assert "Replace “data.csv.pcadesk”" in bench.dialog(QMessageBox).text()
    assert data.read_bytes() == REGIONS.read_bytes()


def test_an_example_or_a_data_file_does_not_inherit_the_last_projects_file(bench, saved):
    bench.documents.open_example("grain")
    bench.settle()
    bench.do(Command.SAVE)
    assert bench.dialog(QFileDialog).selectedFiles()[0].endswith("Grain yield.pcadesk")


@pytest.mark.parametrize("name", ["absent.csv", "empty.csv", "broken.pcadesk"])
def test_a_failed_open_leaves_the_work_as_it_was(bench, tmp_path, name):
    (tmp_path / "empty.csv").touch()
    (tmp_path / "broken.pcadesk").write_text("a,b")
    bench.change(rotation="promax")
    bench.open(tmp_path / name)
    assert name in bench.errors[0]
    assert (bench.session.project.options.rotation, bench.dialog(QMessageBox)) == ("promax", None)


@pytest.mark.parametrize("command", [Command.NEW, Command.CLOSE, Command.OPEN_CLIPBOARD])
def test_unsaved_work_goes_only_with_the_users_say(bench, command):
    QGuiApplication.clipboard().setText(ARRESTS.read_text())
    bench.change(rotation="promax")
    project = bench.session.project
    bench.do(command)
    bench.answer("Cancel")
    bench.do(command)
    bench.dialog(QMessageBox).close()
    bench.do(command)
    bench.answer("Save")
    bench.dialog(QFileDialog).reject()
    assert bench.session.project is project
    bench.do(command)
    bench.answer("Don’t save")
    assert bench.documents.title != "regions.csv"


def test_pasted_data_count_as_unsaved_and_an_empty_clipboard_is_explained(bench):
    for text in (" ", ARRESTS.read_text()):
        QGuiApplication.clipboard().setText(text)
        bench.do(Command.OPEN_CLIPBOARD)
    assert "clipboard holds no table" in bench.errors[0]
    assert (len(bench.session.project.dataset), bench.session.is_modified) == (50, True)


def test_an_edit_made_while_a_file_loads_is_guarded(bench, saved, monkeypatch):
    release = held(monkeypatch, importer, "open_path")
    bench.documents.open_path(ARRESTS)
    bench.change(rotation="promax")
    release.set()
    bench.settle()
    bench.answer("Save")
    assert (bench.documents.title, load_project(saved).options.rotation) == ("arrests.csv", "promax")


def test_reopening_the_open_project_after_saving_it_shows_what_was_saved(bench, saved):
    bench.change(rotation="promax")
    bench.open(saved)
    bench.answer("Save")
    assert bench.session.project.options.rotation == "promax"


def test_a_save_outlasts_a_change_a_second_save_and_an_open(bench, saved, monkeypatch):
    release = held(monkeypatch, saver, "save_project")
    bench.change(rotation="promax")
    bench.commands[Command.SAVE].trigger()
    bench.change(rotation="geomin")
    bench.commands[Command.SAVE_AS].trigger()
    bench.choose(saved.with_stem("second"), wait=False)
    bench.documents.open_path(ARRESTS)
    bench.qtbot.waitUntil(lambda: sum(runner.busy for runner in bench.session.runners) == 1)
    assert bench.documents.title == "study"
    release.set()
    bench.settle()
    assert [load_project(path).options.rotation for path in (saved, saved.with_stem("second"))] == ["promax", "geomin"]
    assert bench.documents.title == "arrests.csv"


def test_a_name_chosen_for_one_project_is_never_given_to_the_next(bench, saved):
    bench.documents.open_path(ARRESTS)
    bench.commands[Command.SAVE_AS].trigger()
    assert bench.dialog(QFileDialog)
    bench.settle()
    assert (bench.documents.title, bench.dialog(QFileDialog)) == ("arrests.csv", None)


def test_an_edit_made_during_a_save_is_still_unsaved(bench, saved):
    bench.commands[Command.SAVE].trigger()
    bench.change(rotation="promax")
    bench.settle()
    assert bench.session.is_modified


def test_a_failed_save_stops_the_closing(bench, saved):
    saved.unlink()
    saved.mkdir()
    bench.change(rotation="promax")
    bench.do(Command.CLOSE)
    bench.answer("Save")
    assert "cannot be written" in bench.errors[0]
    assert bench.session.is_modified


def test_a_save_that_the_user_cancels_stops_the_closing_and_the_next_one_works(bench, saved, monkeypatch):
    release = held(monkeypatch, saver, "save_project")
    bench.change(rotation="promax")
    bench.do(Command.CLOSE)
    bench.dialog(QMessageBox).defaultButton().click()
    for runner in bench.session.runners:
        runner.cancel()
    release.set()
    assert bench.session.is_modified
    bench.do(Command.SAVE)
    assert load_project(saved).options.rotation == "promax"


def test_quitting_waits_for_the_save(bench, saved, monkeypatch):
    release = held(monkeypatch, saver, "save_project")
    bench.change(rotation="promax")
    bench.commands[Command.SAVE].trigger()
    QTimer.singleShot(0, release.set)
    assert bench.documents.may_close()
    assert load_project(saved).options.rotation == "promax"


@pytest.mark.parametrize(
    ("answer", "may", "rotation"), [("Save", True, "promax"), ("Don’t save", True, "none"), ("Cancel", False, "none")]
)
def test_quitting_asks_about_unsaved_work(bench, saved, answer, may, rotation):
    bench.change(rotation="promax")
    QTimer.singleShot(0, lambda: bench.answer(answer))
    assert bench.documents.may_close() is may
    assert load_project(saved).options.rotation == rotation


@pytest.fixture
def saved_elsewhere(bench, saved, qtbot):
    """The project's file, after another window has saved promax in it and this one has chosen varimax."""
    with Bench(qtbot) as other:
        other.open(saved)
        other.change(rotation="promax")
        other.do(Command.SAVE)
    bench.change(rotation="varimax")
    return saved


@pytest.mark.parametrize(("answer", "rotation"), [("Cancel", "promax"), ("Replace", "varimax")])
def test_a_save_asks_before_it_discards_that_of_another_window(bench, saved_elsewhere, answer, rotation):
    bench.do(Command.SAVE)
    assert "has changed" in bench.dialog(QMessageBox).text()
    bench.answer(answer)
    assert load_project(saved_elsewhere).options.rotation == rotation
    assert bench.session.is_modified == (answer == "Cancel")
    bench.do(Command.SAVE)
    assert bool(bench.dialog(QMessageBox)) == (answer == "Cancel")


def test_both_versions_can_be_kept_on_closing(bench, saved_elsewhere, tmp_path):
    bench.do(Command.CLOSE)
    bench.answer("Save")
    bench.answer("Save as another file…")
    assert bench.dialog(QFileDialog).selectedFiles() == [(tmp_path / "study (copy).pcadesk").as_posix()]
    bench.choose(tmp_path / "mine.pcadesk")
    rotations = [load_project(path).options.rotation for path in (saved_elsewhere, tmp_path / "mine.pcadesk")]
    assert (rotations, bench.session.is_open) == (["promax", "varimax"], False)


def test_a_file_that_was_only_touched_or_removed_is_saved_without_a_question(bench, saved):
    for rotation, disturb in (("promax", saved.touch), ("varimax", saved.unlink)):
        disturb()
        bench.change(rotation=rotation)
        bench.do(Command.SAVE)
        assert load_project(saved).options.rotation == rotation


def test_work_on_a_data_file_is_offered_as_a_project(bench):
    bench.change(rotation="promax")
    bench.do(Command.CLOSE)
    question = bench.dialog(QMessageBox)
    assert "as a project" in question.text()
    assert "regions.csv" not in question.text()
    assert "never changes a data file" in question.informativeText()


def test_a_reopened_project_does_not_save_its_folder(bench, saved):
    bench.open(saved)
    bench.change(rotation="promax")
    bench.do(Command.SAVE)
    assert saved.parent.name.encode() not in saved.read_bytes()
