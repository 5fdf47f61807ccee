"""Keys on binary curves are OpenSSL's, and serve for ECDH only."""

import subprocess

import pytest
from command import BAD_USAGE, READINGS, refused, run


@pytest.fixture
def key(tmp_path):
    run("keygen", "ec", "--curve", "sect283k1", "-o", tmp_path / "key")
    return tmp_path / "key"


def test_openssl_reads_the_key(key):
    assert b"Key is valid" in subprocess.check_output(["openssl", "pkey", "-check", "-noout", "-in", key])
    assert run("pubkey", key) == subprocess.check_output(["openssl", "pkey", "-pubout", "-in", key])


def test_it_adds_no_readings(key, fast):
    assert "ECDH only" in refused("encrypt", key, "--layout", fast.layout, "-", stdin=READINGS.encode())
    assert "ECDH only" in refused("header", key, "--name", "key", "--layout", fast.layout)


@pytest.mark.parametrize(
    ("scheme", "curve", "cause"), [("elgamal", "K-283", "ECDH only"), ("ec", "B-163", "weak")]
)
def test_keygen_refuses(tmp_path, scheme, curve, cause):
    assert cause in refused("keygen", scheme, "--curve", curve, "-o", tmp_path / "key", code=BAD_USAGE)
