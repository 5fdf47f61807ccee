"""A table of any size builds, is linked once, and encrypts rightly and in constant time."""

import os
import random
import subprocess
from pathlib import Path

import pytest
from simulator import firmware, simulate

KEYS = Path(__file__).parents[1] / "security/keys"
CASES = [case.split(",") for case in os.environ["TABLE_CASES"].split()]


@pytest.mark.parametrize(("image", "key", "table_bytes", "chip"), CASES)
def test_large_table(image, key, table_bytes, chip):
    run = simulate(chip, firmware(image), b"\2" + random.Random(1).randbytes(1000))
    assert int(table_bytes) * 3 // 4 < run.flash < int(table_bytes) + 32768
    assert len({(region.cycles, region.trace) for region in run.regions}) == 1
    decrypt = [os.environ["TINYLIMB"], "decrypt", KEYS / f"{key}.key", "--layout", KEYS / "layout.json", "-"]
    assert (
        subprocess.check_output(decrypt, input=run.output) == b"count,energy,balance\n" + b"1,1234,-567\n" * 2
    )
