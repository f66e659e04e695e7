"""What the readers can say about a file. Projects keep these by code, so a code is never removed or reused."""

from pcadesk.i18n import Message, message

MAX_QUOTE_LENGTH = 50

# Items of lists
QUOTED = message("quoted-text", "“{text}”")
LINE = message("file-line", "“{text}” (line {line})")
CELL = message("file-cell", "“{text}” ({column}, row {row})")
NAMED_ROW = message("file-named-row", "“{text}” (row {row})")
ROW = message("file-row", "row {row}")

# Layout
SKIPPED_LINES = message("skipped-lines", "Skipped as titles, units or notes: {lines}.")
SECOND_TABLE = message("second-table", "Another table starts on line {line}. Only the first was read.")
READ_NEXT_TABLE = message("read-next-table", "Read the next table")
NUMERIC_HEADER = message("numeric-header", "The numbers on line {line}, “{text}”, were read as column names.")
READ_AS_DATA = message("read-header-as-data", "Read them as data")

# Numbers
MIXED_MARKS = message(
    "mixed-decimal-marks", "Decimal points and decimal commas are mixed in {columns}. Both were read as decimal marks."
)
DOUBTFUL_MARK = message(
    "doubtful-decimal-mark",
    "Numbers such as “{text}” in {columns} could mean {chosen:g} or {other:g}. They were read as {chosen:g}.",
)
USE_POINT = message("use-decimal-point", "Use a decimal point")
USE_COMMA = message("use-decimal-comma", "Use a decimal comma")
FLAGS_REMOVED = message("eurostat-flags", "Eurostat’s flags, such as “p” for provisional, were taken off the numbers.")

# Values
STRAY_CELLS = message(
    "stray-cells",
    "{cells} is not a number and was read as missing.",
    "{cells} are not numbers and were read as missing.",
)
FAR_CODES = message(
    "far-missing-codes",
    "Read as a code for a missing value, being far outside the other values: {codes} in {columns} ({count} cell).",
    "Read as a code for a missing value, being far outside the other values: {codes} in {columns} ({count} cells).",
)
KEEP_CODES = message("keep-missing-codes", "Take as a value")
NINE_AMONG_RATINGS = message(
    "nine-among-ratings",
    "The value 9 stands apart from the ratings in {columns}. It was read as a value, but may be a code.",
)
NINE_IS_MISSING = message("nine-is-missing", "Treat 9 as missing")

# Rows
TOTAL_ROWS = message("total-rows", "Excluded as a total or summary of other rows: {rows}.")
RAGGED_ROWS = message(
    "ragged-rows", "Excluded, since with too many or too few cells the values may be misplaced: {rows}."
)

# Columns
MOSTLY_TEXT = message(
    "mostly-text-columns", "Read as text, because no more than half the cells are numbers: {columns}."
)
IDENTIFIERS = message("identifier-columns", "Not analysed, as a counter, ID, date or category: {columns}.")
SIDE_NOTES = message("side-note-columns", "Not analysed, having no name and few values: {columns}.")
EMPTY_COLUMNS = message("skipped-empty-columns", "Skipped as empty columns: {names}.")


def excerpt(text: str) -> str:
    """The start of a cell or line, short enough to quote."""
    text = " ".join(text[: 4 * MAX_QUOTE_LENGTH].split())
    return text if len(text) <= MAX_QUOTE_LENGTH else text[: MAX_QUOTE_LENGTH - 1] + "…"


def quoted(text: str) -> Message:
    return QUOTED(text=excerpt(text))
