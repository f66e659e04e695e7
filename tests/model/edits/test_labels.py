from pcadesk.model.data.dataset import Column
from pcadesk.model.edits.labels import with_labels
from pcadesk.model.edits.replacement import with_next_data
from tests.driving import correlated, project_of


def test_the_next_file_takes_the_wording_that_it_lacks():
    project = project_of(*map(Column, "abc", correlated(20, 3).T))
    earlier = with_labels(with_labels(project, "a", "Typed"), "b", "Old")
    replaced = with_next_data(earlier, with_labels(project, "b", "New"))
    assert [column.description for column in replaced.dataset.columns] == ["Typed", "New", ""]
