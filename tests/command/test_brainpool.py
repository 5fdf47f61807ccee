"""Keys on the Brainpool curves through the command, both ways with OpenSSL."""

import subprocess

import pytest
from command import run


def openssl(*arguments):
    return subprocess.check_output(["openssl", *arguments])


@pytest.mark.parametrize("curve", ["brainpoolP256r1", "brainpoolP384r1", "brainpoolP512r1"])
def test_both_tools_read_each_others_keys(tmp_path, curve):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    run("keygen", "ec", "--curve", curve, "-o", ours)
    openssl("ecparam", "-genkey", "-name", curve, "-out", theirs)
    assert b"Key is valid" in openssl("pkey", "-check", "-noout", "-in", ours)
    for key in (ours, theirs):
        assert run("pubkey", key) == openssl("pkey", "-pubout", "-in", key)
        assert f"public_key<tinylimb::{curve}>".encode() in run("header", key, "--name", "key")
