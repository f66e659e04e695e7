"""A project's steps on other data: the next wave of a survey, and new rows."""

import numpy as np
import pandas as pd
import pytest

from pcadesk import analyze
from pcadesk.api import Analysis
from pcadesk.errors import UserError
from pcadesk.files.reader import read_frame
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.edits.replacement import with_next_data
from pcadesk.model.edits.steps import replace_step
from pcadesk.model.options.declarations import Reading
from pcadesk.model.steps.recode import Recode
from tests.samples import factor_frame

WORDS = np.array(["", "Strongly disagree", "Disagree", "Neutral", "Agree", "Strongly agree"])
NUMBERS = pd.DataFrame(np.random.default_rng(1).integers(1, 6, (40, 3)), columns=["q1", "q2", "q3"])
SURVEY = NUMBERS.map(lambda number: str(WORDS[number]))


def next_wave(word, **options):
    wave = SURVEY.copy()
    wave.loc[0, :] = word
    return with_next_data(analyze(SURVEY, **options).solution.project, read_frame(wave, Reading()))


def test_a_new_non_answer_is_missing_and_named(tmp_path):
    Analysis(Solution(next_wave("Don't know"))).save(tmp_path / "wave.pcadesk")
    analysis = analyze(tmp_path / "wave.pcadesk")
    np.testing.assert_array_equal(analysis.solution.project.dataset.column("q2").values, [np.nan, *NUMBERS.q2[1:]])
    assert any("were read as missing: Don't know" in notice for notice in analysis.notices)


def test_a_new_answer_stops_the_recoding_and_the_options_wait_for_the_mend():
    project = next_wave("Somewhat agree", reverse=["q2"])
    assert "have no number: Somewhat agree" in project.prepared.failure.reason
    (step,) = project.steps
    pairs = (*step.pairs, ("Somewhat agree", "4"))
    mended = replace_step(project, 0, Recode(step.columns, pairs, has_new_words=True))
    assert (mended.options.reverse, list(Solution(mended).variables)) == (("q2",), ["q1", "q2", "q3"])
    np.testing.assert_array_equal(mended.dataset.column("q2").values, [4, *NUMBERS.q2[1:]])


def test_recoded_answers_can_be_named_by_their_words():
    analysis = analyze(SURVEY, where="q1 >= 'Neutral' and 'Agree' != q2")
    kept = (NUMBERS.q1 >= 3) & (NUMBERS.q2 != 4)
    np.testing.assert_array_equal(analysis.solution.project.dataset.scored, kept)
    assert not any("no cell holds" in notice for notice in analysis.notices)
    with pytest.raises(UserError, match=r"no answer “Agre”.*“Agree”"):
        analyze(SURVEY, where="q1 == 'Agre'")


def test_calculating_with_text_names_the_words():
    frame = factor_frame(20, 3).assign(size=["small", "large"] * 10)
    with pytest.raises(UserError, match=r"“size” holds text.*“small” and “large”"):
        analyze(frame, compute=("twice", "2 * size"))


def test_new_rows_that_bring_the_joined_variables_need_no_match():
    frame = factor_frame(20, 4).reset_index()
    fitted = analyze(frame.drop(columns="x4"), join=(frame[["row", "x4"]].assign(note="a"), "row"), components=2)
    scores = fitted.apply(frame.assign(row="new " + frame.row)).table("scores")
    np.testing.assert_allclose(scores, fitted.table("scores"))
