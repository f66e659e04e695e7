"""The extractor that babel.cfg names."""

from collections.abc import Iterator
from typing import Any

from babel.messages.extract import extract_python

from pcadesk.i18n import factor_variant


def extract_templates(*arguments: Any, **options: Any) -> Iterator[Any]:
    """Each template, and after it the variant for common factors if that differs."""
    for line, function, found, comments in extract_python(*arguments, **options):
        texts = found if isinstance(found, tuple) else (found,)
        # Babel counts a trailing comma as an argument, so it would skip a `message` that is spread over several lines.
        if function == "message" and texts[-1] is None:
            texts = texts[:-1]
        keys = int(function in ("message", "trc"))
        variant = (*texts[:keys], *(text and factor_variant(text) for text in texts[keys:]))
        for each in dict.fromkeys([texts, variant]):
            yield line, function, each, comments
