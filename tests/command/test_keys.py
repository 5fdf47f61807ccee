"""Keys that are damaged, hollow or weak."""

import json
import math
import random
import string
import zlib

import pytest
from command import BAD_USAGE, READINGS, TOTALS, Site, attempt, from_base64, refused, run, to_base64, write
from phe.util import is_prime


def prime(bits, step=2, seed=0):
    """One that is 1 mod `step`, which is even."""
    candidate = (random.Random(seed).getrandbits(bits) | 3 << bits - 2) // step * step + 1
    while not is_prime(candidate):
        candidate += step
    return candidate


def public_key(n, **more):
    return {"kty": "DAJ", "alg": "PAI-GN1", "n": to_base64(n)} | {k: to_base64(v) for k, v in more.items()}


def private_key(p, q, **more):
    return {"kty": "DAJ", "p": to_base64(p), "q": to_base64(q), "pub": public_key(p * q, **more)}


def complaint(key):
    return refused("pubkey", "-", stdin=json.dumps(key).encode())


def test_the_checksums_are_as_documented(fast):
    key = json.loads(fast.public.read_text())
    assert json.loads(fast.key.read_text())["pub"] == key
    for member in ["n", "hs"]:
        number = from_base64(key[member])
        assert key["crc32"][member] == f"{zlib.crc32(number.to_bytes((number.bit_length() + 7) // 8)):08x}"


@pytest.mark.parametrize("member", ["n", "hs"])
def test_one_changed_character_is_refused(fast, tmp_path, member):
    key = json.loads(fast.public.read_text())
    choose = random.Random(1)
    for at in range(0, len(key[member]) - 1, 9):
        other = choose.choice(string.ascii_letters.replace(key[member][at], ""))
        changed = key | {member: key[member][:at] + other + key[member][at + 1 :]}
        path = write(tmp_path / "public", json.dumps(changed))
        assert f"'{member}' does not match its checksum" in refused("header", path, "--name", "key")
    assert "damaged" in refused("encrypt", path, "--layout", fast.layout, "-", stdin=READINGS.encode())


@pytest.mark.parametrize("absent", ["crc32", "hs"])
def test_a_key_works_without_its_checksums_or_its_hs(fast, tmp_path, absent):
    key = json.loads(fast.public.read_text())
    del key[absent]
    assert Site(fast.key, write(tmp_path / "public", json.dumps(key)), fast.layout).totals(READINGS) == TOTALS


P, Q = prime(256), prime(256, seed=1)


@pytest.mark.parametrize(
    ("n", "cause"),
    [
        (prime(512), "is a prime"),
        (prime(2048), "is a prime"),
        (P**3, "power of one"),
        (P**2, "square"),
        ((P * Q) ** 2, "square"),
        *((factor * P * Q, "small factor") for factor in [3, 2053, 65537, 131071]),
    ],
    ids=range(9),
)
def test_a_modulus_that_hides_nothing(n, cause):
    assert cause in complaint(public_key(n))


@pytest.mark.parametrize(
    ("order_mod_p", "order_mod_q"),
    [(3, 3), (3, 1), (4, 5), (257, 257), (1009, 251 * 1009), (262139, 262139), (3, None), (1, None)],
)
def test_an_hs_of_small_order(order_mod_p, order_mod_q):
    p, q = prime(256, 2 * order_mod_p), prime(256, 2 * (order_mod_q or 1), seed=1)
    n = p * q
    roots = [pow(5, (r - 1) // (order or r - 1), r) for r, order in [(p, order_mod_p), (q, order_mod_q)]]
    hs = pow(roots[0] * q * pow(q, -1, p) + roots[1] * p * pow(p, -1, q), n, n * n)
    assert pow(hs, math.lcm(p - 1, q - 1), n * n) == 1
    assert "'hs' has a small order" in complaint(private_key(p, q, hs=hs))
    assert "'hs' has a small order" in complaint(public_key(n, hs=hs))
    assert run("pubkey", "-", stdin=json.dumps(private_key(p, q, hs=pow(5, n, n * n))).encode())


def test_a_long_number_needs_no_quotes(paillier):
    key = json.loads(paillier.public.read_text()) | {"unknown": 7**5000 % 10**4000}
    assert run("pubkey", "-", stdin=json.dumps(key).encode()) == paillier.public.read_bytes()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-be"])
def test_a_key_in_any_encoding_is_read_and_kept_safe(site, tmp_path, encoding):
    path = write(tmp_path / "key", site.key.read_text().replace("\n", "\r\n").encode(encoding))
    assert run("pubkey", path) == site.public.read_bytes()
    assert "private key" in refused("pubkey", site.key, "-o", path, code=BAD_USAGE)


def uses_of(key, layout):
    yield attempt("header", key, "--name", "key")
    yield attempt("encrypt", key, "--layout", layout, "-", stdin=READINGS.encode())
    if b"DAJ" in key.read_bytes():
        yield attempt("encrypt", key, "--format", "phe", "--value=1")


def test_a_weak_key_gets_one_warning(site):
    assert {(done.returncode, done.weak_key_warnings) for done in uses_of(site.public, site.layout)} == {
        (0, 1)
    }


@pytest.mark.parametrize("kind", ["paillier", "elgamal --curve P-224"])
def test_a_strong_key_gets_none(paillier, tmp_path, kind):
    run("keygen", *kind.split(), "-o", tmp_path / "key")
    outcomes = uses_of(tmp_path / "key", paillier.layout)
    assert {(done.returncode, done.weak_key_warnings, done.stderr) for done in outcomes} == {(0, 0, b"")}
