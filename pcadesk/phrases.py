"""Lists and counts as they stand in a sentence."""

from collections.abc import Iterable


def listing(names: Iterable[object], limit: int = 6, total: int | None = None) -> str:
    """Names as a phrase: 'a, b and c', or 'a, b and 7 more'. Give `total` when `names` holds only the first few."""
    words = [str(name) for name in names]
    total = len(words) if total is None else total
    if total > limit:
        words = [*words[: limit - 1], f"{total - limit + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def counted(count: int, noun: str) -> str:
    """'1 row' or '2,800 rows'."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"
