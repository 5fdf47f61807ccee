"""A firmware's curves share one engine: three more add their fields, their data and their typed calls."""

import subprocess

import pytest
from simulator import firmware, simulate
from textbook import Curve

CURVES = ("prime256v1", "prime192v1", "secp160k1", "secp128r1")
# Mostly the general products, and the folding and Montgomery reductions, which P-256 does without.
MOST_ADDED_BYTES = 13_500


@pytest.mark.parametrize("chip", ["atmega128", "msp430f5529"])
def test_four_curves_share_one_engine(chip):
    image = firmware(f"ec_four_curves_{chip}")
    four = simulate(chip, image)
    assert four.output == b"".join(on.compressed(on.times(9, on.g))[1:] for on in map(Curve, CURVES))

    one = simulate(chip, firmware(f"ec_one_curve_{chip}"), b"", "--size-only")
    assert four.flash - one.flash < MOST_ADDED_BYTES

    symbols = subprocess.check_output(["llvm-nm-19", "-C", image], text=True).splitlines()
    in_groups = [line for line in symbols if "curve_group<" in line]
    assert in_groups
    assert all("curve_group<tinylimb::detail::shared_arithmetic<" in line for line in in_groups)
