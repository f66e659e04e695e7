"""Sends a solution's results to the writer of a format."""

from collections.abc import Sequence
from pathlib import Path

from pcadesk.export.csv_files import write_csv_folder
from pcadesk.model.solution import Solution
from pcadesk.report import catalog


def export(
    solution: Solution, path: Path, ids: Sequence[str] = (), decimal_comma: bool = False, format: str | None = None
) -> list[str]:
    """`format` is a suffix without its dot, or 'folder'; by default the path's own. Returns any warnings."""
    write_csv_folder(catalog.tables(solution, ids), path, decimal_comma)
    return []
