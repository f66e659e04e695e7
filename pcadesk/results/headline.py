"""What the results are, in one line."""

from pcadesk.i18n import tr, trn
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.options.choices import MATRICES
from pcadesk.results import common
from pcadesk.results.types.formatting import percent


def headline(solution: Solution) -> str:
    share = percent(solution.retained_share)
    parts = (
        _rows(solution),
        common.count_of_variables(solution),
        tr(MATRICES[solution.options.matrix].phrase),
        trn("{count} component ({share})", "{count} components ({share})", solution.count, share=share),
        _rotation(solution),
    )
    return " · ".join(parts)


def _rotation(solution: Solution) -> str:
    if not solution.optimum:
        return tr("turned by hand") if solution.turns else tr("unrotated")
    rotation = tr(solution.rotation.phrase)
    return tr("{rotation}, turned by hand", rotation=rotation) if solution.turns else rotation


def _rows(solution: Solution) -> str:
    if solution.has_rows:
        used, total = len(solution.sample.cases), len(solution.project.dataset)
        return common.count_of_rows(used) if used == total else common.share_of_rows(used, total)
    if solution.size is None:
        return tr("Matrix")
    return trn("Matrix of {count} observation", "Matrix of {count} observations", int(solution.size))
