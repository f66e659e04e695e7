"""What the format readers can say about a file. These messages are saved with a project."""

from pcadesk.i18n import message

INVALID_CHARACTERS = message(
    "invalid-characters",
    "Some characters are not valid {encoding} and appear as “\ufffd”. Another encoding may mend them.",
)
OTHER_SHEETS = message("other-sheets", "The sheet “{sheet}” was read. There are also numbers on {others}.")
SHEET_NAME = message("sheet-name", "“{sheet}”")
READ_SHEET = message("read-sheet", "Read “{sheet}”")
LABELLED_GROUPS = message("labelled-groups", "Read as categories, by their value labels: {columns}.")
