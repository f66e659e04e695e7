"""Parses numbers and missing values in text. The readers and the data grid share these rules."""

import math
import re
import unicodedata
from typing import NamedTuple

MISSING_MARKS = frozenset(
    {
        *("", "?", "??", ":", "*", "**", "***", "/", "×", "na", "n/a", "n.a.", "n.a", "n/d", "n.d.", "nd", "nan"),
        *("-nan", "<na>", "nat", "null", "(null)", "\\n", "none", "missing", "(blank)", "k.a.", "н/д"),
        *("#n/a", "#n/a n/a", "#na", "#nv", "#n/d", "#n/b", "#н/д"),
    }
)

_DASHES = str.maketrans(dict.fromkeys("−‐‑‒–—―", "-"))
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]")
_FILLER = re.compile(r"[$€£¥]? ?[-._]+ ?[$€£¥]?")
# A spreadsheet's errors in any language: #VALUE!, #WERT!, #¡DIV/0!, #ИМЯ?, Err:502.
_ERROR = re.compile(r"#[¡¿]?[A-ZÀ-ÞА-Я./0]{3,12}[!?]|Err:[0-9]{3}", re.IGNORECASE)
_CURRENCY = (
    r"(?:(?:US|R|A|C|HK|NZ)?\$|[¢£¥\u20a0-\u20bf元円]|EUR|USD|GBP|CHF|JPY|CNY|RMB|RUB|INR|CAD|AUD|BRL|SEK|NOK|DKK|PLN"
    r"|kr\.?|zł|Kč|руб\.?)"
)
_NUMBER = re.compile(
    rf"""'?(?P<before>(?:[-+(]\ ?)?(?:{_CURRENCY}\ ?[-+(]?\ ?)?)
    (?P<digits>[0-9](?:[0-9.,'’\ ]*[0-9])?[.,]?|[.,][0-9]+)
    (?P<exponent>[eE][-+]?[0-9]+|[dD][-+][0-9]+)?
    (?P<after>\)?(?:\ ?(?:[%‰]|{_CURRENCY}))?[-)]?)\ ?[*†‡]*""",
    re.VERBOSE,
)
# For each decimal mark: plain digits, or groups of three (of two in India) that do not start with a zero.
_DIGITS = {
    mark: re.compile(
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<gap>[{other}'’ ])[0-9]{{3}}(?:(?P=gap)[0-9]{{3}})*{indian})"
        rf"(?:[{mark}](?P<fraction>[0-9]*))?"
    )
    for mark, other, indian in [(".", ",", "|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"), (",", ".", "")]
}


class DecimalReadings(NamedTuple):
    """A number as `float` reads it if the decimal mark is a point, and if it is a comma; None where it cannot be."""

    point: str | None
    comma: str | None


def parse_number(text: str, decimal: str = ".") -> float | None:
    """The number in a cell: NaN for a blank or a missing mark, None for other text.

    `decimal` settles a doubt such as 1,234. A cell that can be read in one way only, such as 0,5, is read that way.
    """
    point, comma = decimal_readings(text)
    plain = (comma or point) if decimal == "," else (point or comma)
    if plain is None:
        return math.nan if is_missing(text) else None
    return value if math.isfinite(value := float(plain)) else None


def is_missing(text: str) -> bool:
    text = _normalised(text)
    return text.casefold() in MISSING_MARKS or bool(_FILLER.fullmatch(text) or _ERROR.fullmatch(text))


def decimal_readings(text: str) -> DecimalReadings:
    """Both readings of a cell. Each keeps all the cell's digits, in order."""
    found = _NUMBER.fullmatch(_normalised(text))
    if not found:
        return DecimalReadings(None, None)
    signs = "".join(each for each in found["before"] + found["after"] if each in "+-()")
    if signs not in ("", "+", "-", "()"):
        return DecimalReadings(None, None)
    sign = "-" if signs in ("-", "()") else ""
    exponent = "e" + found["exponent"][1:] if found["exponent"] else ""
    point, comma = (
        f"{sign}{digits}{exponent}" if (digits := _plain_digits(found["digits"], mark, bool(exponent))) else None
        for mark in ".,"
    )
    return DecimalReadings(point, comma)


def _plain_digits(digits: str, decimal: str, scientific: bool) -> str | None:
    found = _DIGITS[decimal].fullmatch(digits)
    if not found or (scientific and found["gap"]) or digits.endswith(","):
        return None
    whole = "".join(filter(str.isdigit, found["whole"]))
    return f"{whole}.{found['fraction']}" if found["fraction"] else whole


def _normalised(text: str) -> str:
    if text.isascii():
        return text.strip()
    # Superscripts are footnote marks or powers; normalising would turn 10² into 102.
    if any(unicodedata.category(each) == "No" for each in text):
        return text
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text)).translate(_DASHES).strip()
