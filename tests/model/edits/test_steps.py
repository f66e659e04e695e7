from dataclasses import replace

from pcadesk import analyze
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.edits.steps import enable_step, remove_step, replace_step
from pcadesk.model.steps.compute import Compute
from pcadesk.model.steps.filter import Filter
from tests.samples import factor_frame

FRAME = factor_frame(30).assign(q=["lo", "mid", "hi"] * 10)
SCALE = [("q", "lo", 1), ("q", "mid", 2), ("q", "hi", 3)]


def project_with(**options):
    return analyze(FRAME, recode=SCALE, compute=("z", "x1 * x2"), **options).solution.project


def test_options_wait_for_a_step_that_is_switched_off_and_a_notice_says_so(tmp_path):
    analyze(FRAME, recode=SCALE, compute=("z", "x1 * x2"), variables=["x1", "x2", "q"], weight="z").save(
        path := tmp_path / "a.pcadesk"
    )
    off = analyze(path, skip_step=[1, 2])
    assert (off.solution.variables, off.solution.roles.weight) == (("x1", "x2"), None)
    assert any(notice.endswith("without these columns: q and z.") for notice in off.notices)
    off.save(path)
    on = enable_step(enable_step(analyze(path).solution.project, 1, True), 0, True)
    assert (on.options.variables, on.options.weight, on.analysis.suspended) == (("x1", "x2", "q"), "z", ())


def test_a_column_that_was_left_out_stays_out_when_it_returns():
    project = enable_step(enable_step(project_with(ignore="z"), 1, False), 1, True)
    assert "z" not in Solution(project).variables


def test_a_removed_step_takes_its_column_out_of_the_options():
    project = remove_step(project_with(response="z"), 1)
    assert (project.options.response, project.analysis.suspended) == (None, ())


def test_later_steps_and_options_follow_a_new_name():
    project = replace_step(project_with(where="z > 0", response="z"), 1, Compute("w", "x1 * x3"))
    assert (project.steps[2], project.options.response) == (Filter("w > 0"), "w")


def test_an_earlier_project_needs_no_step_run_again():
    first = project_with()
    for number in range(20):
        replace_step(first, 1, Compute("z", f"x1 + {number}"))
    assert replace(first).dataset is first.dataset
