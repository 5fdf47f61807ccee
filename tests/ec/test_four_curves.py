"""A firmware links one engine for its curves, and only the products that its keys' tables call for."""

import subprocess

import pytest
from simulator import firmware, simulate
from textbook import Curve

CURVES = ("prime192v1", "prime239v1", "secp160k1", "secp128r1")
# Montgomery's reduction, the curves' data and their typed calls.
MOST_ADDED_BYTES = 8_500


def symbols_of(image):
    return subprocess.check_output(["llvm-nm-19", "-C", firmware(image)], text=True)


@pytest.mark.parametrize("chip", ["atmega128", "msp430f5529"])
def test_four_curves_share_one_engine(chip):
    image = firmware(f"ec_four_curves_{chip}")
    four = simulate(chip, image)
    assert four.output == b"".join(on.compressed(on.times(9, on.g))[1:] for on in map(Curve, CURVES))

    one = simulate(chip, firmware(f"ec_one_curve_{chip}"), b"", "--size-only")
    assert four.flash - one.flash < MOST_ADDED_BYTES

    symbols = symbols_of(f"ec_four_curves_{chip}").splitlines()
    in_groups = [line for line in symbols if "curve_group<" in line]
    assert in_groups
    assert all("curve_group<tinylimb::detail::shared_arithmetic<" in line for line in in_groups)


def test_a_key_links_combs_or_windows_but_not_both():
    for row, used, unused in (("sign", "comb", "multiples"), ("verify", "multiples", "comb")):
        symbols = symbols_of(f"bench_main_atmega128_ecdsa_p256_{row}.footprint").replace("combine", "")
        assert used in symbols
        assert unused not in symbols
