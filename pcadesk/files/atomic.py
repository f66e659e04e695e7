"""Writing a file so that a failure at any moment leaves the earlier one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pcadesk.errors import UserError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A scratch path to write to. It takes the place of `path` only if the block ends well and the bytes are on disk."""
    target = path.resolve()
    scratch = target.with_name(f".{target.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise UserError(
                f"“{path}” cannot be written: it is read-only or not an ordinary file. Choose another name."
            )
        scratch.touch(exist_ok=False)
        if target.exists():
            shutil.copymode(target, scratch)
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(target)
    except OSError as error:
        raise unwritable(path, error) from error
    finally:
        with suppress(OSError):
            scratch.unlink()


def unwritable(path: Path, error: OSError) -> UserError:
    reason = (error.strerror or str(error)).rstrip(".")
    return UserError(
        f"“{path}” cannot be written: {reason}. Choose another place, or close the program that has it open."
    )
