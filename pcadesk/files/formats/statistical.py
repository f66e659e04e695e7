"""SPSS, Stata and SAS files, with their variable labels, value labels and user-missing values."""

import math
import struct
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pyreadstat

from pcadesk.files.formats.dates import find_clock, time_cells
from pcadesk.files.formats.encoding import detect_encoding
from pcadesk.files.formats.frames import as_cells
from pcadesk.files.grid.grid import Grid
from pcadesk.model.data.dataset import MissingCode, cell_text
from pcadesk.model.data.limits import check_size
from pcadesk.model.notices import Notice
from pcadesk.numerics.arrays import Cells

MAX_MISSING_CODES = 100
"""A missing range that holds more values than this holds measurements, not codes."""
_ICONV_NAMES = {"mac-roman": "macintosh", "euc_jp": "euc-jp"}


def read_statistical(path: Path, kind: str, encoding: str | None) -> tuple[Grid, list[Notice]]:
    """`kind` is the format's usual suffix."""
    notices: list[Notice] = []
    try:
        data, about = _read(path, kind, encoding)
    except UnicodeDecodeError:
        # The file does not name its encoding, as a SAS transport file never does.
        encoding, notices = detect_encoding(_undecoded_text(path, kind))
        data, about = _read(path, kind, encoding)
    columns, dates, value_labels, missing_codes = [], set(), {}, {}
    for index, name in enumerate(about.column_names):
        values, labels = data.pop(name), about.variable_value_labels.get(name, {})
        if letters := about.missing_user_values.get(name):
            cells, missing_codes[index] = _without_letters(values, letters, labels)
        else:
            cells, missing_codes[index] = _without_ranges(values, about.missing_ranges.get(name, []), labels)
        if cells.dtype.kind == "f" and (clock := find_clock(kind, about.original_variable_types[name] or "")):
            cells = time_cells(cells, clock)
            dates.add(index)
        # Stata also labels its missing values, .a to .z.
        numbered = {float(code): label for code, label in labels.items() if not isinstance(code, str)}
        if numbered and cells.dtype.kind == "f":
            value_labels[index] = numbered
        columns.append(cells)
    grid = Grid.of(about.column_names, columns)
    grid.named, grid.descriptions = True, [label or "" for label in about.column_labels]
    grid.value_labels, grid.missing_codes, grid.dates = value_labels, missing_codes, dates
    grid.ordinal = {at for at, name in enumerate(about.column_names) if about.variable_measure.get(name) == "ordinal"}
    grid.weight = _weight_column(path, about) if kind == "sav" else None
    return grid, notices


def _read(path: Path, kind: str, encoding: str | None) -> tuple[dict[str, list[Any]], Any]:
    read = getattr(pyreadstat, f"read_{kind}")
    options: dict[str, object] = {"output_format": "dict", "disable_datetime_conversion": True}
    if kind in ("sav", "dta", "sas7bdat"):
        options["user_missing"] = True
    if encoding and kind != "por":
        options["encoding"] = _ICONV_NAMES.get(encoding, encoding)
    _, about = read(path, metadataonly=True, **options)
    check_size(about.number_columns, about.number_rows or 0, bytes_per_cell=50)
    data, about = read(path, **options)
    return data, about


def _undecoded_text(path: Path, kind: str) -> bytes:
    """The file's names, labels and text cells, one on each line. Latin-1 passes every byte through."""
    data, about = _read(path, kind, "latin1")
    value_labels = (labels.values() for labels in about.value_labels.values())
    texts = chain(about.column_names, about.column_labels, *value_labels, *data.values())
    return "\n".join(dict.fromkeys(text for text in texts if isinstance(text, str))).encode("latin1")


def _without_letters(values: list[Any], letters: list[str], labels: dict[Any, str]) -> tuple[Cells, list[MissingCode]]:
    """Blanks the missing values of Stata and SAS, which arrive as letters among the numbers."""
    cells = np.array(values, object)
    codes = [
        MissingCode(letter.lower(), np.flatnonzero(cells == letter) + 1, labels.get(letter, ""))
        for letter in sorted(filter(str.isalpha, letters))
    ]
    return _cells([None if isinstance(value, str) else value for value in values]), codes


def _without_ranges(
    values: list[Any], ranges: list[dict[str, Any]], labels: dict[Any, str]
) -> tuple[Cells, list[MissingCode]]:
    """Blanks the user-missing values of SPSS. A code that is declared or labelled is kept even if no row has it."""
    if words := {each["lo"] for each in ranges if isinstance(each["lo"], str)}:
        return _cells(["" if value in words else value for value in values]), []
    cells = _cells(values)
    if not ranges:
        return cells, []
    candidates = np.union1d(cells, [*labels, *(each["lo"] for each in ranges if each["lo"] == each["hi"])])
    missing = candidates[np.any([(each["lo"] <= candidates) & (candidates <= each["hi"]) for each in ranges], axis=0)]
    kept = missing.tolist() if len(missing) <= MAX_MISSING_CODES else []
    codes = [MissingCode(cell_text(code), np.flatnonzero(cells == code) + 1) for code in kept]
    return np.where(np.isin(cells, missing), np.nan, cells), codes


def _cells(values: list[Any]) -> Cells:
    first = next((value for value in values if value is not None), 0.0)
    return np.array(values, np.float64) if isinstance(first, int | float) else as_cells(values)


def _weight_column(path: Path, about: Any) -> int | None:
    """The weight of an SPSS file, which pyreadstat does not report. The header gives its place in a row, in slots."""
    with path.open("rb") as file:
        header = file.read(80)
    byte_order = "<" if header[64] else ">"
    (wanted,) = struct.unpack_from(f"{byte_order}i", header, 76)
    slot = 1
    for index, name in enumerate(about.column_names):
        if slot == wanted:
            return index
        # A slot has 8 bytes, and long text is stored in pieces of 252 bytes that take 32 slots each.
        size = about.variable_storage_width[name]
        pieces = (size - 1) // 252 if size > 255 else 0
        slot += 32 * pieces + math.ceil((size - 252 * pieces) / 8)
    return None
