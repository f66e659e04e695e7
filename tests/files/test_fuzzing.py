"""Any input gives a sound table or a UserError."""

import random
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pcadesk.errors import UserError
from pcadesk.files.formats import delimited, encoding
from pcadesk.files.reader import read_file, read_text
from pcadesk.model.data.dataset import Role
from pcadesk.model.options.declarations import Reading

DATA = Path(__file__).parents[1] / "reference" / "data"
SAMPLES = [path for path in sorted(DATA.iterdir()) if path.stat().st_size < 20_000]
CELLS = [
    *("", "", "1", "1", "2", "3", "0", ".5", "-.3*", "1,234", "1.234", "0,5", "-999", "1e308", "-1e308", "1e999"),
    *("NA", "—", "a", "b", "c", "id", "Total", "mean", "SD", "1. a", "# x", "#", '"', '"a\nb"', "é", "5 kg", "TRUE"),
]


def random_text(rng):
    cells, separator, width = rng.sample(CELLS, rng.randint(2, 12)), rng.choice(",;\t "), rng.randint(1, 6)
    lengths = [width if rng.random() < 0.8 else rng.randint(0, 7) for _ in range(rng.choice([1, 2, 3, 4, 6, 30]))]
    return "\n".join(separator.join(rng.choices(cells, k=length)) for length in lengths)


def random_reading(rng):
    choices = {
        "header_row": rng.randint(0, 4),
        "transpose": True,
        "decimal": rng.choice(".,"),
        "separator": rng.choice([",", "tab", "space", ".", "1", "ab"]),
        "missing_code": tuple(rng.sample(CELLS, 2)),
        "encoding": rng.choice(["utf-16", "cp932", "hex", "idna"]),
    }
    return Reading(**{name: value for name, value in choices.items() if rng.random() < 0.15})


def damaged(rng, content):
    content = bytearray(content)
    for _ in range(rng.randint(1, 5)):
        start = rng.randrange(len(content) + 1)
        content[start : start + rng.choice([0, 1, 1, 8, 500])] = rng.choice([b"", b"\n", b'"', rng.randbytes(1)])
    return bytes(content)


def check(read, *arguments):
    with suppress(UserError):
        dataset = read(*arguments).dataset
        assert len(dataset) > 0
        assert len(dataset.by_name) == len(dataset.columns) > 0
        assert sum(column.suggested is Role.LABEL for column in dataset.columns) <= 1
        for column in dataset.columns:
            assert column.name
            assert column.values.shape == (len(dataset),)
            if column.is_numeric:
                assert not np.isinf(column.values).any()
            else:
                assert column.suggested is not Role.ANALYSED
                assert all(type(cell) is str for cell in column.values)


@pytest.mark.parametrize("seed", range(4))
def test_jumbled_cells(seed, monkeypatch):
    if seed % 2:
        monkeypatch.setattr(encoding, "CHUNK", 64)
        monkeypatch.setattr(delimited, "HEAD_BYTES", 8)
    rng = random.Random(seed)
    for _ in range(100):
        check(read_text, random_text(rng), random_reading(rng))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_damaged_files(sample, tmp_path):
    rng, path = random.Random(sample.name), tmp_path / sample.name
    for _ in range(5):
        path.write_bytes(damaged(rng, sample.read_bytes()))
        check(read_file, path, random_reading(rng))


@settings(max_examples=100)
@given(st.binary(), st.sampled_from([".csv", ".xlsx", ".sav", ".dta", ".sas7bdat", ".parquet"]))
def test_any_bytes(tmp_path_factory, content, suffix):
    path = tmp_path_factory.getbasetemp() / f"bytes{suffix}"
    path.write_bytes(content)
    check(read_file, path)
