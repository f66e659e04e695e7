import numpy as np
import pytest

from tests.files.tables import analysed, excluded, labels, read

FULL = np.array([[1, 0.5, 0], [0.5, 1, -0.3], [0, -0.3, 1]])


def completed(project):
    values = np.array(list(analysed(project).values()), float)
    return np.where(np.isnan(values), np.where(np.eye(len(values)), 1, values.T), values)


@pytest.mark.parametrize(
    "table",
    [
        ",id,n,total|id,1,.5,0|n,.5,1,-.3|total,0,-.3,1",
        "Table 2|N,128|,id,n,total|id,1|n,.5,1|total,0,-.3,1|Note. *p < .05",
        ",id,n,total|id,—,.50**,.00|n,,—,−.30*|total,,,—",
        ",id,n,total|id,,,|n,.5,,|total,0,-.3,",
        ",id,n,total|id,(.85)|n,.5,(.9)|total,0,-.3,(.7)",
        ",id,n|n,.5|total,0,-.3",
        ",n,total|id,.5,0|n,,-.3",
        "id n total|id 1|n .5 1|total 0 -.3 1",
        "id n total|id 1 .5 0|n 1 -.3|total 1",
        "\tid\tn\ttotal|id\t\t.5\t0|n\t.5\t\t-.3|total\t0\t-.3",
        "id,1|n,.5,1|total,0,-.3,1",
        ";id;n;total|id;1,000|n;0,5;1,000|total;0;-0,3;1,000",
        "Variable,M,SD,1,2,3|1. id,3.2,1.1,—|2. n,4.1,0.9,.5**,—|3. total,30,5.5,0,-.3*,—",
        ",1,2|1. id|2. n,.5|3. total,0,-.3|Mean,3,4|SD,1,2",
        ",,1,2,3|1,id,1|2,n,.5,1|3,total,0,-.3,1",
    ],
)
def test_a_printed_matrix_becomes_a_square_with_named_columns(table):
    project = read(table)
    assert list(analysed(project)) == labels(project) == ["id", "n", "total"]
    assert np.array_equal(completed(project), FULL)
    assert not excluded(project)


@pytest.mark.parametrize(
    "table",
    [
        "1,.5,0|.5,1,-.3|0,-.3,1",
        "1|.5 1|0 -.3 1",
        "-|.5,-|0,-.3,-",
        "a,b,c|,,|.5,,|0,-.3,",
        ",0,1,2|0,1,.5,0|1,.5,1,-.3|2,0,-.3,1",
    ],
)
def test_a_matrix_needs_no_labels(table):
    assert np.array_equal(completed(read(table)), FULL)


def test_a_nameless_triangle_has_a_diagonal_only_if_its_edge_can_be_variances():
    assert completed(read(".04|.01,.09|.005,.02,.16")).diagonal().tolist() == [0.04, 0.09, 0.16]
    assert completed(read(".2|.7,.3|.1,.4,.6")).diagonal().tolist() == [1, 1, 1, 1]


def test_a_variance_of_nines_is_no_code():
    table = ",a,b,c,d|a,999,1,2,3|b,1,5,1,1|c,2,1,6,2|d,3,1,2,7"
    assert analysed(read(table))["a"] == [999, 1, 2, 3]


def test_rows_in_another_order_keep_their_own_labels():
    assert labels(read(",a,b,c|c,0,-.3,1|a,1,.5,0|b,.5,1,-.3")) == ["c", "a", "b"]


def test_a_square_table_of_cases_keeps_its_labels_and_names():
    project = read("name,a,b,c|X,1,2,4|Y,3,5,6|Z,9,7,1")
    assert (labels(project), list(analysed(project))) == (list("XYZ"), list("abc"))


def test_the_correlations_table_of_spss():
    project = read(
        "Correlations|,,a,b,c"
        "|a,Pearson Correlation,1,.500**,.000|,Sig. (2-tailed),,.001,.990|,N,40,40,40"
        "|b,Pearson Correlation,.500**,1,-.300|,Sig. (2-tailed),.001,,.060|,N,40,40,40"
        "|c,Pearson Correlation,.000,-.300,1|,Sig. (2-tailed),.990,.060,|,N,40,40,40"
    )
    assert labels(project) == list("abc")
    assert np.array_equal(completed(project), FULL)


def test_a_matrix_with_a_bad_cell_is_still_delivered_square():
    assert analysed(read(",a,b,c|a,oops|b,.5,1|c,0,-.3,1|Total,1,1,1"))["a"] == [None, 0.5, 0]


@pytest.mark.parametrize("seed", range(60))
def test_a_matrix_in_a_random_style_reads_back(seed):
    rng = np.random.default_rng(seed)
    size, separator, decimal = rng.integers(3, 12), rng.choice([";", "\t"]), rng.choice([".", ","])
    values = np.corrcoef(rng.normal(size=(size, 20))).round(rng.choice([2, 3]))
    names = [f"item {chr(97 + index)}" for index in range(size)]
    shown = [np.greater, np.less, np.not_equal][rng.integers(3)]
    diagonal, numbered, padded = rng.choice(["1", "1.00", "", "—"]), rng.random() < 0.5, rng.random() < 0.5
    lines = [["Table 3"]] * rng.integers(2) + [["", *(map(str, range(1, size + 1)) if numbered else names)]]
    for row, name in enumerate(names):
        cells = [f"{value}{'*' * rng.integers(3)}" * int(shown(row, at)) for at, value in enumerate(values[row])]
        cells[row] = diagonal
        lines.append([f"{row + 1}. {name}" if numbered else name, *(cell.replace(".", decimal) for cell in cells)])
    lines += [["Note. N = 20"]] * rng.integers(2)
    project = read("|".join(separator.join(line).rstrip("" if padded else separator) for line in lines))
    assert list(analysed(project)) == labels(project) == names
    assert np.array_equal(completed(project), values)
