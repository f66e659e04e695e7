"""Principal component analysis, from a data file to a finished report."""

__version__ = "0.1.0"
