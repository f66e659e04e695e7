from pcadesk.plotting.text import SMALL


def test_points_go_by_their_names_where_wording_is_too_long(qapp):
    worded = ["A1: Am indifferent to the feelings of others", "A2: Kind", "Row 7"]
    assert SMALL.brief(worded, 100) == ["A1", "A2", "Row 7"]
    assert SMALL.brief(worded, 400) == worded
    assert len(set(SMALL.brief([f"The region: a long way to the {side}" for side in ("north", "west")], 100))) == 2
