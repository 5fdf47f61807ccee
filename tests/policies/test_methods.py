"""Holds the policies that name a method against Python on the chips, and checks their constant time."""

import os
import random

import pytest
from simulator import firmware, simulate

IMAGES = os.environ["IMAGES"].strip(",").split(",")
METHODS = ["caching", "hybrid", "karatsuba", "custom", "scanning"]
CASES_BY_BYTES = {2: 8, 30: 4, 32: 150, 34: 4, 64: 12, 104: 6}  # round the kernels' 32


def awkward(rng, size):
    """Runs of 00, ff and noise, so that carries go far and halves are often equal."""
    run = rng.choice([1, 2, 4, 8, 16])
    noise = rng.choice([0, 1, 4])
    parts = [rng.choice([bytes(run), b"\xff" * run] + [rng.randbytes(run)] * noise) for _ in range(size)]
    return b"".join(parts)[:size]


def multiply(image, method, is_square, size, *options):
    rng = random.Random(size)
    pairs = [(bytes(size), bytes(size)), (b"\xff" * size, b"\xff" * size)]
    pairs += [(awkward(rng, size), awkward(rng, size)) for _ in range(CASES_BY_BYTES[size])]
    request = b"".join(bytes([METHODS.index(method), is_square, size]) + a + b for a, b in pairs)
    run = simulate(image.split("_")[1], firmware(image), request, *options)
    products = [
        int.from_bytes(a, "little") * int.from_bytes(a if is_square else b, "little") for a, b in pairs
    ]
    assert run.output == b"".join(product.to_bytes(2 * size, "little") for product in products)
    return run


@pytest.mark.parametrize("image", IMAGES)
@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("is_square", [False, True], ids=["mul", "sqr"])
def test_products_are_right_and_take_one_path(image, method, is_square):
    for size in CASES_BY_BYTES:
        regions = multiply(image, method, is_square, size).regions
        assert len({(region.trace, region.data_trace) for region in regions}) == 1


@pytest.mark.parametrize("image", [image for image in IMAGES if "msp430" in image])
@pytest.mark.parametrize("method", METHODS[:3])
def test_a_handler_may_multiply_and_sumext_may_be_late(image, method):
    delay = "0" if "MARGIN_0" in image else "1"
    options = ["--interrupt-every", "300", "--max-masked", "500", "--sumext-delay", delay]
    assert multiply(image, method, False, 32, *options).interrupts > 100
