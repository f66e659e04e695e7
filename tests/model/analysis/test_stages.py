import numpy as np

from pcadesk import analyze
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.dataset import Column, Dataset
from pcadesk.model.edits import history
from pcadesk.model.edits.history import History, Revision
from pcadesk.model.edits.settings import apply_settings
from tests.samples import factor_frame, project_of


def test_a_change_recomputes_only_what_follows_from_it():
    first = analyze(factor_frame(), components=2).solution

    def after(**settings):
        return Solution(apply_settings(first.project, settings), first.cache)

    assert after(rotation="oblimin").spectrum is first.spectrum
    assert after(rotation="oblimin", threshold=0.3).unit_scores is first.unit_scores
    assert after(matrix="covariance").sample is first.sample
    assert after(ignore="x1").spectrum is not first.spectrum


def test_many_variables_never_form_their_matrix():
    assert analyze(factor_frame(10, 500), components=2).solution.dispersion.values.shape == (10, 501)


def test_undo_and_redo_walk_the_steps():
    a, b, c = (project_of() for _ in range(3))
    past = History((Revision(a),)).after(Revision(b, "drag")).after(Revision(c, "drag"), amend=True)
    assert (past.undo().project, past.undo().undo_label, past.undo().redo().project) == (a, None, c)
    assert past.undo().after(Revision(b)).redo_label is None


def test_old_steps_are_forgotten_when_their_data_grow_large(monkeypatch):
    monkeypatch.setattr(history, "MAX_EXTRA_BYTES", 2000)
    past = History((Revision(project_of()),))
    for _ in range(10):
        past = past.after(Revision(past.project.with_source(dataset=Dataset.of(Column("x", np.zeros(100))))))
    assert len(past.done) == 3
