"""Installs pcadesk in each documented way, outside the checkout, and runs the main job with every installation.

    uv run packaging/check_wheel.py [PYTHON ...]

A Python is a version or a path; the default is 3.11 and 3.13. Only committed work is checked.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
SCRIPTS = "Scripts" if sys.platform == "win32" else "bin"
PYTHONS = ("3.11", "3.13")


def main(pythons: list[str]) -> None:
    with TemporaryDirectory() as name:
        scratch = Path(name)
        run(scratch, "git", "clone", "--quiet", HERE.parent, "source")
        # This builds the wheel from the source archive, and so checks that too.
        run(scratch, "uv", "build", "--quiet", "--out-dir", scratch, "source")
        sources = {"wheel": str(next(scratch.glob("*.whl"))), "git": f"git+{(scratch / 'source').as_uri()}"}
        for python in pythons:
            for kind, source in sources.items():
                with TemporaryDirectory() as folder:
                    for installer, environment in installations(Path(folder), python, source):
                        do_main_job(environment)
                        print(f"ok Python {python}, {installer}, {kind}", flush=True)


def installations(folder: Path, python: str, source: str) -> Iterator[tuple[str, Path]]:
    tools = {"UV_TOOL_DIR": str(folder / "tools"), "UV_TOOL_BIN_DIR": str(folder / "bin")}
    run(folder, "uv", "tool", "install", "--quiet", "--python", python, source, **tools)
    yield "uv tool", folder / "tools" / "pcadesk"
    run(folder, "uv", "venv", "--quiet", "--seed", "--python", python, "venv")
    run(folder, folder / "venv" / SCRIPTS / "python", "-m", "pip", "install", "--quiet", "--no-compile", source)
    yield "pip", folder / "venv"


def do_main_job(environment: Path) -> None:
    scripts = environment / SCRIPTS
    run(environment, scripts / "pcadesk", "analyze", "--example", "regions", "--pdf", "report.pdf")
    places = dict.fromkeys(("XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(environment / "home"))
    check = (scripts / "python", "-I", HERE / "check_installed.py", "report.pdf")
    run(environment, *check, QT_QPA_PLATFORM="offscreen", **places)


def run(folder: Path, *command: str | Path, **variables: str) -> None:
    subprocess.run(command, cwd=folder, env=os.environ | variables, check=True)


if __name__ == "__main__":
    main(sys.argv[1:] or list(PYTHONS))
