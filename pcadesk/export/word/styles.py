"""An empty Word document with the report's page and styles, which a user can change in one place."""

from dataclasses import replace
from datetime import UTC, datetime
from string import Formatter
from typing import Any

import docx
from docx.document import Document as WordDocument
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_LINE_SPACING, WD_TAB_ALIGNMENT
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Inches, Length, Pt, RGBColor
from docx.text.paragraph import Paragraph

from pcadesk.export import typography
from pcadesk.i18n import N_, tr
from pcadesk.plotting.printable import one_line
from pcadesk.plotting.theme import LIGHT
from pcadesk.results.types.document import Document

TYPEFACE = "Arial"
"""Every word processor has it or its twin, and it is no wider than the typeface that columns are measured in."""
MAX_PROPERTY_LENGTH = 255
BOTTOM_ALLOWANCE = 12
"""Taken from the bottom margin, for a word processor that sets lines a little wider apart than planned."""

# Lines and spaces are those of the PDF, so that pages planned with its measures hold in a word processor.
FACES = {
    "Normal": typography.BODY,
    "Title": typography.TITLE,
    "Subtitle": typography.SUBTITLE,
    "Byline": typography.BYLINE,
    "Heading 1": typography.HEADING,
    "Heading 2": typography.SUBHEADING,
    "Caution": typography.BODY,
    "Caption": typography.CAPTION,
    "Figure": typography.CELL,
    "Table Text": replace(typography.CELL, above=typography.ROW_PADDING),
    "Table Heading": replace(typography.STRONG_CELL, above=typography.HEADING_PADDING),
    "Note": typography.NOTE,
    "Footer": typography.NOTE,
}
BELOW = {
    "Byline": 8,
    "Caption": typography.BELOW_CAPTION,
    "Table Text": typography.ROW_PADDING,
    "Table Heading": typography.HEADING_PADDING,
}
PAGE_NUMBER, PAGE_FIELDS = N_("Page {page} of {pages}"), {"page": "PAGE", "pages": "NUMPAGES"}
KEPT_WITH_NEXT = ("Title", "Subtitle", "Byline", "Heading 1", "Heading 2", "Caption", "Table Heading")


def length(pixels: float) -> Length:
    return Inches(pixels / typography.PIXELS_PER_INCH)


def element(tag: str, attributes: str = "", content: str = "") -> Any:
    return parse_xml(f"<w:{tag} {nsdecls('w')} {attributes}>{content}</w:{tag}>")


def add_field(paragraph: Paragraph, instruction: str, shown: str, style: str | None = None) -> None:
    """Text that Word keeps up to date."""
    parts = (
        element("fldChar", 'w:fldCharType="begin"'),
        element("instrText", 'xml:space="preserve"', f" {instruction} "),
        element("fldChar", 'w:fldCharType="separate"'),
        element("t", content=shown),
        element("fldChar", 'w:fldCharType="end"'),
    )
    for part in parts:
        paragraph.add_run(style=style).element.append(part)


def blank_document(document: Document) -> WordDocument:
    word = docx.Document()
    _define_styles(word)
    _set_page(word, document)
    properties = word.core_properties
    properties.title = one_line(document.title)[:MAX_PROPERTY_LENGTH]
    properties.author = properties.last_modified_by = one_line(document.author)[:MAX_PROPERTY_LENGTH]
    properties.comments = ""
    properties.created = properties.modified = datetime.now(UTC)
    # Without this, Word opens the file in its compatibility mode.
    for setting in word.settings.element.iter(qn("w:compatSetting")):
        if setting.get(qn("w:name")) == "compatibilityMode":
            setting.set(qn("w:val"), "15")
    return word


def _define_styles(word: WordDocument) -> None:
    styles: Any = word.styles
    for name, face in FACES.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        for inherited in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:tabs"):
            inherited.getparent().remove(inherited)
        if name != "Normal":
            style.base_style = styles["Normal"]
        font, paragraph = style.font, style.paragraph_format
        font.name, font.size, font.bold = TYPEFACE, length(face.pixels), face.bold
        font.color.rgb = RGBColor.from_string(face.colour[1:])
        paragraph.space_before, paragraph.space_after = length(face.above), length(BELOW.get(name, 0))
        paragraph.line_spacing, paragraph.line_spacing_rule = length(face.leading), WD_LINE_SPACING.AT_LEAST
        paragraph.keep_with_next, paragraph.widow_control = name in KEPT_WITH_NEXT, True
    _add_border(styles["Byline"], "bottom", LIGHT.accent)
    _add_border(styles["Caution"], "left", LIGHT.contrast)
    styles["Caution"].paragraph_format.left_indent = Pt(8)
    styles["Note"].paragraph_format.keep_together = True
    label = styles.add_style("Caption Label", WD_STYLE_TYPE.CHARACTER).font
    label.bold, label.color.rgb = True, RGBColor.from_string(LIGHT.accent[1:])


def _add_border(style: Any, side: str, colour: str) -> None:
    line = f'<w:{side} w:val="single" w:sz="10" w:space="6" w:color="{colour[1:]}"/>'
    style.element.pPr.find(qn("w:spacing")).addprevious(element("pBdr", content=line))


def _set_page(word: WordDocument, document: Document) -> None:
    section, size = word.sections[0], typography.page_size(document.paper)
    section.page_width, section.page_height = length(size.width()), length(size.height())
    section.left_margin = section.right_margin = length(typography.SIDE_MARGIN)
    section.top_margin, section.bottom_margin = (
        length(typography.TOP_MARGIN),
        length(typography.BOTTOM_MARGIN - BOTTOM_ALLOWANCE),
    )
    section.footer_distance = length(typography.BOTTOM_MARGIN / 2 - 4)
    footer, width = section.footer.paragraphs[0], typography.text_size(document.paper).width()
    footer.paragraph_format.tab_stops.add_tab_stop(length(width), WD_TAB_ALIGNMENT.RIGHT)
    footer.add_run(typography.NOTE.elided(one_line(document.title), 0.75 * width) + "\t")
    # The template is left unfilled, since its placeholders become fields.
    for text, name, _, _ in Formatter().parse(tr(PAGE_NUMBER)):
        footer.add_run(text)
        if name:
            add_field(footer, PAGE_FIELDS[name], "1")
