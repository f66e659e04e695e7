"""Short questions and file choosers. The answer goes to a callback."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path

from PySide6.QtCore import QEventLoop, Qt
from PySide6.QtWidgets import QFileDialog, QMessageBox, QPushButton, QWidget

from pcadesk.i18n import tr

Role = QMessageBox.ButtonRole
Action = Callable[[], object]
Answer = tuple[str, Action]
"""A button's text and what it does."""


@dataclass(frozen=True)
class FileType:
    name: str
    """A template."""
    format: str
    decimal_comma: bool = False

    @property
    def filter(self) -> str:
        return name_filter(tr(self.name), [f".{self.format}"])


def name_filter(name: str, suffixes: Iterable[str]) -> str:
    """An entry of a file chooser's list of types."""
    return f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes)})"


def ask(
    window: QWidget,
    question: str,
    detail: str,
    accept: Answer,
    dismiss: Answer | None = None,
    destroy: Answer | None = None,
) -> QMessageBox:
    """Enter accepts; Escape, or closing the box, dismisses."""
    box = QMessageBox(window)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setWindowTitle("pcadesk")
    box.setTextFormat(Qt.TextFormat.RichText)
    box.setStyleSheet("QLabel { min-width: 340px; }")
    box.setText(f"<b>{escape(question)}</b>")
    box.setInformativeText(f"<p style='white-space:pre-wrap'>{escape(detail)}</p>")
    dismiss = dismiss or (tr("Cancel"), lambda: None)
    answers = {Role.AcceptRole: accept, Role.RejectRole: dismiss, Role.DestructiveRole: destroy}
    buttons = {role: QPushButton(answer[0], box) for role, answer in answers.items() if answer}
    buttons[Role.AcceptRole].setProperty("primary", True)
    for role, button in buttons.items():
        box.addButton(button, role)
    box.setDefaultButton(buttons[Role.AcceptRole])
    box.setEscapeButton(buttons[Role.RejectRole])
    box.finished.connect(lambda: (answers.get(box.buttonRole(box.clickedButton())) or dismiss)[1]())
    box.open()
    return box


def wait_for(question: Callable[[Callable[[bool], object]], object]) -> bool:
    """The answer that `question` gives to its callback, for closing the window, which cannot be put off."""
    answers: list[bool] = []
    loop = QEventLoop()

    def answered(answer: bool) -> None:
        answers.append(answer)
        loop.quit()

    question(answered)
    if not answers:
        loop.exec()
    return answers == [True]


def choose_file(
    window: QWidget,
    title: str,
    start: Path,
    kinds: list[str],
    chosen: Callable[[Path], object],
    cancelled: Action = lambda: None,
    saving: bool = False,
) -> QFileDialog:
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
    dialog.finished.connect(
        lambda accepted: chosen(Path(dialog.selectedFiles()[0])) if accepted else cancelled(),
        Qt.ConnectionType.SingleShotConnection,
    )
    dialog.open()
    return dialog


def choose_file_and_type(
    window: QWidget, title: str, stem: Path, types: Sequence[FileType], chosen: Callable[[Path, FileType], object]
) -> QFileDialog:
    """The first type is the default. A suffix that the user types outranks the type that is selected."""
    filters = [each.filter for each in types]

    def selected_type() -> FileType:
        # Qt names the selected type only by its text.
        return dict(zip(filters, types, strict=True)).get(dialog.selectedNameFilter(), types[0])

    def accept(path: Path) -> None:
        selected = selected_type()
        chosen(path, next((each for each in (selected, *types) if path.suffix.lower() == f".{each.format}"), selected))

    dialog = choose_file(window, title, Path(f"{stem}.{types[0].format}"), filters, accept, saving=True)
    dialog.filterSelected.connect(lambda filter: dialog.setDefaultSuffix(types[filters.index(filter)].format))
    return dialog
