import pytest

from pcadesk.errors import UserError
from pcadesk.files.layout.rules.order import RULES
from pcadesk.model.edits.replacement import next_reading
from pcadesk.model.notices import INCLUDE
from tests.files.tables import analysed, excluded, fix, measurements, said, sites, table

ANSWERS = ["Never", "Rarely", "Often", "Always"] * 2
SURVEY = {"Cd": [2, "<1", 3, 4, 5, 6, 7, 8], "p": ANSWERS, "q": ANSWERS, "r": ANSWERS}


def undo(project, label):
    return next(fix.reading for notice in project.source.notices for fix in notice.fixes if fix.label == label)


def test_each_altering_rule_has_a_key_of_its_own():
    keys = [rule.key for rule in RULES if rule.key]
    assert len(set(keys)) == len(keys)
    assert all(rule.key for rule in RULES if rule.undo)


def test_a_button_undoes_its_rule_alone_and_leaves_earlier_ones_undone():
    once = table(SURVEY, **undo(table(SURVEY), "Do not substitute"))
    assert (analysed(once)["Cd"][1], analysed(once)["p"][:2]) == (None, [1, 2])
    twice = table(SURVEY, **undo(once, "Keep the words"))
    assert analysed(twice) == {"Cd": [2, None, 3, 4, 5, 6, 7, 8]}
    assert next_reading(twice).skip_rule == ("below-limit", "answers")


def test_another_rule_does_not_do_again_what_was_undone():
    columns = {name: [1, 2, 3, 4, 5, 2, 3, -9] for name in "pqr"}
    project = table(columns, skip_rule=("nines",))
    assert (analysed(project)["p"][-1], said(project)) == (-9, "")


def test_excluded_rows_have_one_button_which_reads_again_only_after_a_reshape():
    places = [*sites(5), "World"]
    assert fix(table({"site": places} | measurements(6))) == INCLUDE
    long = {"site": places * 2, "indicator": ["p"] * 6 + ["q"] * 6} | measurements(12, ["value"])
    kept = table(long, **undo(table(long), "Keep these rows"))
    assert (excluded(table(long)), excluded(kept), list(analysed(kept))) == ([5], [], ["p", "q"])


def test_an_unknown_key_is_refused():
    with pytest.raises(UserError, match=r"no rule “longform”.*long-form"):
        table(SURVEY, skip_rule=("longform",))
