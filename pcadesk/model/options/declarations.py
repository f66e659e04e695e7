"""Every option, declared once. The command line, the Python API, tooltips and the project file derive from these."""

from dataclasses import dataclass, field
from typing import Literal, TypeVar

T = TypeVar("T")

Names = tuple[str, ...]
Matrix = Literal["correlation", "covariance", "spearman", "polychoric"]
Missing = Literal["listwise", "pairwise", "mean", "iterative"]
Rotation = Literal["none", "varimax", "quartimax", "equamax", "promax", "oblimin", "geomin"]
RETENTION_RULES = ("parallel", "kaiser", "broken-stick", "map")


def option(
    default: T, help: str, metavar: str | tuple[str, ...] | None = None, within: tuple[float, float] | None = None
) -> T:
    """A dataclass field with its help text, its placeholder on the command line, and the range a number must lie in."""
    return field(default=default, metadata={"help": help, "metavar": metavar, "within": within})


@dataclass(frozen=True)
class Reading:
    """How a file is read. What is left as None is found from the file."""

    sheet: str | None = option(None, "The workbook's sheet, by name or number.", "SHEET")
    encoding: str | None = option(None, "The text encoding, such as utf-8 or cp1252.", "NAME")
    separator: str | None = option(None, "The character between cells; also 'tab' or 'space'.", "CHAR")
    decimal: Literal[".", ","] | None = option(None, "The decimal mark.")
    header_row: int | None = option(None, "The row that holds the column names; 0 if there is none.", "N", (0, 10**6))
    transpose: bool = option(False, "The file has variables in rows and cases in columns.")
    missing_code: Names = option((), "Cells that stand for a missing value.", "CODE")
    keep_codes: bool = option(False, "Take codes of nines, such as -999, as true values.")


@dataclass(frozen=True)
class RowChoices:
    """Rows chosen by label. They are marked in the dataset, so the choice stays with the row if its label changes."""

    exclude: Names = option((), "Rows to leave out, by label.", "ROW")
    include: Names = option((), "Rows to take back in, such as one that was taken for a total.", "ROW")
    supplementary_rows: Names = option((), "Rows that get scores but do not shape the components.", "ROW")


@dataclass(frozen=True)
class Options:
    """What is analysed, and how."""

    input: Literal["auto", "data", "matrix"] = option(
        "auto", "Whether the table holds rows of data, or a correlation or covariance matrix."
    )
    observations: int | None = option(None, "The sample size behind a matrix.", "N", (2, 10**12))
    variables: Names = option((), "The columns to analyse; by default every column of measurements.", "COLUMN")
    ignore: Names = option((), "Columns to leave out.", "COLUMN")
    supplementary: Names = option((), "Columns that are placed among the components but do not shape them.", "COLUMN")
    reverse: Names = option((), "Columns where lower is better; they are negated.", "COLUMN")
    log: Names = option((), "Columns to replace by their natural logarithm.", "COLUMN")
    label: str | None = option(None, "The column that names the rows; '' numbers them.", "COLUMN")
    group: str | None = option(None, "The column that colours the rows in plots.", "COLUMN")
    weight: str | None = option(None, "A column of relative row weights.", "COLUMN")
    frequency: str | None = option(None, "A column that says how many times each row counts.", "COLUMN")
    response: str | None = option(None, "The column to predict from the components.", "COLUMN")
    matrix: Matrix = option(
        "correlation",
        "Correlation gives every variable equal say; covariance keeps their units; Spearman uses ranks; "
        "polychoric suits rating scales.",
    )
    missing: Missing = option(
        "listwise",
        "Listwise drops incomplete rows; pairwise uses each pair's rows; mean and iterative fill the gaps.",
    )
    components: str = option(
        "auto",
        "How many components to keep: parallel, kaiser, broken-stick, map, a count, or a share such as 80%. "
        "By default parallel analysis; 80% for covariance; Kaiser's rule with no sample size.",
        "RULE",
    )
    rotation: Rotation = option(
        "none",
        "Turns the components so that each has a few large loadings. Promax, oblimin and geomin let them correlate.",
    )
    kaiser_normalization: bool = option(True, "Give every variable equal weight in the rotation.")
    turn: tuple[tuple[int, int, float], ...] = option((), "Turn two components by hand.", ("A", "B", "DEGREES"))
    flip: tuple[int, ...] = option((), "Reverse the sign of a component.", "A")
    name: tuple[tuple[int, str], ...] = option((), "Name a component.", ("A", "TEXT"))
    score_scale: Literal["eigenvalue", "unit"] = option(
        "eigenvalue", "The variance of unrotated scores: the component's eigenvalue, or 1."
    )
    regress_on: Literal["retained", "significant", "cv", "chosen"] = option(
        "retained",
        "The components in the final regression: those retained, those left by stepwise elimination, "
        "the best by cross-validation, or those chosen by hand.",
    )
    regressors: tuple[int, ...] = option((), "The components chosen by hand for the regression.", "A")
    ordinary_on: Literal["all", "significant", "chosen"] = option(
        "all", "The variables in the least-squares comparison: all, those left by stepwise elimination, or by hand."
    )
    predictors: Names = option((), "The variables chosen by hand for the least-squares comparison.", "COLUMN")
    alpha: float = option(0.10, "The significance level of stepwise elimination and critical values.", "P", (1e-6, 0.5))
    folds: str = option("auto", "Cross-validation folds: a count or loo. By default loo up to 200 rows, else 10.", "N")
    rank: bool = option(False, "Rank the rows by a composite score.")
    bootstrap: int = option(0, "The number of resamples behind intervals; 0 for none.", "N", (0, 100_000))
    seed: int = option(1, "The seed of every random draw.", "N", (0, 2**32 - 1))


@dataclass(frozen=True)
class Display:
    """How results are shown. None of this changes a number."""

    threshold: float = option(0.5, "Loadings at least this large are marked.", "R", (0, 1))
    sort_loadings: bool = option(False, "Group the variables by their strongest component.")
    hide_small: bool = option(False, "Hide loadings below the threshold.")
    plane: tuple[int, int] = option((1, 2), "The two components on the axes of plots.", ("A", "B"))
    pair: Names = option((), "The two variables of the geometry plot.", "COLUMN")
    point_labels: bool = option(True, "Name the rows in plots, where there is room.")
    ellipses: bool = option(True, "Draw each group's centre and 95% ellipse.")
    explain_row: int | None = option(None, "The number of the row whose distances are broken down.", "N", (1, 10**12))


@dataclass(frozen=True)
class ReportOptions:
    """What the PDF and Word reports hold."""

    title: str = option("", "The report's title; by default it names the data.", "TEXT")
    author: str = option("", "The report's author.", "TEXT")
    notes: str = option("", "Your own notes, printed after the summary.", "TEXT")
    contents: Names = option((), "The IDs of the tables and figures to print; by default the main ones.", "ID")
    paper: Literal["a4", "letter"] = option("a4", "The paper size.")
    decimals: int = option(3, "Decimal places in tables.", "N", (0, 10))
    all_rows: bool = option(False, "Print long row-wise tables whole.")
