"""Seeded tables of ordinary cases, of kinds in which rows can add up by chance."""

import numpy as np

from tests.files.tables import table

KINDS = {
    "normal": lambda rng, shape: rng.normal(50, 10, shape).round(1),
    "centred": lambda rng, shape: rng.normal(0, 1, shape).round(2),
    "offset": lambda rng, shape: (1e8 + rng.normal(0, 1, shape)).round(3),
    "skewed": lambda rng, shape: rng.lognormal(3, 2, shape).round(1),
    "sizes": lambda rng, shape: (rng.lognormal(8, 2, (shape[0], 1)) * rng.normal(1, 0.02, shape)).round(),
    "small": lambda rng, shape: rng.integers(0, 20, shape),
    "ratings": lambda rng, shape: rng.integers(1, 6, shape),
    "binary": lambda rng, shape: rng.integers(0, 2, shape),
    "counts": lambda rng, shape: rng.poisson(rng.lognormal(0, 1.5, (shape[0], 1)), shape),
    "shares": lambda rng, shape: (100 * rng.dirichlet(np.ones(shape[1]) / 2, shape[0])).round(1),
}
LABELS = ("names", "blanks", "grades")


def clean_table(kind, labels, seed):
    rng = np.random.default_rng(seed)
    rows, width = rng.choice([5, 6, 8, 12, 30, 100]), rng.choice([2, 3, 4, 8, 20])
    values = KINDS[kind](rng, (rows, width)).astype(str)
    values[rng.random(values.shape) < rng.choice([0, 0.1, 0.3])] = "NA"
    names = [f"Site {row}x" for row in range(rows)]
    if labels == "blanks":
        names[rng.integers(1, rows)] = ""
    columns = {"name": names} | {f"v{at}": column for at, column in enumerate(values.T)}
    return table(columns | ({"grade": np.resize(["poor", "average"], rows)} if labels == "grades" else {}))
