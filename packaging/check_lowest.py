"""Runs the tests on the oldest Python and the lowest version of each library that pyproject.toml allows.

uv run packaging/check_lowest.py [PYTEST ARGUMENT ...]
"""

import os
import subprocess
import sys
import tomllib
from pathlib import Path
from tempfile import TemporaryDirectory

ROOT = Path(__file__).resolve().parents[1]


def main(arguments: list[str]) -> int:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    lowest = [each.replace(">=", "==") for each in project["dependencies"]]
    oldest = project["requires-python"].removeprefix(">=")
    with TemporaryDirectory() as folder:
        python = Path(folder, "Scripts" if os.name == "nt" else "bin", "python")
        subprocess.run(["uv", "venv", "--quiet", "--python", oldest, folder], check=True)
        install = ["uv", "pip", "install", "--quiet", "--python", python, "--group", "dev", "--editable", ".", *lowest]
        subprocess.run(install, cwd=ROOT, check=True)
        return subprocess.run([python, "-m", "pytest", *arguments], cwd=ROOT).returncode


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
