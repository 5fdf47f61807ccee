"""Files as utilities and loggers export them: long files, and shapes that must not give a wrong total."""

import hashlib
import json
from datetime import datetime

import pytest
from command import BAD_USAGE, RANGE, Message, attempt, refused, run

LONG = """Home,Channel,At,kWh
N-1,in,2025-03-01 10:00:00.000, 0.250
N-1,out,2025-03-01 10:00:00.000, 0.070
N-2,in,2025-03-01 10:00:00.000,NULL
N-1,in,2025-03-01 10:30:00.000, 0.125
N-2,in,2025-03-01 10:59:59.999, 1.500
"""
LAYOUT = [*RANGE, "--max-count", 99]


@pytest.fixture(scope="module")
def site(paillier, tmp_path_factory):
    return paillier.with_layout(tmp_path_factory.mktemp("long") / "layout", LONG, "--take", "KWH", *LAYOUT)


def encrypting(site, *options):
    return ["encrypt", site.public, "--layout", site.layout, *options, "-"]


def names_in(table, *options):
    data = table if isinstance(table, bytes) else table.encode()
    return [
        field["name"] for field in json.loads(run("layout", "-", *options, *LAYOUT, stdin=data))["fields"]
    ]


def test_a_long_file(site):
    options = ["--sender", "home", "--where", "channel=in", "--skip-missing", "--time", "at", "--period", 30]
    done = attempt(*encrypting(site, *options), stdin=LONG.encode())
    assert done.stderr == b"tinylimb: encrypted 3, skipped 1 with a missing reading\n"
    first = int(datetime.fromisoformat("2025-03-01T10:00Z").timestamp()) // 1800
    assert [message.round for message in Message.split(done.stdout)] == [first, first + 1, first + 1]
    assert site.decrypt(done.stdout) == "count,kWh\n1,0.250\n1,0.125\n1,1.500\n"


def test_a_sender_may_be_any_text(site):
    names = ["N-1", "n-1", "Škoda 7", "-1", "1.5", str(2**64)]
    table = "id,kWh\n" + "".join(f"{name},0\n" for name in [*names, "007", '="0042"', 2**64 - 1])
    hashed = [hashlib.sha256(f"tinylimb sender 1\n{name}".encode()).digest()[:8] for name in names]
    senders = [message.sender for message in Message.split(site.encrypt(table, "--sender", "id"))]
    assert senders == [*map(int.from_bytes, hashed), 7, 42, 2**64 - 1]


def test_where(site):
    table = "a,b,kWh\nx,1,1\nx,2,2\ny,1,4\nz,1,8\n"
    assert site.totals(table, "--where", "a=x", "--where", "a = y", "--where", "b=1").endswith("\n2,5.000\n")
    assert "no row matches" in refused(*encrypting(site, "--where", "a=w"), stdin=table.encode())
    for nearly in ("X", "x.", "\N{FULLWIDTH LATIN SMALL LETTER X}"):
        assert "only in case" in refused(*encrypting(site, "--where", f"a={nearly}"), stdin=table.encode())
    refused(*encrypting(site, "--where", "a"), stdin=table.encode(), code=BAD_USAGE)


@pytest.mark.parametrize("mark", ["", "?", "NaN", "NA", "Null", "#N/A", "-", "\\N"])
def test_a_missing_reading_is_never_zero(site, mark):
    table = f"id,kWh\n1,{mark}\n2,3\n".encode()
    assert "--skip-missing" in refused(*encrypting(site), stdin=table)
    assert (
        site.decrypt(attempt(*encrypting(site, "--skip-missing"), stdin=table).stdout)
        == "count,kWh\n1,3.000\n"
    )


def test_only_missing_readings_are_skipped(site):
    assert "not a number" in refused(*encrypting(site, "--skip-missing"), stdin=b"id,kWh\n1,2\n2,error\n")
    assert "every row" in refused(*encrypting(site, "--skip-missing"), stdin=b"id,kWh\n1,NA\n")


@pytest.mark.parametrize(
    ("cell", "spelling", "meant"),
    [
        ("2024-02-29T23:59:59.9999999Z", None, "2024-02-29T23:59Z"),
        ("2024-02-29 01:15+05:30", None, "2024-02-29T01:15+05:30"),
        ("2024-02-29 01:15:07,5 -0800", None, "2024-02-29T01:15-08:00"),
        ("20240229T011507+01", None, "2024-02-29T01:15+01:00"),
        ("2024-02-29", None, "2024-02-29T00:00Z"),
        ("2024-02-29 24:00:00", None, "2024-03-01T00:00Z"),
        ("2016-12-31T23:59:60Z", None, "2016-12-31T23:59Z"),
        ("1/2/24 3:04 PM", "%m/%d/%y %I:%M %p", "2024-01-02T15:04Z"),
        ("01.02.2024 03:04:05.678+0100", "%d.%m.%Y %H:%M:%S.%f%z", "2024-02-01T03:04+01:00"),
        ("1700000000", "%s", "2023-11-14T22:13Z"),
    ],
)
def test_a_time_gives_the_round_in_any_zone(site, cell, spelling, meant, monkeypatch):
    monkeypatch.setenv("TZ", "EST5EDT")
    options = ["--time", "at", "--period", 1, *(["--time-format", spelling] if spelling else [])]
    (message,) = Message.split(site.encrypt(f'at,kWh\n"{cell}",1\n', *options))
    assert message.round == datetime.fromisoformat(meant).timestamp() // 60


@pytest.mark.parametrize(
    "cell",
    [
        "01/02/2024 00:30",
        "2023-02-29",
        "01-02-03",
        "2024-01-02 25:00",
        "2024-01-02 10:00 CET",
        "10:00",
        "45292",
        "1700000000",
        "202411",
    ],
)
def test_any_other_time_is_refused(site, cell):
    complaint = refused(
        *encrypting(site, "--time", "at", "--period", 30), stdin=f"at,kWh\n{cell},1\n".encode()
    )
    assert "row 2, column 1" in complaint and "--time-format" in complaint


@pytest.mark.parametrize(
    "options",
    [
        "--time at",
        "--period 30",
        "--time at --period 0",
        "--time at --period 30 --round 1",
        "--time at --period 30 --time-format %Z",
        "--encoding klingon",
    ],
)
def test_options_that_cannot_work(site, options):
    refused(*encrypting(site, *options.split()), stdin=LONG.encode(), code=BAD_USAGE)


@pytest.mark.parametrize(
    ("encoding", "name"), [("windows-1251", "Мощность"), ("shift_jis", "消費電力表"), ("utf-16be", "電力")]
)
def test_a_stated_encoding(encoding, name):
    assert names_in(f"{name}\n1\n".encode(encoding), "--encoding", encoding) == [name]


def test_another_alphabet_gets_a_warning():
    assert b"--encoding" in attempt("layout", "-", *LAYOUT, stdin="Мощность\n1\n".encode("cp1251")).stderr


@pytest.mark.parametrize(
    ("table", "options", "total"),
    [
        (
            "Site;Type;Unit\n0042;load;W\nSlot;kWh\n00:30;40\n01:00;50\n01:30;5\n",
            ["--skip", "slot"],
            "3,95.000",
        ),
        ("Site;Type\nA;load\nSlot;kWh\n00:30;40\n01:00;50\n", ["--take", "kWh"], "2,90.000"),
        ('Id;kWh\n="0099";0,75\n"a;=""b";="1,5"\n', ["--skip", "id"], "2,2.250"),
        ("Day,kWh,Note\n1 May,0.5\n2 May,0.25,away\n3 May,1\n", ["--take", "kWh"], "3,1.750"),
        ("Unit,kWh,Unit\nflat A,1,kWh\nflat B,2,kWh\n", ["--skip", "unit"], "2,3.000"),
    ],
)
def test_shapes_that_are_read(paillier, tmp_path, table, options, total):
    site = paillier.with_layout(tmp_path / "layout", table, *options, *LAYOUT)
    assert site.totals(table) == f"count,kWh\n{total}\n"


@pytest.mark.parametrize(
    ("table", "named", "options", "total"),
    [
        ("Tag;kWh\nMo;1,532\nDi;2,507\nGesamt;4,039\n", "--no-totals-row", [], "3,8.078"),
        ("id,kWh\n1,1.532\n2,2.507\n99,4.039\n", "--no-totals-row", [], "3,8.078"),
        ("day,kWh\n1 May,1\n2 May,2\n,3\n3 May,7\n", "--no-totals-row", [], "4,13.000"),
        ("day,kWh\nall,3\n1 May,1\n2 May,2\n", "--no-totals-row", [], "3,6.000"),
        ("who,kWh\nSum,1\nLee,5\n", "--no-totals-row", [], "2,6.000"),
        ('"Day";"kWh"\n"1";2025-01-01;0.25\n"2";2025-01-02;0.5\n', "--row-names", [], "2,0.750"),
        ("kWh\n1.2339999\n0.1\n", "--allow-rounding", [], "2,1.334"),
    ],
)
def test_a_refusal_names_the_option_that_overrules_it(site, table, named, options, total):
    assert named in refused(*encrypting(site), stdin=table.encode())
    assert site.totals(table, named, *options) == f"count,kWh\n{total}\n"


def test_a_sum_that_may_be_chance_is_taken(site):
    done = attempt(*encrypting(site), stdin=b"kWh\n1\n2\n3\n")
    assert done.returncode == 0 and b"warning: standard input: row 4 is the sum" in done.stderr
    assert site.totals("id,kWh\n1,1\n2,2\n3,3\n").endswith("\n3,6.000\n")
    assert site.totals("kWh\n1.2345e1\n0\n12.345\n").endswith("\n3,24.690\n")


def test_a_row_that_lacks_a_usual_number_is_refused(site):
    assert "row 3, column 3" in refused(*encrypting(site), stdin=b"id,kWh,V\n1,2,230\n3,231\n3,4,229\n")


def test_a_file_with_no_header():
    for table in [b"0.25\n0.5\n", b"2025-01-01;0,25\n2025-01-02;0,5\n"]:
        skip = ["--skip", "2025-01-01"] if b";" in table else []
        assert "--header-row 1" in refused("layout", "-", *skip, *LAYOUT, stdin=table)
    assert b"looks like readings" in attempt("layout", "-", *LAYOUT, stdin=b"250\n300\n").stderr
    assert names_in("0.25\n0.5\n", "--header-row", 1) == ["0.25"]
    assert names_in("id,0.5,7\n1,2,3\n", "--skip", "id") == ["0.5", "7"]
    assert names_in("0,0.5,1,1.5\n1,2,3,4\n") == ["0", "0.5", "1", "1.5"]


@pytest.mark.parametrize(
    ("start", "name"),
    [
        ('<?xml version="1.0"?>\n<feed xmlns="a">\n', "Green Button"),
        ("100,NEM12,202501010000,A,B\n200,1,E1\n", "NEM12"),
        ("200,1,E1,E1,,,kWh,30,\n300,20250101,1,2\n", "NEM12"),
    ],
)
def test_other_formats_are_refused_by_name(site, start, name):
    for command in [encrypting(site), ["layout", "-", *LAYOUT], ["inspect", "-"]]:
        assert name in refused(*command, stdin=start.encode())
