"""Breaks strips into pages, leaving neither a stranded heading nor a large hole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF

from pcadesk.export.pdf.boxes import Strip, height_of
from pcadesk.export.typography import BELOW_HEADING
from pcadesk.results.types.document import Exhibit
from pcadesk.results.types.prose import Prose

SMALL_HOLE = 0.15
"""The share of a page that is left empty rather than break a table."""

Page = list[tuple[Strip, QRectF]]


@dataclass(frozen=True, eq=False)
class Piece:
    """A paragraph, table or figure."""

    strips: Sequence[Strip]
    item: Exhibit | Prose

    @property
    def kind(self) -> type | None:
        """Tables and figures are numbered apart, so one kind may overtake the other to fill a page."""
        return type(self.item.content) if isinstance(self.item, Exhibit) else None


class Paginator:
    def __init__(self, area: QRectF) -> None:
        self._area = area
        self._stacks: list[list[Strip]] = [[]]
        self.order: list[Piece] = []

    def add(self, strips: Sequence[Strip]) -> None:
        """Figures shrink to keep a piece on their page, but not to make room for a mere part of it."""
        for run in [strips] if self._fits(strips) else _runs(strips):
            self._add_run(run, may_shrink=run is strips)

    def add_section(self, heading: Sequence[Strip], pieces: Sequence[Piece]) -> None:
        waiting = [piece for piece in pieces if piece.strips]
        while waiting:
            piece = next((each for each in _candidates(waiting) if self._starts_well(_headed(heading, each))), None)
            if piece is None:
                self._turn_page()
                piece = waiting[0]
            self.add(_headed(heading, piece))
            self.order.append(piece)
            waiting.remove(piece)
            heading = ()

    def pages(self) -> list[Page]:
        return [list(self._placed(stack)) for stack in self._stacks]

    def _placed(self, stack: Sequence[Strip]) -> Iterator[tuple[Strip, QRectF]]:
        """Figures give up what the page lacks, or take what it has to spare."""
        room = self._room(stack)
        gives = [strip.stretch if room > 0 else -strip.slack for strip in stack]
        share = min(room / sum(gives), 1) if any(gives) else 0
        top = self._area.top() - stack[0].above
        for strip, give in zip(stack, gives, strict=True):
            area = QRectF(self._area.left(), top + strip.above, self._area.width(), strip.height + share * give)
            yield strip, area
            top = area.bottom()

    def _room(self, stack: Sequence[Strip]) -> float:
        """What the strips leave of a page, at their full height."""
        return self._area.height() - height_of(stack) + (stack[0].above if stack else 0)

    def _fits(self, strips: Sequence[Strip], may_shrink: bool = True) -> bool:
        stack = [*self._stacks[-1], *strips]
        return self._room(stack) + may_shrink * sum(strip.slack for strip in stack) >= 0

    def _starts_well(self, strips: Sequence[Strip]) -> bool:
        is_table = any(strip.reprise for strip in strips)
        worth_breaking = not is_table or self._room(self._stacks[-1]) > SMALL_HOLE * self._area.height()
        return self._fits(strips) or (worth_breaking and self._fits(next(_runs(strips)), may_shrink=False))

    def _turn_page(self) -> None:
        if self._stacks[-1]:
            self._stacks.append([])

    def _add_run(self, run: Sequence[Strip], may_shrink: bool) -> None:
        if not self._fits(run, may_shrink):
            self._turn_page()
            self._stacks[-1] += run[0].reprise
        if self._fits(run) or len(run) == 1:
            self._stacks[-1] += run
        else:  # Longer than a page, so it breaks where it must.
            for strip in run:
                self._add_run([strip], may_shrink)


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
