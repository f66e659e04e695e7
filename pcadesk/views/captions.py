"""What the window calls options and their values. One that is not listed goes by its own name."""

OPTIONS = {
    "observations": "Sample size",
    "components": "Keep",
    "kaiser_normalization": "Kaiser normalisation",
    "score_scale": "Variance",
    "regress_on": "Components",
    "ordinary_on": "Variables",
    "alpha": "α",
    "rank": "Rank the rows",
    "sort_loadings": "Sort",
    "plane": "Axes",
    "pair": "Variables",
    "point_labels": "Labels",
    "explain_row": "Row",
}
CHANGES = {
    "missing": "missing values",
    "observations": "sample size",
    "kaiser_normalization": "Kaiser normalisation",
    "regress_on": "regression",
    "ordinary_on": "regression",
    "rank": "ranking",
    "sort_loadings": "sorting",
    "hide_small": "hiding",
    "plane": "axes",
    "pair": "axes",
}
VALUES = {
    "auto": "Automatic",
    "data": "Rows of data",
    "mean": "Fill with means",
    "iterative": "Iterative PCA",
    "unit": "1",
    "significant": "Stepwise",
    "cv": "Cross-validated",
    "chosen": "Ticked by hand",
    "loo": "Leave one out",
    "parallel": "Parallel analysis",
    "kaiser": "Kaiser’s rule",
    "broken-stick": "Broken stick",
    "map": "Velicer’s MAP",
    "share": "Variance share",
    "count": "Fixed number",
}


def option_caption(name: str) -> str:
    return OPTIONS.get(name, name.replace("_", " ").capitalize())


def value_caption(value: str) -> str:
    return VALUES.get(value, value.capitalize())


def change_caption(name: str) -> str:
    """As in 'Undo …'."""
    return f"Change {CHANGES.get(name, name.replace('_', ' '))}"
