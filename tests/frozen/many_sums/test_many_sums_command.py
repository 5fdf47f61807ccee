"""Frozen with release 1.1: do not edit. add --each and --weights, and decrypt --origin."""

import os
import subprocess
from pathlib import Path

KEY = "../../stored/curve.key"
HEADER = b"round,sender,group,count,Wh\n"


def run(line, stdin=b""):
    command = [os.environ["TINYLIMB"], *line.split()]
    return subprocess.check_output(command, cwd=Path(__file__).with_name("stored"), input=stdin)


def origins(sums):
    return run(f"decrypt {KEY} --layout layout.json --origin --roster roster --skip-bad -", sums)


def test_stored_sums_go_on():
    adding = f"add {KEY} --layout layout.json --roster roster --round 7 c.message"
    for earlier in ("groups.sum", "senders.sum"):
        assert (
            origins(run(f"{adding} --each group --sum {earlier}")) == HEADER + b"7,,north,2,5\n7,,south,1,2\n"
        )
    assert origins(run(f"{adding} --each sender")) == HEADER + b"7,c,north,1,4\n"


def test_curves_and_bills():
    messages = run(f"encrypt {KEY} --layout layout.json --sender m --round 7 -", b"m,Wh\na,1\nb,2\n")
    assert origins(run(f"add {KEY} --each round -", messages)) == HEADER + b"7,,,2,3\n"
    bills = run(f"add {KEY} --each sender --across-rounds --weights weights.csv -", messages)
    assert sorted(origins(bills).split()[1:]) == [b",a,north,3,3", b",b,south,3,6"]
