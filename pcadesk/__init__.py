"""Principal component analysis, from a data file to a finished report."""

from typing import TYPE_CHECKING

from pcadesk.collector import rarely_collecting
from pcadesk.errors import UserError
from pcadesk.version import __version__ as __version__

if TYPE_CHECKING:
    from pcadesk.api import Analysis, analyze, example

__all__ = ["Analysis", "UserError", "analyze", "example"]


def __getattr__(name: str) -> object:
    """Loads the API on first use, so that the window and `--help` start without it."""
    if name not in __all__:
        raise AttributeError(f"module 'pcadesk' has no attribute {name!r}")
    from importlib import import_module

    with rarely_collecting():
        return getattr(import_module("pcadesk.api"), name)
