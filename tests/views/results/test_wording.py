from dataclasses import replace

from pcadesk.model.data.dataset import Column
from pcadesk.results import catalog
from pcadesk.views.results.table_view import TableView
from tests.driving import correlated, open_values, project_of

WORDING = "When a friend is upset, I usually find the right thing to say or do to make them feel better again"


def test_long_wording_wraps_and_leaves_the_figures_in_sight(app, qtbot):
    first, *others = map(Column, "abcd", correlated(30, 4).T)
    app.session.open(project_of(replace(first, description=WORDING), *others))
    solution, view = app.session.solution(), TableView(None)
    qtbot.addWidget(view)
    view.resize(450, 400)
    view.show_table(catalog.build(solution, "loadings"))
    assert view.rowHeight(0) > 2 * view.fontMetrics().height() > view.rowHeight(1)
    assert view.verticalHeader().width() + view.horizontalHeader().length() <= 450
    view.show_table(catalog.build(solution, "scores"))
    assert view.rowHeight(0) == view.rowHeight(1)
    assert f"“a: {WORDING}”" in "".join(each.text for each in catalog.build(solution, "interpretation").paragraphs)


def test_a_passing_word_goes_with_the_next_change(app):
    open_values(app, correlated(30, 4))
    app.session.informed.emit("Deleted.")
    app.session.edit("Rotate", lambda project: project.with_options(rotation="varimax"))
    assert not app.window.status.currentMessage()
