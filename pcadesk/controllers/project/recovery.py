"""Keeping a copy of unsaved work, and offering the copies that a crash left behind."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from threading import Lock
from uuid import uuid4

from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer
from PySide6.QtWidgets import QWidget

from pcadesk.controllers.jobs.runner import Runner
from pcadesk.controllers.project.saver import Saver
from pcadesk.controllers.session import Session
from pcadesk.errors import UserError
from pcadesk.files.atomic import write_error
from pcadesk.files.project.recovery import RecoveryCopy
from pcadesk.progress import checkpoint
from pcadesk.views.dialogs.prompts import ask

DELAY_MS = 1500


def recovery_folder() -> Path:
    return Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)) / "recovery"


@dataclass(frozen=True)
class Claim:
    """A copy, with the lock that keeps other running instances away from it. A crash frees the lock."""

    copy: RecoveryCopy
    lock: QLockFile

    @classmethod
    def on(cls, folder: Path) -> "Claim | None":
        lock = QLockFile(f"{folder}.lock")
        lock.setStaleLockTime(0)
        return cls(RecoveryCopy(folder), lock) if lock.tryLock(0) else None

    def discard(self) -> None:
        self.copy.remove()
        self.lock.unlock()


class Recovery(QObject):
    def __init__(self, session: Session, window: QWidget, saver: Saver) -> None:
        super().__init__(window)
        self._session, self._window, self._saver = session, window, saver
        self._claim: Claim | None = None
        self._warned = False
        # Not one of the session's runners: this work shows no progress and has no Cancel button.
        self._runner = Runner(self._failed, self)
        self._writing = Lock()
        self._timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self._timer.timeout.connect(self._keep_soon)
        session.opened.connect(self.discard)
        session.saved_changed.connect(self._follow)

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
        if self._claim:
            self._claim.discard()
        self._claim = None

    def adopt(self, claim: Claim) -> None:
        """Recovered work keeps its copy, so that a second crash loses nothing either."""
        self._claim = claim

    def offer(self, recover: Callable[[Claim], object]) -> None:
        """Asks about each abandoned copy, newest first, until one is recovered or put off."""
        claims = self._abandoned()
        for other in claims[1:]:
            other.lock.unlock()
        if not claims:
            return
        claim, written = claims[0], claims[0].copy.written

        def discard() -> None:
            claim.discard()
            if not claim.copy.exists:
                self.offer(recover)

        try:
            what = f"“{claim.copy.index().title}”"
        except UserError:
            what = "a project"
        ask(
            self._window,
            f"Recover your unsaved work on {what}?",
            f"pcadesk did not close normally. It kept a copy on {written.day} {written:%B %Y at %H:%M}.",
            ("&Recover", lambda: recover(claim)),
            ("&Later", claim.lock.unlock),
            ("&Discard", discard),
        )

    def _abandoned(self) -> list[Claim]:
        folders = [path for path in recovery_folder().glob("*") if path.is_dir()]
        claims = list(filter(None, map(Claim.on, folders)))
        for claim in claims:
            if not claim.copy.exists:
                claim.discard()
        return sorted((c for c in claims if c.copy.exists), key=lambda claim: claim.copy.written, reverse=True)

    def _follow(self) -> None:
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
        self._claim = self._claim or self._new_claim()
        copy, project, title, path = self._claim.copy, self._session.project, self._saver.title, self._saver.path

        def write() -> None:
            with self._writing:
                checkpoint("Keeping a recovery copy", 0)
                copy.write(project, title, path)

        return write

    def _new_claim(self) -> Claim:
        folder = recovery_folder()
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise write_error(folder, error) from error
        if claim := Claim.on(folder / uuid4().hex):
            return claim
        raise UserError(f"“{folder}” cannot be written.")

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
                f"No recovery copy can be kept in “{recovery_folder()}”, so a crash would lose unsaved work. "
                "Save the project, and check that the disk has room."
            )
