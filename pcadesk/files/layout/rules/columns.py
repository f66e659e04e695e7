"""Rules for columns that hold no measurement: labels, notes, truth values, or nothing at all."""

import numpy as np

from pcadesk.files import notices
from pcadesk.files.grid.cells import NUMBER, TEXT
from pcadesk.files.grid.grid import batches
from pcadesk.files.layout.draft import Draft, Finding
from pcadesk.files.layout.rules.identifiers import is_distinct
from pcadesk.i18n import Listing
from pcadesk.model.data.dataset import Role
from pcadesk.model.notices import Level, Notice
from pcadesk.numerics.arrays import Cells

_TRUTH = {"true": 1.0, "false": 0.0, "": np.nan}
_SAMPLE = 20


def side_notes(draft: Draft) -> Finding | None:
    """Numbers beside the table, in a column that has no name and is mostly empty."""
    if not any(draft.headings):
        return None
    unnamed = (column for column in draft.measured.tolist() if not draft.headings[column])
    sparse = [column for column in unnamed if 2 * np.count_nonzero(draft.grid.kinds[column]) < draft.grid.height]
    return draft.setting_aside(sparse, notices.SIDE_NOTES)


def mostly_text(draft: Draft) -> Finding | None:
    """Text columns with so many numbers that they were probably meant to be analysed."""
    mixed = []
    for column in draft.texts.keys() - {draft.kept[0], *draft.roles}:
        kinds = draft.grid.kinds[column]
        if draft.seen[column] & NUMBER and np.count_nonzero(kinds == TEXT) <= 4 * np.count_nonzero(kinds & NUMBER):
            mixed.append(column)
    names = draft.names_of(mixed)
    return Finding(Notice(notices.MOSTLY_TEXT(columns=Listing.of(names)), columns=names)) if names else None


def row_labels(draft: Draft) -> Finding | None:
    """The first text column without repeats labels the rows."""
    for column, texts in sorted(draft.texts.items()):
        if column not in draft.roles and ((column == 0 and draft.grid.labelled) or can_label(texts[draft.cases])):
            return Finding(roles={column: Role.LABEL})
    return None


def true_or_false(draft: Draft) -> Finding | None:
    """TRUE and FALSE become 1 and 0, so that the column can be chosen for analysis."""
    free = {column: texts for column, texts in draft.texts.items() if column not in draft.roles}
    numbers = {column: ones for column, texts in free.items() if (ones := _truth_values(texts)) is not None}
    finding = draft.setting_aside(list(numbers), notices.IDENTIFIERS)
    return finding and Finding(finding.notice, finding.roles, numbers=numbers)


def empty_columns(draft: Draft) -> Finding | None:
    empty = np.flatnonzero(draft.seen & (NUMBER | TEXT) == 0)
    named = [notices.quoted(draft.headings[column]) for column in empty if draft.headings[column]]
    return Finding(Notice(notices.EMPTY_COLUMNS(names=Listing.of(named)), Level.INFO)) if named else None


def can_label(texts: Cells) -> bool:
    """Whether most rows have a text, and no two the same."""
    hashes = []
    for part in batches(len(texts)):
        hashes.append(np.fromiter(map(hash, filter(None, texts[part].tolist())), np.int64))
        if not is_distinct(hashes[-1]):
            return False
    return 2 * sum(map(len, hashes)) > len(texts) and is_distinct(np.concatenate(hashes))


def _truth_values(texts: Cells) -> Cells | None:
    if any(text.lower() not in _TRUTH for text in texts[:_SAMPLE]):
        return None
    distinct = set(texts.tolist())
    if any(text.lower() not in _TRUTH for text in distinct):
        return None
    values = np.empty(len(texts))
    for text in distinct:
        values[texts == text] = _TRUTH[text.lower()]
    return values
