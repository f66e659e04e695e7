"""Data for tests and benchmarks."""

from pathlib import Path

import numpy as np
import pandas as pd

from pcadesk.model.data.dataset import Dataset
from pcadesk.model.project import Project, Source

DATA = Path(__file__).parent / "reference" / "data"


def factor_values(rows, variables, factors=3, seed=0):
    """Variables that each follow one of a few factors, of falling strength, in assorted units."""
    random = np.random.default_rng(seed)
    owner = np.arange(variables) % factors
    pattern = (owner == np.arange(factors)[:, np.newaxis]) * np.linspace(1.6, 0.9, factors)[:, np.newaxis]
    pattern = pattern + random.normal(0, 0.15, pattern.shape)
    values = random.standard_normal((rows, factors)) @ pattern
    values += random.standard_normal((rows, variables))
    values *= random.uniform(0.5, 5, variables)
    values += random.uniform(20, 100, variables)
    return values


def factor_frame(rows=60, variables=6, factors=2, seed=0):
    """Columns x1, x2 ... and a response y, under row labels r1, r2 ..."""
    values = factor_values(rows, variables + 1, factors, seed)
    names = [*(f"x{number}" for number in range(1, variables + 1)), "y"]
    return pd.DataFrame(values, pd.Index([f"r{number}" for number in range(1, rows + 1)], name="row"), names)


def with_gaps(frame, share=0.1, seed=0):
    return frame.mask(np.random.default_rng(seed).random(frame.shape) < share)


def as_ratings(frame, points=5):
    return np.ceil(frame.rank(pct=True) * points)


def project_of(*columns, **analysis):
    """A project with one analysis of these columns."""
    return Project(Source(Dataset.of(*columns))).with_analysis(**analysis)
