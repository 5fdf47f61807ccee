"""X25519 keys through the command, both ways with OpenSSL."""

import os
import subprocess

import pytest


@pytest.fixture
def run(tmp_path):
    def run_line(line, code=0):
        program, *arguments = line.split()
        program = os.environ["TINYLIMB"] if program == "tinylimb" else program
        done = subprocess.run([program, *arguments], cwd=tmp_path, capture_output=True, check=False)
        assert done.returncode == code, done.stderr
        return done.stderr if code else done.stdout

    return run_line


@pytest.mark.parametrize(
    "make",
    [
        "tinylimb keygen x25519 -o a.key",
        "openssl genpkey -algorithm X25519 -out a.key",
        "openssl genpkey -algorithm X25519 -outform DER -out a.key",
    ],
)
def test_both_tools_find_the_same_public_key(run, make):
    run(make)
    assert run("tinylimb pubkey a.key") == run("openssl pkey -in a.key -pubout")
    assert run("tinylimb inspect a.key") == b"private key: X25519\n"
    run("openssl pkey -in a.key -pubout -outform DER -out a.pub")
    assert run("tinylimb inspect a.pub") == b"public key: X25519\n"
    assert run("tinylimb header a.key --name a") == run("tinylimb header a.pub --name a")


def test_what_it_cannot_do_is_named(run, tmp_path):
    assert b"one size" in run("tinylimb keygen x25519 --bits 256 -o a.key", 2)
    assert b"one size" in run("tinylimb keygen x25519 --curve P-256 -o a.key", 2)
    run("tinylimb keygen x25519 -o a.key")
    (tmp_path / "none.bin").touch()
    assert b"an X25519 key cannot add" in run("tinylimb add a.key none.bin -o total.bin", 1)
