"""ECDH on binary curves in firmware, against the affine formulas and NIST's vectors."""

import os
import random
import re

import pytest
from binary_curves import binary_curve
from simulator import firmware, simulate
from vectors import read_vectors

IMAGES = os.environ["IMAGES"].split(",")
NIST_NAMES = {"sect163k1": "K-163", "sect233k1": "K-233", "sect283k1": "K-283", "sect163r2": "B-163"}


def exchange(image, d, peer):
    """The firmware's compressed point, and its secret."""
    chip, _, _, name, _ = image.split("_")
    curve = binary_curve(name)
    run = simulate(chip, firmware(f"ec_{image}"), d.to_bytes(curve.scalar_size) + curve.uncompressed(peer))
    assert run.regions[0].watchdog_gap <= 1_000_000
    return run.output[: 1 + curve.size], int.from_bytes(run.output[1 + curve.size :])


@pytest.mark.parametrize("image", IMAGES)
def test_an_exchange(image):
    curve, rng = binary_curve(image.split("_")[3]), random.Random(image)
    d, k = rng.randrange(1, curve.order), rng.randrange(1, 1000)
    expected = curve.compressed(curve.point(d)), curve.point(curve.cofactor * d * k)[0]
    assert exchange(image, d, curve.point(k)) == expected


@pytest.mark.may_skip
def test_nist_vectors():
    text = read_vectors("ecdh/KAS_ECC_CDH_PrimitiveTest.txt")
    images = [(image, name) for image in IMAGES if (name := image.split("_")[3]) in NIST_NAMES]
    assert images
    for image, name in images:
        first = text.partition(f"[{NIST_NAMES[name]}]")[2].split("COUNT")[1]
        record = {field: int(value, 16) for field, value in re.findall(r"(\w+) = (\w+)", first)}
        expected = binary_curve(name).compressed((record["QIUTx"], record["QIUTy"])), record["ZIUT"]
        assert exchange(image, record["dIUT"], (record["QCAVSx"], record["QCAVSy"])) == expected
