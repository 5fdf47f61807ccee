"""Outputs that appear whole or not at all; limits; usage."""

import json
import os
import pty
import resource
import signal
import subprocess
import time

import pytest
from command import BAD_DATA, BAD_USAGE, READINGS, SYSTEM, TINYLIMB, Message, attempt, refused, run, write

COMMANDS = ["keygen", "pubkey", "layout", "header", "seed", "enrol", "encrypt", "add", "decrypt"]
COMMANDS += ["split", "approve", "combine", "inspect"]
MANY_ROWS = (
    "kWh,Ångström\n" + "1.000000000000000000000000000000,2.000000000000000000000000000000\n" * 9000
).encode()


def encrypt_command(site, *more):
    return ["encrypt", site.public, "--layout", site.layout, "-", *more]


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example(command):
    assert f"Example:\n  tinylimb {command} " in run(command, "--help").decode()
    refused(command, code=BAD_USAGE)


def test_version():
    assert run("--version").startswith(b"tinylimb 1.")


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "frobnicate",
        "keygen paillier --bits 1024 -o -",
        "keygen paillier --bits 99999 -o -",
        "keygen rsa --bits 2047 -o -",
        "keygen rsa --fast -o -",
        "keygen ec --curve secp192r1 -o -",
        "keygen ec --curve unheard-of -o -",
        "keygen elgamal --bits 2048 -o -",
        "layout - --min 1 --max 0 --max-count 1",
        "layout - --min 0.5 --max 1 --max-count 1",
        "layout - --min 0 --max 1 --max-count -1",
        "header key --name 1st",
        "header key --name class",
        "header key --name a;b",
        "encrypt key --format phe",
        "encrypt key --layout layout --round 4294967296 -",
        "add key --threads 0 -",
        "add - -",
    ],
)
def test_bad_usage(arguments):
    refused(*arguments.split(), code=BAD_USAGE)


def test_an_unknown_command_gets_the_list():
    assert f"'decript' is not one of the commands: {' '.join(COMMANDS)}\n" in refused(
        "decript", code=BAD_USAGE
    )


def test_a_seed_is_known_in_an_image_of_storage(tmp_path):
    run("seed", "-o", tmp_path / "seed")
    image = (tmp_path / "seed").read_bytes().ljust(256, b"\xff")
    assert run("inspect", "-", stdin=image).startswith(b"seed record")


def test_a_missing_file_is_named(tmp_path):
    assert "absent: cannot open" in refused("inspect", tmp_path / "absent", code=SYSTEM)
    assert "cannot read" in refused("inspect", tmp_path, code=SYSTEM)


@pytest.mark.parametrize("kind", ["seed", "keygen ec", "keygen paillier --bits 256 --allow-weak"])
def test_secrets_are_private_and_never_replaced(paillier, tmp_path, kind):
    path = tmp_path / "secret"
    run(*kind.split(), "-o", path)
    before = path.read_bytes()
    assert path.stat().st_mode & 0o777 == 0o600
    refused(*kind.split(), "-o", path, code=BAD_USAGE)
    refused("pubkey", paillier.key, "-o", path, code=BAD_USAGE)
    assert (path.read_bytes(), os.listdir(tmp_path)) == (before, ["secret"])
    assert before != run(*kind.split(), "-o", "-")


def test_an_input_is_not_written_over_but_a_running_total_is(paillier, tmp_path):
    readings = write(tmp_path / "readings", READINGS)
    refused("encrypt", paillier.public, "--layout", paillier.layout, readings, "-o", readings, code=BAD_USAGE)
    total = write(tmp_path / "total", paillier.encrypt())
    total.chmod(0o640)
    (tmp_path / "link").symlink_to(total)
    run("add", paillier.public, total, "-", "-o", tmp_path / "link", stdin=paillier.encrypt())
    assert [message.count for message in Message.split(total.read_bytes())] == [6]
    assert total.stat().st_mode & 0o777 == 0o640


def test_a_full_disk_harms_no_file(fast, tmp_path):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    old = write(tmp_path / "old", "yesterday")
    done = attempt(*encrypt_command(fast, "-o", old), stdin=READINGS.encode(), preexec_fn=limit_files)
    assert (done.returncode, old.read_text(), os.listdir(tmp_path)) == (SYSTEM, "yesterday", ["old"])
    assert "No space" in refused(
        *encrypt_command(fast, "-o", "/dev/full"), stdin=READINGS.encode(), code=SYSTEM
    )


@pytest.mark.parametrize("interrupt", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_harms_no_file(fast, tmp_path, interrupt):
    old = write(tmp_path / "old", "yesterday")
    with subprocess.Popen(
        [TINYLIMB, *encrypt_command(fast, "-o", old)],
        stdin=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdin.write(MANY_ROWS)
        process.stdin.flush()
        process.send_signal(interrupt)
        assert process.wait() == -interrupt
    assert (old.read_text(), os.listdir(tmp_path)) == ("yesterday", ["old"])


def test_a_pipe_from_a_failed_run_cannot_be_added(fast):
    done = attempt(*encrypt_command(fast), stdin=MANY_ROWS + b"1,oops\n")
    assert done.returncode == BAD_DATA
    assert "truncated" in refused("inspect", "-", stdin=done.stdout)


def test_progress_shows_on_a_terminal(fast, tmp_path):
    ours, theirs = pty.openpty()
    command = [TINYLIMB, *encrypt_command(fast, "-o", tmp_path / "out")]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=theirs) as process:
        process.stdin.write(MANY_ROWS)
        process.stdin.flush()
        time.sleep(0.3)
    os.close(theirs)
    assert b"\rencrypted " in os.read(ours, 4096)
    os.close(ours)


@pytest.mark.parametrize(
    "data",
    [
        b'{"a":' + b"[" * 100000,
        b'{"a":[' + b"0," * 200000 + b"0]}",
        b"{" + b" " * (5 << 20) + b"}",
        b"a\n" + b"1" * (3 << 20),
        b"a," * 20000 + b"\n",
        b'{"v":"1","e":-99999}',
        b'{"v":"' + b"1" * 100000 + b'","e":0}',
        b'{"kty":"DAJ","alg":"PAI-GN1","n":"' + b"_" * 100000 + b'"}',
    ],
    ids=["nesting", "values", "file", "line", "columns", "exponent", "ciphertext", "modulus"],
)
def test_limits(data):
    assert "limit" in refused("inspect", "-", stdin=data)


def test_endless_input_is_refused_in_little_memory(paillier):
    for command in [
        ["pubkey", "/dev/zero"],
        ["add", paillier.public, "/dev/zero"],
        ["encrypt", paillier.public, "--layout", "/dev/zero", "-"],
        ["encrypt", paillier.public, "--layout", paillier.layout, "/dev/zero"],
    ]:
        assert "/dev/zero" in refused(*command)


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"version": 2}, "version '2'"),
        ({"max_count": 0}, "'max_count'"),
        ({"fields": []}, "0 fields"),
        ({"fields": [{"name": "a", "decimals": 0, "min": 0}]}, "field 1: the member 'max' is missing"),
        ({"fields": [{"name": "a", "decimals": 0, "min": 0, "max": 0.5}]}, "more than 0 decimals"),
        ({"fields": [{"name": "a", "decimals": 0, "min": 0, "max": 2**62}]}, "limit"),
        ({"fields": [{"name": "a", "decimals": 0, "min": 0, "max": 1}] * 2}, "two fields"),
        ({"fields": [{"name": str(i), "decimals": 0, "min": 0, "max": 1} for i in range(4097)]}, "limits"),
    ],
)
def test_a_badly_edited_layout(paillier, change, complaint):
    assert complaint in refused(
        "inspect", "-", stdin=json.dumps(json.loads(paillier.layout.read_text()) | change).encode()
    )
