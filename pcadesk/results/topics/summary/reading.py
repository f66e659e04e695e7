"""The analysis in plain sentences, made from the numbers by rule."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from pcadesk.i18n import listing
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import NotApplicableError
from pcadesk.model.options.retention_rule import Rule
from pcadesk.model.topics.advice import tied_eigenvalues
from pcadesk.model.topics.ranking import Ranking
from pcadesk.model.topics.regression import Regression
from pcadesk.model.topics.suitability import suitability
from pcadesk.numerics.adequacy import cronbach_alpha
from pcadesk.numerics.residuals import LARGE_RESIDUAL, residual_fit
from pcadesk.phrases import counted
from pcadesk.results.topics import outliers, ranking
from pcadesk.results.topics.loadings.meaning import definition
from pcadesk.results.topics.loadings.tables import POORLY_REPRESENTED
from pcadesk.results.topics.regression import reading as regression_reading
from pcadesk.results.topics.scree import rule_counts
from pcadesk.results.topics.summary.tables import LEAST_RELIABLE
from pcadesk.results.types.formatting import Style, number, percent
from pcadesk.results.types.prose import Paragraph, Prose

MAX_DEFINED = 8
MIN_ITEMS = 3
SMALL_SAMPLE = 50
MAX_VARIABLES_FOR_DETAIL = 300
"""With more, rival rules and residuals would hold the summary up; their own tabs have them."""


def reading(solution: Solution) -> Prose:
    noise = _is_noise(solution)
    paragraphs = [_new_rows(solution)] if solution.new_rows else []
    if noise or not solution.new_rows:
        paragraphs += [_suitability(solution, noise), _count(solution)]
    if not noise:
        paragraphs += [definition(solution, index, most=5) for index in range(min(solution.count, MAX_DEFINED))]
    if not noise and not solution.new_rows:
        paragraphs.append(_representation(solution))
        if solution.is_rotated and (scales := _scales(solution)):
            paragraphs.append(scales)
    with suppress(NotApplicableError):
        paragraphs.append(regression_reading.verdict(Regression(solution)))
    with suppress(NotApplicableError):
        paragraphs.append(ranking.verdict(Ranking(solution)))
    if solution.new_rows:
        return Prose("Summary", tuple(paragraphs))
    with suppress(NotApplicableError):
        paragraphs.append(outliers.verdict(solution))
    if not noise and (doubts := " ".join(_doubts(solution))):
        paragraphs.append(Paragraph(doubts, "Stability", caution=True))
    return Prose("Summary", tuple(paragraphs))


def _new_rows(solution: Solution) -> Paragraph:
    scored, total = int((~np.isnan(solution.unit_scores[:, 0])).sum()), len(solution.dataset)
    text = (
        f"Scored {f'{scored:,} of ' * (scored < total)}{counted(total, 'new row')} with the means, scales and "
        f"components of {solution.project.source.name}. Nothing was refitted."
    )
    return Paragraph(text, "New rows", caution=scored < total)


def _is_noise(solution: Solution) -> bool:
    """Judged on correlations, since one large variance hides any structure in a covariance matrix."""
    judge = solution if solution.method.standardizes else solution.with_options(matrix="correlation", components="1")
    with suppress(NotApplicableError):
        return judge.retention.kept_by(Rule("parallel")) == 0
    return False


def _suitability(solution: Solution, noise: bool) -> Paragraph:
    if noise:
        text = (
            "These data cannot be told from noise: the first component is no larger than unrelated variables give "
            "by chance. The components should not be interpreted."
        )
        return Paragraph(text, "Suitability", caution=True)
    try:
        found = suitability(solution)
    except NotApplicableError as reason:
        return Paragraph(f"{reason} The components do not depend on these tests.", "Suitability")
    text = f"Sampling adequacy is {found.verdict} (KMO {number(found.kmo, Style.DECIMAL, 2)})."
    if isinstance(found.bartlett, str):
        text += f" {found.bartlett}" + " Without it, nothing tells the components from chance." * (not solution.size)
        return Paragraph(text, "Suitability", caution=round(found.kmo, 2) < 0.6)
    p = number(found.bartlett[2], Style.P_VALUE)
    test = "Bartlett’s test, " + f"p {p if p.startswith('<') else f'= {p}'}".replace(" ", "\u00a0")
    correlated = found.bartlett[2] < 0.05
    finding = (
        f"The variables are more correlated than chance explains ({test})."
        if correlated
        else f"The correlations could be due to chance ({test})."
    )
    return Paragraph(f"{finding} {text}", "Suitability", caution=round(found.kmo, 2) < 0.6 or not correlated)


def _count(solution: Solution) -> Paragraph:
    count, rule = solution.count, solution.rule
    share = percent(solution.retained_share)
    holding = f"{share} of the variance of the {len(solution.variables):,} variables"
    if solution.retention.kept_by(rule) == 0:
        text = f"By {rule.name}, no component is worth keeping. The first is shown, and holds {holding}."
    else:
        which = "All" if count == len(solution.spectrum.values) else "The first"
        reason = "as chosen" if rule.kind == "count" else f"by {rule.name}"
        text = (
            f"One component is kept, {reason}. It holds {holding}."
            if count == 1
            else f"{which} {count} components are kept, {reason}. They hold {holding}."
        )
    if len(solution.variables) > MAX_VARIABLES_FOR_DETAIL:
        return Paragraph(text, "Components")
    rivals = {Rule.parse(key): kept for key, kept in rule_counts(solution).items() if isinstance(kept, int)}
    rivals = {rival: kept for rival, kept in rivals.items() if rival != rule and rival.kind != "share"}
    by_count = {
        kept: listing(rival.name for rival in rivals if rivals[rival] == kept) for kept in sorted(rivals.values())
    }
    if agreeing := by_count.pop(count, None):
        text += f" The same number follows from {agreeing}."
    if by_count:
        text += f" It would be {'; '.join(f'{kept} by {names}' for kept, names in by_count.items())}."
    return Paragraph(text, "Components")


def _representation(solution: Solution) -> Paragraph:
    shares = solution.communalities
    if solution.count == solution.spectrum.rank:
        return Paragraph("Every component is kept, so nothing is lost and nothing is simplified.", "Representation")
    order = np.argsort(shares, kind="stable")
    poor = order[shares[order] < POORLY_REPRESENTED]
    text = f"The components hold at least {percent(shares.min())} of every variable’s variance."
    if len(poor):
        names = listing((f"{solution.variables[index]} ({shares[index]:.0%})" for index in poor[:6]), 6, len(poor))
        text = f"The components hold less than {POORLY_REPRESENTED:.0%} of the variance of {names}."
    if len(shares) <= MAX_VARIABLES_FOR_DETAIL:
        fit = solution.cache(residual_fit, solution.dispersion, solution.unrotated.principal)
        text += (
            f" They miss {f'{fit.large:,}' if fit.large else 'none'} of the {counted(fit.pairs, 'correlation')} by "
            f"more than {LARGE_RESIDUAL} (root mean square residual {number(fit.root_mean_square, Style.DECIMAL)})."
        )
    return Paragraph(text, "Representation", caution=bool(len(poor)))


def _scales(solution: Solution) -> Paragraph | None:
    alphas, items, _ = cronbach_alpha(solution.dispersion, solution.shown.loadings)
    if (items < MIN_ITEMS).any():
        return None
    names = solution.shown.names
    values = listing(
        (f"{number(alpha, Style.DECIMAL, 2)} for {name}" for name, alpha in zip(names, alphas, strict=True)),
        MAX_DEFINED,
    )
    text = f"With each component’s variables taken as a scale, Cronbach’s α is {values}."
    if weak := [name for name, alpha in zip(names, alphas, strict=True) if round(alpha, 2) < LEAST_RELIABLE]:
        text += f" That is below the usual {LEAST_RELIABLE} for {listing(weak)}."
    return Paragraph(text, "Reliability", caution=bool(weak))


def _doubts(solution: Solution) -> Iterator[str]:
    if solution.size is not None and solution.size < SMALL_SAMPLE:
        yield (
            f"With {counted(round(solution.size), 'observation')}, the components describe these data, "
            "but could come out quite differently in another sample."
        )
    yield from (notice.text for notice in tied_eigenvalues(solution))
