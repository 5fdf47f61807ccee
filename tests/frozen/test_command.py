"""Frozen with release 1.0: do not edit. Every command and option, on the files that the release made."""

import os
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def run(tmp_path):
    shutil.copytree(Path(__file__).with_name("stored"), tmp_path, dirs_exist_ok=True)

    def command(line, expect=0, stdin=b""):
        arguments = [os.environ["TINYLIMB"], *shlex.split(line)]
        result = subprocess.run(arguments, cwd=tmp_path, input=stdin, capture_output=True, check=False)
        assert result.returncode == expect, result.stderr
        return result.stdout

    return command


@pytest.mark.parametrize("key", ["paillier", "curve"])
def test_stored_messages_open_and_join_new_ones(run, key):
    decrypt = f"decrypt {key}.key --layout layout.json --threads 2"
    assert run(f"{decrypt} {key}.messages") == b"count,power,volts\n1,-1.5,230\n1,4.0,241\n"
    assert run(f"{decrypt} {key}.sum") == b"count,power,volts\n2,2.5,471\n"
    run(f"encrypt {key}.pub --layout layout.json --round 8 --sender meter readings.csv -o new.bin")
    run(f"add {key}.pub {key}.sum new.bin", expect=1)
    total = run(f"add {key}.pub --across-rounds {key}.sum new.bin")
    assert run(f"{decrypt} -", stdin=total) == b"count,power,volts\n4,5.0,942\n"
    total = run(f"add {key}.pub --round 7 --skip-bad new.bin {key}.messages")
    assert run(f"{decrypt} -", stdin=total) == b"count,power,volts\n2,2.5,471\n"


def test_csv_options(run):
    options = "--separator ';' --header-row 2 --decimal-mark ,"
    table = b"title\nid;power;volts\n1;0,26;200\n"
    run(f"layout - {options} --skip id --decimals 2 --min 0 --max 300 --max-count 5 -o new.json", stdin=table)
    assert run("inspect new.json")
    message = run(
        f"encrypt curve.pub --layout layout.json {options} --allow-rounding --threads 1 -", stdin=table
    )
    totals = run("decrypt curve.key --layout layout.json --table-bytes 4096 -", stdin=message)
    assert totals == b"count,power,volts\n1,0.3,200\n"


def test_stored_python_paillier_numbers_open_and_add(run):
    assert float(run("decrypt paillier.key number.json")) == -2.5
    run("encrypt paillier.pub --format phe --value=7 --exponent=0 -o seven.json")
    assert float(run("decrypt paillier.key -", stdin=run("add paillier.pub number.json seven.json"))) == 4.5


@pytest.mark.parametrize("key", ["paillier", "curve", "rsa"])
def test_stored_keys_open(run, key):
    assert run(f"pubkey {key}.key") == run(f"pubkey {key}.pub")
    assert b"in_flash" in run(f"header {key}.pub --name key --table-bytes 1024")
    run(f"header {key}.key --name key --private -o key.hpp")


@pytest.mark.parametrize("name", ["device.seed", "layout.json", "paillier.key", "curve.pub", "curve.sum"])
def test_stored_files_are_recognised(run, name):
    assert run(f"inspect {name}")


@pytest.mark.parametrize(
    "kind", ["paillier --bits 512 --fast", "elgamal --curve secp160r1", "ec --curve P-192", "rsa --bits 1024"]
)
def test_new_keys(run, kind):
    run(f"keygen {kind} --allow-weak -o new.key")
    assert run("pubkey new.key")


def test_exit_codes(run):
    assert run("--version")
    assert run("add --help")
    run("seed -o new.seed")
    run("pubkey readings.csv", expect=1)
    run("pubkey", expect=2)
    run("pubkey absent.key", expect=3)
