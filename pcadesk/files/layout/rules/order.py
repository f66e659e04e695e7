"""Every rule, in the order in which they run. A rule looks at the draft and returns a finding, or None."""

from collections.abc import Callable

from pcadesk.files.layout.draft import Draft, Finding
from pcadesk.files.layout.rules import columns, identifiers, missing_codes, totals

Rule = Callable[[Draft], Finding | None]

RULES: tuple[Rule, ...] = (
    # Which rows are cases
    totals.total_rows,
    totals.ragged_rows,
    # Which columns are measurements
    identifiers.identifier_columns,
    columns.side_notes,
    # Which cells are missing
    missing_codes.own_codes,
    missing_codes.stray_words,
    missing_codes.far_nines,
    missing_codes.nine_among_ratings,
    # What is left
    columns.mostly_text,
    columns.row_labels,
    columns.true_or_false,
    columns.empty_columns,
)
MATRIX_RULES: tuple[Rule, ...] = (missing_codes.own_codes, missing_codes.stray_words)


def apply_rules(draft: Draft, rules: tuple[Rule, ...]) -> None:
    for rule in rules:
        if finding := rule(draft):
            draft.accept(finding)
