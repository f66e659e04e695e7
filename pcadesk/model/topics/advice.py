"""The notices that take longer than the analysis itself, and so follow it."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from pcadesk.i18n import listing
from pcadesk.model.analysis.cautions import row_names
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import Fix, Level, NotApplicableError, Notice
from pcadesk.model.topics.outliers import Outliers
from pcadesk.model.topics.ranking import Ranking
from pcadesk.model.topics.regression import Regression
from pcadesk.model.topics.stability import require_room
from pcadesk.numerics.adequacy import too_close
from pcadesk.phrases import counted

CLEAR_GAIN = 0.9
"""A model is clearly better if its error is two standard errors lower, and at most this share of the other's."""


def advice(solution: Solution) -> tuple[Notice, ...]:
    notices: list[Notice] = []
    usual = (_about_regression, _about_ranking, _about_resamples, tied_eigenvalues)
    for adviser in (_about_new_rows,) if solution.new_rows else usual:
        with suppress(NotApplicableError):
            notices += adviser(solution)
    return tuple(notices)


def tied_eigenvalues(solution: Solution) -> Iterator[Notice]:
    """A rotation mixes the retained components anyway, so then only the last one's gap to the next matters."""
    if solution.size is None:
        return
    count, values = solution.count, solution.spectrum.values
    close = np.flatnonzero(too_close(values[: count + 1], solution.size))
    if len(close := close[close == count - 1] if solution.is_rotated else close):
        names = (*solution.unrotated.names, f"PC{count + 1}")
        pairs = listing((f"{names[index]}/{names[index + 1]}" for index in close), limit=4)
        yield Notice(
            f"The eigenvalues of {pairs} are too close to tell the components apart: another sample could mix them.",
            Level.INFO,
        )


def _about_regression(solution: Solution) -> Iterator[Notice]:
    if solution.roles.response is None:
        return
    try:
        regression = Regression(solution)
        terms = regression.terms
    except NotApplicableError as reason:
        yield Notice(str(reason), fixes=reason.fixes)
        return
    if solution.options.regress_on != "retained":
        return
    curve, now = regression.curve, regression.validated_error
    better = curve.simplest_good
    reach = curve.mean_squares[better] + 2 * curve.standard_errors[better]
    if now**2 > reach and curve.rmse[better] < CLEAR_GAIN * now:
        yield Notice(
            f"With {counted(better, 'component')} in place of {len(terms)}, the cross-validated error of "
            f"{regression.response.name} falls from {now:.3g} to {curve.rmse[better]:.3g}.",
            Level.INFO,
            fixes=(Fix(f"Regress on {better}", {"regress_on": "cv"}),),
        )


def _about_ranking(solution: Solution) -> Iterator[Notice]:
    if opposed := Ranking(solution).opposed:
        remedy = "Check which way is better" + ", or keep fewer components" * (solution.count > 1)
        yield Notice(
            f"The ranking gives a negative net weight to {listing(opposed)}, so doing better there lowers the score. "
            f"{remedy}.",
            columns=tuple(opposed),
        )


def _about_resamples(solution: Solution) -> Iterator[Notice]:
    if solution.options.bootstrap:
        try:
            require_room(solution, len(solution.variables) * solution.count)
        except NotApplicableError as reason:
            yield Notice(str(reason), fixes=reason.fixes)


def _about_new_rows(solution: Solution) -> Iterator[Notice]:
    if len(rows := Outliers(solution).outlying):
        yield Notice(
            f"Found {counted(len(rows), 'new row')} unlike the analysed ones, whose results are therefore uncertain: "
            f"{row_names(solution, rows)}.",
            rows=solution.dataset.ids[np.sort(rows)],
        )
