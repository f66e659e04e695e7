"""Finding the character between the cells of a text file."""

import re

import numpy as np

from pcadesk.errors import UserError
from pcadesk.files.formats.tokenizer import split
from pcadesk.files.grid.cells import NUMBER, examine
from pcadesk.i18n import tr

_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
# Among equals the first wins: the later ones also occur inside cells.
_CANDIDATES = "\t;|, "
_WORD = rb'(?!(?:NA|NaN)\b)[A-Za-z(&\x80-\xff][^\s"]*+'
_SPACED_LABEL = re.compile(rb"^ *+(%b(?: %b)++)(?=[ \t]++(?:[-+.0-9]|NA\b|NaN\b))" % (_WORD, _WORD), re.MULTILINE)
_SAMPLE_LINES = 60
_SAMPLE_WIDTH = 1000


def named_separator(name: str) -> str:
    separator = _NAMES.get(name.lower(), name)
    if len(separator) != 1 or not separator.isascii() or separator in '"\r\n\0':
        raise UserError(
            tr("“{name}” cannot be the separator. Give one character such as ; or |, or “tab” or “space”.", name=name)
        )
    return separator


def separator_name(separator: str) -> str:
    return {"\t": "tab", " ": "space"}.get(separator, separator)


def find_separator(start: bytes) -> str:
    """The separator that leaves the most digits inside numbers, unless the file names its own as Excel does."""
    if declared := re.match(rb'"?sep=([\t -!#-~])', start, re.IGNORECASE):
        return declared[1].decode()
    sample = _sample(start)
    present = [each for each in _CANDIDATES if each.encode() in sample]
    best = present[0] if present else ","
    if len(present) > 1:
        # Tabs are hidden from the space, which would otherwise win by cutting up labels such as “Plot 12”.
        best = max(present, key=lambda each: _merit(sample.replace(b"\t", b"~") if each == " " else sample, each))
    return " " if best == "\t" and _is_aligned_by_tabs(sample) else best


def has_spaced_labels(start: bytes) -> bool:
    """Whether rows separated by spaces differ in length only because some labels have several words."""
    lines = [line for line in _sample(start).splitlines() if re.search(rb"[ \t][-+.0-9]\S*\s*$", line)]
    if not lines:
        return False
    sample = b"\n".join([*lines, b""])
    before, after = (split(text, " ").lengths for text in (sample, quote_labels(sample)))
    if len(before) != len(after):
        return False
    usual = np.bincount(after).argmax()
    return bool(
        (before[after == usual] == usual).any() and np.count_nonzero(after == usual) > np.count_nonzero(before == usual)
    )


def quote_labels(text: bytes) -> bytes:
    return _SPACED_LABEL.sub(rb'"\1"', text)


def _is_aligned_by_tabs(sample: bytes) -> bool:
    """Whether runs of tabs only line the columns up, so that they hold no empty cells."""
    lines = sample.splitlines()
    most = max(line.count(b"\t") for line in lines)
    # Where tabs do mark empty cells, the header or a complete row has as many as any, and no two together.
    if any(line.count(b"\t") == most and b"\t\t" not in line for line in lines):
        return False
    by_tabs, by_runs = (split(sample, each).lengths[1:] for each in "\t ")
    return len(set(by_tabs.tolist())) > 1 and len(set(by_runs.tolist())) == 1


def _sample(start: bytes) -> bytes:
    """Lines from both ends of the first chunk, since a long preamble can fill one end."""
    reach = 1 << 15
    ends = start if len(start) < 2 * reach else start[:reach] + b"\n" + start[-reach:]
    lines = [line[:_SAMPLE_WIDTH] for line in ends.splitlines() if line.strip()]
    if len(lines) > 2 * _SAMPLE_LINES:
        del lines[_SAMPLE_LINES:-_SAMPLE_LINES]
    return b"\n".join([*lines, b""]).decode(errors="ignore").encode()


def _merit(sample: bytes, separator: str) -> tuple[int, int]:
    """The digits that end up in numbers, and the lines that are split at all."""
    block = split(sample, separator)
    numbers = block.cells[examine(block.cells)[1] & NUMBER > 0].packed()
    return int(np.count_nonzero(numbers.data - ord("0") < 10)), int(np.count_nonzero(block.lengths > 1))
