"""A table that a step joins or appends. The project keeps it, so the file is not needed again."""

from collections.abc import Mapping
from dataclasses import InitVar, dataclass, replace
from typing import Self, cast

from pcadesk.model.data.dataset import Dataset
from pcadesk.model.notices import Notice


@dataclass(frozen=True, eq=False)
class SecondTable:
    file: str
    """Its name, without the folder."""
    title: str
    """The file's name and, in a workbook of several sheets, the sheet's."""
    dataset: Dataset
    notices: tuple[Notice, ...] = ()
    path: InitVar[str | None] = None
    """So that exports spare the file. It is no field, and so is never saved: folders can be private."""

    def __post_init__(self, path: str | None) -> None:
        vars(self)["path"] = path

    @property
    def read_from(self) -> str | None:
        return cast(str | None, vars(self)["path"])

    def with_renamed(self, names: Mapping[str, str]) -> Self:
        dataset = self.dataset.with_renamed(names)
        return self if dataset is self.dataset else replace(self, dataset=dataset)
