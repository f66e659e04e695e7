"""Files that ship with the program."""

from importlib import resources
from pathlib import Path


def resource(*parts: str) -> Path:
    """The path of a file or folder under resources/."""
    return Path(str(resources.files("pcadesk.resources"))).joinpath(*parts)


def manual(*parts: str) -> Path:
    """The path of a page under docs/."""
    return Path(str(resources.files("pcadesk.manual"))).joinpath(*parts)
