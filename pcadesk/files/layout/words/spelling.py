"""One spelling for words that differ only in case, spacing or the width of their characters."""

import unicodedata

MAX_LENGTH = 120
_VARIANTS = str.maketrans({"’": "'", "`": "'", "_": " ", "ё": "е", "–": "-", "—": "-"})


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text[:MAX_LENGTH]).lower().translate(_VARIANTS).split())
