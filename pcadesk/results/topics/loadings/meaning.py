"""What defines each component."""

import numpy as np

from pcadesk.i18n import listing
from pcadesk.model.analysis.solution import Solution
from pcadesk.results import common
from pcadesk.results.types.formatting import Style, number
from pcadesk.results.types.prose import Paragraph, Prose


def interpretation(solution: Solution) -> Prose:
    return Prose("Defining variables", tuple(definition(solution, index, most=12) for index in range(solution.count)))


def definition(solution: Solution, index: int, most: int) -> Paragraph:
    column, threshold = solution.shown.standard_loadings[:, index], solution.display.threshold
    order = np.argsort(-np.abs(column), kind="stable")
    names = [f"low {name}" if name in solution.options.reverse else name for name in solution.variables]

    def entry(variable: int) -> str:
        return f"{names[variable]} ({number(column[variable], Style.DECIMAL, 2)})"

    def side(sign: int) -> str:
        defining = order[sign * column[order] >= max(threshold, 1e-12)]
        return listing(map(entry, defining[:most]), most, len(defining))

    match side(1), side(-1):
        case "", "":
            text = f"No variable reaches a loading of {threshold:g}; the nearest is {entry(order[0])}."
        case high, "":
            text = f"Rises with {high}."
        case "", low:
            text = f"Falls with {low}."
        case high, low:
            text = f"Rises with {high}; falls with {low}."
    return Paragraph(text, common.component_title(solution, solution.shown, index))
