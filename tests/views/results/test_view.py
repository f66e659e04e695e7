import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from pcadesk.plotting.theme import LIGHT
from pcadesk.results.common import measures_table, words
from pcadesk.results.types.formatting import Style
from pcadesk.results.types.prose import Paragraph, Prose
from pcadesk.results.types.table import Mark, Table, TableColumn
from pcadesk.views.intents import Intents
from pcadesk.views.results.switcher import Switcher
from pcadesk.views.results.view import ResultView
from pcadesk.views.style import apply_theme


@pytest.fixture
def intents(qapp):
    return Intents()


@pytest.fixture
def view(qtbot, intents):
    apply_theme(LIGHT)
    view = ResultView(intents=intents)
    qtbot.addWidget(view)
    view.resize(500, 400)
    view.show()
    return view


def pixels(view, row, column):
    image = view.table.viewport().grab(view.table.visualRect(view.table.cells.index(row, column))).toImage()
    return np.array([[image.pixelColor(x, y).name() for x in range(image.width())] for y in range(image.height())])


def test_order_marks_and_shades_are_shown(view):
    marks = np.array([Mark.HIDDEN, Mark.NONE, Mark.STRONG], np.uint8)
    column = TableColumn("x", "X", np.full(3, -0.5), marks=marks, shades=np.array([1.0, 0, 0]))
    view.show_result(Table("T", "Variable", words("abc"), (column,), order=np.array([2, 1, 0])))
    cells = view.table.cells
    assert [cells.headerData(row, Qt.Orientation.Vertical) for row in range(3)] == ["c", "b", "a"]
    assert [cells.index(row, 0).data() for row in range(3)] == ["−0.500", "−0.500", ""]
    view.table.clearFocus()
    assert set(pixels(view, 2, 0).flat) == {LIGHT.tint(1)}
    assert (pixels(view, 0, 0) == LIGHT.text).sum() > (pixels(view, 1, 0) == LIGHT.text).sum()


def test_unlike_figures_align_on_the_decimal_mark(view):
    view.show_result(measures_table("T", [("a", "A", 7, Style.INTEGER), ("b", "B", 7.123, Style.DECIMAL)]))
    view.table.clearFocus()
    whole, decimal = ((pixels(view, row, 0) != LIGHT.background).any(axis=0).argmax() for row in (0, 1))
    assert abs(whole - decimal) <= 1


@pytest.mark.parametrize(("rows", "columns"), [(1_000_000, 3), (3, 20_000)])
def test_a_huge_table_spells_only_a_few_cells(view, intents, monkeypatch, rows, columns):
    format_number, text, selected = [], Table.text, []
    monkeypatch.setattr(Table, "text", lambda *cell: (format_number.append(1), text(*cell))[1])
    intents.rows_selected.connect(selected.append)
    values = np.zeros(rows)
    made = tuple(TableColumn(f"c{n}", f"c{n}", values) for n in range(columns))
    view.show_result(Table("T", "Row", np.arange(rows), made, row_wise=True))
    view.table.selectAll()
    view.table.scrollToBottom()
    QTest.keyClick(view.table, Qt.Key.Key_X)
    view.grab()
    assert len(selected[-1]) == rows
    assert len(format_number) < 1000


def test_text_is_never_markup(view):
    view.show_result(Prose("T", (Paragraph("a<b> &amp; c", "<i>"),)))
    assert view.prose.toPlainText() == "<i>\na<b> &amp; c"
    view.show_result(Table("a<b", "<i>", words(["<u>"]), (), "c<d"))
    assert (view.title.text(), view.title.textFormat()) == ("a<b", Qt.TextFormat.PlainText)
    assert view.caption.text() == "c&lt;d"
    assert "&lt;u&gt;" in view.table.cells.headerData(0, Qt.Orientation.Vertical, Qt.ItemDataRole.ToolTipRole)


def test_a_narrow_switcher_keeps_the_current_result_in_sight_and_reaches_all_by_key(qtbot):
    switcher, chosen = Switcher(), []
    qtbot.addWidget(switcher)
    switcher.chosen.connect(chosen.append)
    labels = {str(number): f"Result {number}" for number in range(12)}
    switcher.setFixedWidth(300)
    switcher.show()
    switcher.show_choices(labels, "0")
    for _ in range(11):
        QTest.keyClick(switcher.bar, Qt.Key.Key_Right)
    assert chosen == list(labels)[1:]
    assert switcher.bar.tabText(switcher.bar.currentIndex()) == "Result 11"
    assert switcher.more.text() == f"{12 - switcher.bar.count()} more"
    assert switcher.bar.count() < 5
