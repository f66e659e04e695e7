"""Users' text without the characters that would break a figure or a file."""

import re

# Control characters, marks that reverse the direction of what follows, and what XML cannot hold.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]+")


def one_line(text: str) -> str:
    return _UNPRINTABLE.sub(" ", text)
