"""The combinations of options that make no sense, each with its reason."""

from pcadesk.i18n import tr
from pcadesk.model.notices import Fix, NotApplicableError
from pcadesk.model.options.declarations import Options

NEEDS_ROWS = {
    "log": "A logarithm",
    "weight": "Weighting",
    "frequency": "Counting by frequency",
    "supplementary": "A supplementary variable",
    "response": "Regression",
    "rank": "A ranking",
    "bootstrap": "The bootstrap",
}


def needs_rows(problem: str, *fixes: Fix) -> NotApplicableError:
    return NotApplicableError(tr("{problem} This table holds only their matrix.", problem=problem), *fixes)


def refuse_conflicts(options: Options, matrix_given: bool) -> None:
    if matrix_given:
        for name, what in NEEDS_ROWS.items():
            if getattr(options, name):
                raise needs_rows(f"{what} needs the rows of data.", Fix("Do without", {name: None}))
        if options.matrix in ("spearman", "polychoric"):
            raise needs_rows(
                f"A {options.matrix} matrix needs the rows of data.",
                Fix("Analyse the matrix as given", {"matrix": None}),
            )
    elif options.matrix == "polychoric" and options.missing in ("mean", "iterative"):
        raise NotApplicableError(
            "Polychoric correlations count answers by category, and a filled value lies between categories. "
            "Treat missing values pairwise or listwise.",
            Fix("Use pairwise", {"missing": "pairwise"}),
        )
    for first, second, _ in options.turn:
        if first == second or min(first, second) < 1:
            raise NotApplicableError(
                f"A turn needs two different components, numbered from 1, not {first} and {second}.",
                Fix("Clear the turns", {"turn": None}),
            )
