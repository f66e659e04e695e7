"""Changing a column's variable label and value labels."""

from dataclasses import replace

from pcadesk.i18n import N_
from pcadesk.model.data.dataset import Column, ValueLabels
from pcadesk.model.data.labels import as_categories, as_codes
from pcadesk.model.edits.origins import MadeByStepError
from pcadesk.model.project import Project

MADE_LABELS = N_(
    "Step {number}, “{step}”, makes the column “{column}” anew from the data, so it can keep no labels of its own. "
    "Give it a name that says what it is."
)
RECODED_LABELS = N_("Step {number}, “{step}”, gives “{column}” its values, and their labels follow from that step.")


def require_own_label(project: Project, name: str) -> None:
    if stage := project.prepared.makers.get(name):
        raise MadeByStepError(MADE_LABELS, stage, name)


def require_own_value_labels(project: Project, name: str) -> None:
    for stage in reversed(project.prepared.stages):
        if name in stage.step.outputs:
            raise MadeByStepError(RECODED_LABELS, stage, name)


def with_labels(project: Project, name: str, label: str, value_labels: ValueLabels | None = None) -> Project:
    """None leaves the value labels as they are. The cells of labelled categories take their new words."""
    require_own_label(project, name)
    dataset = project.source.dataset
    changed = column = dataset.column(name)
    if value_labels is not None:
        require_own_value_labels(project, name)
        changed = _with_value_labels(column, tuple(sorted(value_labels)))
    if (label := " ".join(label.split())) != column.description:
        changed = replace(changed, description=label)
    if changed is column:
        return project
    columns = tuple(changed if each is column else each for each in dataset.columns)
    return project.with_source(dataset=replace(dataset, columns=columns))


def with_earlier_wording(new: Project, project: Project) -> Project:
    """`new`, whose columns take the project's variable labels where their own file gives none."""
    dataset, earlier = new.source.dataset, {each.name: each.description for each in project.source.dataset.columns}
    columns = tuple(
        replace(each, description=earlier[each.name]) if earlier.get(each.name) and not each.description else each
        for each in dataset.columns
    )
    return new if columns == dataset.columns else new.with_source(dataset=replace(dataset, columns=columns))


def _with_value_labels(column: Column, labels: ValueLabels) -> Column:
    coded = as_codes(column)
    if labels == coded.value_labels or not coded.is_numeric:
        return column
    relabelled = replace(coded, value_labels=labels)
    return relabelled if column.is_numeric else as_categories(relabelled)
