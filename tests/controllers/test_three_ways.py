"""The window, the command line and Python make the same project of the same changes."""

from dataclasses import replace

import numpy as np
import pandas as pd

import pcadesk
from pcadesk import cli
from pcadesk.api import Analysis
from pcadesk.model.data.dataset import Role
from pcadesk.views.window.commands import Command
from tests.driving import add_filter, click_cell, pick, rename_analysis, show
from tests.samples import factor_frame

CHANGES = (
    {"components": 3, "weight": "y", "turn": [(1, 2, 20)]},
    {"rotation": "varimax"},
    {"response": "y"},
    {"regressors": [1, 2]},
    {"label": ""},
    {"exclude": ["5"]},
    {"where": "wave != 2"},
    {"new_analysis": "Oblique", "rotation": "promax"},
)


def through_the_window(app, path):
    app.documents.open_path(path)
    app.settle()
    controls = app.window.workspace.panel.options.controls
    pick(controls["components"].rule, "Fixed number")
    pick(controls["weight"].field, "y")
    app.settle()
    app.intents.angle_typed.emit(20)
    assert app.session.project.options.turn
    pick(controls["rotation"].field, "Varimax")
    app.intents.role_chosen.emit(["y"], Role.RESPONSE)
    table = show(app, "response_correlations").view.table
    click_cell(table, 2, 0)
    app.settle()
    pick(controls["label"].field, "Row numbers")
    app.grid.reveal(np.array([4]))
    app.commands[Command.EXCLUDE_ROWS].trigger()
    add_filter(app, CHANGES[6]["where"])
    app.commands[Command.DUPLICATE_ANALYSIS].trigger()
    rename_analysis(app, "Oblique")
    pick(controls["rotation"].field, "Promax")
    app.settle()
    return Analysis(app.results.shown.solution)


def through_the_command_line(path, saved):
    for change in CHANGES:
        words = [word for name, value in change.items() for word in (f"--{name.replace('_', '-')}", *np.ravel(value))]
        assert cli.main(["analyze", str(path), *map(str, words), "--save", str(saved)]) == 0
        path = saved
    return pcadesk.analyze(saved)


def through_python(path, saved):
    for change in CHANGES:
        analysis = pcadesk.analyze(path, **change)
        analysis.save(path := saved)
    return analysis


def decisions(project):
    marks = [(each.row_marks.ids.tolist(), each.row_marks.roles.tolist()) for each in project.analyses]
    return project.steps, project.current, marks, [replace(each, row_marks=None) for each in project.analyses]


def test_the_same_changes_give_the_same_project_and_numbers(app, tmp_path):
    path = tmp_path / "data.csv"
    factor_frame(factors=3).assign(wave=np.arange(60) * 7 % 5).to_csv(path)
    window = through_the_window(app, path)
    options = window.solution.project.analyses[0].options
    assert (options.turn, options.weight, options.regress_on, options.label) == ((), None, "chosen", "")
    assert len(window.table("scores").dropna()) == 47
    for other in (through_the_command_line(path, tmp_path / "a.pcadesk"), through_python(path, tmp_path / "b.pcadesk")):
        assert decisions(other.solution.project) == decisions(window.solution.project)
        for id in ("eigenvalues", "loadings", "scores", "regression_full"):
            pd.testing.assert_frame_equal(other.table(id), window.table(id), rtol=1e-12)
