"""Tables written in random mixtures of the forms that people use must read back exactly."""

import csv
import io
import random

import pytest

from pcadesk.files.formats import delimited, encoding
from pcadesk.files.reader import read_file
from tests.files.tables import analysed, excluded, labels

WORDS = {
    "utf-8": ["Größe", "рост", "身長", "weight (kg)", 'say "x"', "a,b", "p;q"],
    "utf-8-sig": ["Größe", "рост", "身長", "weight (kg)", 'say "x"', "a,b", "p;q"],
    "utf-16": ["Größe", "рост", "身長", "weight (kg)", 'say "x"', "a,b", "p;q"],
    "cp1252": ["Größe", "Bevölkerung", "Überschuss", "Fläche (€)", "Höhe", "Länge", "Stärke"],
    "cp1251": ["Плотность", "Население", "Рождаемость", "Миграция", "Площадь", "Доходы", "Расходы"],
}


def column(rng, rows, decimal, unicode):
    """Values with a few gaps, and their cells in a style of the column's own."""
    places, size = rng.choice([0, 1, 2, 3, 6]), rng.choice([1, 50, 5000, 3_000_000])
    thousands = rng.choice(["", "", "." if decimal == "," else ",", "\u00a0", "'"])
    template = rng.choice(["{}", "{}", "{}", "{}%", "${}", "{} €", " {} "])
    negative = rng.choice(["-{}", "-{}", "({})", "−{}" if unicode else "–{}"])
    mark = rng.choice(["", "", "NA", "n/a", "..", "-", "#N/A", "NaN"])
    values, cells = [], []
    for row in range(rows):
        value = round(rng.uniform(-size, 3 * size), places)
        if (row > 2 and rng.random() < 0.08) or set(f"{value:.0f}") <= set("-9") or set(f"{value:g}") <= set("-.9"):
            values.append(None)
            cells.append(mark)
            continue
        digits = f"{abs(value):,.{places}f}".translate({ord(","): thousands, ord("."): decimal})
        values.append(value)
        cells.append(template.format(negative.format(digits) if value < 0 else digits))
    return values, cells


def write_table(rng, path, rows):
    """Returns the analysed columns, labels and excluded rows that the file should give."""
    encoding, separator, decimal = rng.choice(list(WORDS)), rng.choice(",;\t|"), rng.choice(".,")
    names = rng.sample(WORDS[encoding], rng.randint(3, 6))
    values, cells = zip(*(column(rng, rows, decimal, "utf" in encoding) for _ in names), strict=True)
    # One column that proves the decimal mark, so that the file has a single right reading.
    names, values = [*names, "rate"], [*values, [rng.randint(1, 79) / 8 + 0.0625 for _ in range(rows)]]
    cells = [*cells, [str(value).replace(".", decimal) for value in values[-1]]]
    row_labels = [rng.choice(["Plot {}", "s{}", "Ann, {}", "two\nlines {}"]).format(row) for row in range(rows)]
    counter = rng.random() < 0.3
    header = [*["No"] * counter, rng.choice(["name", ""]), *names]
    body = [[*[row + 1] * counter, row_labels[row], *(each[row] for each in cells)] for row in range(rows)]
    totals = [rows] if rng.random() < 0.3 else []
    if totals:
        body.append([*[""] * counter, "Total", *["100"] * len(names)])
        values, row_labels = [[*each, 100] for each in values], [*row_labels, "Total"]
    if rng.random() < 0.3:
        body.insert(rng.randrange(rows), [])
    titles = rng.sample([["Table 1. Results, by plot"], ["# exported 2024"], [], ["Year:", 2020]], rng.randint(0, 3))
    units = [[*[""] * counter, "", *(rng.choice(["cm", "%", "per 1000"]) for _ in names)]] * (rng.random() < 0.3)
    notes = rng.sample([[], ["Source: survey"], ["* estimate", ""], ["Note: as of", 2021]], rng.randint(0, 3))
    lines = [*titles, header, *units, *body, *notes]
    if rng.random() < 0.5:
        margin, width = rng.randint(0, 1), len(header) + rng.randint(0, 2)
        lines = [[""] * margin + line + [""] * (width - len(line)) for line in lines]
    text = io.StringIO()
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    ending = rng.choice(["\n", "\r\n", "\r"])
    csv.writer(text, delimiter=separator, quoting=quoting, lineterminator="\r\n").writerows(lines)
    path.write_bytes(text.getvalue().replace("\r\n", ending).removesuffix(rng.choice(["", ending])).encode(encoding))
    return dict(zip(names, values, strict=True)), row_labels, totals


def check(seed, path, rows):
    rng = random.Random(seed)
    expected = write_table(rng, path, rng.randint(*rows))
    project = read_file(path)
    assert (analysed(project), labels(project), excluded(project)) == expected


@pytest.mark.parametrize("seed", range(150))
def test_a_small_table_reads_back(seed, tmp_path):
    check(seed, tmp_path / "table.csv", (8, 30))


@pytest.mark.parametrize("seed", range(1000, 1030))
def test_a_table_of_many_blocks_reads_back(seed, tmp_path, monkeypatch):
    monkeypatch.setattr(encoding, "CHUNK", 2000)
    monkeypatch.setattr(delimited, "HEAD_BYTES", 500)
    check(seed, tmp_path / "table.csv", (100, 200))
