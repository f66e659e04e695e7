"""The bundled examples, each with the options of its source."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass

from pcadesk.assets import resource
from pcadesk.errors import unknown_name_error
from pcadesk.files.reader import read_file
from pcadesk.i18n import tr
from pcadesk.model.edits.settings import apply_settings
from pcadesk.model.project import Project


@dataclass(frozen=True)
class Example:
    name: str
    title: str
    about: str
    credit: str
    settings: Mapping[str, object]

    def open(self) -> Project:
        project = apply_settings(read_file(resource("examples", f"{self.name}.csv")), self.settings)
        return project.with_source(name=self.title, credit=self.credit)


def examples() -> dict[str, Example]:
    index = tomllib.loads(resource("examples", "examples.toml").read_text(encoding="utf-8"))
    return {name: Example(name, **entry) for name, entry in index.items()}


def open_example(name: str) -> Project:
    if name not in (known := examples()):
        raise unknown_name_error(tr("There is no example “{name}”.", name=name), name, known)
    return known[name].open()
