"""How laboratories write a value that was too small to measure."""

import re

BELOW_NUMBER = re.compile(r"(?:<=?|≤) ?([0-9.,][0-9., e+-]*)")
BELOW_LIMIT = re.compile(
    r"(<|≤|below|under|unter) ?(the )?(l?lo[dqr]|l\.o\.[dq]\.?|[mi]?dl|m?ql|[mp]?rl|pql|l[dq]|nw?g|bg|п[ок]о?|检出限"
    r"|(detection|quantification|reporting)( limit)?|limit of \w+|(nachweis|bestimmungs)grenze)"
    r"|b\.?d\.?l\.?|b?lo[dq]|blq|bql|bld|not detected|non-?detect|n\.n\.|не обнаружено|未检出|不検出"
)
LIMIT_LABEL = re.compile(r"(l?lo[dq]|mdl|(detection|quantification) limits?|limits? of \w+|nachweisgrenze)( ?\(.*\))?")
# It also stands for “not determined” and “no data”.
NOT_DETECTED = re.compile(r"n\.?d\.?")


def is_below_limit(word: str) -> bool:
    return bool(BELOW_NUMBER.fullmatch(word) or BELOW_LIMIT.fullmatch(word))
