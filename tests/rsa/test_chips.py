"""RSA on the simulated chips: published vectors, OAEP's failures, key generation and the watchdog."""

import hashlib
import re

import pytest
from fixture import E, seeded_prime
from simulator import firmware, simulate
from vectors import read_vectors

OK, INVALID_CIPHERTEXT, INVALID_SIGNATURE = 0, 15, 17
each_chip = pytest.mark.parametrize("chip", ["msp430f5529", "atmega128"])


def spelled(number, size=None):
    return number.to_bytes(size or (number.bit_length() + 7) // 8, "big")


def call(letter, first=b"", second=b""):
    return letter.encode() + bytes([len(first), *first, len(second), *second])


def load(p, q, e):
    return call("L", spelled(p), spelled(q)) + e.to_bytes(4, "little")


def run(chip, *calls):
    """Gives the (status, result) and the measurements of each call after the first, which makes the key."""
    done = simulate(chip, firmware(f"rsa_{chip}"), b"".join(calls))
    answers, rest = [], done.output
    while rest:
        answers.append((rest[0], rest[2 : 2 + rest[1]]))
        rest = rest[2 + rest[1] :]
    assert answers[0] == (OK, b"")
    assert max(region.watchdog_gap for region in done.regions) <= 1_000_000
    return answers[1:], done.regions[1:]


def first_key_cases(name):
    """The key of a SigVer file's first valid case, and the cases that have that key."""
    cases, fields = [], {}
    for field, value in re.findall(r"^(\w+) = (\w+)", read_vectors(f"rsa/{name}"), re.MULTILINE):
        fields[field] = value
        if field == "Result":
            cases.append(dict(fields))
    valid = next(case for case in cases if case["Result"] == "P")
    return [int(valid[part], 16) for part in "pqe"], [
        case for case in cases if all(case[part] == valid[part] for part in "ne")
    ]


@each_chip
@pytest.mark.parametrize(
    ("letter", "name"), [("V", "186-2/SigVer15_186-3.rsp"), ("W", "186-2/SigVerPSS_186-3.rsp")]
)
@pytest.mark.may_skip
def test_nist_signatures(chip, letter, name):
    key, cases = first_key_cases(name)
    assert {case["Result"] for case in cases} == {"P", "F"}
    pairs = [(bytes.fromhex(case["Msg"]), bytes.fromhex(case["S"])) for case in cases]
    calls = [call(letter, *pair) for pair in pairs]
    expected = [(OK if case["Result"] == "P" else INVALID_SIGNATURE, b"") for case in cases]
    if letter == "V":
        message, signature = pairs[expected.index((OK, b""))]
        calls.append(call("S", message))
        expected.append((OK, signature))
    assert run(chip, load(*key), *calls)[0] == expected


@pytest.mark.may_skip
def test_blinded_private_operation_with_a_1025_bit_modulus():
    example = read_vectors("rsa/pss-vect.txt").split("# Example 2:")[1]
    p, q, e, signature = (
        int(re.sub(r"\s", "", re.search(f"# {name}:([^#]*)", example)[1]), 16)
        for name in ("Prime 1", "Prime 2", "Public exponent", "Signature")
    )
    answers, _ = run("msp430f5529", load(p, q, e), call("P", spelled(pow(signature, e, p * q), 129)))
    assert answers == [(OK, spelled(signature, 129))]


@each_chip
def test_every_oaep_failure_takes_the_same_path(chip):
    p, q, size = seeded_prime(320, 1), seeded_prime(320, 2), 80

    def masked(data, seed):
        mask = b"".join(hashlib.sha256(seed + spelled(i, 4)).digest() for i in range(2))
        return bytes(a ^ b for a, b in zip(data, mask, strict=False))

    def sealed(tail, first=b"\0", label=b""):
        block = masked(hashlib.sha256(label).digest() + tail, bytes(32))
        return spelled(pow(int.from_bytes(first + masked(bytes(32), block) + block), E, p * q), size)

    good = b"\1hello".rjust(15, b"\0")
    bad = [
        sealed(good, first=b"\1"),
        sealed(good, label=b"other"),
        sealed(bytes(15)),
        sealed(b"\2" + good[1:]),
        b"\xff" * size,
    ]
    answers, regions = run(chip, load(p, q, E), *(call("D", one) for one in [sealed(good), *bad]))
    assert answers == [(OK, b"hello")] + [(INVALID_CIPHERTEXT, b"")] * len(bad)
    assert len({(region.cycles, region.trace) for region in regions[1:]}) == 1


def test_a_key_made_on_the_chip_works():
    answers, _ = run("msp430f5529", call("G"), call("N", bytes(64)), call("P", spelled(5, 64)))
    n, root = (int.from_bytes(result) for _, result in answers)
    assert (n.bit_length(), pow(root, E, n)) == (512, 5)
