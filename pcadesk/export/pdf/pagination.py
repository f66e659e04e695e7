"""Breaks boxes into pages, leaving neither a stranded heading nor a large hole."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF

from pcadesk.export.pdf.boxes import Box, height_of
from pcadesk.export.typography import BELOW_HEADING
from pcadesk.results.types.document import Exhibit
from pcadesk.results.types.prose import Prose

MAX_EMPTY_SHARE = 0.15
"""The share of a page that is left empty rather than break a table."""

Page = list[tuple[Box, QRectF]]


@dataclass(frozen=True, eq=False)
class Flowable:
    """A paragraph, table or figure."""

    boxes: Sequence[Box]
    item: Exhibit | Prose

    @property
    def kind(self) -> type | None:
        """Tables and figures are numbered apart, so one kind may overtake the other to fill a page."""
        return type(self.item.content) if isinstance(self.item, Exhibit) else None


class Paginator:
    def __init__(self, area: QRectF) -> None:
        self._area = area
        self._stacks: list[list[Box]] = [[]]
        self.order: list[Flowable] = []

    def add(self, boxes: Sequence[Box]) -> None:
        """Figures shrink to keep a flowable on their page, but not to make room for a mere part of it."""
        for run in [boxes] if self._fits(boxes) else _runs(boxes):
            self._add_run(run, may_shrink=run is boxes)

    def add_section(self, heading: Sequence[Box], flowables: Sequence[Flowable]) -> None:
        waiting = [flowable for flowable in flowables if flowable.boxes]
        while waiting:
            flowable = next(
                (each for each in _candidates(waiting) if self._starts_well(_with_heading(heading, each))), None
            )
            if flowable is None:
                self._new_page()
                flowable = waiting[0]
            self.add(_with_heading(heading, flowable))
            self.order.append(flowable)
            waiting.remove(flowable)
            heading = ()

    def pages(self) -> list[Page]:
        return [list(self._placed(stack)) for stack in self._stacks]

    def _placed(self, stack: Sequence[Box]) -> Iterator[tuple[Box, QRectF]]:
        """Figures give up what the page lacks, or take what it has to spare."""
        room = self._room(stack)
        gives = [box.stretch if room > 0 else -box.shrink for box in stack]
        share = min(room / sum(gives), 1) if any(gives) else 0
        top = self._area.top() - stack[0].above
        for box, give in zip(stack, gives, strict=True):
            area = QRectF(self._area.left(), top + box.above, self._area.width(), box.height + share * give)
            yield box, area
            top = area.bottom()

    def _room(self, stack: Sequence[Box]) -> float:
        """What the boxes leave of a page, at their full height."""
        return self._area.height() - height_of(stack) + (stack[0].above if stack else 0)

    def _fits(self, boxes: Sequence[Box], may_shrink: bool = True) -> bool:
        stack = [*self._stacks[-1], *boxes]
        return self._room(stack) + may_shrink * sum(box.shrink for box in stack) >= 0

    def _starts_well(self, boxes: Sequence[Box]) -> bool:
        is_table = any(box.page_header for box in boxes)
        worth_breaking = not is_table or self._room(self._stacks[-1]) > MAX_EMPTY_SHARE * self._area.height()
        return self._fits(boxes) or (worth_breaking and self._fits(next(_runs(boxes)), may_shrink=False))

    def _new_page(self) -> None:
        if self._stacks[-1]:
            self._stacks.append([])

    def _add_run(self, run: Sequence[Box], may_shrink: bool) -> None:
        if not self._fits(run, may_shrink):
            self._new_page()
            self._stacks[-1] += run[0].page_header
        if self._fits(run) or len(run) == 1:
            self._stacks[-1] += run
        else:  # Longer than a page, so it breaks where it must.
            for box in run:
                self._add_run([box], may_shrink)


def _with_heading(heading: Sequence[Box], flowable: Flowable) -> Sequence[Box]:
    """What follows a heading stands close under it."""
    first, *rest = flowable.boxes
    return [*heading, replace(first, above=min(first.above, BELOW_HEADING)), *rest] if heading else flowable.boxes


def _candidates(waiting: Sequence[Flowable]) -> Iterator[Flowable]:
    """The next flowable, and the first of the other kind."""
    yield waiting[0]
    other = next((flowable for flowable in waiting if flowable.kind != waiting[0].kind), None)
    if other and other.kind and waiting[0].kind:
        yield other


def _runs(boxes: Sequence[Box]) -> Iterator[Sequence[Box]]:
    """The boxes in groups that stay on one page."""
    start = 0
    for end, box in enumerate(boxes, 1):
        if not box.keep_with_next or end == len(boxes):
            yield boxes[start:end]
            start = end
