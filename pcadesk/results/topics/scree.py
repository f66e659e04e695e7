"""How many components: the scree plot, and the rules side by side."""

import numpy as np

from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import Fix, NotApplicableError
from pcadesk.model.options.choices import RETENTION_RULES
from pcadesk.model.options.retention_rule import DEFAULT_SHARE, Rule
from pcadesk.numerics.arrays import Floats
from pcadesk.phrases import counted
from pcadesk.results import common
from pcadesk.results.types.figure import Axis, Cut, Figure, Ink, Layer, Line, Panel, Points
from pcadesk.results.types.figure import Rule as RuleLine
from pcadesk.results.types.formatting import Style
from pcadesk.results.types.table import Table, TableColumn

SHOWN_COMPONENTS = 25
CRITERIA = {
    "parallel": "Eigenvalue above that of random data",
    "kaiser": "Eigenvalue above the average",
    "broken-stick": "Share above that of a random split",
    "map": "Least partial correlation left",
    "share": "Fewest that reach the share",
}


def rule_counts(solution: Solution) -> dict[str, int | NotApplicableError]:
    """What each rule keeps, by the value of the option that chooses it."""
    share = f"{solution.rule.amount * 100:g}%" if solution.rule.kind == "share" else DEFAULT_SHARE
    counts: dict[str, int | NotApplicableError] = {}
    for key in (*RETENTION_RULES, share):
        try:
            counts[key] = solution.retention.kept_by(Rule.parse(key))
        except NotApplicableError as reason:
            counts[key] = reason
    return counts


def retention(solution: Solution) -> Table:
    counts = rule_counts(solution)
    rules = {key: Rule.parse(key) for key in counts}
    kept = np.array([count if isinstance(count, int) else np.nan for count in counts.values()])
    marks = common.marked(np.array([rule == solution.rule for rule in rules.values()]))
    criteria = common.words(CRITERIA[rule.kind] for rule in rules.values())
    reasons = [str(count) for count in counts.values() if not isinstance(count, int)]
    return Table(
        "Number of components by each rule",
        "Rule",
        common.words(counts),
        (
            TableColumn("components", "Keeps", kept, Style.INTEGER, marks),
            TableColumn("criterion", "Criterion", criteria, Style.TEXT),
        ),
        " ".join(
            ["Parallel analysis and MAP are the most dependable; Kaiser’s rule tends to keep too many.", *reasons]
        ),
        row_headings=common.words(_caption(rule) for rule in rules.values()),
        row_fixes=tuple(
            Fix("Use", {"components": key}) if isinstance(count, int) and rules[key] != solution.rule else None
            for key, count in counts.items()
        ),
    )


def parallel_analysis(solution: Solution) -> Table:
    thresholds, style = solution.retention.thresholds, common.matrix_style(solution)
    count = min(len(solution.spectrum.values), len(thresholds.mean))
    passed = common.marked(np.arange(count) < solution.retention.kept_by(Rule("parallel")))
    columns = (
        TableColumn("eigenvalue", "Eigenvalue", solution.spectrum.values[:count], style, passed),
        TableColumn("random_mean", "Random: mean", thresholds.mean[:count], style),
        TableColumn("random_95", "Random: 95th percentile", thresholds.upper[:count], style),
    )
    note = (
        f"From {thresholds.draws:,} sets of {'shuffled' if thresholds.permuted else 'normal random'} data. "
        "The first eigenvalue must beat the 95th percentile and later ones the mean; those that do are in bold."
    )
    return Table("Parallel analysis", "Component", common.words(common.principal_names(solution, count)), columns, note)


def scree(solution: Solution) -> Figure:
    spectrum, count = solution.spectrum, solution.count
    values = spectrum.values[: max(SHOWN_COMPONENTS, count + 5)]
    numbers = np.arange(1.0, len(values) + 1)
    labels = common.words(common.principal_names(solution, len(values)))
    cumulative = 100 * np.cumsum(values) / spectrum.trace
    counts = {Rule.parse(key): kept for key, kept in rule_counts(solution).items() if isinstance(kept, int)}
    names = {rule.kind: f"{_caption(rule)} ({kept})" for rule, kept in counts.items()}
    share = next(rule.amount for rule in counts if rule.kind == "share")

    def curve(heights: Floats) -> tuple[Layer, ...]:
        return (
            Line(numbers, heights),
            Points(numbers[count:], heights[count:], labels=labels[count:], hollow=True),
            Points(numbers[:count], heights[:count], labels=labels[:count]),
        )

    def limit(kind: str, heights: Floats, colour: Ink | int) -> Line:
        return Line(numbers[: len(heights)], heights[: len(numbers)], colour, names[kind], dashed=True)

    layers: list[Layer] = [
        RuleLine(solution.retention.average, name=names["kaiser"]),
        limit("broken-stick", solution.retention.stick, 2),
    ]
    if "parallel" in names:
        layers.insert(0, limit("parallel", solution.retention.thresholds.limits, Ink.CONTRAST))
    if 0 < (kept := counts.get(Rule("map"), 0)) <= len(values):
        layers.append(Points(numbers[[kept - 1]], values[[kept - 1]], 3, names["map"], hollow=True, large=True))
    most = min(spectrum.rank, len(values))
    span = (0.6, len(values) + 0.6)
    upper = Panel(
        Axis(span=span, whole_numbers=True),
        Axis("Eigenvalue", (0, values[0])),
        (*layers, *curve(values), Cut(count, most, f"Keep {count}")),
        weight=2.2,
    )
    lower = Panel(
        Axis("Component", span, whole_numbers=True),
        Axis("Cumulative %", (0, 100)),
        (RuleLine(100 * share, colour=4, name=names["share"]), *curve(cumulative), Cut(count, most)),
    )
    note = f"Filled points mark the {counted(count, 'component')} kept; in brackets, the number that each rule keeps."
    if len(values) < len(spectrum.values):
        note += f" The first {len(values)} of {len(spectrum.values):,} are shown."
    return Figure("Scree plot", (upper, lower), note, aspect=0.66)


def _caption(rule: Rule) -> str:
    name = f"{rule.amount * 100:g}% of the variance" if rule.kind == "share" else rule.name.removeprefix("the ")
    return name[0].upper() + name[1:]
