"""Frozen with release 1.1: do not edit. header --cache."""

import os
import subprocess
from pathlib import Path


def test_tables_for_a_chip_with_a_cache():
    key = Path(__file__).parents[1] / "multi" / "stored" / "four.pub"
    command = [os.environ["TINYLIMB"], "header", key, "--name", "four", "--cache"]
    assert b"struct four_record" in subprocess.check_output(command)
