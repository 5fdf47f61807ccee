"""Frozen with release 1.1: do not edit. The options for long files and real exports."""

import os
import shlex
import subprocess
from pathlib import Path

KEY = Path(__file__).parents[1] / "stored" / "curve.key"
TABLE = """home,register,at,Вт
1,H-001,in,01/03/2025 10:00,1.5
2,H-001,out,01/03/2025 10:00,9
3,H-002,in,01/03/2025 10:29,NA
4,H-003,in,01/03/2025 10:29,2
""".encode("windows-1251")


def test_a_long_file(tmp_path):
    def run(line, stdin):
        command = [os.environ["TINYLIMB"], *shlex.split(line)]
        return subprocess.run(command, cwd=tmp_path, input=stdin, capture_output=True, check=True).stdout

    key = shlex.quote(str(KEY))
    reading = "--encoding windows-1251 --row-names"
    run(f"layout - {reading} --take Вт --decimals 1 --min 0 --max 9 --max-count 9 -o layout", TABLE)
    rows = "--sender home --where register=in --skip-missing --no-totals-row"
    times = "--time at --period 30 --time-format '%d/%m/%Y %H:%M'"
    messages = run(f"encrypt {key} --layout layout {reading} {rows} {times} -", TABLE)
    total = run(f"add {key} --round 967124 -", messages)
    assert run(f"decrypt {key} --layout layout -", total).decode() == "count,Вт\n2,3.5\n"
