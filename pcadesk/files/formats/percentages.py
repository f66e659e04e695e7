"""Cells formatted as percentages. One that shows 12% stores 0.12, and is read as 12, just as the text “12%” is."""

import re
from io import BytesIO
from xml.etree.ElementTree import fromstring
from zipfile import ZipFile, is_zipfile

import fastexcel
import numpy as np

from pcadesk.files.formats.sheet import Sheet, load_values
from pcadesk.files.formats.xlsx import SheetXml
from pcadesk.numerics.arrays import Flags, Floats

_XLSX_STYLES, _ODS_CONTENT = "xl/styles.xml", "content.xml"
_BUILT_IN_FORMATS: dict[str | None, str] = {"9": "0%", "10": "0.00%"}
_LITERAL = re.compile(r'"[^"]*"|[\\_*].|\[[^]]*\]')
_ODS_VALUE = re.compile(rb'(office:value-type="percentage"[^>]* office:value=")[^"]*')
_MARKER = 1e308


def scale_percentages(sheet: Sheet, content: bytes, xml: SheetXml | None, transposed: bool) -> int:
    """Scales the variables that are mostly percentages, in place, and returns how many there are."""
    formatted = _xlsx_cells(sheet, xml) if xml else _ods_cells(sheet, content)
    values = sheet.grid.values
    if transposed:
        values, formatted = values.T, formatted.T
    scaled = 0
    for variable in np.flatnonzero(formatted.any(axis=1)):
        cells = values[variable]
        shown = formatted[variable] & ~np.isnan(cells)
        if 2 * shown.sum() > np.count_nonzero(~np.isnan(cells)):
            # A fraction that has lost its format goes with the others. A year in the header, or a typed 12, does not.
            fractions = np.abs(cells) <= max(1, np.abs(cells[shown]).max())
            cells[fractions] = _hundredfold(cells[fractions])
            scaled += 1
    return scaled


def _hundredfold(fractions: Floats) -> Floats:
    """To the 15 digits that a spreadsheet keeps, since 0.07 × 100 is not quite 7."""
    distinct, codes = np.unique(fractions, return_inverse=True)
    return np.array([float(f"{each:.15g}") for each in (100 * distinct).tolist()])[codes]


def _xlsx_cells(sheet: Sheet, xml: SheetXml) -> Flags:
    formatted = np.zeros(sheet.grid.kinds.shape, bool)
    if styles := _percent_styles(xml.archive):
        for columns, rows in xml.cells_in_styles(styles):
            inside = np.isin(columns, sheet.columns) & np.isin(rows, sheet.grid.lines)
            formatted[sheet.columns.searchsorted(columns[inside]), sheet.grid.lines.searchsorted(rows[inside])] = True
    return formatted


def _percent_styles(archive: ZipFile) -> list[int]:
    if _XLSX_STYLES not in archive.namelist():
        return []
    styles = fromstring(archive.read(_XLSX_STYLES))
    own = {each.get("numFmtId"): each.get("formatCode", "") for each in styles.iterfind("{*}numFmts/{*}numFmt")}
    formats = _BUILT_IN_FORMATS | own
    codes = (formats.get(each.get("numFmtId"), "") for each in styles.iterfind("{*}cellXfs/{*}xf"))
    return [index for index, code in enumerate(codes) if "%" in _LITERAL.sub("", code)]


def _ods_cells(sheet: Sheet, content: bytes) -> Flags:
    """A cell has no address in the XML, so the percentages are replaced by a marker and the sheet is loaded again."""
    is_ods = is_zipfile(BytesIO(content)) and _ODS_CONTENT in (archive := ZipFile(BytesIO(content))).namelist()
    if not is_ods or b'value-type="percentage"' not in (cells := archive.read(_ODS_CONTENT)):
        return np.zeros(sheet.grid.kinds.shape, bool)
    with ZipFile(marked := BytesIO(), "w") as copy:
        for name in archive.namelist():
            copy.writestr(
                name, _ODS_VALUE.sub(rb"\g<1>%r" % _MARKER, cells) if name == _ODS_CONTENT else archive.read(name)
            )
    return np.asarray(load_values(fastexcel.read_excel(marked.getvalue()), sheet.name, "float") == _MARKER)
