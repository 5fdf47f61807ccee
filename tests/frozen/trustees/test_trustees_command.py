"""Frozen with release 1.1: do not edit. The trustees' commands, on the files that the release made."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
TOTALS = b"count,power,volts\n3,6.0,690\n"


def run(folder, line, stdin=b""):
    command = [os.environ["TINYLIMB"], *line.split()]
    return subprocess.run(command, cwd=folder, input=stdin, capture_output=True, check=False)


def approving(key, trustee, roster="roster"):
    known = f"--layout layout.json --roster {roster} --round 7"
    return f"approve {key}/{trustee}.share {known} --journal {key}/{trustee}.journal"


@pytest.mark.parametrize("key", ["paillier", "pairs", "multi"])
def test_stored_committees_shares_journals_and_parts_go_on(key, tmp_path):
    shutil.copytree(HERE / "stored", tmp_path, dirs_exist_ok=True)
    part = run(tmp_path, f"{approving(key, 2)} {key}/messages").stdout
    assert (
        run(tmp_path, f"combine {key}/committee.json --layout layout.json {key}/1.part -", part).stdout
        == TOTALS
    )
    messages = (tmp_path / key / "messages").read_bytes()
    assert (
        b"approved already" in run(tmp_path, f"{approving(key, 1)} -", messages[len(messages) // 3 :]).stderr
    )
    assert run(tmp_path, f"{approving(key, 1)} --skip-bad -", messages).returncode == 0


def test_trustees_take_what_firmware_proves(tmp_path):
    shutil.copytree(HERE.parent / "authenticated/stored", tmp_path, dirs_exist_ok=True)
    messages = subprocess.check_output(
        [Path(os.environ["TINYLIMB"]).with_name("frozen_proven")], cwd=tmp_path
    )
    assert run(tmp_path, "split utility.key --trustees 3 --quorum 2 --min-count 2 -o new").returncode == 0
    parts = b"".join(
        run(tmp_path, f"{approving('new', i, 'signature/roster')} -", messages).stdout for i in (1, 3)
    )
    totals = run(tmp_path, "combine new/committee.json --layout layout.json -", parts).stdout
    assert totals == b"count,power,volts\n2,8.0,482\n"
