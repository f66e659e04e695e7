"""Saving in the background, and standing between unsaved work and whatever would replace it."""

from collections import deque
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox, QWidget

from pcadesk.controllers.project.recent_files import RecentFiles
from pcadesk.controllers.session import Session
from pcadesk.files.project.archive import save_project
from pcadesk.files.project.suffix import PROJECT_SUFFIX, is_project
from pcadesk.model.project import Project
from pcadesk.views.dialogs.prompts import ask

Outcome = Callable[[bool], object]


def ignore(_: bool) -> None:
    pass


class Saver(QObject):
    """Saves wait their turn, so that no save cancels another."""

    def __init__(self, session: Session, window: QWidget, recent_files: RecentFiles) -> None:
        super().__init__(window)
        self.path: Path | None = None
        """The project's own file, once it has one."""
        self.finished = 0
        """How many saves have succeeded."""
        self._session, self._window, self._recent_files = session, window, recent_files
        self._queue: deque[tuple[Project, Path, Outcome]] = deque()
        self._waiting: list[Callable[[], object]] = []
        self._question: QMessageBox | None = None
        self._runner = session.new_runner()
        self._runner.cancelled.connect(self._cancelled)

    @property
    def title(self) -> str:
        if not self._session.is_open:
            return ""
        return self.path.stem if self.path else self._session.project.source.name

    def save(self, done: Outcome = ignore) -> None:
        if path := self._queue[-1][1] if self._queue else self.path:
            self.save_to(path, done)
        else:
            self.save_as(done)

    def save_as(self, done: Outcome = ignore) -> None:
        self._recent_files.choose_to_save(
            self._suggestion(), lambda path: self._chosen(path, done), lambda: done(False)
        )

    def save_to(self, path: Path, done: Outcome = ignore) -> None:
        self._queue.append((self._session.project, path, done))
        if len(self._queue) == 1:
            self._start()

    def guard(self, done: Outcome) -> None:
        """Tells `done` whether the open project may go: once saves have finished, and the user has had their say."""
        if self._question:
            self._question.reject()
        if self._queue:
            self._waiting.append(lambda: self.guard(done))
        elif self._session.is_modified:
            self._ask(done)
        else:
            done(True)

    def _ask(self, done: Outcome) -> None:
        def answering(act: Callable[[], object]) -> Callable[[], None]:
            def answer() -> None:
                self._question = None
                act()

            return answer

        # Guarded afresh after the save, for the sake of edits made while it ran.
        self._question = ask(
            self._window,
            f"Save the changes to “{self.title}”?",
            "If you do not save them, they will be lost.",
            ("&Save", answering(lambda: self.save(lambda saved: self.guard(done) if saved else done(False)))),
            ("Cancel", answering(lambda: done(False))),
            ("&Don’t save", answering(lambda: done(True))),
        )

    def _suggestion(self) -> Path:
        return self.path or Path(f"{self._recent_files.stem(self._session.project.source)}{PROJECT_SUFFIX}")

    def _chosen(self, path: Path, done: Outcome) -> None:
        """A name such as survey.csv gets the suffix added, so the data file itself is never written."""
        named = path if is_project(path) else path.with_name(path.name + PROJECT_SUFFIX)
        if named != path and named.exists():
            question, detail = f"Replace “{named.name}”?", "A project of that name is in the folder already."
            replace = ("&Replace", lambda: self.save_to(named, done))
            ask(self._window, question, detail, replace, ("Cancel", lambda: done(False)))
        else:
            self.save_to(named, done)

    def _start(self) -> None:
        project, path, _ = self._queue[0]
        self._runner.run(lambda: save_project(project, path), lambda _: self._succeeded(), self._failed)

    def _succeeded(self) -> None:
        project, self.path, _ = self._queue[0]
        self._session.mark_saved(project)
        self._recent_files.remember(self.path)
        self.finished += 1
        self._session.informed.emit(f"Saved “{self.path.name}”.")
        self._finish(True)

    def _failed(self, error: Exception) -> None:
        self._finish(False)
        self._session.fail(error)

    def _cancelled(self) -> None:
        while len(self._queue) > 1:
            self._queue.pop()[2](False)
        if self._queue:
            self._session.informed.emit("Saving was cancelled.")
            self._finish(False)

    def _finish(self, saved: bool) -> None:
        *_, done = self._queue.popleft()
        if self._queue:
            self._start()
        waiting, self._waiting = self._waiting, []
        done(saved)
        for resume in waiting:
            resume()
