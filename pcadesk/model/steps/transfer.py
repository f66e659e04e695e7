"""Which of a project's steps other data go through: next period's file, or new rows."""

from collections.abc import Collection, Iterable, Sequence

from pcadesk.model.data.dataset import Dataset
from pcadesk.model.steps.append import Append
from pcadesk.model.steps.pipeline import run_steps
from pcadesk.model.steps.recode import Recode
from pcadesk.model.steps.step import Step


def recoded_columns(steps: Iterable[Step]) -> set[str]:
    return {name for step in steps if isinstance(step, Recode) for name in step.columns}


def steps_for_next_data(own: Sequence[Step], proposed: Sequence[Step], dataset: Dataset) -> tuple[Step, ...]:
    """The project's `own` steps, after those `proposed` by reading the new file that these leave room for.

    A file's shape is found afresh, unless the user has chosen it. Its words are not: a scale must keep its numbers.
    """
    reshapes = [step for step in own if step.makes_rows]
    automatic = [step for step in reshapes if step.automatic]
    if any(not step.enabled for step in automatic) or (reshapes and not automatic):
        proposed = [step for step in proposed if not step.makes_rows]
    elif any(step.makes_rows for step in proposed) or not _has_inputs(dataset, automatic[:1]):
        own = [step for step in own if step not in automatic]
    recoded = recoded_columns(own)
    steps = [kept for step in proposed if (kept := step.without_columns(recoded))]
    for step in own:
        if kept := _on_present_columns(step, run_steps(dataset, steps).dataset) if step.automatic else step:
            steps.append(kept)
    return tuple(steps)


def steps_for_new_rows(
    steps: Sequence[Step], given: Sequence[Step], variables: Collection[str], dataset: Dataset
) -> tuple[Step, ...]:
    """Those of `steps` that the variables need, and any other that fits, as for a response.

    The steps `given` with the new rows follow the automatic ones, and their filters come last.
    """
    last_reshape = max((index for index, step in enumerate(steps) if step.makes_rows and step.enabled), default=0)
    candidates = [
        step
        for index, step in enumerate(steps)
        if step.enabled and step not in given and not isinstance(step, Append)
        # A filter chooses the rows of the analysis, not the new ones; but a reshaping may depend on it.
        if not step.filters or index < last_reshape
    ]
    required = _required(candidates, variables)
    kept: list[Step] = []

    def take(step: Step) -> None:
        table = run_steps(dataset, kept).dataset
        if not (fitting := _on_present_columns(step, table)) or _is_done(fitting, table, variables):
            return
        is_needed = step in required or (step.makes_rows and _has_inputs(table, [step]))
        if is_needed or not run_steps(table, [fitting]).failure:
            kept.append(fitting)

    leading = next((index for index, step in enumerate(candidates) if not step.automatic), len(candidates))
    for step in candidates[:leading]:
        take(step)
    kept += (step for step in given if not step.filters)
    for step in candidates[leading:]:
        take(step)
    return (*kept, *(step for step in given if step.filters))


def _required(steps: Sequence[Step], variables: Collection[str]) -> list[Step]:
    needed, required = set(variables), []
    for step in reversed(steps):
        if needed.intersection(step.outputs):
            needed.update(step.inputs)
            required.append(step)
    return required


def _is_done(step: Step, table: Dataset, variables: Collection[str]) -> bool:
    """Whether the new rows already have what the step would make."""
    made = variables if step.makes_rows else () if isinstance(step, Recode) else step.outputs
    return bool(made) and all(name in table.by_name for name in made)


def _has_inputs(table: Dataset, steps: Sequence[Step]) -> bool:
    return all(name in table.by_name for step in steps for name in step.inputs)


def _on_present_columns(step: Step, table: Dataset) -> Step | None:
    return step.without_columns(set(step.inputs) - table.by_name.keys())
