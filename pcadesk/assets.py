"""Files that ship with the program."""

from pathlib import Path

PACKAGE = Path(__file__).parent
IS_CHECKOUT = not (PACKAGE / "resources").is_dir()
"""The build copies resources/ and docs/ into the package; in a checkout they stand beside it."""


def resource(*parts: str) -> Path:
    """The path of a file or folder under resources/."""
    return (PACKAGE.parent if IS_CHECKOUT else PACKAGE).joinpath("resources", *parts)


def manual(*parts: str) -> Path:
    """The path of a page under docs/."""
    return (PACKAGE.parent / "docs" if IS_CHECKOUT else PACKAGE / "manual").joinpath(*parts)
