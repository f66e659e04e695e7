"""Editable Word tables in APA style: horizontal rules only, and headings that repeat on each page.

They are written as XML, since python-docx takes minutes to fill a table of many thousand cells.
"""

from typing import Any
from xml.sax.saxutils import escape

from pcadesk.export.table_layout import PADDING, Block, ColumnLayout, is_banded, stays_with_next, width_of
from pcadesk.export.word.styles import element, length
from pcadesk.i18n import tr
from pcadesk.plotting.theme import LIGHT
from pcadesk.progress import steps
from pcadesk.results.types.table import Mark


def table_element(block: Block, noted: bool) -> Any:
    """A `noted` table stays on the page with the paragraph after it."""
    count, banded = len(block[0].texts), is_banded(block)

    def kept(row: int) -> bool:
        if row == count - 1:
            return noted
        return stays_with_next(block, row, count)

    margins = "".join(f'<w:{side} w:w="{_twips(PADDING)}" w:type="dxa"/>' for side in ("left", "right"))
    properties = (
        f'<w:tblPr><w:tblW w:w="{_twips(width_of(block))}" w:type="dxa"/>'
        f"<w:tblBorders>{_rule('top', 8)}{_rule('bottom', 8)}</w:tblBorders>"
        f'<w:tblLayout w:type="fixed"/><w:tblCellMar>{margins}</w:tblCellMar></w:tblPr>'
    )
    grid = "".join(f'<w:gridCol w:w="{_twips(column.width)}"/>' for column in block)
    head = f"<w:tr><w:trPr><w:cantSplit/><w:tblHeader/></w:trPr>{''.join(map(_heading, block))}</w:tr>"
    body = "".join(_row(block, row, kept(row), banded) for row in steps(tr("Writing the tables"), range(count)))
    return element("tbl", content=f"{properties}<w:tblGrid>{grid}</w:tblGrid>{head}{body}")


def _heading(column: ColumnLayout) -> str:
    cell = f'<w:tcBorders>{_rule("top", 8)}{_rule("bottom", 4)}</w:tcBorders><w:vAlign w:val="bottom"/>'
    return _cell(column, column.heading, cell, '<w:pStyle w:val="TableHeading"/>')


def _row(block: Block, row: int, kept: bool, banded: bool) -> str:
    band = LIGHT.window if banded and row % 2 else None
    return f"<w:tr><w:trPr><w:cantSplit/></w:trPr>{''.join(_body(column, row, kept, band) for column in block)}</w:tr>"


def _body(column: ColumnLayout, row: int, kept: bool, band: str | None) -> str:
    tint, mark = column.tint(row) or band, column.mark(row)
    cell = f"<w:tcBorders>{_rule('top', 4)}</w:tcBorders>" if row == column.foot_start else ""
    cell += f'<w:shd w:val="clear" w:color="auto" w:fill="{tint[1:]}"/>' if tint else ""
    paragraph = '<w:pStyle w:val="TableText"/>' + "<w:keepNext/>" * kept
    run = "<w:b/>" * (Mark.STRONG in mark) + f'<w:color w:val="{LIGHT.muted_text[1:]}"/>' * (Mark.MUTED in mark)
    return _cell(column, column.texts[row], cell, paragraph, run, column.indent(row) if column.figures else 0)


def _cell(column: ColumnLayout, text: str, cell: str, paragraph: str, run: str = "", indent: float = 0) -> str:
    # A figure in a wider typeface may reach into the padding on its left.
    if left := -PADDING if column.figures else column.left_indent:
        right = f' w:right="{_twips(indent)}"' if indent else ""
        paragraph += f'<w:ind w:left="{_twips(left)}"{right}/>'
    paragraph += '<w:jc w:val="right"/>' * column.figures
    return (
        f'<w:tc><w:tcPr><w:tcW w:w="{_twips(column.width)}" w:type="dxa"/>{cell}</w:tcPr><w:p><w:pPr>{paragraph}'
        f'</w:pPr><w:r><w:rPr>{run}</w:rPr><w:t xml:space="preserve">{escape(text)}</w:t></w:r></w:p></w:tc>'
    )


def _rule(side: str, eighths_of_a_point: int) -> str:
    return f'<w:{side} w:val="single" w:sz="{eighths_of_a_point}" w:space="0" w:color="{LIGHT.text[1:]}"/>'


def _twips(pixels: float) -> int:
    return int(length(pixels).twips)
