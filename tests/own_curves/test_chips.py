"""A user's curve, raw points and low s on simulated chips, against python-ecdsa."""

import hashlib
import os

import ecdsa
import pytest
from simulator import firmware, simulate

CURVE = ecdsa.curves.curve_by_name("BRAINPOOLP160t1")


@pytest.mark.parametrize("chip", os.environ["CHIPS"].split(","))
def test_own_curve(chip):
    peer = CURVE.generator * 12345
    keys = (
        ecdsa.SigningKey.from_secret_exponent(CURVE.order // i, CURVE, hashlib.sha256) for i in range(2, 99)
    )
    low_s = {"sigencode": ecdsa.util.sigencode_string_canonize}
    key = next(key for key in keys if key.sign_deterministic(b"on") != key.sign_deterministic(b"on", **low_s))
    shared = (peer * key.privkey.secret_multiplier).to_bytes()[:20]

    done = simulate(chip, firmware(f"own_curve_{chip}"), key.to_string() + peer.to_bytes())
    assert done.output == key.verifying_key.to_string() + shared + key.sign_deterministic(b"on", **low_s)
    assert max(region.watchdog_gap for region in done.regions) < 1_000_000
