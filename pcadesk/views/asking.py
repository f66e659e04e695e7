"""Short questions and file choosers. None blocks: the answer goes to a callback."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

Role = QMessageBox.ButtonRole
Action = Callable[[], object]


def ask(
    window: QWidget,
    question: str,
    detail: str,
    accept: tuple[str, Action],
    dismiss: tuple[str, Action] = ("Cancel", lambda: None),
    destroy: tuple[str, Action] | None = None,
) -> QMessageBox:
    """Each answer is a button's text and what it does. Enter accepts; Escape, or closing the box, dismisses."""
    box = QMessageBox(window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("pcadesk")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.setInformativeText(detail)
    answers = {Role.AcceptRole: accept, Role.RejectRole: dismiss, Role.DestructiveRole: destroy}
    buttons = {role: box.addButton(answer[0], role) for role, answer in answers.items() if answer}
    buttons[Role.AcceptRole].setProperty("primary", True)
    box.setDefaultButton(buttons[Role.AcceptRole])
    box.setEscapeButton(buttons[Role.RejectRole])
    box.finished.connect(lambda: (answers.get(box.buttonRole(box.clickedButton())) or dismiss)[1]())
    box.open()
    return box


def choose_file(
    window: QWidget,
    title: str,
    start: Path,
    kinds: list[str],
    chosen: Callable[[Path], object],
    cancelled: Action = lambda: None,
    saving: bool = False,
) -> None:
    """`start` is a folder or, when saving, the file to suggest."""
    dialog = QFileDialog(window, title, str(start.parent if saving else start))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(kinds)
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(start.suffix)
        dialog.selectFile(start.name)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    dialog.accepted.connect(lambda: chosen(Path(dialog.selectedFiles()[0])))
    dialog.rejected.connect(cancelled)
    dialog.open()
