import gc
import weakref

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip, QVBoxLayout, QWidget

from pcadesk.plotting.screen.canvas import Canvas
from pcadesk.plotting.screen.figure_view import FigureView
from pcadesk.plotting.theme import DARK
from tests.plotting import figures

LEFT, RIGHT, MIDDLE = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton, Qt.MouseButton.MiddleButton
PLAIN, CONTROL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier


class User:
    """Works a FigureView in data coordinates, and notes what it emits."""

    def __init__(self):
        self.window = QWidget()
        self.view = FigureView()
        QVBoxLayout(self.window).addWidget(self.view)
        self.window.resize(640, 480)
        self.window.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.canvas = self.view.findChild(Canvas)
        self.heard = []
        self.window.customContextMenuRequested.connect(lambda _: self.heard.append("menu"))
        self.view.rows_selected.connect(lambda rows: self.heard.append(rows.tolist()))
        self.view.cut_moved.connect(self.heard.append)
        self.view.axes_turned.connect(lambda *turn: self.heard.append(turn))
        self.view.range_chosen.connect(lambda *ends: self.heard.append(ends))
        self.view.drag_started.connect(lambda: self.heard.append("started"))
        self.view.drag_finished.connect(lambda: self.heard.append("finished"))

    def show(self, figure):
        self.view.show_figure(figure)
        QApplication.processEvents()

    def frame(self, panel=0):
        return self.canvas.arrangement().panels[panel].frame

    def pixel(self, x, y):
        return QPointF(self.frame().across(x), self.frame().down(y)).toPoint()

    def click(self, x, y, button=LEFT, keys=PLAIN):
        QTest.mouseClick(self.canvas.viewport(), button, keys, self.pixel(x, y))
        QApplication.processEvents()

    def drag(self, *path, button=LEFT, keys=PLAIN):
        pixels = [self.pixel(*point) for point in path]
        QTest.mousePress(self.canvas.viewport(), button, keys, pixels[0])
        for pixel in pixels[1:]:
            # QTest's own move holds no keys.
            on_screen, no_button = self.canvas.viewport().mapToGlobal(pixel), Qt.MouseButton.NoButton
            move = QMouseEvent(QEvent.Type.MouseMove, pixel, on_screen, no_button, button, keys)
            QApplication.sendEvent(self.canvas.viewport(), move)
            QApplication.processEvents()
        QTest.mouseRelease(self.canvas.viewport(), button, keys, pixels[-1])
        QApplication.processEvents()

    def scroll(self, x, y, notches):
        at = QPointF(self.pixel(x, y))
        phase = Qt.ScrollPhase.NoScrollPhase
        on_screen = self.canvas.mapToGlobal(at)
        event = QWheelEvent(
            at, on_screen, QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, PLAIN, phase, False
        )
        QApplication.sendEvent(self.canvas.viewport(), event)
        QApplication.processEvents()


@pytest.fixture
def user(qtbot):
    user = User()
    qtbot.addWidget(user.window)
    with qtbot.waitExposed(user.window):
        user.window.show()
    yield user
    user.view.dispose()


def test_clicks_select_add_remove_and_clear(user):
    user.show(figures.corners())
    user.click(-1, -1)
    user.click(1, 1, keys=CONTROL)
    user.click(-1, -1, keys=CONTROL)
    user.click(0.3, 0.3)
    assert user.heard == [[12], [10, 12], [10], []]


def test_a_lasso_selects_what_it_encloses(user):
    user.show(figures.corners())
    user.drag((0, 0.5), (1.2, 0.5), (1.2, 1.08), (-1.2, 1.08), (-1.2, 0.5))
    user.drag((0.5, -0.5), (1.2, -0.5), (1.2, -1.08), (0.5, -1.08), keys=CONTROL)
    assert user.heard == [[10, 11], [10, 11, 13]]


def colour_at(user, x, y):
    """The darkest pixel thereabouts."""
    image, at = user.canvas.viewport().grab().toImage(), user.pixel(x, y)
    return min((image.pixelColor(at + QPoint(0, step)) for step in (-1, 0, 1)), key=QColor.lightness)


def test_a_falling_axis_starts_with_its_greatest_value(user):
    user.show(figures.levels())
    assert user.pixel(100, 0).x() < user.pixel(0, 0).x()


def test_a_click_selects_a_curve_but_not_in_its_break(user):
    user.show(figures.levels())
    user.click(30.5, 1)
    user.click(70, 2, keys=CONTROL)
    user.click(50, 2)
    assert user.heard == [[11], [11, 12], []]


def test_a_lasso_selects_the_curves_that_pass_through_even_if_steep_or_not_drawn(user):
    user.show(figures.levels(drawn=[2]))
    user.drag((45, 0.5), (55, 0.5), (55, 2.5), (45, 2.5), keys=CONTROL)
    user.view.set_selection(np.array([], int))
    user.drag((95, 1.4), (85, 1.4), (85, 1.43), (95, 1.43), keys=CONTROL)
    assert user.heard == [[11], [10]]


def test_a_selected_curve_is_drawn_though_the_sample_lacks_it(user):
    user.show(figures.levels(drawn=[2]))
    assert colour_at(user, 13, 1).saturation() < 30
    user.view.set_selection(np.array([11]))
    assert colour_at(user, 13, 1).name() == user.canvas.theme.palette[1]


def test_a_point_of_a_curve_between_two_breaks_is_drawn(user):
    figure = figures.levels()
    figure.panels[0].layers[0].y[2, 47] = 1.7
    user.show(figure)
    assert colour_at(user, 53, 1.7).saturation() > 100


def test_a_drag_chooses_a_range_or_moves_one_end_of_it(user):
    user.show(figures.levels())
    user.drag((80.2, 0.5), (50, 0.5), (29.8, 0.5))
    user.show(figures.levels((30, 80)))
    user.drag((30, 0.5), (20, 0.5), (-20, 0.5))
    user.drag((60, 0.5), (60, 1.5))
    assert user.heard == [(30, 80), (0, 80)]
    assert colour_at(user, 13, 1).lightness() > colour_at(user, 67, 1).lightness()


def test_a_click_on_a_bar_selects_its_row(user):
    user.show(figures.bars("abc"))
    user.click(0.5, 2)
    assert user.heard == [[2]]


def test_a_selection_from_outside_shows_and_is_not_echoed(user):
    user.show(figures.corners())
    before = user.view.grab().toImage()
    user.view.set_selection(np.array([11]))
    assert user.view.grab().toImage() != before
    user.view.set_selection(np.array([500]))
    assert user.view.grab().toImage() == before
    assert user.heard == []


def test_dragging_the_cut_survives_fresh_figures(user):
    user.show(figures.scree(2))
    user.view.cut_moved.connect(lambda count: user.view.show_figure(figures.scree(count)))
    user.drag((2.5, 2), (2.8, 2), (3.4, 2), (3.6, 2), (4.5, 2), (8, 2))
    assert user.heard == ["started", 3, 4, 6, "finished"]


@pytest.mark.parametrize(("second", "sense"), [(90, 1), (-90, -1)])
def test_turning_reports_degrees_from_the_first_axis_towards_the_second(user, second, sense):
    user.show(figures.rotation((0, second)))
    user.view.axes_turned.connect(lambda *_: user.view.show_figure(figures.rotation((5, 5 + second))))
    user.drag((0.6, 0), (0.6, 0.6), (0, 0.6), (-0.6, 0), (-0.6, -0.6))
    started, *turns, finished = user.heard
    assert (started, finished) == ("started", "finished")
    assert {turn[:2] for turn in turns} == {(0, 2)}
    assert [turn[2] for turn in turns] == pytest.approx(sense * np.array([45, 90, 180, 225]), abs=1)


def test_arrow_keys_move_handles(user):
    user.show(figures.scree(2))
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Left):
        QTest.keyClick(user.view, key)
    user.show(figures.rotation())
    QTest.keyClick(user.view, Qt.Key.Key_Up)
    assert user.heard[1::3] == [3, 4, 3, (0, 2, 1)]


def test_the_wheel_zooms_about_the_pointer_and_a_double_click_resets(user):
    user.show(figures.corners())
    whole, pixel = user.frame(), user.pixel(0.5, 0.5)
    user.scroll(0.5, 0.5, 3)
    assert user.frame().x.length / whole.x.length == pytest.approx(0.8**3)
    assert user.frame().y.length / whole.y.length == pytest.approx(0.8**3)
    assert (user.pixel(0.5, 0.5) - pixel).manhattanLength() <= 4
    QTest.mouseDClick(user.canvas.viewport(), LEFT, PLAIN, pixel)
    QTest.mouseRelease(user.canvas.viewport(), LEFT, PLAIN, pixel)
    assert user.frame() == whole


def test_a_zoom_outlasts_a_redraw_but_not_other_data(user):
    user.show(figures.corners())
    user.scroll(0, 0, 3)
    zoomed = user.frame()
    user.show(figures.corners())
    assert user.frame() == zoomed
    user.show(figures.plane(points := figures.point_count(50)))
    assert user.frame().shows(points.x, points.y).all()


def test_panels_that_share_an_axis_zoom_together(user):
    user.show(figures.scree())
    heights = user.frame(0).y
    user.scroll(3, 2, 2)
    assert user.frame(0).x.length < 7
    assert user.frame(1).x == pytest.approx(user.frame(0).x)
    assert user.frame(0).y == heights


@pytest.mark.parametrize("button", [RIGHT, MIDDLE])
def test_the_other_buttons_pan_without_a_menu(user, button):
    user.show(figures.corners())
    start = user.frame().x.start
    user.drag((0, 0), (0.2, 0), (0.5, 0), button=button)
    assert user.frame().x.start == pytest.approx(start - 0.5, abs=0.02)
    assert user.heard == []


def test_a_right_click_reaches_the_parents_menu(user):
    user.show(figures.corners())
    user.click(1, 1, button=RIGHT)
    assert user.heard == ["menu"]


def test_hovering_names_a_point_as_plain_text(user):
    user.show(figures.corners())
    QTest.mouseMove(user.canvas.viewport(), user.pixel(0, 0))
    QTest.mouseMove(user.canvas.viewport(), user.pixel(1, 1))
    QApplication.processEvents()
    assert "a&lt;b" in QToolTip.text()
    assert "&lt;i&gt;Group" in QToolTip.text()


def test_a_new_theme_redraws(user):
    user.show(figures.corners())
    user.view.set_theme(DARK)
    assert user.view.grab().toImage().pixelColor(1, 1) == QColor(DARK.background)


def test_old_figures_are_let_go_without_the_collector(user):
    gc.disable()
    try:
        user.show(figures.scree())
        items = len(user.canvas.scene().items())
        figure = figures.corners()
        layer = weakref.ref(figure.panels[0].layers[0])
        user.view.set_selection(np.array([10]))
        user.show(figure)
        del figure
        user.show(figures.scree())
        assert layer() is None
        assert len(user.canvas.scene().items()) == items
    finally:
        gc.enable()


def test_a_double_click_leaves_the_selection_as_it_was(user):
    user.show(figures.corners())
    user.view.set_selection(np.array([11, 12]))
    user.click(0.3, 0.3)
    QTest.mouseDClick(user.canvas.viewport(), LEFT, PLAIN, user.pixel(0.3, 0.3))
    QTest.mouseRelease(user.canvas.viewport(), LEFT, PLAIN, user.pixel(0.3, 0.3))
    assert user.heard[-1] == [11, 12]


@pytest.mark.parametrize(
    "figure", [figures.bars("abc"), figures.plane(figures.point_count(30_000))], ids=["bars", "density"]
)
def test_each_selection_looks_different(user, figure):
    user.show(figure)
    looks = set()
    for rows in (np.arange(0), np.arange(1), np.arange(2, 20_000)):
        user.view.set_selection(rows)
        image = user.view.grab().toImage()
        looks.add(bytes(image.constBits()))
    assert len(looks) == 3
