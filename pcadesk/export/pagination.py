"""Breaks strips into pages, leaving neither a stranded heading nor a large hole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF

from pcadesk.export.strips import Strip, height_of

BELOW_HEADING = 8
SMALL_HOLE = 0.15
"""The share of a page that is left empty rather than break a table."""

Page = list[tuple[Strip, QRectF]]


@dataclass(frozen=True, eq=False)
class Piece:
    """A paragraph, table or figure."""

    strips: Sequence[Strip]
    kind: str = ""
    """Tables and figures are numbered apart, so one kind may overtake the other to fill a page."""


class Paginator:
    def __init__(self, area: QRectF) -> None:
        self._area = area
        self._top = area.top()
        self.pages: list[Page] = [[]]

    def add_section(self, heading: Sequence[Strip], pieces: Sequence[Piece]) -> None:
        waiting = list(pieces)
        while waiting:
            piece = next((each for each in _candidates(waiting) if self._starts_well(_headed(heading, each))), None)
            if piece is None:
                self._turn_page()
                piece = waiting[0]
            for run in _runs(_headed(heading, piece)):
                self._add(run)
            waiting.remove(piece)
            heading = ()

    @property
    def _room(self) -> float:
        return self._area.bottom() - self._top

    def _fits(self, strips: Sequence[Strip]) -> bool:
        return self._excess(strips) <= sum(strip.slack for strip in strips)

    def _excess(self, strips: Sequence[Strip]) -> float:
        return height_of(strips) - (0 if self.pages[-1] else strips[0].above) - self._room

    def _starts_well(self, strips: Sequence[Strip]) -> bool:
        worth_breaking = self._room > SMALL_HOLE * self._area.height() or not any(each.reprise for each in strips)
        return self._fits(strips) or (worth_breaking and self._fits(next(_runs(strips))))

    def _turn_page(self) -> None:
        if self.pages[-1]:
            self.pages.append([])
            self._top = self._area.top()

    def _add(self, run: Sequence[Strip]) -> None:
        if not self._fits(run):
            self._turn_page()
            self._place(run[0].reprise)
        if self._fits(run) or len(run) == 1:
            self._place(run)
        else:  # Longer than a page, so it breaks where it must.
            for strip in run:
                self._add([strip])

    def _place(self, run: Sequence[Strip]) -> None:
        excess = max(self._excess(run), 0) if run else 0
        for strip in run:
            height = strip.height - min(strip.slack, excess)
            self._top += strip.above if self.pages[-1] else 0
            self.pages[-1].append((strip, QRectF(self._area.left(), self._top, self._area.width(), height)))
            self._top += height


def _headed(heading: Sequence[Strip], piece: Piece) -> Sequence[Strip]:
    """What follows a heading stands close under it."""
    first, *rest = piece.strips
    return [*heading, replace(first, above=min(first.above, BELOW_HEADING)), *rest] if heading else piece.strips


def _candidates(waiting: Sequence[Piece]) -> Iterator[Piece]:
    """The next piece, and the first of the other kind."""
    yield waiting[0]
    other = next((piece for piece in waiting if piece.kind != waiting[0].kind), None)
    if other and other.kind and waiting[0].kind:
        yield other


def _runs(strips: Sequence[Strip]) -> Iterator[Sequence[Strip]]:
    """The strips in groups that stay on one page."""
    start = 0
    for end, strip in enumerate(strips, 1):
        if not strip.held or end == len(strips):
            yield strips[start:end]
            start = end
