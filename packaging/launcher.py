"""The bundle's entry point."""

import locale
import multiprocessing
import os
import sys
from pathlib import Path

if __name__ == "__main__":
    # The windowed program on Windows starts with no streams at all.
    sys.stdout = sys.stdout or Path(os.devnull).open("w", encoding="utf-8")  # noqa: SIM115
    sys.stderr = sys.stderr or sys.stdout
    # An ordinary Python does this by itself. Without it, Qt complains wherever no locale is set, as in a cron job.
    if sys.platform == "linux" and locale.setlocale(locale.LC_CTYPE) == "C":
        os.environ["LC_CTYPE"] = "C.UTF-8"
    # An export's child process is this same program, and goes no further than here.
    multiprocessing.freeze_support()

    from pcadesk.cli import main

    sys.exit(main())
