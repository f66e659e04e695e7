"""A folder that holds unsaved work, in two layers, so that a change of options does not write the data again."""

import json
import shutil
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from pathlib import Path
from uuid import uuid4

from pcadesk.errors import UserError
from pcadesk.files.atomic import atomic_write, write_error
from pcadesk.files.project.archive import load_project, save_project
from pcadesk.files.project.records import Decoder
from pcadesk.files.project.suffix import PROJECT_SUFFIX
from pcadesk.i18n import tr
from pcadesk.model.data.dataset import Column
from pcadesk.model.project import Project, Source

INDEX = "index.json"


@dataclass(frozen=True)
class Index:
    """Written last: it names the two files that belong together."""

    title: str
    cells: str
    choices: str
    project_path: str | None
    source_path: str | None


class RecoveryCopy:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._columns: tuple[Column, ...] | None = None
        self._cells = ""

    @property
    def exists(self) -> bool:
        return (self.folder / INDEX).is_file()

    @property
    def written(self) -> datetime:
        return datetime.fromtimestamp((self.folder / INDEX).stat().st_mtime)

    def index(self) -> Index:
        try:
            index: Index = Decoder().restore(json.loads((self.folder / INDEX).read_bytes()), Index)
        except (OSError, TypeError, ValueError) as error:
            raise self._damaged() from error
        return index

    def write(self, project: Project, title: str, path: Path | None) -> None:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise write_error(self.folder, error) from error
        dataset = project.source.dataset
        columns = dataset.columns
        cells = self._cells if columns is self._columns and self.exists else self._save(Project(Source(dataset)))
        choices = self._save(project.with_source(dataset=replace(dataset, columns=())))
        index = Index(title, cells, choices, str(path) if path else None, project.source.path)
        with atomic_write(self.folder / INDEX) as scratch:
            scratch.write_text(json.dumps(asdict(index)), encoding="utf-8")
        self._columns, self._cells = columns, cells
        for stale in self.folder.iterdir():
            if stale.name not in (INDEX, cells, choices):
                with suppress(OSError):
                    stale.unlink()

    def read(self) -> tuple[Project, Path | None]:
        """The project, and the file that it was last saved to."""
        index = self.index()
        project, cells = load_project(self.folder / index.choices), load_project(self.folder / index.cells)
        if len(project.source.dataset) != len(cells.source.dataset):
            raise self._damaged()
        dataset = replace(project.source.dataset, columns=cells.source.dataset.columns)
        project = project.with_source(dataset=dataset, path=index.source_path)
        return project, Path(index.project_path) if index.project_path else None

    def remove(self) -> None:
        self._columns = None
        with suppress(OSError):
            # First, so that a removal cut short leaves nothing that looks like a copy.
            (self.folder / INDEX).unlink()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _damaged(self) -> UserError:
        return UserError(tr("The recovery copy is damaged. What is left of it is in “{folder}”.", folder=self.folder))

    def _save(self, project: Project) -> str:
        name = f"{uuid4().hex}{PROJECT_SUFFIX}"
        save_project(project, self.folder / name)
        return name
