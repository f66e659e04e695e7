"""The step that keeps only some rows."""

from dataclasses import dataclass, replace

import numpy as np

from pcadesk.i18n import N_, tr
from pcadesk.model.data.dataset import Dataset, RowRole
from pcadesk.model.steps.formula import Formula
from pcadesk.model.steps.option import StepOption
from pcadesk.model.steps.step import Holds, Step, parameter


@dataclass(frozen=True)
class Filter(Step):
    """Marks the other rows and leaves them in place, so that no column is copied and the grid can still show them."""

    key = "filter"
    filters = True
    title = N_("Keep rows")
    option = StepOption("where", ("FORMULA",), N_('Keep the rows where this is true, such as "age >= 18".'))

    formula: str = parameter(N_("Keep rows where"), Holds.FORMULA)

    def apply(self, dataset: Dataset) -> Dataset:
        kept = Formula(self.formula).holds(dataset)
        return replace(dataset, row_roles=np.where(kept, dataset.row_roles, np.int8(RowRole.FILTERED)))

    def summary(self) -> str:
        return tr("Keep {formula}", formula=self.formula)

    def sentence(self) -> str:
        return tr("Only the rows where {formula} were kept.", formula=self.formula)
