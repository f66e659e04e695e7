"""The .pcadesk file: an uncompressed ZIP archive of JSON and raw numbers, laid out in docs/projects.md."""

import json
import struct
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, fields, replace
from io import BufferedReader
from pathlib import Path
from typing import Any, BinaryIO
from zipfile import ZIP_STORED, BadZipFile, ZipFile

import numpy as np
from numpy.typing import NDArray

from pcadesk.errors import UserError
from pcadesk.files.atomic import atomic_write
from pcadesk.files.opener import PROJECT_SUFFIX, is_project
from pcadesk.files.project.records import UnknownFieldError, exactly, plain, restored
from pcadesk.model.data.dataset import Column, Dataset, Role, RowRole
from pcadesk.model.project import Project
from pcadesk.numerics.arrays import Cells
from pcadesk.progress import checkpoint, steps

FORMAT, VERSION = "pcadesk project", 1
HEADER, VALUES, TEXTS, NUMBERS, ROLES = "project.json", "values.f64", "texts.jsonl", "numbers.i64", "roles.i8"
PARTS = {each.name: each.type for each in fields(Project) if each.name != "dataset"}

SAVING, OPENING = "Saving the project", "Opening the project"
CHUNK_BYTES = 1 << 22
MEMORY_PER_JSON_BYTE = 8
# All that zipfile, json and the checks below raise on bytes that are not a project's.
DAMAGE = (BadZipFile, EOFError, KeyError, OSError, OverflowError, RuntimeError, TypeError, ValueError, struct.error)


@dataclass(frozen=True)
class Heading:
    """A column less its cells."""

    name: str
    numeric: bool
    suggested: Role
    description: str


class RefusedError(Exception):
    """Why a file that may well be sound cannot be opened."""


def save_project(project: Project, path: Path) -> None:
    # The suffix is what keeps a project from ever taking the place of a data file, also through a link.
    if not (is_project(path) and is_project(path.resolve())):
        raise UserError(f"A project’s file name must end in {PROJECT_SUFFIX}, and “{path.resolve().name}” does not.")
    dataset = project.dataset
    numeric = [column.values for column in dataset.columns if column.is_numeric]
    texts = [column.values for column in dataset.columns if not column.is_numeric]
    with atomic_write(path) as scratch, ZipFile(scratch, "w") as archive:
        _write(archive, HEADER, [_header(project)])
        _write(archive, NUMBERS, [_raw(dataset.numbers, "<i8")])
        _write(archive, ROLES, [_raw(dataset.row_roles, "i1")])
        _write(archive, TEXTS, (f"{json.dumps(cells.tolist())}\n".encode() for cells in steps(SAVING, texts)))
        _write(archive, VALUES, (_raw(values, "<f8") for values in steps(SAVING, numeric)))


def load_project(path: Path) -> Project:
    with _opened(path) as file:
        try:
            return _project(_archive(file, path.stat().st_size))
        except RefusedError as reason:
            raise UserError(f"“{path.name}” {reason}") from None
        except UnknownFieldError as field:
            raise UserError(
                f"“{path.name}” holds a setting, “{field}”, from a newer version of pcadesk. Update pcadesk to open it."
            ) from None
        except DAMAGE as error:
            raise UserError(
                f"“{path.name}” is damaged, incomplete or not a pcadesk project. "
                "Open another copy of it, or the data file that it was made from."
            ) from error


def _header(project: Project) -> bytes:
    shared = replace(project, source=replace(project.source, path=None))
    columns = [Heading(c.name, c.is_numeric, c.suggested, c.description) for c in project.dataset.columns]
    header = {"format": FORMAT, "version": VERSION, "rows": len(project.dataset), "columns": columns}
    return json.dumps(header | {name: getattr(shared, name) for name in PARTS}, default=plain).encode()


def _raw(values: Cells, dtype: str) -> memoryview:
    return np.ascontiguousarray(values, dtype).view(np.uint8).data


def _write(archive: ZipFile, name: str, pieces: Iterable[bytes | memoryview]) -> None:
    with archive.open(name, "w", force_zip64=True) as member:
        for piece in pieces:
            member.write(piece)


def _opened(path: Path) -> BinaryIO:
    try:
        if path.is_file():
            return path.open("rb")
    except OSError as error:
        raise UserError(f"“{path}” cannot be read: {error.strerror}. Check that you may open it.") from error
    raise UserError(f"There is no file “{path}”. Check the name and the folder.")


def _archive(file: BinaryIO, size: int) -> ZipFile:
    """Nothing is compressed, so a file cannot ask for much more memory than its own size."""
    import psutil

    archive = ZipFile(file)
    members = archive.infolist()
    _require(all(member.compress_type == ZIP_STORED for member in members))
    _require(sum(member.file_size for member in members) <= size)
    needed = size + MEMORY_PER_JSON_BYTE * sum(archive.getinfo(name).file_size for name in (HEADER, TEXTS))
    if needed > (free := psutil.virtual_memory().available):
        raise RefusedError(
            f"needs about {needed / 1e9:,.1f} GB of memory, and {free / 1e9:,.1f} GB is free. "
            "Close other programs, or open it on a larger computer."
        )
    return archive


def _project(archive: ZipFile) -> Project:
    header = exactly(json.loads(archive.read(HEADER)), dict)
    _require(header.pop("format") == FORMAT)
    if (version := exactly(header.pop("version"), int)) > VERSION:
        raise RefusedError("was saved by a newer version of pcadesk. Update pcadesk to open it.")
    _require(version == VERSION)
    rows, headings = exactly(header.pop("rows"), int), restored(header.pop("columns"), tuple[Heading, ...])
    if foreign := header.keys() - PARTS.keys():
        raise UnknownFieldError(min(foreign))
    parts = {name: restored(value, PARTS[name]) for name, value in header.items()}
    project = Project(_dataset(archive, rows, headings), **parts)
    _check(project)
    return project


def _dataset(archive: ZipFile, rows: int, headings: tuple[Heading, ...]) -> Dataset:
    numbers, roles = _array(archive, NUMBERS, "<i8", rows), _array(archive, ROLES, "i1", rows)
    count = sum(heading.numeric for heading in headings)
    values = _array(archive, VALUES, "<f8", count * rows).reshape(count, rows)
    texts = list(_texts(archive, rows))
    _require(len(texts) == len(headings) - count)
    cells = {True: iter(values), False: iter(texts)}
    columns = tuple(Column(h.name, next(cells[h.numeric]), h.suggested, h.description) for h in headings)
    return Dataset(columns, numbers, roles)


def _array(archive: ZipFile, name: str, dtype: str, count: int) -> NDArray[Any]:
    _require(archive.getinfo(name).file_size == count * np.dtype(dtype).itemsize)
    array = np.empty(count, dtype)
    length = CHUNK_BYTES // array.itemsize
    with archive.open(name) as member:
        for start in steps(OPENING, range(0, count, length)):
            chunk = np.frombuffer(member.read(CHUNK_BYTES), dtype)
            _require(len(chunk) == min(length, count - start) and not np.isinf(chunk).any())
            array[start : start + length] = chunk
    return array


def _texts(archive: ZipFile, rows: int) -> Iterator[Cells]:
    with BufferedReader(archive.open(TEXTS), CHUNK_BYTES) as member:  # type: ignore[type-var]
        for line in member:
            checkpoint(OPENING, 1.0)
            cells = exactly(json.loads(line), list)
            # Equal cells share one string, which matters for a million rows of a few groups.
            distinct = {cell: exactly(cell, str) for cell in set(cells)}
            _require(len(cells) == rows)
            yield np.fromiter(map(distinct.__getitem__, cells), object, rows)


def _check(project: Project) -> None:
    """What the model takes for granted, and types alone do not say."""
    dataset = project.dataset
    _require(len(dataset.by_name) == len(dataset.columns))
    _require((dataset.numbers > 0).all() and np.isin(dataset.row_roles, list(RowRole)).all())
    # A path is never saved, and one from someone else's file must not decide what is read.
    _require(project.source.path is None)
    for notice in project.source.notices:
        if notice.rows is None:
            _require(not any(fix.includes_rows for fix in notice.fixes))
        else:
            _require(((notice.rows >= 0) & (notice.rows < len(dataset))).all())
    for each in project.interpretations:
        _require(len(each.loadings) == len(each.variables) == len(set(each.variables)))
        _require(np.isfinite(each.loadings).all())


def _require(condition: object) -> None:
    if not condition:
        raise ValueError("not a sound project")
