"""Regular expressions that are compiled when first used. Long lists of words are slow to compile, and few are used."""

import re
from collections.abc import Callable
from functools import cached_property

Matcher = Callable[[str], re.Match[str] | None]


class Pattern:
    def __init__(self, pattern: str) -> None:
        self.pattern = pattern

    @cached_property
    def fullmatch(self) -> Matcher:
        return re.compile(self.pattern).fullmatch

    @cached_property
    def search(self) -> Matcher:
        return re.compile(self.pattern).search
