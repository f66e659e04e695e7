"""Keeps Python's garbage collector out of work that makes many objects and frees none."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

OBJECTS_BETWEEN_COLLECTIONS = 300_000


@contextmanager
def rarely_collecting() -> Iterator[None]:
    """Loading modules and making the columns of a wide table would otherwise spend a tenth of their time in it."""
    usual = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)
