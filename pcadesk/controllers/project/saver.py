"""Saves the project in the background, and asks before unsaved work or someone else's save would be lost."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox, QWidget

from pcadesk.controllers.jobs.queue import Job, JobQueue
from pcadesk.controllers.project.recent_files import RecentFiles
from pcadesk.controllers.session import Session
from pcadesk.files.project.archive import save_project
from pcadesk.files.project.suffix import PROJECT_SUFFIX, is_project
from pcadesk.i18n import tr
from pcadesk.model.project import Project
from pcadesk.views.dialogs.prompts import Answer, ask

Done = Callable[[bool], object]


@dataclass(frozen=True)
class ProjectFile:
    """The file that the open project belongs to."""

    path: Path
    checksums: str | None
    """Of its content when this window last read or wrote it; None if that is not known."""

    @classmethod
    def at(cls, path: Path) -> "ProjectFile":
        """The archive lists its members' checksums, so this is quick. File times are too coarse on some drives."""
        try:
            with ZipFile(path) as archive:
                return cls(path, "".join(f"{member.CRC:08x}" for member in archive.infolist()))
        except (OSError, BadZipFile):
            return cls(path, None)

    def has_changed(self) -> bool:
        """Whether saving would discard content that this window has not seen."""
        return self.path.is_file() and (self.checksums is None or self != self.at(self.path))


@dataclass(frozen=True)
class Save:
    project: Project
    path: Path
    done: Done
    overwrite: bool


class Saver(QObject):
    def __init__(self, session: Session, window: QWidget, recent_files: RecentFiles) -> None:
        super().__init__(window)
        self.file: ProjectFile | None = None
        self._session, self._window, self._recent_files = session, window, recent_files
        self._queue = JobQueue(session.new_runner(), self._job, self._cancelled)
        self._after_saving: list[Callable[[], object]] = []
        self._question: QMessageBox | None = None

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def title(self) -> str:
        if not self._session.is_open:
            return ""
        return self.path.stem if self.path else self._session.project.source.name

    def save(self, done: Done = lambda _: None) -> None:
        if path := self._queue.pending[-1].path if self._queue.pending else self.path:
            self._save_to(path, done)
        else:
            self.save_as(done)

    def save_as(self, done: Done = lambda _: None) -> None:
        suggested = self.path or Path(f"{self._recent_files.stem(self._session.project.source)}{PROJECT_SUFFIX}")
        self._choose_file(suggested, done)

    def confirm_closing(self, done: Done) -> None:
        """Waits for saves to finish, asks about unsaved work, and tells `done` whether the project may be closed."""
        self._dismiss_question()
        if self._queue.pending:
            self._after_saving.append(lambda: self.confirm_closing(done))
        elif self._session.is_modified:
            self._ask_to_save(done)
        else:
            done(True)

    # Asking

    def _ask_to_save(self, done: Done) -> None:
        if self.path:
            question = tr("Save the changes to the project “{name}”?", name=self.title)
            detail = tr("If you do not save them, they will be lost.")
        else:
            question = tr("Save your work as a project?")
            detail = tr(
                "Otherwise your work on “{name}” will be lost. A project is a new file, and never changes a data file.",
                name=self.title,
            )
        self._ask(
            question,
            detail,
            # Confirmed again after the save, since edits may be made while it runs.
            (tr("&Save"), lambda: self.save(lambda saved: self.confirm_closing(done) if saved else done(False))),
            (tr("Cancel"), lambda: done(False)),
            (tr("&Don’t save"), lambda: done(True)),
        )

    def _ask_about_conflict(self, save: Save) -> None:
        done = partial(self._finish, save)
        copy = save.path.with_stem(tr("{name} (copy)", name=save.path.stem))
        self._ask(
            tr("“{name}” has changed since you opened or saved it.", name=save.path.name),
            tr("Another window or another person may have saved it. If you replace it, their changes will be lost."),
            (tr("Save &as another file…"), lambda: self._choose_file(copy, done)),
            (tr("Cancel"), lambda: done(False)),
            (tr("&Replace"), lambda: self._save_to(save.path, done, overwrite=True)),
        )

    def _ask(self, question: str, detail: str, *answers: Answer) -> None:
        def answer(act: Callable[[], object]) -> None:
            self._question = None
            act()

        self._dismiss_question()
        self._question = ask(self._window, question, detail, *((text, partial(answer, act)) for text, act in answers))

    def _dismiss_question(self) -> None:
        while self._question:
            self._question.reject()

    def _choose_file(self, suggested: Path, done: Done) -> None:
        self._recent_files.choose_to_save(suggested, lambda path: self._chosen(path, done), lambda: done(False))

    def _chosen(self, path: Path, done: Done) -> None:
        """A name such as survey.csv gets the suffix added, so the data file itself is never written."""
        named = path if is_project(path) else path.with_name(path.name + PROJECT_SUFFIX)
        if named != path and named.exists():
            self._ask(
                tr("Replace “{name}”?", name=named.name),
                tr("A project of that name is in the folder already."),
                (tr("&Replace"), lambda: self._save_to(named, done)),
                (tr("Cancel"), lambda: done(False)),
            )
        else:
            self._save_to(named, done)

    # Saving

    def _save_to(self, path: Path, done: Done, overwrite: bool = False) -> None:
        self._queue.add(Save(self._session.project, path, done, overwrite))

    def _job(self, save: Save) -> Job:
        known = self.file

        def write() -> ProjectFile | None:
            if known and known.path == save.path and not save.overwrite and known.has_changed():
                return None
            save_project(save.project, save.path)
            return ProjectFile.at(save.path)

        def receive(file: ProjectFile | None) -> None:
            if file:
                self._saved(save, file)
            else:
                self._ask_about_conflict(save)

        return Job(write, receive, partial(self._failed, save))

    def _saved(self, save: Save, file: ProjectFile) -> None:
        self.file = file
        self._session.mark_saved(save.project)
        self._recent_files.remember(file.path)
        self._session.informed.emit(tr("Saved “{name}”.", name=file.path.name))
        self._finish(save, True)

    def _failed(self, save: Save, error: Exception) -> None:
        self._finish(save, False)
        self._session.fail(error)

    def _cancelled(self, saves: list[Save]) -> None:
        self._session.informed.emit(tr("Saving was cancelled."))
        for save in saves:
            self._finish(save, False)

    def _finish(self, save: Save, saved: bool) -> None:
        waiting, self._after_saving = self._after_saving, []
        save.done(saved)
        for resume in waiting:
            resume()
