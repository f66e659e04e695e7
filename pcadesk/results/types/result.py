"""What a builder returns, and the tabs that results are shown on."""

from enum import StrEnum

from pcadesk.results.types.figure import Figure
from pcadesk.results.types.prose import Prose
from pcadesk.results.types.table import Table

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
