import numpy as np
import pandas as pd

from pcadesk import analyze
from pcadesk.files.reader import read_frame
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.dataset import Role
from pcadesk.model.edits.replacement import with_next_data
from pcadesk.model.edits.roles import with_role
from pcadesk.model.edits.steps import remove_step
from pcadesk.model.options.declarations import Reading
from tests.samples import factor_frame

AXIS = [f"{place} nm" for place in range(900, 960, 2)]
SPECTRA = pd.DataFrame(np.random.default_rng(1).lognormal(size=(12, 30)), columns=AXIS)
SAMPLES = [f"S{number:02}" for number in range(1, 13)]
PEAKS = SPECTRA.set_axis([f"M{100 + 7 * number}T{30 + number}" for number in range(30)], axis=1)


def uncut(project):
    return list(Solution(project.with_options(axis_range=None)).variables)


def test_unticking_a_column_keeps_those_outside_the_range():
    project = analyze(SPECTRA, variables=AXIS[1:], axis_range=(920, 940)).solution.project
    assert uncut(with_role(project, ["930 nm"], Role.IGNORED)) == [name for name in AXIS[1:] if name != "930 nm"]


def test_replacing_the_data_keeps_the_columns_outside_the_range():
    project = analyze(SPECTRA[AXIS[:-1]], axis_range=(920, 960)).solution.project
    assert uncut(with_next_data(project, read_frame(SPECTRA, Reading()))) == AXIS[:-1]


def test_a_step_says_that_it_changes_the_other_analyses_too(tmp_path):
    frame, shared = factor_frame(40), "All analyses share the steps, so changing them has also changed: Analysis 1."
    assert shared not in analyze(frame, where="x1 > -1").notices + analyze(frame, new_analysis="Some").notices
    analyze(frame, new_analysis="Some", where="x1 > -1").save(tmp_path / "two.pcadesk")
    analysis = analyze(tmp_path / "two.pcadesk")
    assert shared in analysis.notices
    assert shared not in [notice.text for notice in remove_step(analysis.solution.project, 0).source.notices]


def test_the_numbers_of_a_sample_list_are_not_taken_for_peaks(tmp_path):
    samples = pd.DataFrame({"id": SAMPLES, "diet": ["fat", "lean"] * 6, "mass": SPECTRA["900 nm"]})
    analyze(PEAKS.assign(id=SAMPLES), join=(samples, "id")).save(tmp_path / "peaks.pcadesk")
    analysis = analyze(tmp_path / "peaks.pcadesk")
    assert list(analysis.solution.variables) == list(PEAKS)
    assert any(notice.endswith("a list of samples: mass.") for notice in analysis.notices)
    measured = analyze(PEAKS.assign(id=SAMPLES), join=(samples.drop(columns="diet"), "id"))
    assert list(measured.solution.variables) == [*PEAKS, "mass"]


def test_transposing_withdraws_the_offer_to_transpose(tmp_path):
    PEAKS.set_axis(SAMPLES).T.rename_axis("feature").to_csv(path := tmp_path / "peaks.csv")
    assert any("may be samples" in notice for notice in analyze(path).notices)
    assert not any("may be samples" in notice for notice in analyze(path, transpose_by="feature").notices)
