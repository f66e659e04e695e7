"""What a builder returns, and the tabs that results are shown on."""

from enum import StrEnum

from pcadesk.report.figure import Figure
from pcadesk.report.prose import Prose
from pcadesk.report.table import Table

Result = Table | Figure | Prose


class Tab(StrEnum):
    SUMMARY = "Summary"
    EIGENVALUES = "Eigenvalues"
    SCREE = "Scree"
    LOADINGS = "Loadings"
    ROTATION = "Rotation"
    RESIDUALS = "Residuals"
    SCORES = "Scores"
    OUTLIERS = "Outliers"
    REGRESSION = "Regression"
    RANKING = "Ranking"
