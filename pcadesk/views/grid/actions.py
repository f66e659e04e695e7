"""The actions that only the grid offers, and what its context menus hold."""

from enum import Enum

from pcadesk.views.window.commands import Command


class GridAction(Enum):
    COPY_WITH_NAMES = "Copy with column na&mes"
    BLANK = "&Blank cells"
    SORT_ASCENDING = "Sort &ascending"
    SORT_DESCENDING = "S&ort descending"
    FILE_ORDER = "Back to &file order"
    TO_TEXT = "Treat as t&ext"
    TO_NUMBERS = "Treat as n&umbers"
    NAMES_FROM_ROW = "Use this row as column &names"


_CLIPBOARD = (Command.CUT, Command.COPY, GridAction.COPY_WITH_NAMES, Command.PASTE, GridAction.BLANK)
_ROW_ROLES = (Command.EXCLUDE_ROWS, Command.INCLUDE_ROWS, Command.SUPPLEMENTARY_ROWS)
_ROWS = (Command.INSERT_ROWS, Command.DELETE_ROWS)
_COLUMNS = (Command.INSERT_COLUMN, Command.DELETE_COLUMNS, Command.RENAME_COLUMN)
_SORTING = (GridAction.SORT_ASCENDING, GridAction.SORT_DESCENDING, GridAction.FILE_ORDER)

CELL_MENU = (*_CLIPBOARD, None, *_ROW_ROLES, Command.EXCLUDE_WHERE, None, *_ROWS, None, *_SORTING)
ROW_MENU = (*_ROW_ROLES, None, *_ROWS, GridAction.NAMES_FROM_ROW, None, *_CLIPBOARD)
COLUMN_MENU = (
    *(*_SORTING, Command.EXCLUDE_WHERE, None),
    *(*_COLUMNS, GridAction.TO_TEXT, GridAction.TO_NUMBERS, None),
    *_CLIPBOARD,
)
