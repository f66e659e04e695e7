"""What the window calls options and their values. One that is not listed goes by its own name."""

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
    "loo": "Leave one out",
    "parallel": "Parallel analysis",
    "kaiser": "Kaiser’s rule",
    "broken-stick": "Broken stick",
    "map": "Velicer’s MAP",
    "share": "Variance share",
    "count": "Fixed number",
}


def value_caption(value: str) -> str:
    return VALUES.get(value, value.capitalize())


def change_caption(name: str) -> str:
    """As in 'Undo …'."""
    return f"Change {CHANGES.get(name, name.replace('_', ' '))}"
