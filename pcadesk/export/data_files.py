"""The data themselves as a file, for other programs."""

from pathlib import Path

from pcadesk.errors import UserError
from pcadesk.export.caller import Caller, call_here
from pcadesk.i18n import tr
from pcadesk.model.data.dataset import Dataset, RowRole
from pcadesk.results.types.formatting import Style
from pcadesk.results.types.table import Table, TableColumn


def write_data(dataset: Dataset, path: Path, decimal_comma: bool = False, call: Caller = call_here) -> None:
    """Every row that no filter took out, excluded or not, in file order. The suffix decides the format."""
    if not dataset.columns:
        raise UserError(tr("The sheet is empty. Type or paste some data first."))
    if path.suffix.lower() not in (".csv", ".xlsx"):
        raise UserError(tr("Data cannot be saved as “{name}”. End the name with .csv or .xlsx.", name=path.name))
    filtered = dataset.row_roles == RowRole.FILTERED
    rows = ~filtered if filtered.any() else slice(None)
    first, *others = dataset.columns
    columns = (
        TableColumn(each.name, each.name, each.values[rows], Style.MEASURE if each.is_numeric else Style.TEXT)
        for each in others
    )
    table = Table(tr("Data"), first.name, first.values[rows], tuple(columns))
    if path.suffix.lower() == ".xlsx":
        from pcadesk.export.excel import write_workbook

        write_workbook([(table.title, table)], path, decimals=None, call=call)
    else:
        from pcadesk.export.csv_files import write_csv

        write_csv(table, path, decimal_comma)
