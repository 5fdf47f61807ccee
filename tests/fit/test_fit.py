"""A product that links also runs, within the stack that it asked the linker for."""

import hmac
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from simulator import firmware, simulate

STORED = Path(__file__).parents[1] / "frozen/stored"
METER_KEYS = {"elgamal": "curve.key", "paillier": "paillier.key", "compactpaillier": "paillier.key"}


@pytest.mark.parametrize("case", os.environ["FIT_CASES"].split())
def test_it_runs_in_the_stack_that_it_reserves(case, tmp_path):
    product, chip = case.split("_")
    image = firmware(f"fit_{case}")
    run = simulate(chip, image, b"", "--storage", str(shutil.copy(STORED / "device.seed", tmp_path)))
    sections = subprocess.check_output(["llvm-size-19", "-A", image], text=True)
    reserved = int(re.search(r"\.stack_that_tinylimb_needs +(\d+)", sections)[1])
    assert reserved // 2 < run.stack <= reserved

    sent = run.output
    if product != "compactpaillier":
        sent = sent[:-32]
        assert run.output[-32:] == hmac.digest(b"shared", sent, "sha256")
    if product in METER_KEYS:
        key, layout = STORED / METER_KEYS[product], STORED / "layout.json"
        totals = subprocess.check_output(
            [os.environ["TINYLIMB"], "decrypt", key, "--layout", layout, "-"], input=sent
        )
        assert totals.splitlines()[1].replace(b".", b"").endswith(b"25,228")
