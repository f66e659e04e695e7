"""Tables as CSV files, with every digit."""

import codecs
import os
import shutil
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import numpy as np
import pyarrow as pa
from pyarrow import csv

from pcadesk.export.text import all_guarded, guarded
from pcadesk.files.atomic import atomic_write, replace_file, write_error
from pcadesk.i18n import tr
from pcadesk.numerics.arrays import Cells
from pcadesk.progress import checkpoint
from pcadesk.results.types.table import Table

CELLS_AT_ONCE = 200_000
MIN_ROWS_AT_ONCE = 256
THREADS = 4
# Arrow writes only decimal points. So points and commas change places in the text beforehand, and in the whole
# file afterwards: the text is then as it was, and the numbers have decimal commas.
_SWAPPED_MARKS = bytes.maketrans(b".,", b",.")


def write_csv(table: Table, path: Path, decimal_comma: bool = False) -> None:
    """With `decimal_comma`, semicolons separate the cells."""
    with atomic_write(path) as scratch:
        _write(table, scratch, decimal_comma)


def write_csv_folder(tables: Iterable[tuple[str, Table]], folder: Path, decimal_comma: bool = False) -> list[str]:
    """All or nothing: if one file cannot be replaced, those that were are put back. Returns the IDs written."""
    is_new, written = not folder.exists(), []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # The files take their places as `files` closes, and a failure there reaches `backups`.
        with ExitStack() as backups, ExitStack() as files:
            for id, table in tables:
                _write(table, files.enter_context(atomic_write(folder / f"{id}.csv")), decimal_comma)
                written.append(id)
            for id in written:
                backups.enter_context(_restored_on_failure(folder / f"{id}.csv"))
    except OSError as error:
        raise write_error(folder, error) from error
    finally:
        if is_new:
            with suppress(OSError):
                folder.rmdir()  # Only an empty folder goes.
    return written


@contextmanager
def _restored_on_failure(path: Path) -> Iterator[None]:
    """If the block fails, the file is as it was before, or gone if there was none."""
    target = path.resolve()
    backup = target.with_name(f".{target.name}.{os.getpid()}.backup")
    existed = target.exists()
    try:
        if existed:
            shutil.copy2(target, backup)
    except OSError as error:
        backup.unlink(missing_ok=True)
        raise write_error(path, error) from error
    try:
        yield
    except BaseException:
        # The file that caused the failure is still locked, and was never replaced.
        with suppress(OSError):
            if existed:
                replace_file(backup, target)
            else:
                target.unlink()
        raise
    finally:
        with suppress(OSError):
            backup.unlink()


def looks_exported(path: Path) -> bool:
    """Whether a file begins as ours do: with a byte-order mark and a quoted heading."""
    start = codecs.BOM_UTF8 + b'"'
    with suppress(OSError), path.open("rb") as file:
        return file.read(len(start)) == start
    return False


def _write(table: Table, path: Path, decimal_comma: bool) -> None:
    marks = _SWAPPED_MARKS if decimal_comma else None
    keys = (table.index_name, *(column.key for column in table.columns))
    names = [_encoded(guarded(key)).translate(marks).decode() for key in keys]
    columns = (table.row_keys, *(column.values for column in table.columns))
    step = max(MIN_ROWS_AT_ONCE, CELLS_AT_ONCE // len(columns))

    def lines(start: int) -> bytes | pa.Buffer:
        batch = pa.RecordBatch.from_arrays([_arrow(cells[start : start + step], marks) for cells in columns], names)
        sink = pa.BufferOutputStream()
        csv.write_csv(batch, sink, csv.WriteOptions(include_header=not start, delimiter=";" if marks else ","))
        return bytes(sink.getvalue()).translate(marks) if marks else sink.getvalue()

    starts = range(0, max(len(table), 1), step)
    pool = ThreadPoolExecutor(THREADS)
    try:
        with path.open("wb") as file:
            file.write(codecs.BOM_UTF8)
            for done, text in enumerate(pool.map(lines, starts)):
                checkpoint(tr("Writing {title}", title=table.title), done / len(starts))
                file.write(text)
    finally:
        pool.shutdown(cancel_futures=True)


def _arrow(cells: Cells, marks: bytes | None) -> pa.Array:
    """Made from buffers, since `pa.array` imports pandas, which takes longer than writing most tables."""
    if cells.dtype.kind in "iu":
        return pa.Array.from_buffers(pa.int64(), len(cells), [None, pa.py_buffer(cells.astype(np.int64))])
    if cells.dtype.kind == "f":
        present = np.packbits(~np.isnan(cells), bitorder="little")
        numbers = np.add(cells, 0.0, dtype=np.float64)  # Contiguous, and with no negative zero.
        return pa.Array.from_buffers(pa.float64(), len(cells), [pa.py_buffer(present), pa.py_buffer(numbers)])
    texts = all_guarded(list(map(str, cells.tolist())))
    joined, ends = "".join(texts), np.zeros(len(cells) + 1, np.int64)
    sizes = map(len, texts) if joined.isascii() else map(len, map(_encoded, texts))
    np.cumsum(np.fromiter(sizes, np.int64, len(cells)), out=ends[1:])
    buffers = [None, pa.py_buffer(ends), pa.py_buffer(_encoded(joined).translate(marks))]
    return pa.Array.from_buffers(pa.large_string(), len(cells), buffers)


def _encoded(text: str) -> bytes:
    return text.encode(errors="replace")
