"""Subgroup keys through the command, with the key that tests/frozen keeps."""

import json
from pathlib import Path

import phe
import pytest
from command import BAD_USAGE, READINGS, TOTALS, Site, from_base64, refused, run, to_base64

STORED = Path(__file__).parents[1] / "frozen/subgroup/stored"


@pytest.fixture
def subgroup(paillier):
    return Site(STORED / "subgroup.key", STORED / "subgroup.pub", paillier.layout)


def test_a_new_key_adds_up(tmp_path):
    site = Site.make(tmp_path, "paillier", "--subgroup")
    assert b"2048 bits, subgroup" in run("inspect", site.public)
    assert site.totals(READINGS) == TOTALS


def test_the_stored_key_opens_whole(subgroup):
    assert run("pubkey", subgroup.key) == subgroup.public.read_bytes()
    assert subgroup.totals(READINGS) == TOTALS
    assert b"subgroup_key<2048>" in run("header", subgroup.public, "--name", "key")


def test_python_paillier_both_ways(subgroup):
    p, q = subgroup.primes()
    key = phe.PaillierPrivateKey(phe.PaillierPublicKey(p * q), p, q)
    ours = json.loads(run("encrypt", subgroup.public, "--format", "phe", "--value=-17"))
    assert key.decrypt(phe.EncryptedNumber(key.public_key, int(ours["v"]), ours["e"])) == -17
    theirs = json.dumps({"v": str(key.public_key.encrypt(-18).ciphertext()), "e": 0})
    assert run("decrypt", subgroup.key, "-", stdin=theirs.encode()) == b"-18\n"


@pytest.mark.parametrize(
    "options", ["rsa", "paillier --fast", "paillier --bits 4096", "paillier --bits 2049"]
)
def test_only_the_sizes_of_the_paper(tmp_path, options):
    assert "--subgroup" in refused(
        "keygen", *options.split(), "--subgroup", "-o", tmp_path / "k", code=BAD_USAGE
    )


def test_the_hs_of_a_fast_key_is_refused(subgroup, fast):
    def complaint(key):
        return refused("pubkey", "-", stdin=json.dumps(key).encode())

    key = json.loads(subgroup.key.read_text())
    n = from_base64(key["pub"]["n"])
    assert "neither 'hs'" in complaint(key["pub"] | {"hs": key["pub"]["hs_subgroup"]})
    key["pub"] |= {"hs_subgroup": to_base64(pow(n - 25, n, n * n))}
    assert "checksum" in complaint(key)
    del key["pub"]["crc32"]
    assert "lacks the order" in complaint(key)
    short = json.loads(fast.public.read_text())
    short["hs_subgroup"] = short.pop("hs")
    assert "2048 or 3072" in complaint(short)
