"""Makes a function of the Solution compute its answer once."""

from collections.abc import Callable
from copy import copy
from functools import wraps
from typing import TypeVar
from weakref import WeakKeyDictionary

from pcadesk.model.analysis.solution import Solution

T = TypeVar("T")


def topic(compute: Callable[[Solution], T]) -> Callable[[Solution], T]:
    """The answer lives as long as the solution. Costly parts should still go through `solution.cache`."""
    answers: WeakKeyDictionary[Solution, T] = WeakKeyDictionary()

    @wraps(compute)
    def answer(solution: Solution) -> T:
        if solution not in answers:
            # An answer that held the solution itself would keep its own key alive. The copy shares every stage.
            answers[solution] = compute(copy(solution))
        return answers[solution]

    return answer
