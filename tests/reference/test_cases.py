"""Runs every reference case through the command line, and compares the CSV files with R's answers."""

import csv
import json
import re
from pathlib import Path

import pytest

from pcadesk.cli import main

HERE = Path(__file__).parent
ONLY_COMPONENTS = {"loadings", "rotated_loadings", "scores"}
IN_FILE_ORDER = ONLY_COMPONENTS | {"eigenvalues", "descriptives", "ranking", "predictions"}


@pytest.mark.parametrize("path", sorted((HERE / "cases").glob("*.json")), ids=lambda path: path.stem)
def test_case(path, tmp_path, capsys):
    case = json.loads(path.read_text(encoding="utf-8"))
    command = [
        "analyze",
        str(HERE / "data" / case["file"]),
        *(arg.replace("{data}", str(HERE / "data")) for arg in case["args"]),
    ]
    if "apply" in case:
        project = str(tmp_path / "model.pcadesk")
        assert main([*command, "--save", project]) == 0
        command = ["apply", project, str(HERE / "data" / case["apply"])]

    status, said = main([*command, "--csv", str(tmp_path)]), capsys.readouterr().err

    # Where a file can be read in two ways, naming the doubt is as good as the right reading.
    if "or_says" in case and status in (0, 2) and re.search(case["or_says"], said, re.IGNORECASE):
        return
    assert status == case.get("exit", 0)
    assert re.search(case.get("says", ""), said, re.IGNORECASE)
    assert "never_says" not in case or not re.search(case["never_says"], said, re.IGNORECASE)
    for name, expected in case.get("tables", {}).items():
        with (tmp_path / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            header, *lines = csv.reader(file)
        if name in ONLY_COMPONENTS:
            assert header[1:] == expected["columns"]
        if name in IN_FILE_ORDER:
            assert [line[0] for line in lines if line[0] in expected["rows"]] == expected["rows"]
        cells = {line[0]: dict(zip(header[1:], line[1:], strict=True)) for line in lines}
        texts = [cells[row][column] for row in expected["rows"] for column in expected["columns"]]
        wanted = [value for row in expected["values"] for value in row]
        found = [text if isinstance(value, str) else float(text) for text, value in zip(texts, wanted, strict=True)]
        assert found == pytest.approx(wanted, rel=case["tolerance"], abs=case["tolerance"]), name
