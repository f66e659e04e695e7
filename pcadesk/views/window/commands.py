"""Every command of the menus and toolbar, declared once. Controllers connect to them."""

from enum import Enum

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

Key = QKeySequence.StandardKey


class Command(Enum):
    """Its text, its shortcut and the name of its icon."""

    NEW = ("&New sheet", Key.New, "mdi6.table-plus")
    OPEN = ("&Open…", Key.Open, "mdi6.folder-open-outline")
    OPEN_CLIPBOARD = ("Open from clip&board", "Ctrl+Shift+V", "mdi6.clipboard-outline")
    IMPORT_SETTINGS = ("&Import settings…", "Ctrl+I", "mdi6.file-table-outline")
    SAVE = ("&Save project", Key.Save, "mdi6.content-save-outline")
    SAVE_AS = ("Save project &as…", "Ctrl+Shift+S", "")
    SAVE_DATA = ("Save &data as…", "", "")
    EXPORT_REPORT = ("&Export report…", "Ctrl+E", "mdi6.file-export-outline")
    EXPORT_CSV = ("Export all tables as CS&V…", "", "")
    EXPORT_XLSX = ("Export all tables for E&xcel…", "", "")
    PRINT = ("&Print…", Key.Print, "mdi6.printer-outline")
    CLOSE = ("&Close", "Ctrl+W", "")
    QUIT = ("&Quit", "Ctrl+Q", "")

    UNDO = ("&Undo", Key.Undo, "mdi6.undo")
    REDO = ("&Redo", Key.Redo, "mdi6.redo")
    CUT = ("Cu&t", Key.Cut, "")
    COPY = ("&Copy", Key.Copy, "mdi6.content-copy")
    PASTE = ("&Paste", Key.Paste, "")
    FIND = ("&Find…", Key.Find, "mdi6.magnify")
    FIND_VARIABLE = ("Find a &variable", "Ctrl+L", "")

    INSERT_ROWS = ("Insert &rows", "", "")
    DELETE_ROWS = ("&Delete rows", "", "")
    INSERT_COLUMN = ("Insert &column", "", "")
    DELETE_COLUMNS = ("De&lete columns", "", "")
    RENAME_COLUMN = ("Re&name column…", "", "")
    EXCLUDE_ROWS = ("E&xclude selected rows", "Ctrl+D", "mdi6.eye-off-outline")
    INCLUDE_ROWS = ("&Include selected rows", "Ctrl+Shift+D", "")
    SUPPLEMENTARY_ROWS = ("Make selected rows s&upplementary", "", "")
    EXCLUDE_WHERE = ("Exclude rows &where…", "", "mdi6.filter-outline")
    INCLUDE_ALL = ("Include &all rows", "", "")
    ADD_SCORES = ("Add &scores as columns", "", "")
    REPLACE_DATA = ("Re&place data, keeping the options…", "", "")

    APPLY = ("&Apply to new rows…", "", "")
    CLEAR_TURNS = ("Clear the &turns by hand", "", "")
    RESET_OPTIONS = ("&Reset options", "", "")

    NEXT_TAB = ("&Next tab", Key.NextChild, "")
    PREVIOUS_TAB = ("&Previous tab", "Ctrl+Shift+Tab", "")
    NEXT_PART = ("Next part of the &window", "F6", "")
    SHOW_GRID = ("&Data grid", "Ctrl+G", "mdi6.table")

    HELP = ("&Manual", "F1", "mdi6.help-circle-outline")
    ABOUT = ("&About pcadesk", "", "")

    def __init__(self, text: str, shortcut: QKeySequence.StandardKey | str, icon: str) -> None:
        self.text, self.shortcut, self.icon = text, shortcut, icon


Commands = dict[Command, QAction]


def make_commands(parent: QObject) -> Commands:
    actions = {command: QAction(command.text, parent) for command in Command}
    for command, action in actions.items():
        if isinstance(command.shortcut, str):
            action.setShortcut(command.shortcut)
        else:
            action.setShortcuts(command.shortcut)
    return actions
