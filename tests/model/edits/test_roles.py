import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from pcadesk.errors import UserError
from pcadesk.model.data.dataset import Column, Role
from pcadesk.model.edits.roles import with_role, with_transform
from pcadesk.model.options.roles import SINGLE_ROLES, TEXT_ROLES, roles_by_name
from tests.samples import project_of

NUMBERS, WORDS = np.arange(3.0), np.array(["a", "b", "c"], dtype=object)
PROJECT = project_of(
    Column("name", WORDS, Role.LABEL),
    Column("kind", WORDS, Role.IGNORED),
    Column("id", NUMBERS, Role.IGNORED),
    *(Column(name, NUMBERS) for name in "xyz"),
)


def roles(project):
    return roles_by_name(project.dataset, project.options)


@given(st.lists(st.tuples(st.sampled_from(list(roles(PROJECT))), st.sampled_from(Role)), min_size=8, max_size=30))
def test_a_column_takes_its_role_and_only_the_last_holder_changes_with_it(choices):
    project = PROJECT
    for name, role in choices:
        if role not in TEXT_ROLES and not project.dataset.column(name).is_numeric:
            continue
        before, project = roles(project), with_role(project, [name], role)
        changed = {other for other, now in roles(project).items() if now is not before[other]} - {name}
        assert roles(project)[name] is role
        assert all(before[other] is role and role in SINGLE_ROLES for other in changed)


def test_unticking_every_variable_does_not_bring_them_all_back():
    project = with_role(with_role(PROJECT, ["id"], Role.ANALYSED), ["id", "x", "y", "z"], Role.IGNORED)
    assert Role.ANALYSED not in roles(project).values()


def test_a_former_group_goes_back_to_what_it_was():
    grouped = with_role(with_role(PROJECT, ["x"], Role.IGNORED), ["x"], Role.GROUP)
    assert roles(with_role(grouped, ["kind"], Role.GROUP))["x"] is Role.IGNORED


def test_text_is_skipped_among_several_and_refused_alone():
    assert with_transform(PROJECT, ["kind", "x"], "log", True).options.log == ("x",)
    with pytest.raises(UserError, match="“kind” holds text"):
        with_role(PROJECT, ["kind"], Role.WEIGHT)


def test_no_change_gives_the_same_project():
    assert with_role(PROJECT, ["x"], Role.ANALYSED) is PROJECT
    assert with_transform(PROJECT, ["x"], "reverse", False) is PROJECT
