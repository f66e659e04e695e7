from pcadesk import analyze
from pcadesk.results import catalog
from pcadesk.results.row_points import row_groups
from tests.samples import factor_frame


def test_a_component_named_rows_keeps_its_column_beside_the_group_sizes():
    frame = factor_frame().assign(kind=list("ab") * 30)
    solution = analyze(frame, group="kind", components=2, name=[(1, "rows")]).solution
    assert [column.key for column in catalog.build(solution, "group_centers").columns] == ["rows_", "rows", "PC2"]


def test_rows_that_are_filtered_out_make_no_group():
    frame = factor_frame().assign(kind=list("abc") * 20)
    assert row_groups(analyze(frame, group="kind", where="kind != 'a'").solution).names == ("b", "c")
