"""Uses the Linux bundle as an analyst would, with no Python on the path and no network.

    xvfb-run -a -s "-screen 0 1366x768x24" uv run packaging/smoke.py

It needs openbox, xdotool, ImageMagick and pdftotext. What it writes, screenshots too, stays in build/smoke.
"""

import os
import shutil
import subprocess
import sys
import tarfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pyreadstat

from pcadesk.files.examples import examples

ROOT = Path(__file__).resolve().parent.parent
DATA, WORK = ROOT / "tests" / "reference" / "data", ROOT / "build" / "smoke"
HOME, OUT = WORK / "Zoë's home", WORK / "out"
INSTALLED = HOME / ".local" / "lib" / "pcadesk"
SAMPLES = (
    *("german_excel.csv", "russian_excel.csv", "japanese_excel.csv", "unicode_text.txt", "typographic_minus.tsv"),
    *("titled_workbook.xlsx", "open_document.ods", "spss_user_missing.sav", "stata.dta", "columnar.parquet"),
)
MARKS = {".pdf": b"%PDF", ".png": b"\x89PNG", ".svg": b"<svg", ".docx": b"word/", ".xlsx": b"xl/", ".csv": b"PC1"}
PATIENCE_SECONDS = 60


def main() -> None:
    shutil.rmtree(WORK, ignore_errors=True)
    HOME.mkdir(parents=True)
    OUT.mkdir()
    for step in (install, resolve_libraries, use_window, read_every_format, use_command_line, uninstall):
        step()
        print("ok", step.__name__, flush=True)


def install() -> None:
    with tarfile.open(max((ROOT / "dist").glob("*-linux-*.tar.gz"), key=os.path.getmtime)) as archive:
        archive.extractall(WORK, filter="tar")
    as_user(WORK / "pcadesk" / "install.sh")
    shutil.rmtree(WORK / "pcadesk")
    pcadesk("analyze", "--example", "gasoline", "--save", "spectra.pcadesk")
    assert "application/x-pcadesk" in as_user("gio", "info", "--attributes=standard::content-type", "spectra.pcadesk")
    assert "pcadesk.desktop" in as_user("gio", "mime", "application/x-pcadesk")


def resolve_libraries() -> None:
    """Nothing that was left out of the bundle may be needed by what stayed in."""
    internal = INSTALLED / "_internal"
    listed = run("env", f"LD_LIBRARY_PATH={internal}", "ldd", *internal.rglob("*.so*"))
    missing = {line.split()[0] for line in listed.splitlines() if "not found" in line}
    assert not {name for name in missing if "Qt6" in name or "arrow" in name or "xcb" in name}, missing


def read_every_format() -> None:
    """The answer must be the one that the checkout gives."""
    frame = pd.read_csv(DATA / "arrests.csv").select_dtypes("number")
    pyreadstat.write_sav(frame, OUT / "sample.zsav", compress=True)
    pyreadstat.write_por(frame, OUT / "sample.por")
    pyreadstat.write_xport(frame, OUT / "sample.xpt")
    frame.assign(at=pd.to_datetime(frame.index, unit="ns", utc=True)).to_parquet(OUT / "sample.parquet")
    for path in [*(DATA / name for name in SAMPLES), *OUT.glob("sample.*")]:
        assert pcadesk("analyze", path) == run(sys.executable, "-m", "pcadesk", "analyze", path), path


def use_command_line() -> None:
    for name in examples():
        pcadesk("analyze", "--example", name, "--csv", name)
        expect(OUT / name / "eigenvalues.csv")
    outputs = ("--pdf", "command.pdf", "--docx", "command.docx", "--xlsx", "command.xlsx")
    pcadesk("analyze", "--example", "bfi", "--matrix", "polychoric", *outputs)
    for name in outputs[1::2]:
        expect(OUT / name)
    assert "Personality questionnaire" in run("pdftotext", "command.pdf", "-")
    assert b"Personality questionnaire" in ZipFile(OUT / "command.docx").read("word/document.xml")
    pcadesk("apply", "spectra.pcadesk", DATA / "gasoline_new.csv", "--csv", "new")
    expect(OUT / "new" / "scores.csv")


def use_window() -> None:
    with running("openbox"), running(*isolated("--example", "regions", display=True)) as program:
        main_window = window("Twelve regions")
        photograph("window")
        for button, name in (("alt+e", "window.pdf"), ("alt+w", "window.docx")):
            press(main_window, "ctrl+e")
            dialog = window("Export report")
            photograph("report")
            press(dialog, button)
            save_as(name)
        assert "Twelve regions" in run("pdftotext", "window.pdf", "-")
        press(main_window, "alt+f", "x")
        save_as("window.xlsx")
        press(main_window, "ctrl+3")
        photograph("figure")
        for name in ("figure.png", "figure.svg", "figure.pdf"):
            run("xdotool", "mousemove", "--window", main_window, "600", "350", "click", "3")
            settle()
            run("xdotool", "key", "s")
            press(window("Save figure"), "Return")
            save_as(name)
        press(main_window, "F1")
        manual = window("pcadesk manual")
        photograph("manual")
        press(manual, "Escape")
        press(main_window, "ctrl+q")
        assert program.wait(PATIENCE_SECONDS) == 0
    assert not list(HOME.rglob("errors.log"))


def uninstall() -> None:
    as_user(INSTALLED / "install.sh", "--uninstall")
    assert not INSTALLED.exists()
    assert not (HOME / ".local" / "bin" / "pcadesk").is_symlink()
    assert "pcadesk.desktop" not in as_user("gio", "mime", "application/x-pcadesk")


# Programs


def run(*command: str | Path) -> str:
    done = subprocess.run(command, cwd=OUT, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert done.returncode == 0, f"{command}\n{done.stderr}"
    return done.stdout


def as_user(*command: str | Path) -> str:
    return run("env", "-i", f"HOME={HOME}", "PATH=/usr/bin:/bin", "LANG=C.UTF-8", *command)


def isolated(*words: str | Path, display: bool = False) -> list[str | Path]:
    screen = [f"{name}={os.environ[name]}" for name in ("DISPLAY", "XAUTHORITY") if display and name in os.environ]
    environment = ["env", "-i", f"HOME={HOME}", f"PATH={HOME}/.local/bin", *screen]
    return ["unshare", "--net", "--map-root-user", *environment, "pcadesk", *words]


def pcadesk(*words: str | Path) -> str:
    return run(*isolated(*words))


@contextmanager
def running(*command: str | Path) -> Iterator[subprocess.Popen[bytes]]:
    with subprocess.Popen(command, cwd=OUT) as process:
        try:
            yield process
        finally:
            process.kill()


def expect(path: Path) -> None:
    wait_for(path.name, path.exists)
    assert MARKS[path.suffix] in path.read_bytes(), path


# The screen


def wait_for(what: str, found: Callable[[], object]) -> str:
    end = time.monotonic() + PATIENCE_SECONDS
    while not (result := found()):
        if time.monotonic() > end:
            run("import", "-window", "root", WORK / "failure.png")
            sys.exit(f"Waited in vain for {what}. See {WORK / 'failure.png'}.")
        time.sleep(0.2)
    return str(result)


def window(title: str) -> str:
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    found = wait_for(title, lambda: subprocess.run(search, capture_output=True, text=True).stdout)
    settle()
    return found.split()[-1]


def settle() -> None:
    """Until the program has nothing left to do: its screen says little of that, so its processor time is watched."""

    def ticks() -> list[str]:
        process = run("xdotool", "getactivewindow", "getwindowpid").strip()
        return Path("/proc", process, "stat").read_text().split()[13:15]

    def is_idle() -> bool:
        time.sleep(0.3)
        before = ticks()
        time.sleep(0.7)
        return sum(map(int, ticks())) - sum(map(int, before)) < 3

    wait_for("the window to come to rest", is_idle)


def press(target: str, *keys: str) -> None:
    run("xdotool", "windowactivate", "--sync", target, "sleep", "0.3", "key", "--delay", "300", *keys)


def save_as(name: str) -> None:
    settle()
    run("xdotool", "key", "ctrl+a", "type", OUT / name)
    run("xdotool", "key", "Return")
    expect(OUT / name)
    settle()


def photograph(name: str) -> None:
    settle()
    run("import", "-window", "root", WORK / f"{name}.png")


if __name__ == "__main__":
    main()
