"""Seeded spectra, for the tests and the benchmark."""

import numpy as np
import pandas as pd


def spectra_frame(rows, variables):
    """Eight overlapping bands with scatter and noise, from 900 nm in steps of 2; `y` is the first band's amount."""
    random, places = np.random.default_rng(0), np.linspace(0, 1, variables)
    bands = np.exp(-(((places - random.random((8, 1))) / random.uniform(0.04, 0.15, (8, 1))) ** 2))
    amounts = random.random((rows, 8))
    values = amounts @ bands * random.uniform(0.8, 1.2, (rows, 1)) + random.uniform(0.2, 1, (rows, 1))
    values += random.normal(0, 0.002, values.shape)
    names = [str(900 + 2 * index) for index in range(variables)]
    return pd.DataFrame(values.round(4), [f"r{row + 1}" for row in range(rows)], names).assign(y=amounts[:, 0])
