import math
import random

import numpy as np
import pytest

from pcadesk.errors import UserError
from pcadesk.i18n import message
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.data.cells import Region, shown_text, text_cells
from pcadesk.model.data.dataset import Column, Role, RowRole
from pcadesk.model.edits import table
from pcadesk.model.edits.cell_entry import as_numbers, as_text, parse_numbers
from pcadesk.model.edits.history import History, Revision
from pcadesk.model.edits.rows import with_row_role
from pcadesk.model.notices import Fix, Notice
from pcadesk.model.options.declarations import Display, Options
from pcadesk.model.options.roles import roles_by_name
from pcadesk.model.project import Interpretation
from tests.samples import project_of

NAN = math.nan
EMPTY = project_of()


def sample(**parts):
    names = Column("name", text_cells(["p", "q", "r", "s"]), Role.LABEL)
    numbers = {"a": [1, 2, 3, 4], "b": [2, 1, NAN, 7], "c": [0, 5, 1, 1]}
    return project_of(names, *(Column(name, np.array(each, float)) for name, each in numbers.items()), **parts)


def typed(project, row, column, text, decimal="."):
    return table.with_text(project, [Region(np.array([row]), np.array([column]))], text, decimal)


def sheet_of(*rows):
    project = EMPTY
    for row, texts in enumerate(rows):
        for column, text in enumerate(texts):
            project = typed(project, row, column, text)
    return project


def cells(project):
    return [[value if value == value else "" for value in each.values.tolist()] for each in project.dataset.columns]


def roles(project):
    return list(roles_by_name(project.dataset, project.options).values())


def test_an_edit_shares_all_that_it_leaves_alone():
    before = sample()
    after = typed(before, 1, 2, "9")
    assert cells(after)[2] == [2, 9, "", 7]
    assert cells(before)[2] == [2, 1, "", 7]
    assert [a is b for a, b in zip(after.dataset.columns, before.dataset.columns, strict=True)] == [1, 1, 0, 1]
    assert after.dataset.numbers is before.dataset.numbers
    assert after.dataset.row_roles is before.dataset.row_roles
    assert after.analyses is before.analyses


@pytest.mark.parametrize(
    ("row", "column", "text"), [(0, 1, "1.0"), (2, 2, "NA"), (0, 0, " p "), (9, 9, ""), (9, 1, "")]
)
def test_what_changes_nothing_is_no_edit(row, column, text):
    project = sample()
    assert typed(project, row, column, text) is project


def test_typing_in_a_spare_cell_grows_the_sheet_that_far():
    project = typed(sample(), 5, 5, "8")
    assert project.dataset.numbers.tolist() == [1, 2, 3, 4, 5, 6]
    assert list(project.dataset.by_name)[4:] == ["V5", "V6"]
    assert cells(project)[5] == ["", "", "", "", "", 8]
    assert roles(project)[5] is Role.ANALYSED


def test_a_new_column_is_not_analysed_where_the_variables_are_chosen():
    assert roles(typed(sample(options=Options(variables=("a", "b"))), 0, 4, "8"))[4] is Role.IGNORED


def test_a_word_among_numbers_is_refused():
    with pytest.raises(UserError, match=r"“1O” is not a number.*“a”"):
        typed(sample(), 0, 1, "1O")


def test_an_empty_column_takes_the_type_of_its_first_entry():
    project = sheet_of(["1,5", "Ann", "none", "007"], ["2", "Bob", "some", "8"])
    assert cells(project) == [[1.5, 2], ["Ann", "Bob"], ["none", "some"], ["007", "8"]]
    assert roles(project) == [Role.ANALYSED, Role.LABEL, Role.IGNORED, Role.IGNORED]


def test_a_text_column_becomes_numeric_with_its_last_word():
    project = sheet_of(["l.5"], ["2"], ["x"])
    assert cells(project := typed(project, 0, 0, "1.5")) == [["1.5", "2", "x"]]
    assert cells(project := typed(project, 2, 0, "")) == [[1.5, 2, ""]]
    assert roles(project) == [Role.ANALYSED]


def test_numbers_kept_as_text_stay_text_and_leave_the_numeric_options():
    project = sample(options=Options(variables=("a", "b", "c"), log=("a",), weight="a", group="a"))
    project = typed(table.convert_columns(project, [1], lambda column: as_text(column, ".")), 0, 1, "5")
    assert cells(project)[1] == ["5", "2", "3", "4"]
    assert project.options == Options(variables=("b", "c"), group="a")
    assert as_numbers(project.dataset.columns[1], ".").values.tolist() == [5, 2, 3, 4]
    with pytest.raises(UserError, match="“p”"):
        as_numbers(project.dataset.columns[0], ".")


@pytest.mark.parametrize(
    ("texts", "decimal", "expected"),
    [
        (["1.234", "2"], ",", [1234, 2]),
        (["1.234", "0.435"], ",", [1.234, 0.435]),
        (["1,234", "0,5"], ".", [1.234, 0.5]),
        (["1,234", "7"], ".", [1234, 7]),
        (["1.234,5", "1,234", "-", "−2e3"], ",", [1234.5, 1.234, NAN, -2000]),
    ],
)
def test_the_locale_settles_only_what_the_cells_leave_open(texts, decimal, expected):
    np.testing.assert_array_equal(parse_numbers(text_cells(texts), decimal), expected)


@pytest.mark.parametrize("text", ["1e999", "inf", "1_000", "e", "1-2"])
def test_what_only_python_would_read_is_no_number(text):
    assert parse_numbers(text_cells([text]), ".") is None


def test_cells_show_every_digit_and_no_noise():
    values = [0.1 + 0.2, 1e-12, 1234567890123456.0, 0.123456789012345, NAN]
    assert [shown_text(each, ",") for each in values] == ["0,3", "1e-12", "1234567890123456", "0,123456789012345", ""]


def test_a_typed_triangle_is_analysed_as_a_matrix():
    solution = Solution(sheet_of(["1"], [".5", "1"], [".5", ".5", "1"]))
    np.testing.assert_allclose(solution.spectrum.values, [2, 0.5, 0.5])


def test_a_typed_row_of_names_can_become_the_headings():
    project = table.names_from_row(sheet_of(["x", "x", "V1"], ["1", "2", "a"], ["3", "4", "b"]), 0, ".")
    assert list(project.dataset.by_name) == ["x", "x (2)", "V1"]
    assert cells(project) == [[1, 3], [2, 4], ["a", "b"]]
    assert roles(project)[:2] == [Role.ANALYSED] * 2


def test_words_over_new_numbers_are_their_names():
    block = [text_cells(["a", "9", "8", "7", "6"])]
    project = table.with_new_columns(sample(), Region(np.arange(5), np.array([4])), block, ".")
    assert project.dataset.columns[4].name == "a (2)"
    assert cells(project)[4] == [9, 8, 7, 6]


IN_COLUMN = message("test-in-column", "In “{column}”.")


def named_everywhere():
    notice = Notice(
        IN_COLUMN(column="b"),
        rows=np.array([2, 3]),
        columns=("b",),
        fixes=(Fix(message("test-log", "Log"), {"log": ["b"]}),),
    )
    return sample(
        options=Options(variables=("a", "b"), reverse=("b",), log=("b", "c"), predictors=("b",), response="b"),
        display=Display(pair=("a", "b"), explain_row=2),
        interpretations=(Interpretation(False, ("a", "b", "c"), np.array([0.1, 0.2, 0.3]), "Size"),),
    ).with_source(notices=(notice,))


def test_a_new_name_is_used_wherever_the_old_one_was():
    project = table.rename_column(named_everywhere(), 2, " z ")
    expected = Options(variables=("a", "z"), reverse=("z",), log=("z", "c"), predictors=("z",), response="z")
    assert project.options == expected
    assert project.display.pair == ("a", "z")
    assert project.analysis.interpretations[0].variables == ("a", "z", "c")
    (notice,) = project.source.notices
    assert (notice.text, notice.columns, notice.fixes[0].settings) == ("In “z”.", ("z",), {"log": ("z",)})


@pytest.mark.parametrize("name", ["a", "  "])
def test_a_name_must_be_new_and_not_blank(name):
    with pytest.raises(UserError):
        table.rename_column(sample(), 2, name)


def test_a_deleted_column_is_named_nowhere():
    project = table.delete_columns(named_everywhere(), [2])
    assert project.options == Options(variables=("a",), log=("c",))
    assert (project.display.pair, project.source.notices) == ((), ())
    assert project.analysis.interpretations[0].variables == ("a", "c")
    assert project.analysis.interpretations[0].loadings.tolist() == [0.1, 0.3]


def test_deleting_the_chosen_columns_chooses_no_others():
    project = table.delete_columns(sample(options=Options(variables=("a",), label="b")), [1, 2])
    assert roles(project) == [Role.IGNORED, Role.IGNORED]


def test_notices_keep_to_their_rows_until_these_are_mended_or_gone():
    project = table.insert_rows(named_everywhere(), 2, 3)
    assert project.dataset.positions(project.source.notices[0].rows).tolist() == [1, 5]
    project = table.delete_rows(project, np.array([0, 1]), ".")
    assert project.dataset.positions(project.source.notices[0].rows).tolist() == [3]
    assert project.display.explain_row is None
    assert typed(project, 3, 1, "0").source.notices
    assert not typed(project, 3, 2, "0").source.notices


def test_scores_get_distinct_names_and_change_no_result():
    project = sample(options=Options(components="2"))
    twice = table.with_scores(Solution(table.with_scores(Solution(project))))
    assert list(twice.dataset.by_name)[4:] == ["PC1", "PC2", "PC1 (2)", "PC2 (2)"]
    np.testing.assert_array_equal(twice.dataset.columns[6].values, Solution(project).scores[:, 0])


def blank_rows(rows, at, count):
    highest = max(each[0] for each in rows)
    rows[at:at] = [[highest + 1 + each, 0, [""] * len(rows[0][2])] for each in range(count)]


def random_edit(draw, project, names, rows, serial):
    """Makes one edit to the project, and the same to plain lists: a row is its number, its role and its cells."""
    kind = draw.choice(["write", "write", "insert", "delete", "add", "drop", "rename", "role"])
    row, column = draw.randrange(len(rows)), draw.randrange(1, len(names))

    if kind == "write":
        targets, column = draw.sample(range(len(rows) + 2), 2), draw.randrange(len(names))
        values = [draw.randrange(-99, 99) / 4 if column else f"w{serial}" for _ in targets]
        blank_rows(rows, len(rows), max(targets) + 1 - len(rows))
        for target, value in zip(targets, values, strict=True):
            rows[target][2][column] = value
        block = [text_cells([str(value).replace(".", ",") for value in values])]
        return table.with_block(project, Region(np.array(targets), np.array([column])), block, ",")
    if kind == "insert":
        blank_rows(rows, row, 2)
        return table.insert_rows(project, row, 2)
    if kind == "delete" and len(rows) > 1:
        del rows[row]
        return table.delete_rows(project, np.array([row]), ",")
    if kind == "add":
        names.insert(column, f"n{serial}")
        for each in rows:
            each[2].insert(column, "")
        return table.rename_column(table.insert_columns(project, column, 1), column, f"n{serial}")
    if kind == "drop" and len(names) > 2:
        for each in (names, *(each[2] for each in rows)):
            del each[column]
        return table.delete_columns(project, [column])
    if kind == "rename":
        names[column] = f"r{serial}"
        return table.rename_column(project, column, names[column])
    rows[row][1] = draw.choice(list(RowRole))
    return with_row_role(project, np.array([row]), rows[row][1])


def as_lists(project):
    dataset = project.dataset
    rows = zip(dataset.numbers.tolist(), dataset.row_roles.tolist(), zip(*cells(project), strict=True), strict=True)
    return list(dataset.by_name), [[number, role, list(values)] for number, role, values in rows]


@pytest.mark.parametrize("seed", range(12))
def test_random_edits_with_undo_and_redo_match_plain_lists(seed):
    draw, start = random.Random(seed), sample(options=Options(reverse=("a", "b", "c")))
    history, states, at = History((Revision(start),)), [as_lists(start)], 0
    for serial in range(120):
        if (chance := draw.random()) < 0.2:
            history, at = history.undo(), max(at - 1, 0)
        elif chance < 0.3:
            history, at = history.redo(), min(at + 1, len(states) - 1)
        else:
            names, rows = list(states[at][0]), [[number, role, list(values)] for number, role, values in states[at][1]]
            history = history.after(Revision(random_edit(draw, history.project, names, rows, serial)))
            states, at = [*states[: at + 1], (names, rows)], at + 1
        assert as_lists(history.project) == states[at]
        assert set(history.project.options.reverse) <= set(states[at][0])
