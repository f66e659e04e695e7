"""Counts as they stand in a sentence."""


def counted(count: int, noun: str) -> str:
    """'1 row' or '2,800 rows'."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
