import pytest

from pcadesk.errors import UserError
from pcadesk.files.reader import read_text
from tests.files.tables import analysed, excluded, fix, labels, read, said

ROWS = "A,1.5,2,7|B,3,2.5,1|C,4,5,2|D,1,1,3"
VALUES = [[1.5, 3, 4, 1], [2, 2.5, 5, 1], [7, 1, 2, 3]]
CLEAN = dict(zip("abc", VALUES, strict=True))


@pytest.mark.parametrize(
    "table",
    [
        f"Survey, second wave|Year:,2020||name,a,b,c|{ROWS}||Source: census, 2020|* estimated",
        f"# made by,some,other,tool|# 1,2,3,4|name,a,b,c|{ROWS}|# end",
        f"# name,a,b,c|{ROWS}",
        f",Size,,Colour|name,a,b,c|,cm,cm,%|{ROWS}",
        f",2019,2019,2020|name,a,b,c|{ROWS}",
        f"name,a,b,c|1,2,3,4|{ROWS}",
        f"name,a,b,c|,(1),(2),(3)|{ROWS}",
        f"name,a,b,c|,-,-,-|{ROWS}",
        f"name,a,b,c|----,---,---,---|{ROWS}",
        f"name,a,b,c|Your name,How old?,How tall?,How far?|q0,q1,q2,q3|{ROWS}",
        f"a,b,c|{ROWS}",
        f"name,a,b,c,,|{ROWS.replace('|', ',,|,,,,,|')},,",
        f"name,a,b,c|{ROWS.replace('|', ',|')},",
        f",,|,name,a,b,c|,{ROWS.replace('|', '|,')}",
        "name,a,b,c|A,1.5,2,7|B,3,2.5,1|name,a,b,c|C,4,5,2|D,1,1,3",
        f"name,a,b,c|{ROWS}||name,x,y,z|E,1,2,3|F,3,2,2",
        f"My small test table|name a b c|{ROWS.replace(',', '   ')}|Source: census of 2020",
        f"# name a b c|{ROWS.replace(',', ' ')}",
        "name\ta\tb\tc|A\t\t1.5\t2\t7|B\t3\t\t\t2.5\t1|C\t4\t5\t2|D\t1\t1\t\t3",
        f"name, a, b, c|{ROWS.replace(',', ' , ')}",
    ],
)
def test_what_surrounds_a_table_changes_nothing(table):
    project = read(table)
    assert analysed(project) == CLEAN
    assert labels(project) == list("ABCD")


def test_skipped_lines_are_listed_and_units_describe_their_columns():
    project = read(f"Survey|name,a,b,c|,cm,kg,%|{ROWS}|Source: census")
    assert all(text in said(project) for text in ["“Survey” (line 1)", "“cm kg %”", "“Source: census” (line 8)"])
    assert [column.description for column in project.dataset.columns] == ["", "cm", "kg", "%"]
    assert project.source.found.header_row == 2


def test_a_clean_table_has_no_notice():
    assert read(f"name,a,b,c|{ROWS}").source.notices == ()


def test_a_second_table_is_offered():
    table = f"name,a,b,c|{ROWS}||name,x,y,z|E,1,2,3|F,3,2,2"
    assert analysed(read(table, **fix(read(table)).reading)) == {"x": [1, 3], "y": [2, 2], "z": [3, 2]}


@pytest.mark.parametrize("names", [["900", "902", "904"], ["1990", "2000", "2005"], ["0.5", "1.0", "1.5"]])
def test_a_row_of_years_or_wavelengths_is_a_header_and_can_be_taken_back(names):
    table = f"name,{','.join(names)}|{ROWS}"
    assert analysed(read(table)) == dict(zip(names, VALUES, strict=True))
    assert len(read(table, **fix(read(table)).reading).dataset) == 5


@pytest.mark.parametrize(
    "table", [ROWS, "1,2,3|4,5,6|7,8,9|2,4,6", "1.5,x,3|4,2,1|5,5,2|1,1,7", "1,,|4,2,1|5,5,2|1,1,7"]
)
def test_a_first_row_of_data_is_no_header(table):
    project = read(table)
    assert len(project.dataset) == 4
    assert project.dataset.columns[0].name == "V1"


def test_years_head_values_that_lie_around_them():
    assert list(analysed(read("land,2015,2020,2022|A,300,5100,950|B,4400,70,2600|C,1200,3000,8"))) == [
        "2015",
        "2020",
        "2022",
    ]


def test_ratings_that_happen_to_be_stepped_are_data():
    assert len(read("3,2,1|5,1,4|2,2,5|1,4,4").dataset) == 4


@pytest.mark.parametrize(
    ("header", "names"),
    [
        ("name,May,,June|,pH,N,pH", ["May pH", "May N", "June pH"]),
        (",May,,June|name,pH,N,pH", ["May pH", "May N", "June pH"]),
        ("name,x,x,y|,mean,sd,mean", ["x mean", "x sd", "y"]),
        ("name,Sales,,Costs|,2019,2020,2020", ["Sales 2019", "Sales 2020", "Costs"]),
        ("name,Age,Rate these,|,,Price,Speed", ["Age", "Rate these Price", "Rate these Speed"]),
        ("name,a,b,c|,2019,2019,2020", ["a", "b", "c"]),
    ],
)
def test_a_header_of_two_rows_is_joined(header, names):
    project = read(f"{header}|{ROWS}")
    assert (analysed(project), labels(project)) == (dict(zip(names, VALUES, strict=True)), list("ABCD"))


def test_eurostats_flags_are_taken_off():
    project = read("unit,geo\\TIME_PERIOD\t2019 \t2020 |PC,AT\t4.5 p\t5 ep|PC,BE\t: c\t6.5 |PC,DE\t3 \t2.5 b")
    assert analysed(project) == {"2019": [4.5, None, 3], "2020": [5, 6.5, 2.5]}


def test_names_are_trimmed_and_made_distinct():
    project = read('x, x ,x (2),,"two\nlines",NA|1,2,3,4,5,7|2,1,5,3,4,1')
    assert list(analysed(project)) == ["x", "x (3)", "x (2)", "V4", "two lines", "NA"]
    assert list(read(",V1,V2|7,1,2|3,5,1|4,2,2|1,1,7").dataset.by_name) == ["V1 (2)", "V1", "V2"]


def test_the_header_row_can_be_chosen():
    assert analysed(read(f"name,x,y,z|name,a,b,c|{ROWS}", header_row=2)) == CLEAN
    with pytest.raises(UserError, match="no row 9"):
        read(ROWS, header_row=9)


def test_rows_with_few_or_no_values_stay():
    project = read("name,a,b,c|A,1,,|B,1,2,3|C,,,|D,NA,NA,NA|E,4,2,2|F,<1,<1,2|G,3,3,1|H,,,2")
    assert labels(project) == list("ABCDEFGH")


def test_a_complete_row_whose_label_starts_with_a_comment_sign_is_a_case():
    project = read(f"name,a,b,c|#1 X,2,2,4|{ROWS}|# checked twice|#2 Y,5,,1")
    assert labels(project) == ["#1 X", *"ABCD", "#2 Y"]


def test_a_row_with_shifted_cells_is_excluded():
    project = read(f"name,a,b,c|Korea, Rep.,1,2,3|{ROWS}")
    assert excluded(project) == [0]
    assert list(analysed(project)) == list("abc")
    assert excluded(read("a b c|1 2 3|4 6|2 2 9|7 1 1")) == [1]


def test_unquoted_decimal_commas_between_commas_are_refused():
    with pytest.raises(UserError, match="inside numbers"):
        read("a,b|1,5,2,25|3,5,4,75|2,1,7,5")


def test_labels_keep_their_quotes_commas_and_spaces():
    table = 'name,a,b\n5" disk,1,2\n"say ""hi""",3,4\n"open,5,6\nNA,1,1\n007,2,1\n'
    assert labels(read_text(table)) == ['5" disk', 'say "hi"', '"open', "NA", "007"]
    assert labels(read('name, a, b|"x, y" , 1, 2|z, 3, 1')) == ["x, y", "z"]
    assert labels(read("name a b|New York 1 2|New Mexico 3 2|Iowa 2 5")) == ["New York", "New Mexico", "Iowa"]
    assert labels(read("name\ta\tb|Plot 1001\t1\t2|Plot 1002\t3\t2")) == ["Plot 1001", "Plot 1002"]


def test_transposing_drops_titles_and_keeps_a_row_of_words():
    table = "Survey|A,B,C,D|a,1.5,3,4,1|kind,x,x,y,y|b,2,2.5,5,1|c,7,1,2,3|Source: census, 2020"
    project = read(table, transpose=True)
    assert (analysed(project), labels(project)) == (CLEAN, list("ABCD"))
    assert project.dataset.column("kind").values.tolist() == list("xxyy")


@pytest.mark.parametrize(("table", "message"), [("", "empty"), (" |,,|", "empty"), ("a,b,c", "no data")])
def test_no_data_is_an_error(table, message):
    with pytest.raises(UserError, match=message):
        read(table)
