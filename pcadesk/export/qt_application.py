"""The Qt application that drawing needs, where there is no window."""

import sys

from PySide6.QtWidgets import QApplication


def ensure_application() -> None:
    """Qt allows one to a process, so it is the kind that also serves widgets."""
    if QApplication.instance() is None:
        # Windows needs no display, and its offscreen platform knows none of the system's fonts.
        QApplication(["pcadesk"] if sys.platform == "win32" else ["pcadesk", "-platform", "offscreen"])
