"""The row of tabs over two panes, which every tab shares."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSplitter, QStackedLayout, QTabBar, QWidget

from pcadesk.i18n import tr
from pcadesk.model.project import Project
from pcadesk.results.types.result import Tab
from pcadesk.views.intents import Intents
from pcadesk.views.results.message_view import MessageView, Offer
from pcadesk.views.results.pane import ResultPane
from pcadesk.views.state import AnalysisState, Side
from pcadesk.views.widgets.basic import column, holder, make_surface, row
from pcadesk.views.window.commands import Commands

TABS = tuple(Tab)
MAX_SHARE = 0.57


class ResultTabs(QWidget):
    tab_changed = Signal()
    entry_chosen = Signal(str)

    def __init__(self, intents: Intents, commands: Commands) -> None:
        super().__init__()
        self.bar = QTabBar(drawBase=False, expanding=False)
        self.bar.setAccessibleName(tr("Results"))
        for tab in TABS:
            self.bar.addTab(tab.title)
        self.bar.currentChanged.connect(self.tab_changed)
        self._tab_row = holder(row(self.bar, None, margins=(6, 0, 6, 0)))
        self._tab_row.setObjectName("tab-row")
        make_surface(self._tab_row)
        self.panes = (ResultPane(intents, commands), ResultPane(intents, commands))
        self._sides = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._sides.setObjectName("sides")
        for pane in self.panes:
            self._sides.addWidget(pane)
            pane.switcher.chosen.connect(self.entry_chosen)
        self._dragged_sizes: dict[Tab, list[int]] = {}
        self._balanced: Tab | None = None
        self._sides.splitterMoved.connect(lambda: self._dragged_sizes.update({self.tab: self._sides.sizes()}))
        self.message = MessageView()
        self._pages = QStackedLayout()
        self._pages.addWidget(self.message)
        self._pages.addWidget(self._sides)
        self.setLayout(column(self._tab_row, holder(self._pages), spacing=0))

    @property
    def tab(self) -> Tab:
        return TABS[self.bar.currentIndex()]

    @property
    def shown_panes(self) -> list[ResultPane]:
        return [pane for pane in self.panes if pane.isVisibleTo(self)]

    def show_tab(self, tab: Tab) -> None:
        self.bar.setCurrentIndex(TABS.index(tab))

    def step(self, by: int) -> None:
        self.bar.setCurrentIndex((self.bar.currentIndex() + by) % len(TABS))

    def show_sides(self, sides: Sequence[Side]) -> None:
        self.panes[1].setVisible(len(sides) > 1)
        for pane, side in zip(self.panes, sides, strict=False):
            pane.show_side(side)
        self._pages.setCurrentWidget(self._sides)
        self._tab_row.show()
        if len(sides) > 1 and self._balanced is not self.tab:
            self._balance()

    def show_message(
        self, glyph: str, title: str, text: str, offers: Sequence[Offer] = (), colour: str = "faint", tabs: bool = True
    ) -> None:
        """In place of both sides."""
        self.message.show_message(glyph, title, text, offers, colour)
        self._pages.setCurrentWidget(self.message)
        self._tab_row.setVisible(tabs)
        self._balanced = None
        for pane in self.panes:
            pane.side = None

    def show_state(self, project: Project, facts: AnalysisState | None) -> None:
        for pane in self.shown_panes:
            pane.show_state(project, facts)

    def _balance(self) -> None:
        """Halves, unless a table needs a little more. Only on entering a tab, so that nothing moves while one works."""
        whole = self.width()
        left, right = (min(max(pane.wanted_width, whole // 2), round(whole * MAX_SHARE)) for pane in self.panes)
        left = left if left > right else whole - right
        self._sides.setSizes(self._dragged_sizes.get(self.tab, [left, whole - left]))
        self._balanced = self.tab if all(pane.side and pane.side.outcome is not None for pane in self.panes) else None
