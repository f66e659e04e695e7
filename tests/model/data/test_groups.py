import numpy as np

from pcadesk.model.data.dataset import Column
from pcadesk.model.data.groups import group_rows


def named(values):
    groups = group_rows(Column("kind", np.array(values, dtype=object if isinstance(values[0], str) else float)))
    return groups.names, [groups.names[code] for code in groups.codes]


def test_groups_are_in_order_with_blanks_last():
    assert named(["b", "", "C", "a", "b"]) == (("a", "b", "C", "(blank)"), ["b", "(blank)", "C", "a", "b"])
    assert named([10, np.nan, 2, np.nan]) == (("2", "10", "(blank)"), ["10", "(blank)", "2", "(blank)"])


def test_the_smallest_of_too_many_groups_are_pooled():
    names, rows = named([*"abcdefghijklmnz", "z"])
    assert names == (*"abcdefghijz", "4 other groups")
    assert rows[-3:] == ["4 other groups", "z", "z"]
