"""Drawing in a process of its own, where it can neither hold up the window nor outlast a cancel."""

import multiprocessing
import traceback
from multiprocessing.connection import Connection
from typing import Any

from pcadesk.errors import UserError
from pcadesk.exporting import Drawer
from pcadesk.progress import checkpoint, observed_by

SECONDS_BETWEEN_CHECKPOINTS = 0.05


def draw_in_child(writer: Drawer, *arguments: Any) -> tuple[bytes, list[str]]:
    """The child touches no file, so it can be stopped at any moment."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    child = context.Process(target=_serve, args=(theirs,), daemon=True)
    child.start()
    theirs.close()
    try:
        ours.send((writer, arguments))
        progress: tuple[str, float] = ("Preparing the export", 0.0)
        while True:
            checkpoint(*progress)
            match ours.recv() if ours.poll(SECONDS_BETWEEN_CHECKPOINTS) else None:
                case str(task), float(fraction):
                    progress = task, fraction
                case bytes(content), list(warnings):
                    return content, warnings
                case Exception() as error:
                    raise error
    except (EOFError, ConnectionError) as error:
        raise UserError(
            "The export stopped before it was finished, perhaps for lack of memory. Try again with fewer tables."
        ) from error
    finally:
        child.kill()
        child.join()
        ours.close()


def _serve(parent: Connection) -> None:
    try:
        writer, arguments = parent.recv()
        with observed_by(lambda task, fraction: parent.send((task, float(fraction)))):
            parent.send(writer(*arguments))
    except (UserError, MemoryError) as error:
        parent.send(error)
    except Exception:
        parent.send(RuntimeError(traceback.format_exc()))
