"""A document as a Word file, with real styles, tables and numbered captions."""

from io import BytesIO
from itertools import pairwise

from docx.document import Document as WordDocument
from docx.text.paragraph import Paragraph
from PySide6.QtCore import QSizeF

from pcadesk.export.figure_files import png_bytes
from pcadesk.export.pdf.glyphs import characters_in, font_warnings
from pcadesk.export.pdf.pages import Pages
from pcadesk.export.qt_application import ensure_application
from pcadesk.export.table_layout import blocks, measured
from pcadesk.export.text import one_line, opening
from pcadesk.export.typography import BELOW_HEADING, text_size
from pcadesk.export.word.styles import add_field, blank_document, length
from pcadesk.export.word.tables import table_element
from pcadesk.plotting.offscreen import figure_image
from pcadesk.progress import steps
from pcadesk.results.types.document import Document, Exhibit
from pcadesk.results.types.figure import Figure
from pcadesk.results.types.prose import Prose
from pcadesk.results.types.table import Table

FIGURE_SCALE = 3.125
"""300 dots to the inch."""


def word_file(document: Document) -> tuple[bytes, list[str]]:
    """The file's bytes, and any warnings."""
    ensure_application()
    word = blank_document(document)
    _add_front(word, document)
    plan, width, figures = Pages(document, editable=True), text_size(document.paper).width(), []
    for section in steps("Writing the report", document.sections):
        word.add_heading(section.title, 1)
        for item, height in plan.flow(section):
            match item:
                case Prose():
                    _add_prose(word, item)
                case Exhibit(label, Table() as table):
                    _add_table(word, label, table, document.decimals, width)
                case Exhibit(label, Figure() as figure):
                    _add_figure(word, label, figure, QSizeF(width, height))
                    figures.append(figure)
    _close_up_under_headings(word)
    file = BytesIO()
    word.save(file)
    # Text is set in the reader's fonts; only the figures depend on those of this computer.
    return file.getvalue(), [*document.omissions, *font_warnings(characters_in(tuple(figures)))]


def _add_front(word: WordDocument, document: Document) -> None:
    lines = {
        "Title": document.title,
        "Subtitle": document.subtitle,
        "Byline": document.byline,
        "Normal": document.headline,
        "Note": document.credit,
    }
    for style, text in lines.items():
        if text:
            word.add_paragraph(one_line(text), style)


def _close_up_under_headings(word: WordDocument) -> None:
    for above, below in pairwise(word.paragraphs):
        if above._p.style == "Heading1" and below._p.style == "Caption":
            below.paragraph_format.space_before = length(BELOW_HEADING)


def _add_prose(word: WordDocument, prose: Prose) -> None:
    if prose.title:
        word.add_heading(one_line(prose.title), 2)
    for each in prose.paragraphs:
        paragraph = word.add_paragraph(style="Caution" if each.caution else None)
        if each.lead:
            paragraph.add_run(opening(each), "Strong")
        paragraph.add_run(one_line(each.text))


def _add_table(word: WordDocument, label: str, table: Table, decimals: int, width: float) -> None:
    parts = blocks(measured(table, decimals, width), width)
    for block in parts:
        caption = _add_caption(word, label, table.title, continued=block is not parts[0])
        caption._p.addnext(table_element(block, bool(table.note) and block is parts[-1]))
    _add_note(word, table.note)


def _add_figure(word: WordDocument, label: str, figure: Figure, size: QSizeF) -> None:
    _add_caption(word, label, figure.title)
    paragraph = word.add_paragraph(style="Figure")
    paragraph.paragraph_format.keep_with_next = bool(figure.note)
    image = BytesIO(png_bytes(figure_image(figure, size.toSize(), FIGURE_SCALE)))
    picture = paragraph.add_run().add_picture(image, length(size.width()), length(size.height()))
    picture._inline.attrib.update({"distL": "0", "distR": "0"})  # LibreOffice would push it into the margin.
    picture._inline.docPr.set("descr", one_line(f"{figure.title}. {figure.note}"))
    _add_note(word, figure.note)


def _add_caption(word: WordDocument, label: str, title: str, continued: bool = False) -> Paragraph:
    """The number is a field, so Word can list the captions, refer to them and renumber them."""
    kind, number = label.split()
    paragraph = word.add_paragraph(style="Caption")
    paragraph.add_run(f"{kind} ", "Caption Label")
    add_field(paragraph, f"SEQ {kind} \\* ARABIC" + " \\c" * continued, number, "Caption Label")
    paragraph.add_run(". ", "Caption Label")
    paragraph.add_run(one_line(title) + " (continued)" * continued)
    return paragraph


def _add_note(word: WordDocument, note: str) -> None:
    if note:
        paragraph = word.add_paragraph(style="Note")
        paragraph.add_run("Note. ", "Emphasis")
        paragraph.add_run(one_line(note))
