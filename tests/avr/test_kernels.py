"""Holds the AVR kernels against Python and OpenSSL, and checks their constant time."""

import hashlib
import os
import random
import subprocess

import pytest
from simulator import firmware, simulate

SECP160R1 = 2**160 - 2**31 - 1
P256 = 2**256 - 2**224 + 2**192 + 2**96 - 1
P384 = 2**384 - 2**128 - 2**96 + 2**32 - 1
IMAGES = os.environ["AVR_IMAGES"].split(",")
CASES = int(os.environ["AVR_CASES"])
OPERATIONS = ["mul", "sqr", "add", "sub"]


def awkward(rng, size):
    """Runs of 00, ff and noise, which end on byte or word boundaries."""
    run = rng.choice([1, 4, 4, 8, size])
    noise = rng.choice([0, 1, 4])
    parts = [
        rng.choice([b"\0" * run, b"\xff" * run] + [rng.randbytes(run)] * noise) for _ in range(0, size, run)
    ]
    return int.from_bytes(b"".join(parts)[:size], "little") + rng.choice([-1, 0, 0, 1])


def operands(rng, operation, size, modulus, radix):
    """Half the pairs aim at an awkward result, since random ones never land near 0 or the modulus."""
    a, b = (awkward(rng, size) % modulus for _ in range(2))
    if rng.getrandbits(1):
        return a, b
    wanted = rng.choice([b, rng.randrange(-2, 3), rng.getrandbits(rng.choice([31, 33, 64]))])
    if operation == "sqr":
        return pow(wanted * radix, (modulus + 1) // 4, modulus), b
    if operation == "mul":
        try:
            return a, wanted * radix * pow(a, -1, modulus) % modulus
        except ValueError:
            return a, b
    return a, (wanted - a if operation == "add" else a - wanted) % modulus


def check(image, kind, operation, size, cases):
    """Each case is a, b, the modulus and the expected result."""
    head = bytes([kind, operation, size])
    request = b"".join(head + b"".join(x.to_bytes(size, "little") for x in case[:3]) for case in cases)
    run = simulate("atmega128", firmware(image), request)
    replies = [run.output[at : at + size] for at in range(0, len(run.output), size)]
    assert [int.from_bytes(reply, "little") for reply in replies] == [case[3] for case in cases]
    assert len({(region.cycles, region.trace) for region in run.regions}) == 1
    assert run.regions[0].cycles < 900_000


def check_ring(image, kind, operation, size, moduli, radix):
    rng = random.Random(size)
    cases = []
    for modulus in moduli:
        a, b = operands(rng, operation, size, modulus, radix)
        inverse = pow(radix, -1, modulus)
        results = {"mul": a * b * inverse, "sqr": a * a * inverse, "add": a + b, "sub": a - b}
        cases.append((a, b, modulus, results[operation] % modulus))
    check(image, kind, OPERATIONS.index(operation), size, cases)


@pytest.mark.parametrize("image", IMAGES)
@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize(
    ("kind", "size", "prime", "radix"),
    [(0, 20, SECP160R1, 1), (1, 32, P256, 2**256), (2, 32, P256, 2**256)],
    ids=["secp160r1", "p256", "p256_compact"],
)
def test_field(image, operation, kind, size, prime, radix):
    check_ring(image, kind, operation, size, [prime] * CASES, radix)


@pytest.mark.parametrize("image", IMAGES)
def test_half(image):
    rng = random.Random(2)
    values = [awkward(rng, 32) % P256 for _ in range(CASES)]
    values += [2 * each % P256 for each in values]
    check(image, 9, 0, 32, [(x, 0, 0, x * pow(2, -1, P256) % P256) for x in values])


@pytest.mark.parametrize("image", IMAGES)
@pytest.mark.parametrize("operation", OPERATIONS)
@pytest.mark.parametrize(("kind", "size"), [(3, 21), (3, 40), (3, 72), (3, 128), (4, 21)])
def test_any_modulus(image, operation, kind, size):
    rng = random.Random(kind)
    moduli = [awkward(rng, size) % 256**size | 3 for _ in range(CASES * 2 // size)]
    check_ring(image, kind, operation, size, moduli, 256**size)


@pytest.mark.parametrize("image", IMAGES)
@pytest.mark.parametrize("operation", ["mul", "sqr"])
@pytest.mark.parametrize(("size", "gap"), [(64, 569), (128, 105)])  # from R to the greatest prime
def test_montgomery_kernel(image, operation, size, gap):
    rng = random.Random(size)
    radix = 256**size
    top, inner = radix - gap, 2 ** (4 * size)
    triples = [(0, 0, top), (radix - 1, radix - 1, top), (top, 1, top), (inner, inner, top), (1, 1, 3)]
    for _ in range(CASES * 8 // size):
        modulus = min(awkward(rng, size) % radix | 3, top)
        a, b = (awkward(rng, size) % radix for _ in range(2))
        if rng.getrandbits(1):  # an awkward quotient
            a, b = -a * modulus % radix, 1
        triples.append((a, b, modulus))
    cases = [(a, b, m, a * (b if operation == "mul" else a) * pow(radix, -2, m) % m) for a, b, m in triples]
    check(image, 8, OPERATIONS.index(operation), size, cases)


@pytest.mark.parametrize("image", IMAGES)
@pytest.mark.parametrize(
    ("size", "prime"),
    [(15, 257), (20, SECP160R1), (32, P256), (48, P384)],
    ids=["257", "secp160r1", "p256", "p384"],
)
def test_inverse(image, size, prime):
    rng = random.Random(size)
    values = [0, 1, prime - 1] + [awkward(rng, size) % prime for _ in range(CASES * 2 // size)]
    check(image, 5, 0, size, [(x, 0, prime, pow(x, prime - 2, prime)) for x in values])


@pytest.mark.parametrize("image", IMAGES)
@pytest.mark.parametrize("size", [32, 128])
def test_sha256(image, size):
    rng = random.Random(size)
    messages = [awkward(rng, size) % 256**size for _ in range(CASES // 20)]
    digests = [hashlib.sha256(message.to_bytes(size, "little")).digest() for message in messages]
    check(
        image,
        6,
        0,
        size,
        [(0, m, 0, int.from_bytes(d, "little")) for m, d in zip(messages, digests, strict=True)],
    )


@pytest.mark.parametrize("image", IMAGES)
def test_aes(image):
    rng = random.Random(16)
    cases = []
    for key in (bytes(16), b"\xff" * 16, rng.randbytes(16), rng.randbytes(16)):
        blocks = rng.randbytes(16 * 8)
        command = ["openssl", "enc", "-aes-128-ecb", "-nopad", "-K", key.hex()]
        encrypted = subprocess.run(command, input=blocks, capture_output=True, check=True).stdout
        for at in range(0, len(blocks), 16):
            case = (blocks[at : at + 16], key, b"", encrypted[at : at + 16])
            cases.append([int.from_bytes(each, "little") for each in case])
    check(image, 7, 0, 16, cases)
