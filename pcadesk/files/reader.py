"""Reading a table from a file, the clipboard or a data frame. Each reader is imported only when it is needed."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from pcadesk.errors import UserError
from pcadesk.files.formats.encoding import CODE_PAGES, RARE_CODE_PAGES
from pcadesk.i18n import N_, tr
from pcadesk.model.notices import Notice
from pcadesk.model.options.declarations import Reading
from pcadesk.model.project import Project, Source

if TYPE_CHECKING:
    import pandas as pd

    from pcadesk.files.grid.grid import Grid

SUFFIXES: dict[str, tuple[str, ...]] = {
    N_("Text"): (".csv", ".tsv", ".txt", ".dat", ".tab", ".prn"),
    N_("Excel"): (".xlsx", ".xlsm", ".xlsb", ".xls"),
    N_("OpenDocument"): (".ods",),
    N_("SPSS"): (".sav", ".zsav", ".por"),
    N_("Stata"): (".dta",),
    N_("SAS"): (".sas7bdat", ".xpt"),
    N_("Parquet"): (".parquet",),
}
ENCODINGS = ("utf-8", "utf-16", *CODE_PAGES, *RARE_CODE_PAGES)

# A file's first bytes are a better guide than its suffix: many an “.xls” is text, and many a “.csv” a workbook.
_SIGNATURES = {
    b"PK\x03\x04": "workbook",
    b"\xd0\xcf\x11\xe0": "workbook",
    b"PAR1\x15": "parquet",
    b"$FL2": "sav",
    b"$FL3": "sav",
    b"<stata_dta>": "dta",
    b"HEADER RECORD*******LIB": "xport",
}
_BY_SUFFIX = {
    **dict.fromkeys((".xlsx", ".xlsm", ".xlsb", ".ods"), "workbook"),
    ".sav": "sav",
    ".zsav": "sav",
    ".por": "por",
    ".dta": "dta",
    ".sas7bdat": "sas7bdat",
    ".xpt": "xport",
    ".parquet": "parquet",
}
_NOT_TABLES = (b"%pdf", b"<!doctype", b"<html", b"<?xml", b"<table", b"{\\rtf", b'{"', b'[{"')
_AS_FOUND = Reading()


def read_file(path: Path, reading: Reading = _AS_FOUND) -> Project:
    source = Source(name=path.name, path=str(path.absolute()), asked=reading, found=reading)
    with _errors_naming(path.name), path.open("rb") as file:
        kind = _format(file.read(64), path.suffix.lower())
        if kind == "text":
            from pcadesk.files.formats.delimited import read_delimited

            grid, found, notices = read_delimited(file, reading)
            return _project(grid, replace(source, found=found), notices)
        return _project(*_read_binary(path, kind, source))


def read_text(text: str, reading: Reading = _AS_FOUND, name: str | None = None) -> Project:
    from pcadesk.files.formats.delimited import read_delimited

    name = name or tr("Pasted data")
    with _errors_naming(name):
        file = io.BytesIO(text.replace("\0", "").encode(errors="replace"))
        grid, found, notices = read_delimited(file, replace(reading, encoding="utf-8"))
        return _project(grid, Source(name=name, asked=reading, found=found), notices)


def read_frame(frame: "pd.DataFrame", reading: Reading = _AS_FOUND) -> Project:
    """An index labels the rows, unless it is only their positions. The frame is copied and left as it is."""
    from pcadesk.files.formats.frames import frame_grid

    name = tr("Data frame")
    with _errors_naming(name):
        return _project(frame_grid(frame), Source(name=name, asked=reading, found=reading), [])


def _format(start: bytes, suffix: str) -> str:
    if not start:
        return "text"
    if kind := next((kind for mark, kind in _SIGNATURES.items() if start.startswith(mark)), _BY_SUFFIX.get(suffix)):
        return kind
    if start.lstrip(b"\xef\xbb\xbf \t\r\n").lower().startswith(_NOT_TABLES):
        raise UserError(tr("It is a document, a web page or JSON, not a table. Save it as CSV or as a workbook."))
    return "text"


def _read_binary(path: Path, kind: str, source: Source) -> tuple["Grid", Source, list[Notice]]:
    try:
        if kind == "workbook":
            from pcadesk.files.formats.workbook import read_workbook

            grid, sheet, sheets, notices = read_workbook(path, source.asked)
            return grid, replace(source, found=replace(source.asked, sheet=sheet), sheets=sheets), notices
        if kind == "parquet":
            from pcadesk.files.formats.frames import read_parquet

            return read_parquet(path), source, []
        from pcadesk.files.formats.statistical import read_statistical

        grid, notices = read_statistical(path, kind, source.asked.encoding)
        return grid, source, notices
    except (UserError, MemoryError, ImportError):
        raise
    except BaseException as error:
        # Each library fails on a damaged file in many ways of its own, and a panic in Rust is no Exception.
        if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
            raise
        raise UserError(
            tr(
                "It is damaged, protected by a password, or not the kind of file that its name says. "
                "Open it in the program that made it, and save it again."
            )
        ) from error


def _project(grid: "Grid", source: Source, notices: list[Notice]) -> Project:
    from pcadesk.files.layout.table import tabulate

    return tabulate(grid, replace(source, notices=tuple(notices)))


@contextmanager
def _errors_naming(name: str) -> Iterator[None]:
    """Turns every failure into one message that names the source."""
    try:
        yield
    except UserError as error:
        raise UserError(tr("“{name}” could not be read. {reason}", name=name, reason=error)) from error
    except FileNotFoundError as error:
        raise UserError(tr("“{name}” does not exist. Check the name and the folder.", name=name)) from error
    except IsADirectoryError as error:
        raise UserError(tr("“{name}” is a folder. Choose a file inside it.", name=name)) from error
    except OSError as error:
        reason = error.strerror or tr("it is not an ordinary file")
        text = tr(
            "“{name}” could not be opened: {reason}. Close it in other programs, or copy it.", name=name, reason=reason
        )
        raise UserError(text) from error
    except MemoryError as error:
        text = tr("“{name}” does not fit in memory. Close other programs, or open a part of it.", name=name)
        raise UserError(text) from error
