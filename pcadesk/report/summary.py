"""The analysis in a few sentences and figures."""

from pcadesk.model.solution import Solution
from pcadesk.report import parts
from pcadesk.report.formatting import Style
from pcadesk.report.meaning import definition
from pcadesk.report.prose import Prose
from pcadesk.report.table import Table


def reading(solution: Solution) -> Prose:
    return Prose("Summary", tuple(definition(solution, index, 5) for index in range(solution.count)))


def summary(solution: Solution) -> Table:
    used = len(solution.sample.cases) if solution.has_rows else solution.size or float("nan")
    rows = [
        ("rows_used", "Rows used", used, Style.INTEGER),
        ("variables", "Variables", len(solution.variables), Style.INTEGER),
        ("components", "Components kept", solution.count, Style.INTEGER),
    ]
    return parts.measures_table("Key figures", rows)
