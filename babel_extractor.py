"""The extractor that babel.cfg names."""

from collections.abc import Iterator
from typing import Any

from babel.messages.extract import extract_python


def extract_templates(*arguments: Any, **options: Any) -> Iterator[Any]:
    """Babel counts a trailing comma as an argument, so it would skip a `message` that is spread over several lines."""
    for line, function, texts, comments in extract_python(*arguments, **options):
        has_trailing_comma = function == "message" and isinstance(texts, tuple) and texts[-1] is None
        yield line, function, texts[:-1] if has_trailing_comma else texts, comments
