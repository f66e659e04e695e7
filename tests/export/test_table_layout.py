from pcadesk import example
from pcadesk.export.table_layout import blocks, measured
from pcadesk.results import catalog


def test_an_interval_stays_beside_its_estimate(qapp):
    table = catalog.build(example("decathlon", bootstrap=40).solution, "loading_intervals")
    parts = blocks(measured(table, 3, 600), 600)
    assert [[column.heading for column in part[1::3]] for part in parts] == [["PC1", "PC2"], ["PC3", "PC4"]]
