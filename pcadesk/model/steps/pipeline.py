"""Runs a project's steps on its source."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pcadesk.errors import UserError
from pcadesk.model.data.dataset import Dataset
from pcadesk.model.notices import Notice
from pcadesk.model.steps.step import Step


@dataclass(frozen=True)
class Failure:
    index: int
    reason: str


@dataclass(frozen=True)
class Prepared:
    dataset: Dataset
    """After all the steps or, if one fails, after those before it, so that the grid still has a table to show."""
    notices: tuple[Notice, ...] = ()
    failure: Failure | None = None


def run_steps(dataset: Dataset, steps: Sequence[Step]) -> Prepared:
    """Each table remembers what a step made of it, so only the steps from the first changed one run again."""
    notices: list[Notice] = []
    for index, step in enumerate(steps):
        if step.enabled:
            try:
                dataset, more = dataset.derive(partial(_run, step), key=step)
            except UserError as error:
                return Prepared(dataset, tuple(notices), Failure(index, str(error)))
            notices += more
    return Prepared(dataset, tuple(notices))


def _run(step: Step, before: Dataset) -> tuple[Dataset, tuple[Notice, ...]]:
    after = step.apply(before)
    return after, tuple(step.notices(before, after))
