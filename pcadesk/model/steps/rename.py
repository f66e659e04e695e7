"""The step that renames a column which another step has named after the data, as reshaping does."""

from dataclasses import dataclass, replace

from pcadesk.i18n import N_, tr
from pcadesk.model.data.cells import Entry
from pcadesk.model.data.dataset import Dataset
from pcadesk.model.data.names import require_free_name
from pcadesk.model.steps.step import Holds, Step, parameter


@dataclass(frozen=True)
class Rename(Step):
    key = "rename"
    title = N_("Rename a column")
    in_menus = False

    column: str = parameter(N_("Column"), Holds.COLUMN)
    name: str = parameter(N_("New name"), Holds.NAME)

    def apply(self, dataset: Dataset) -> Dataset:
        require_free_name(self.name, dataset.by_name.keys() - {self.column})
        return dataset.with_renamed({dataset.column(self.column).name: self.name})

    def entries_before(self, before: Dataset, entry: Entry) -> list[Entry] | None:
        return [replace(entry, column=self.column) if entry.column == self.name else entry]

    def summary(self) -> str:
        return tr("Rename {column} as {name}", column=self.column, name=self.name)

    def sentence(self) -> str:
        return tr("“{column}” is called “{name}” here.", column=self.column, name=self.name)
