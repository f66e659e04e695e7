"""Writes a table as an SPSS or Stata file."""

import errno
import os
from contextlib import suppress
from pathlib import Path

from pcadesk.errors import UserError
from pcadesk.export.caller import Caller
from pcadesk.export.statistical.formats import SPSS, Format, legal_names
from pcadesk.export.statistical.variables import LOSSES, Variable, as_variable
from pcadesk.files.atomic import atomic_write
from pcadesk.i18n import listing, tr
from pcadesk.model.data.dataset import Dataset
from pcadesk.progress import checkpoint, steps

STATA_VERSION = 14
"""The first with Unicode. Every later one reads its files."""


def write_statistical(dataset: Dataset, path: Path, format: Format, call: Caller) -> list[str]:
    """Returns a sentence for each kind of thing that had to change to fit the format."""
    if len(dataset.columns) > format.max_columns:
        raise UserError(
            tr(
                "{program} holds at most {limit} variables, and these data have {count}. Save them as CSV.",
                program=format.program,
                limit=format.max_columns,
                count=len(dataset.columns),
            )
        )
    named = list(zip(dataset.columns, legal_names(list(dataset.by_name), format), strict=True))
    variables = [as_variable(*each, dataset, format) for each in steps(tr("Preparing the variables"), named)]
    with atomic_write(path) as scratch:
        call(_write, variables, scratch, format is SPSS)
    affected = {
        loss: [name for name, each in zip(dataset.by_name, variables, strict=True) if loss in each.losses]
        for loss in LOSSES
    }
    return [tr(loss, program=format.program, columns=listing(names)) for loss, names in affected.items() if names]


def _write(variables: list[Variable], path: Path, for_spss: bool) -> None:
    import pandas as pd
    import pyreadstat

    checkpoint(tr("Writing the data"), 0.5)
    frame = pd.DataFrame({each.name: each.cells for each in variables}, copy=False)
    missing = {each.name: each.missing for each in variables if each.missing}
    options: dict[str, object] = {
        "column_labels": [each.label or None for each in variables],
        "variable_value_labels": {each.name: each.value_labels for each in variables if each.value_labels},
        "variable_format": {each.name: each.display_format for each in variables if each.display_format},
    }
    if for_spss:
        options |= {"missing_ranges": missing, "variable_measure": {each.name: each.measure for each in variables}}
    else:
        options |= {"missing_user_values": missing, "version": STATA_VERSION}
    suffix = "sav" if for_spss else "dta"
    getattr(pyreadstat, f"write_{suffix}")(frame, path, **options)
    _require_whole(path, suffix, len(frame))


def _require_whole(path: Path, suffix: str, rows: int) -> None:
    """pyreadstat does not notice a full disk, so the end of the file is read back."""
    import pyreadstat

    with suppress(pyreadstat.ReadstatError):
        read = getattr(pyreadstat, f"read_{suffix}")
        last, _ = read(path, row_offset=max(rows - 1, 0), disable_datetime_conversion=True)
        if len(last) == min(rows, 1) and (suffix == "sav" or _ends_with(path, b"</stata_dta>")):
            return
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


def _ends_with(path: Path, ending: bytes) -> bool:
    with path.open("rb") as file:
        file.seek(-len(ending), os.SEEK_END)
        return file.read() == ending
