"""Run by check_wheel.py with an installation's own Python: reads the PDF that it wrote, and opens its window."""

import sys
from pathlib import Path
from time import monotonic, sleep

from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QTextBrowser

import pcadesk
from pcadesk.app import make_window
from pcadesk.controllers.application import Application
from pcadesk.views.window.commands import Command
from pcadesk.views.window.manual_window import ManualWindow

PATIENCE_SECONDS = 120


def main(report: str) -> None:
    assert Path(pcadesk.__file__).is_relative_to(sys.prefix), "this is not the installed copy"
    assert "Twelve regions" in PdfReader(report).pages[0].extract_text()

    QApplication(["pcadesk"])
    window = make_window()
    window.show()
    application = Application(window)
    application.begin(None, "regions")
    end = monotonic() + PATIENCE_SECONDS
    while window.workspace.tabs.panes[0].result is None:
        assert monotonic() < end, "the window shows no result"
        # QTest.qWait holds the GIL, and would starve the worker that computes the result.
        QApplication.processEvents()
        sleep(0.02)
    assert not window.windowIcon().pixmap(32).isNull(), "the icon is missing"
    assert not application.commands[Command.OPEN].icon().pixmap(32).isNull(), "the icon font is missing"
    application.commands[Command.HELP].trigger()
    assert window.findChild(ManualWindow).findChild(QTextBrowser).toPlainText(), "the manual is empty"
    application.shut_down()


if __name__ == "__main__":
    main(sys.argv[1])
