"""Makes the text about a solution say “factor” in place of “component” when it extracts common factors."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from pcadesk.i18n import Message, MessageOfFactors, speaking_of_factors
from pcadesk.model.analysis.solution import Solution
from pcadesk.model.notices import Notice

T = TypeVar("T")
Rest = ParamSpec("Rest")


def wording(solution: Solution) -> AbstractContextManager[None]:
    return speaking_of_factors(solution.has_factors)


def worded(make: Callable[Concatenate[Solution, Rest], T]) -> Callable[Concatenate[Solution, Rest], T]:
    """The function, with its text and its errors in the words of the solution's method."""

    @wraps(make)
    def in_its_words(solution: Solution, /, *arguments: Rest.args, **named: Rest.kwargs) -> T:
        with wording(solution):
            return make(solution, *arguments, **named)

    return in_its_words


def worded_notices(solution: Solution, notices: Iterable[Notice]) -> tuple[Notice, ...]:
    """A notice is put into words only when it is shown, so it has to carry the method along."""
    if not solution.has_factors:
        return tuple(notices)
    return tuple(
        replace(
            notice,
            message=_of_factors(notice.message),
            fixes=tuple(replace(fix, message=_of_factors(fix.message)) for fix in notice.fixes),
        )
        for notice in notices
    )


def _of_factors(text: Message) -> Message:
    return MessageOfFactors(text.code, text.arguments)
