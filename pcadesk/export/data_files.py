"""The data themselves as a file, for other programs."""

from pathlib import Path

from pcadesk.errors import UserError
from pcadesk.export.caller import Caller, call_here
from pcadesk.model.data.dataset import Dataset
from pcadesk.results.types.formatting import Style
from pcadesk.results.types.table import Table, TableColumn


def write_data(dataset: Dataset, path: Path, decimal_comma: bool = False, call: Caller = call_here) -> None:
    """Every row, excluded or not, in file order. The suffix decides the format."""
    if not dataset.columns:
        raise UserError("The sheet is empty. Type or paste some data first.")
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UserError(f"Data cannot be saved as “{path.name}”. End the name with .csv or .xlsx.")
    first, *others = dataset.columns
    columns = (
        TableColumn(each.name, each.name, each.values, Style.MEASURE if each.is_numeric else Style.TEXT)
        for each in others
    )
    table = Table("Data", first.name, first.values, tuple(columns))
    if path.suffix.lower() == ".xlsx":
        from pcadesk.export.excel import write_workbook

        write_workbook([(table.title, table)], path, decimals=None, call=call)
    else:
        from pcadesk.export.csv_files import write_csv

        write_csv(table, path, decimal_comma)
