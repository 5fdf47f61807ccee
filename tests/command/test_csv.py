"""CSV as people save it."""

import csv
import io
import json

import pytest
from command import RANGE, READINGS, TOTALS, attempt, refused, run, write

EUROPEAN = READINGS.replace(",", ";").replace(".", ",")
TABS = READINGS.replace(",", "\t")
HEADER = "meter,kWh,Ångström\n"

SPELLINGS = {
    "semicolons": EUROPEAN,
    "semicolons and points": READINGS.replace(",", ";"),
    "separator line": "sep=;\n" + EUROPEAN,
    "tabs": TABS,
    "tabs and decimal commas": TABS.replace(".", ","),
    "bars": READINGS.replace(",", "|"),
    "byte-order mark": READINGS.encode("utf-8-sig"),
    "UTF-16": TABS.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": ("\ufeff" + READINGS).encode("utf-16-be"),
    "UTF-16 unmarked": READINGS.encode("utf-16-le"),
    "UTF-32": READINGS.encode("utf-32"),
    "Windows-1252": EUROPEAN.encode("cp1252"),
    "CRLF": READINGS.replace("\n", "\r\n"),
    "CR": READINGS.replace("\n", "\r"),
    "no last newline": READINGS[:-1],
    "quotes": '"' + READINGS[:-1].replace(",", '","').replace("\n", '"\n"') + '"\n',
    "quoted decimal commas": '"' + EUROPEAN[:-1].replace(";", '","').replace("\n", '"\n"') + '"\n',
    "spaces": READINGS.replace(",", " ,\u00a0 "),
    "blank rows": "\n" + READINGS.replace("\n", "\n\n,,\n"),
    "trailing separators": READINGS.replace("\n", ",\n"),
    "title": "Feeder 7; half-hours, net\n\n" + READINGS,
    "title with no gap": "Feeder 7\nExported,2024\n" + READINGS,
    "padded title": "Feeder 7;;\n;;\n" + EUROPEAN,
    "title as wide as the table": "Feeder,north,net\n\n" + READINGS,
    "comments": "# feeder, north, net\n" + READINGS,
    "notations": HEADER + "11,4.82e-1,\u22121.5\n12,+1234.50000,-0\n13,2.,1E3\n",
    "float noise": HEADER
    + "11,0.48200000000000004,-1.4999999999999998\n12,1234.5,5.551115123125783e-17\n13,2,1e3\n",
    "thousands": HEADER + '11,0.482,-1.5\n12,"1,234.5",0\n13,2.000,"1,000"\n',
    "European thousands": EUROPEAN.replace("1234", "1.234").replace("1000", "1.000"),
    "spaced thousands": EUROPEAN.replace("1234", "1\u202f234").replace("1000", "1 000"),
}


def as_bytes(text):
    return text if isinstance(text, bytes) else text.encode()


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_spelling_changes_neither_totals_nor_layout(paillier, name):
    assert paillier.totals(SPELLINGS[name], "--sender", "meter") == TOTALS
    layout = run(
        "layout", "-", "--skip", "meter", *RANGE, "--max-count", 1000, stdin=as_bytes(SPELLINGS[name])
    )
    assert layout == paillier.layout.read_bytes()


def test_columns_are_found_by_name(paillier):
    shuffled = 'ÅNGSTRÖM,note,KWH\n-1.5,"two\nlines; 1,5",0.482\n0,,1234.5\n1000,x,2\n'
    assert paillier.totals(shuffled) == TOTALS


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        ("1,,0\n", "row 2, column 2 ('kWh'): the cell is empty"),
        ("1,0,0\n\n2,0,n/a\n", "row 4, column 3 ('Ångström'): 'n/a' is not a number"),
        ("1,nan,0\n", "not a number"),
        ("1,0x10,0\n", "not a number"),
        ("1,1 2,0\n", "not a number"),
        ("1,--1,0\n", "not a number"),
        ("1,2000.001,0\n", "row 2, column 2 ('kWh'): '2000.001' is out of range"),
        ("1,-2.001,0\n", "out of range"),
        ("1,1e999999999999999999999,0\n", "out of range"),
        ("1,18446744073709551.617,0\n", "out of range"),
        ("1,0.4825,0\n", "more than 3 decimals"),
        ("1,0.4820001,0\n", "more than 3 decimals"),
        ("1,0.33333333333333331,0\n", "more than 3 decimals"),
        ("1,1e-30,0\n", "more than 3 decimals"),
        ('1,"1,234",0\n', "'1,234' is ambiguous"),
        ('1,0.5,"0,5"\n', "--decimal-mark"),
        ("1,0,5,0\n", "the row has 4 cells and the header 3"),
        ("1,0,0\n2,0\n", "row 3, column 3"),
        ('1,0,0\n"2,0,0\n3,0,0\n', "row 3, column 1: a quote is never closed"),
        ('1,0,0\n"2"x,0,0\n', "row 3, column 1: a stray quote"),
        ("1,0,0\nTotal,0,0\n", "a row of totals"),
        ("1,0,0\n" + HEADER, "row 3"),
        ("1,\x1b[2J,0\n", "'?[2J'"),
        ("", "no row of readings"),
    ],
)
def test_a_bad_cell_is_named(paillier, rows, complaint):
    text = refused(
        "encrypt", paillier.public, "--layout", paillier.layout, "-", stdin=(HEADER + rows).encode()
    )
    assert text.startswith("tinylimb: standard input: ")
    assert complaint in text


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"", "no header"),
        (b"meter,kWh\n1,2\n", "no column 'Ångström'"),
        ("kWh,kWh,Ångström\n1,2,3\n", "two columns 'kWh'"),
        ("1,2,3\n" + READINGS, "--header-row"),
        ("meter,kWh\n1,2\n" + READINGS, "--header-row"),
        ("kWh,Ångström\n1,2\n" + READINGS, "row 3"),
        ("meter;kWh;Ångström\n1;1.234;0\n", "ambiguous"),
        ("meter;kWh;Ångström\n1;1.234;0,5\n", "ambiguous"),
        (b"PK\3\4 and so on", "workbook"),
        (READINGS.encode("utf-16")[:-1], "damaged"),
        (READINGS + "\0\0\0", "not text"),
    ],
)
def test_a_bad_file_is_named(paillier, data, complaint):
    assert complaint in refused(
        "encrypt", paillier.public, "--layout", paillier.layout, "-", stdin=as_bytes(data)
    )


def test_options_settle_what_is_ambiguous(paillier):
    ambiguous = "meter;kWh;Ångström\n1;1.234;0\n"
    assert paillier.totals(ambiguous, "--decimal-mark", ".").endswith("\n1,1.234,0.000\n")
    assert paillier.totals(ambiguous, "--decimal-mark", ",").endswith("\n1,1234.000,0.000\n")
    assert paillier.totals("1,2,3\n" + READINGS, "--header-row", 2, "--separator", ",") == TOTALS
    assert paillier.totals(HEADER + "1,0.9995,-0.0014\n", "--allow-rounding").endswith("\n1,1.000,-0.001\n")


def test_a_label_on_every_row_is_no_row_of_totals(paillier):
    assert paillier.totals(HEADER + "total,1,1\ntotal,2,2\n").endswith("\n2,3.000,3.000\n")


def test_a_single_column_keeps_its_decimal_commas(paillier, tmp_path):
    column = "kWh\n1,5\n2,25\n3\n"
    site = paillier.with_layout(tmp_path / "layout", column, *RANGE, "--max-count", 9)
    assert site.totals(column) == "count,kWh\n3,6.750\n"


def test_layout_points_out_a_column_of_text():
    assert "--skip" in refused("layout", "-", *RANGE, "--max-count", 9, stdin=b"meter,kWh\nP1,1\nP2,2\n")


def test_a_sender_may_come_from_a_column_of_floats(paillier):
    arguments = ["encrypt", paillier.public, "--layout", paillier.layout, "--sender", "meter", "-"]
    message = run(*arguments, stdin=f"{HEADER}101.0,0,0\n".encode())
    assert int.from_bytes(message[20:28], "big") == 101


def test_a_sender_that_has_lost_digits_is_refused(paillier):
    for sender in ["4.1E+12", "5e+20", "", f"{2**53}.0"]:
        arguments = ["encrypt", paillier.public, "--layout", paillier.layout, "--sender", "meter", "-"]
        assert "row 2, column 1" in refused(*arguments, stdin=f"{HEADER}{sender},0,0\n".encode())


def test_inspect_shows_the_table_as_it_was_read():
    assert run("inspect", "-", stdin=SPELLINGS["padded title"].encode("utf-16")).decode() == READINGS


def test_field_names_stay_text(paillier, tmp_path):
    names = ["=SUM(A1)", "@x", 'say "no", twice', "*/ #error\n#error injected", "ends in \\", "??/", "𝔵"]
    table = io.StringIO()
    csv.writer(table).writerows([names, range(len(names))])
    site = paillier.with_layout(tmp_path / "layout", table.getvalue(), *RANGE, "--max-count", 9)
    assert [field["name"] for field in json.loads(site.layout.read_text())["fields"]] == names
    header = next(csv.reader(io.StringIO(site.totals(table.getvalue()))))
    assert header == ["count", "'=SUM(A1)", "'@x", *names[2:]]
    lines = run("header", site.public, "--name", "key", "--layout", site.layout).decode("ascii").splitlines()
    assert all(line.startswith("//") for line in lines if "error" in line)
    assert not any(line.endswith("\\") or "??" in line or "*/" in line for line in lines)


def test_no_terminal_escape_is_printed(paillier, tmp_path):
    name = "\x1b]0title\x07\x1b[2J\x9b31m\x7fkWh"
    table = f"note,{name}\n{name},1\n"
    site = paillier.with_layout(tmp_path / "layout", table, "--skip", "note", *RANGE, "--max-count", 9)
    assert json.loads(site.layout.read_text())["fields"][0]["name"] == name
    assert site.totals(table) == "count,\\u001b]0title\\u0007\\u001b[2J\\u009b31m\\u007fkWh\n1,1.000\n"
    stray = write(tmp_path / name, "not a message")
    good = write(tmp_path / "good", site.encrypt(table))
    for text in [
        site.layout.read_text(),
        run("inspect", "-", stdin=table.encode()).decode(),
        run("header", site.public, "--name", "key", "--layout", site.layout).decode(),
        refused("encrypt", site.public, "--layout", site.layout, "-", stdin=f"{name}\n5000\n".encode()),
        refused("add", site.public, stray),
        attempt("add", site.public, "--skip-bad", good, stray).stderr.decode(),
    ]:
        assert "kWh" in text
        assert text.replace("\n", "").isprintable()


def test_names_match_in_any_case_and_alphabet(paillier, tmp_path):
    site = paillier.with_layout(
        tmp_path / "layout", "Расход,ΙΣΧΥΣ,sarfiyatı\n1,2,3\n", *RANGE, "--max-count", 9
    )
    assert site.totals("SARFIYATI,ισχυς,РАСХОД\n3,2,1\n").endswith("\n1,1.000,2.000,3.000\n")


def test_inspect_reads_what_encrypt_does():
    table = "Электроэнергия,Напряжение\n1,2\n"
    assert run("inspect", "-", stdin=table.encode("utf-16")).decode() == table
