"""Every rule, in the order in which they run. A rule looks at the draft and returns a finding, or None."""

from collections.abc import Callable
from dataclasses import dataclass

from pcadesk.files.layout.draft import Draft, Finding
from pcadesk.files.layout.rules import (
    aggregates,
    answers,
    columns,
    declared,
    detection_limits,
    identifiers,
    missing_codes,
    shape,
    totals,
)


@dataclass(frozen=True)
class Rule:
    find: Callable[[Draft], Finding | None]
    alters: bool = False
    """It changes values, rows or shape, so `as_is` switches it off."""


RULES = (
    # What the file declares
    Rule(declared.weight),
    Rule(declared.dates),
    Rule(declared.non_answers, alters=True),
    Rule(declared.categories),
    # Which cells belong to the table, and which are numbers
    Rule(columns.second_block),
    Rule(detection_limits.below_limit, alters=True),
    # Which rows are cases
    Rule(totals.total_rows, alters=True),
    Rule(totals.ragged_rows),
    Rule(detection_limits.limit_rows, alters=True),
    Rule(aggregates.named_aggregates, alters=True),
    Rule(aggregates.subtotals, alters=True),
    Rule(totals.grand_total, alters=True),
    # Which columns are measurements
    Rule(identifiers.identifier_columns),
    Rule(columns.side_notes),
    # Which cells are missing
    Rule(missing_codes.own_codes),
    Rule(missing_codes.far_nines, alters=True),
    Rule(missing_codes.negative_codes, alters=True),
    Rule(missing_codes.nine_among_ratings),
    # Answers in words
    Rule(answers.shared_answers, alters=True),
    Rule(answers.lone_answers),
    Rule(answers.unordered_answers),
    Rule(answers.other_answers),
    # The words that are left
    Rule(missing_codes.stray_words),
    Rule(columns.no_values),
    Rule(columns.mostly_text),
    Rule(columns.row_labels),
    Rule(columns.true_or_false),
    # The shape
    Rule(shape.long_form, alters=True),
    Rule(shape.years_across, alters=True),
    Rule(shape.spectra_in_columns, alters=True),
    Rule(shape.sideways),
    # Columns with too little in them
    Rule(columns.empty_columns),
    Rule(columns.mostly_empty),
    Rule(columns.mostly_empty_after_steps),
)
MATRIX_RULES = (Rule(missing_codes.own_codes), Rule(missing_codes.stray_words))


def apply_rules(draft: Draft, rules: tuple[Rule, ...]) -> None:
    for rule in rules:
        if not (rule.alters and draft.reading.as_is) and (finding := rule.find(draft)):
            draft.accept(finding)
