"""Telling a project from a data file."""

from pathlib import Path

PROJECT_SUFFIX = ".pcadesk"


def is_project(path: Path) -> bool:
    return path.suffix.lower() == PROJECT_SUFFIX
