"""Tables as CSV files."""

import csv
from collections.abc import Iterable
from pathlib import Path

from pcadesk.files.atomic import replacing
from pcadesk.model.dataset import cell_text
from pcadesk.report.table import Table


def write_csv_folder(tables: Iterable[tuple[str, Table]], folder: Path, decimal_comma: bool) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for id, table in tables:
        with replacing(folder / f"{id}.csv") as scratch, scratch.open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.writer(file)
            writer.writerow([table.corner, *(column.key for column in table.columns)])
            writer.writerows(zip(table.row_keys, *(map(cell_text, c.values) for c in table.columns), strict=True))
