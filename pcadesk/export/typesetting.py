"""A document as pages, which the PDF, the preview and the printer all paint."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from pcadesk.export import typography as faces
from pcadesk.export.pagination import Page, Paginator, Piece
from pcadesk.export.strips import Strip, caption, closed, held, note, rule, text_strips
from pcadesk.export.table_strips import GUTTER, SetTable
from pcadesk.export.text import one_line, opening
from pcadesk.export.typography import Face, Lines
from pcadesk.plotting.paper import paint_figure
from pcadesk.plotting.theme import LIGHT
from pcadesk.progress import steps
from pcadesk.report.document import Document, Exhibit, Section
from pcadesk.report.figure import Figure
from pcadesk.report.prose import Paragraph, Prose
from pcadesk.report.table import Table

FEWEST_LISTED_SECTIONS = 3
CAUTION_INDENT = 12
FIGURE_SLACK = 0.25
"""The share of its height that a figure gives up to stay on the page."""


@dataclass(frozen=True)
class Bookmark:
    level: int
    title: str
    page: int
    top: float


class Pages:
    def __init__(self, document: Document) -> None:
        self.size = faces.page_size(document.paper)
        self._document = document
        self._area = QRectF(QPointF(faces.SIDE_MARGIN, faces.TOP_MARGIN), faces.text_size(document.paper))
        self._width = self._area.width()
        self._contents = self._contents_list()
        paginator = Paginator(self._area)
        paginator.add_section((), [Piece(closed([*self._title_block(), *self._contents]))])
        for section in steps("Laying out the pages", document.sections):
            paginator.add_section(self._heading(section), list(self._pieces(section.items)))
        self._pages = paginator.pages
        self.bookmarks = [
            Bookmark(level, title, number, area.top())
            for number, page in enumerate(self._pages)
            for strip, area in page
            for level, title in strip.bookmarks
        ]

    @property
    def painters(self) -> list[Callable[[QPainter], None]]:
        """One for each page, in units of 1/96 inch from the paper's corner."""
        return [partial(self._paint, number, page) for number, page in enumerate(self._pages, 1)]

    def links(self) -> Iterator[tuple[int, QRectF, Bookmark]]:
        """The entries of the contents list: the page that each is on, its place, and where it leads."""
        for number, page in enumerate(self._pages):
            for strip, area in page:
                if strip in self._contents[:1]:
                    yield from ((number, place, target) for place, target in self._entries(area))

    def _paint(self, number: int, page: Page, painter: QPainter) -> None:
        painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
        for strip, area in page:
            strip.paint(painter, area)
        top = self._area.bottom() + 28
        if number > 1:
            title = faces.NOTE.elided(one_line(self._document.title), 0.75 * self._width)
            faces.NOTE.draw(painter, title, self._area.left(), top)
        faces.NOTE.draw(painter, f"Page {number} of {len(self._pages)}", self._area.right(), top, 1)

    # The front

    def _text(self, text: str, face: Face, above: float) -> list[Strip]:
        return held(text_strips(Lines(one_line(text), face, self._width), above)) if text else []

    def _title_block(self) -> list[Strip]:
        document = self._document
        return [
            *self._text(document.title, faces.TITLE, 0),
            *self._text(document.subtitle, faces.SUBTITLE, 2),
            *self._text(document.byline, faces.QUIET_BODY, 6),
            rule(LIGHT.accent, 1.5, 12),
            *self._text(document.headline, faces.BODY, 10),
            *self._text(document.credit, faces.NOTE, 2),
        ]

    def _contents_list(self) -> list[Strip]:
        sections = len(self._document.sections)
        if sections < FEWEST_LISTED_SECTIONS:
            return []
        height = faces.BODY.leading * (1 + (sections + 1) // 2) + 2
        return [Strip(height, self._paint_contents, above=14, held=True), rule(LIGHT.rule, 0.75, 12)]

    def _entries(self, area: QRectF) -> Iterator[tuple[QRectF, Bookmark]]:
        """In two columns."""
        sections = [each for each in self.bookmarks if each.level == 0]
        width, leading = (area.width() - GUTTER) / 2, faces.BODY.leading
        for index, section in enumerate(sections):
            column, row = divmod(index, (len(sections) + 1) // 2)
            yield (
                QRectF(area.left() + column * (width + GUTTER), area.top() + 2 + (row + 1) * leading, width, leading),
                section,
            )

    def _paint_contents(self, painter: QPainter, area: QRectF) -> None:
        faces.STRONG_BODY.draw(painter, "Contents", area.left(), area.top())
        for place, section in self._entries(area):
            faces.BODY.draw(painter, section.title, place.left(), place.top())
            faces.BODY.draw(painter, str(section.page + 1), place.right(), place.top(), 1)
            start = place.left() + faces.BODY.width(section.title) + 6
            for x in range(round(place.right()) - 22, round(start), -5):
                painter.fillRect(QRectF(x, place.top() + faces.BODY.baseline - 1, 1, 1), QColor(LIGHT.faint))

    # The sections

    def _heading(self, section: Section) -> list[Strip]:
        first, *rest = self._text(section.title, faces.HEADING, 26)
        return [replace(first, bookmarks=((0, section.title),)), *rest]

    def _pieces(self, items: Sequence[Exhibit | Prose]) -> Iterator[Piece]:
        tables = {
            item: SetTable(item.label, item.content, self._document.decimals, self._width)
            for item in items
            if isinstance(item, Exhibit) and isinstance(item.content, Table)
        }
        waiting = list(items)
        while waiting:
            match waiting.pop(0):
                case Prose() as prose:
                    yield Piece(self._prose(prose))
                case Exhibit(label, Figure() as figure):
                    yield Piece(self._figure(label, figure), "figure")
                case Exhibit() as exhibit:
                    table = tables.pop(exhibit)
                    following = next(iter(tables), None)
                    if following and (pair := table.beside(tables[following])):
                        waiting.remove(following)
                        del tables[following]
                        yield Piece([pair], "table")
                    else:
                        yield Piece(table.strips(), "table")

    def _prose(self, prose: Prose) -> list[Strip]:
        heading = self._text(prose.title, faces.SUBHEADING, 14)
        return [*heading, *(strip for paragraph in prose.paragraphs for strip in self._paragraph(paragraph))]

    def _paragraph(self, paragraph: Paragraph) -> list[Strip]:
        indent = CAUTION_INDENT * paragraph.caution
        lines = Lines(one_line(paragraph.text), faces.BODY, self._width - indent, opening(paragraph))
        strips = text_strips(lines, 6, indent)
        return [replace(strip, paint=partial(_paint_barred, strip)) for strip in strips] if indent else strips

    def _figure(self, label: str, figure: Figure) -> list[Strip]:
        height = faces.figure_size(figure, self._document.paper).height()
        has_named_rows = any(panel.y.categories for panel in figure.panels)
        slack = FIGURE_SLACK * height / (2 if has_named_rows else 1)
        plot = Strip(height, partial(paint_figure, figure), 6, slack=slack)
        return closed(held([*caption(label, figure.title, self._width), plot, *note(figure.note, self._width)]))


def _paint_barred(strip: Strip, painter: QPainter, area: QRectF) -> None:
    painter.fillRect(QRectF(area.left(), area.top(), 2, area.height() + 0.3), QColor(LIGHT.contrast))
    strip.paint(painter, area)
