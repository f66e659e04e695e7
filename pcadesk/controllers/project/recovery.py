"""Keeping a copy of unsaved work, and offering the copies that a crash left behind."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from uuid import uuid4

from PySide6.QtCore import QDateTime, QLocale, QLockFile, QObject, QStandardPaths, QTimer
from PySide6.QtWidgets import QWidget

from pcadesk.controllers.jobs.runner import Runner
from pcadesk.controllers.project.saver import ProjectFile, Saver
from pcadesk.controllers.session import Session
from pcadesk.errors import UserError
from pcadesk.files.atomic import atomic_write, write_error
from pcadesk.files.project.recovery import RecoveryCopy
from pcadesk.i18n import tr
from pcadesk.model.project import Project
from pcadesk.progress import checkpoint
from pcadesk.views.dialogs.prompts import ask

DELAY_MS = 1500
CHECKSUMS = "checksums.txt"


def recovery_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)) / "recovery"


@dataclass(frozen=True)
class LockedCopy:
    """A copy, with the lock that keeps other running instances away from it. A crash frees the lock."""

    copy: RecoveryCopy
    lock: QLockFile

    @classmethod
    def acquire(cls, folder: Path) -> "LockedCopy | None":
        lock = QLockFile(f"{folder}.lock")
        lock.setStaleLockTime(0)
        return cls(RecoveryCopy(folder), lock) if lock.tryLock(0) else None

    def write(self, project: Project, title: str, file: ProjectFile | None) -> None:
        self.copy.write(project, title, file.path if file else None)
        if file and file.checksums:
            with atomic_write(self.copy.folder / CHECKSUMS) as scratch:
                scratch.write_text(file.checksums, encoding="ascii")

    def read(self) -> tuple[Project, ProjectFile | None]:
        """The project, and its file as the window that crashed had last seen it."""
        project, path = self.copy.read()
        checksums = None
        with suppress(OSError, UnicodeError):
            checksums = (self.copy.folder / CHECKSUMS).read_text(encoding="ascii")
        return project, ProjectFile(path, checksums) if path else None

    def discard(self) -> None:
        self.copy.remove()
        self.lock.unlock()


class Recovery(QObject):
    def __init__(self, session: Session, window: QWidget, saver: Saver) -> None:
        super().__init__(window)
        self._session, self._window, self._saver = session, window, saver
        self._locked: LockedCopy | None = None
        self._warned = False
        # Not one of the session's runners: this work shows no progress and has no Cancel button.
        self._runner = Runner(self._failed, self)
        self._writing = Lock()
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._keep_soon)
        session.opened.connect(self.discard)
        session.saved_changed.connect(self._on_saved_changed)

    def keep(self) -> None:
        """Writes the copy before returning."""
        self._stop()
        if self._session.is_modified:
            try:
                self._job()()
            except (UserError, MemoryError) as error:
                self._failed(error)

    def discard(self) -> None:
        """For work that has been saved, or that the user has given up."""
        self._stop()
        if self._locked:
            self._locked.discard()
        self._locked = None

    def adopt(self, locked: LockedCopy) -> None:
        """Recovered work keeps its copy, so that a second crash loses nothing either."""
        self._locked = locked

    def offer(self, recover: Callable[[LockedCopy], object]) -> None:
        """Asks about each abandoned copy, newest first, until one is recovered or put off."""
        copies = self._abandoned()
        for other in copies[1:]:
            other.lock.unlock()
        if not copies:
            return
        locked, written = copies[0], copies[0].copy.written

        def discard() -> None:
            locked.discard()
            if not locked.copy.exists:
                self.offer(recover)

        try:
            question = tr("Recover your unsaved work on “{name}”?", name=locked.copy.index().title)
        except UserError:
            question = tr("Recover your unsaved work on a project?")
        # Translators: a date and time in Qt's notation.
        time = QLocale().toString(QDateTime.fromSecsSinceEpoch(int(written.timestamp())), tr("d MMMM yyyy 'at' HH:mm"))
        ask(
            self._window,
            question,
            tr("pcadesk did not close normally. It kept a copy on {time}.", time=time),
            (tr("&Recover"), lambda: recover(locked)),
            (tr("&Later"), locked.lock.unlock),
            (tr("&Discard"), discard),
        )

    def _abandoned(self) -> list[LockedCopy]:
        folders = [path for path in recovery_folder().glob("*") if path.is_dir()]
        copies = list(filter(None, map(LockedCopy.acquire, folders)))
        for locked in copies:
            if not locked.copy.exists:
                locked.discard()
        return sorted((c for c in copies if c.copy.exists), key=lambda locked: locked.copy.written, reverse=True)

    def _on_saved_changed(self) -> None:
        if not self._session.is_modified:
            self.discard()
        elif not self._timer.isActive():
            # Never restarted, or steady typing would put the copy off for ever.
            self._timer.start()

    def _keep_soon(self) -> None:
        if self._runner.busy:
            self._timer.start()
            return
        try:
            self._runner.run(self._job(), lambda _: None)
        except UserError as error:
            self._failed(error)

    def _job(self) -> Callable[[], None]:
        self._locked = self._locked or self._new_copy()
        locked, project, title, file = self._locked, self._session.project, self._saver.title, self._saver.file

        def write() -> None:
            with self._writing:
                checkpoint(tr("Keeping a recovery copy"), 0)
                locked.write(project, title, file)

        return write

    def _new_copy(self) -> LockedCopy:
        folder = recovery_folder()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise write_error(folder, error) from error
        if locked := LockedCopy.acquire(folder / uuid4().hex):
            return locked
        raise UserError(tr("“{folder}” cannot be written.", folder=folder))

    def _stop(self) -> None:
        """Once this returns, no earlier write is under way or can begin."""
        self._timer.stop()
        self._runner.cancel()
        with self._writing:
            pass

    def _failed(self, error: Exception) -> None:
        if not isinstance(error, UserError | MemoryError):
            raise error
        if not self._warned:
            self._warned = True
            self._session.failed.emit(
                tr(
                    "No recovery copy can be kept in “{folder}”, so a crash would lose unsaved work. "
                    "Save the project, and check that the disk has room.",
                    folder=recovery_folder(),
                )
            )
