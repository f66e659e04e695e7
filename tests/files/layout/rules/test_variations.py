"""The same kinds of file as other authors write them, and clean files that look alike."""

import pytest

from pcadesk.model.edits.settings import apply_settings
from tests.files.tables import analysed, excluded, fix, measurements, read, said, sites, table


def with_column(values, name="Cd"):
    return table({"site": sites(len(values)), name: values} | measurements(len(values)))


@pytest.mark.parametrize("cell", ["0.5 U", "0.5UJ", "<0.5 U", "ND (0.5)", "ND<0.5", "<0.5 mg/L", "менее 0,5"])
def test_a_stated_limit_is_halved(cell):
    assert analysed(with_column([2.5, cell, 3.5, 4.5]))["Cd"] == [2.5, 0.25, 3.5, 4.5]


def test_estimates_are_numbers_even_in_a_column_of_nothing_but_qualified_values():
    project = with_column(["1.2 J", "0.5 U", "0.5 U", "0.8 J"])
    assert analysed(project)["Cd"] == [1.2, 0.25, 0.25, 0.8]
    assert "marked J" in said(project)


@pytest.mark.parametrize(
    "values",
    [
        [f"{value}.5 J" for value in range(12)],
        [0, *(f"{value}.5 U" for value in range(11))],
        ["<0.5"] * 8 + ["lost", "broken", "trace", 1.2],
        [f"{value} mmol" for value in range(12)],
        [">100"] * 11 + [55],
    ],
)
def test_a_column_of_limits_or_of_numbers_with_a_unit_is_named(values):
    assert said(with_column(values)) == "Not analysed, as most cells are limits or numbers with words attached: Cd."


@pytest.mark.parametrize(
    "values",
    [
        ["10 mM", "20 mM"] * 6,
        ["<18", "18-64", ">64"] * 4,
        ["12A", "12J", "14B"] * 4,
        ["1J", "2J", "1U"] * 4,
        ["1U", "2U"] * 6,
        [f"{day} Jan" for day in range(1, 13)],
    ],
)
def test_levels_and_bands_are_plain_text(values):
    assert said(with_column(values)) == ""


@pytest.mark.parametrize(
    "answers",
    [
        "Nooit|Zelden|Soms|Vaak|Altijd",
        "Discordo totalmente|Discordo|Indiferente|Concordo|Concordo totalmente",
        "Sangat tidak setuju|Tidak setuju|Netral|Setuju|Sangat setuju",
        "Strongly disagree|Disagree|Neither|Agree|Strongly agree",
    ],
)
def test_scales_in_other_words(answers):
    assert analysed(table(dict.fromkeys("pqr", answers.split("|") * 2)))["p"] == [1, 2, 3, 4, 5] * 2


@pytest.mark.parametrize("word", ["Weet niet", "Ne se prononce pas", "No answer / refused"])
def test_non_answers_in_other_words(word):
    columns = dict.fromkeys("pqr", ("Never", "Rarely", "Often", word))
    assert analysed(table(columns))["p"] == [1, 2, 3, None]


def test_answer_codes_are_offered_by_their_numbers():
    project = table({"p": ["A1", "A2"] * 3, "q": ["A2", "A10", "A5"] * 2, "r": ["A4", "A5"] * 3} | measurements(6))
    assert "q" not in analysed(project)
    assert analysed(apply_settings(project, fix(project).settings))["q"] == [2, 10, 5] * 2


def test_two_digit_negative_codes_among_ratings():
    assert analysed(table({name: [1, 2, 5, 3, -77, -99] for name in "pqr"}))["p"] == [1, 2, 5, 3, None, None]


def test_indicators_that_differ_only_in_case_are_named_unless_a_unit_has_both():
    def long(names):
        return table({"site": sites(4) * 3, "analyte": names} | measurements(12, ["value"]))

    assert "“Cd” and “cd” differ only in case" in said(long(["Cd", "Cd", "cd", "Cd"] + ["Pb"] * 4 + ["Zn"] * 4))
    assert "differ" not in said(long(["CO"] * 4 + ["Co"] * 4 + ["Zn"] * 4))


@pytest.mark.parametrize("label", ["Mondo", "Total OECD", "Приволжский ФО", "Toplam", "合　計", "Всего по области"])
def test_wholes_in_other_words(label):
    assert excluded(table({"site": [*sites(7), label]} | measurements(8))) == [7]


@pytest.mark.parametrize("name", ["Matrikelnummer", "identifiant", "Participant number", "Ranking 2023"])
def test_codes_under_other_names(name):
    assert list(analysed(with_column([412, 87, 950, 133, 561, 208], name))) == ["a", "b", "c"]


def test_a_few_masses_above_widely_spread_intensities_are_the_header():
    masses = ["41.1", "43.2", "57.2", "71.4", "85.3"]
    columns = {mass: [round(value**3) for value in values] for mass, values in measurements(9, masses).items()}
    assert list(analysed(table({"id": sites(9)} | columns))) == masses


def test_a_row_that_numbers_the_columns_may_say_so():
    columns = {name: [number, *values] for number, (name, values) in enumerate(measurements(6, "abcd").items(), 1)}
    assert len(table({"Ort": ["Spalte", *sites(6)]} | columns).dataset) == 6


def test_a_header_with_gaps_is_found_above_a_sparse_first_row():
    project = read("a,,,,e|,4,3,,|1,,3,3,3|3,,5,2,|4,4,3,5,|4,,3,,")
    assert (project.source.found.header_row, len(project.dataset)) == (1, 5)


def test_a_short_last_row_is_a_case_where_other_rows_are_short():
    assert len(read("site,a,b|Alder,3|Birch,1,3|Cedar,5,2|Elm,1,2|Fir,3").dataset) == 5
