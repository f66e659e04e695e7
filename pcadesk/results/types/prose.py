"""A result in words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Paragraph:
    text: str
    """Plain text, never markup."""
    lead: str = ""
    """A few words in bold before the text."""
    caution: bool = False
    """It holds something that the reader should check."""


@dataclass(frozen=True)
class Prose:
    title: str
    paragraphs: tuple[Paragraph, ...]


def sentences(*parts: str) -> str:
    """Whole sentences as one text; empty ones are skipped."""
    return " ".join(filter(None, parts))
