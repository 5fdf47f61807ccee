"""Frozen with release 1.1: do not edit. The roster's commands, on the files that the release made."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("auth", ["tag", "signature"])
def test_stored_rosters_records_messages_and_sums_go_on(auth, tmp_path):
    shutil.copytree(Path(__file__).with_name("stored"), tmp_path, dirs_exist_ok=True)

    def run(line, stdin=b""):
        return subprocess.check_output([os.environ["TINYLIMB"], *line.split()], cwd=tmp_path, input=stdin)

    site = "utility.key --layout layout.json"
    assert run(f"decrypt {site} {auth}/d.sum") == b"count,power,volts\n1,4.0,241\n"
    columns = "--sender name --group feeder --relay relay" + " --public-key key" * (auth == "signature")
    more = f"--auth {auth} --roster {auth}/roster --devices {auth} -o new.roster"
    run(f"enrol - {columns} {more}", b"name,feeder,relay,key\ne,south,,\nf,south,,\n")
    run(f"encrypt {site} --sender name --devices {auth} --round 7 - -o e.bin", b"name,power,volts\ne,1,200\n")
    add = f"add {site} --roster new.roster --round 7 --skip-bad --missing missing --sum {auth}/d.sum"
    total = run(f"{add} {auth}/a.message {auth}/hub.message e.bin")
    assert run(f"decrypt {site} -", total) == b"count,power,volts\n3,3.5,671\n"
    assert (tmp_path / "missing").read_text() == "own\nf\n"
