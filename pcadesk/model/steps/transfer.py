"""Which of a project's steps other data go through: next period's file, or new rows."""

from collections.abc import Collection, Sequence

from pcadesk.model.data.dataset import Dataset
from pcadesk.model.steps.pipeline import run_steps
from pcadesk.model.steps.step import Step


def steps_for_next_data(own: Sequence[Step], proposed: Sequence[Step], dataset: Dataset) -> tuple[Step, ...]:
    """The project's `own` steps, after those `proposed` by reading the new file that these leave room for.

    A file's shape is found afresh. Its words are not, since a scale must keep its numbers.
    """
    reshapes = [step for step in own if step.makes_rows]
    if all(step.automatic and step.enabled for step in reshapes):
        found = [step for step in proposed if step.makes_rows]
        if found or run_steps(dataset, reshapes).failure:
            own = [step for step in own if not step.makes_rows]
    else:
        proposed = [step for step in proposed if not step.makes_rows]
    covered = {name for step in own if not step.makes_rows for name in step.outputs}
    left = (step if step.makes_rows else step.without_columns(covered) for step in proposed)
    steps = list(filter(None, left))
    for step in own:
        known = run_steps(dataset, steps).dataset.by_name
        steps += filter(None, [step.without_columns(set(step.inputs) - known.keys()) if step.automatic else step])
    return tuple(steps)


def steps_for_new_rows(steps: Sequence[Step], variables: Collection[str], dataset: Dataset) -> tuple[Step, ...]:
    """Those that the variables need, and any other that fits, as for a response. Rows are not filtered or added."""
    last_reshape = max((index for index, step in enumerate(steps) if step.makes_rows and step.enabled), default=0)
    steps = [
        s
        for index, s in enumerate(steps)
        if s.enabled and (s.outputs or s.makes_rows or (s.filters and index < last_reshape))
    ]
    needed, required = set(variables), []
    for step in reversed(steps):
        if needed.intersection(step.outputs):
            needed.update(step.inputs)
            required.append(step)
    kept: list[Step] = []
    for step in steps:
        fitting = step.without_columns(set(step.inputs) - run_steps(dataset, kept).dataset.by_name.keys())
        if fitting and (step in required or not run_steps(dataset, [*kept, fitting]).failure):
            kept.append(fitting)
    return tuple(kept)
