"""The field's kernels at their bounds, and whole exchanges, on the images that X25519_IMAGES names."""

import itertools
import os
import random
import re

import pytest
from rfc7748 import A24, SMALL_ORDER, P, decode, encode, step, x25519
from simulator import firmware, simulate
from vectors import read_vectors

OK, INVALID_POINT = b"\0", b"\x10"
ANY, TIGHT = 2**256, 3 * 2**254
pytestmark = pytest.mark.parametrize("name", os.environ["X25519_IMAGES"].split(","))


def run(name, requests):
    chip = name.partition("_")[0].replace("cortex-m3", "cortex-m4")
    return simulate(chip, firmware(f"x25519_{name}"), b"".join(requests))


def has_step(name):
    return name.startswith("cortex") and "portable" not in name


def operands(bound):
    """Those that make the longest carries, then runs of ones and zeros, then any."""
    choose = random.Random(25519)
    edges = [0, 1, 18, 19, 37, 38, 2**128, 2**224 - 1, 2**240 - 1, 2**248 - 1, 2**254, P - 1, P, 2**255 - 1]
    edges += [2**255, 2**255 + 2**248 - 1, TIGHT - 1, 2 * P, ANY // 38, ANY // A24, ANY - 2**224, ANY - 1]
    runs = [int.from_bytes(choose.choices(b"\0\xff\xff", k=32), "little") for _ in range(10)]
    return [x for x in edges + runs if x < bound] + [choose.randrange(bound) for _ in range(4)]


def test_field_at_its_bounds(name):
    rules = {
        b"*": (lambda a, b: a * b, ANY, TIGHT),
        b"^": (lambda a, _: a * a, ANY, TIGHT),
        b"+": (lambda a, b: a + b, TIGHT, ANY),
        b"-": (lambda a, b: a - b, TIGHT, ANY),
        b"a": (lambda a, b: A24 * a + b, ANY, ANY),
    }
    for sign, (exact, given, promised) in list(rules.items())[: 2 if has_step(name) else None]:
        pairs = list(itertools.product(operands(given), [0] if sign == b"^" else operands(given)))
        results = decode(run(name, (sign + encode(*pair) for pair in pairs)).output)
        for (a, b), result in zip(pairs, results, strict=True):
            assert result < promised and (result - exact(a, b)) % P == 0, f"{a:x} {sign} {b:x}"

    if has_step(name):
        choose, values = random.Random(7748), operands(TIGHT)
        cases = [(choose.choice([b"s", b"S"]), choose.choices(values, k=5)) for _ in range(1000)]
        results = decode(run(name, (sign + encode(*state) for sign, state in cases)).output)
        assert max(results) < TIGHT
        for i, (sign, (u, *points)) in enumerate(cases):
            expected = step(u, *(points[2:] + points[:2] if sign == b"S" else points))
            assert [value % P for value in results[4 * i : 4 * i + 4]] == expected


def test_exchanges(name):
    choose = random.Random(name)
    cases = [(choose.getrandbits(256), u) for u in (ANY - 1, choose.choice(SMALL_ORDER))]
    done = run(name, (b"x" + encode(*case) for case in cases))
    assert done.output == OK + encode(x25519(*cases[0])) + INVALID_POINT + bytes(32)
    print(name, done.regions[0].cycles, done.regions[0].stack)
    if not name.startswith("cortex") and "_O0_" not in name:
        assert done.regions[0].stack <= 384  # what the call asks of the linker


@pytest.mark.may_skip
def test_published_vectors(name):
    text = read_vectors("ecdh/x25519-rfc7748.txt")
    records = re.findall(r"INPUT_SCALAR = (\w+)\s+INPUT_U = (\w+)\s+OUTPUT_U = (\w+)", text)
    assert len(records) == 2
    done = run(name, (b"x" + bytes.fromhex(k + u) for k, u, _ in records))
    assert done.output == b"".join(OK + bytes.fromhex(secret) for *_, secret in records)
