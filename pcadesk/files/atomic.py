"""Writing a file so that a failure at any moment leaves the earlier one whole."""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pcadesk.errors import UserError

NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def atomic_write(path: Path) -> Iterator[Path]:
    """A scratch path to write to. It replaces `path` only if the block ends well and the bytes are on disk."""
    target = path.resolve()
    prefix = f".{target.name[:40]}."
    scratch = target.parent / f"{prefix}{os.getpid()}.{os.urandom(4).hex()}.part"
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise UserError(
                f"“{path}” cannot be written: it is read-only or not an ordinary file. Choose another name."
            )
        _sweep(target.parent, prefix)
        scratch.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
        _sync_folder(target.parent)
    except OSError as error:
        raise write_error(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def write_error(path: Path, error: OSError) -> UserError:
    reason = (error.strerror or str(error)).rstrip(".")
    remedy = "free some space" if error.errno in NO_ROOM else "close the program that has it open"
    if error.errno == errno.ENOENT:
        reason, remedy = "its folder does not exist", "make the folder"
    return UserError(f"“{path}” cannot be written: {reason}. Choose another place, or {remedy}.")


def _sweep(folder: Path, prefix: str) -> None:
    """Removes the scratch files of this target that a killed process could not."""
    pattern = re.compile(re.escape(prefix) + r"(\d{1,9})\.[0-9a-f]{8}\.part")
    with suppress(OSError), os.scandir(folder) as entries:
        for match in filter(None, (pattern.fullmatch(entry.name) for entry in entries)):
            import psutil

            if not psutil.pid_exists(int(match[1])):
                (folder / match[0]).unlink()


def _sync_folder(folder: Path) -> None:
    """Makes the renaming outlast a power cut, on the systems that can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
