"""A bundle from the command opens on a chip and serves as a built-in key does; a bad one is refused."""

import hashlib
import os
import random
import struct
import subprocess
import zlib
from pathlib import Path

import pytest
from simulator import build_folder, firmware, simulate

KEYS = Path(__file__).parents[1] / "security/keys"
LAYOUT = KEYS / "layout.json"
CHIPS = {"atmega2560": "paillier_512", "msp430f1611": "elgamal_160"}
KEYGEN = {"atmega2560": "paillier --fast --bits 512", "msp430f1611": "elgamal --curve secp160r1"}
OK, INVALID_LENGTH, UNSUPPORTED_VERSION, WRONG_KEY, WRONG_LAYOUT, DAMAGED = 0, 6, 12, 14, 21, 23
on_each_chip = pytest.mark.parametrize("chip", CHIPS)


def tinylimb(*arguments, data=None):
    return subprocess.check_output([os.environ["TINYLIMB"], *arguments], input=data)


def bundle_of(key, *options):
    return tinylimb("header", key, "--format", "binary", "--table-bytes", "512", *options)


def run(chip, where, bundle=b""):
    request = where + (struct.pack("<I", len(bundle)) + bundle if where == b"r" else b"")
    return simulate(chip, firmware(f"bundle_{chip}"), request + random.Random(1).randbytes(500))


def resealed(bundle, at, replacement):
    body = bundle[:at] + replacement + bundle[at + len(replacement) : -4]
    return body + struct.pack("<I", zlib.crc32(body))


@on_each_chip
def test_one_in_flash_is_as_good_as_a_built_in_key(chip):
    built_in, opened = run(chip, b"b"), run(chip, b"f")
    stored = (build_folder() / "tests/bundle" / CHIPS[chip] / "same.bundle").read_bytes()
    assert opened.output[:34] == bytes([OK]) + hashlib.sha256(stored).digest() + bytes([OK])
    assert opened.output == built_in.output
    assert abs(opened.regions[1].cycles - built_in.regions[1].cycles) < built_in.regions[1].cycles / 2000
    assert opened.regions[0].watchdog_gap < 1_000_000 < opened.regions[0].cycles * 2


@on_each_chip
def test_a_new_key_and_layout_take_over_from_ram(chip, tmp_path):
    key, layout = tmp_path / "key", tmp_path / "layout.json"
    tinylimb("keygen", *KEYGEN[chip].split(), "--allow-weak", "-o", key)
    layout.write_text(LAYOUT.read_text().replace("32767", "2000"))
    message = run(chip, b"r", bundle_of(key, "--layout", layout)).output[34:]
    assert tinylimb("decrypt", key, "--layout", layout, "-", data=message).endswith(b"\n1,1234,-567\n")


@on_each_chip
def test_bad_bundles_are_refused(chip):
    key = KEYS / f"{CHIPS[chip]}.key"
    other = KEYS / f"{next(name for name in CHIPS.values() if name != CHIPS[chip])}.key"
    good = bundle_of(key, "--layout", LAYOUT)
    assert resealed(good, 0, b"") == good
    cases = [
        (b"\xff" * 100, DAMAGED),
        (good[:10], INVALID_LENGTH),
        (good[:-1], INVALID_LENGTH),
        (good[:300] + bytes([good[300] ^ 1]) + good[301:], DAMAGED),
        (resealed(good, 2, b"\2"), UNSUPPORTED_VERSION),
        (resealed(good, 16, b"\2"), UNSUPPORTED_VERSION),
        (resealed(good, 4, b"\xff\xff\xff\xf8"), DAMAGED),
        (resealed(good, 21, bytes([good[21] + 1])), WRONG_KEY),  # a larger table than it holds
        (resealed(good, 15, bytes([good[15] + 1])), WRONG_LAYOUT),
        (bundle_of(other, "--layout", LAYOUT), WRONG_KEY),
        (bundle_of(key), WRONG_LAYOUT),
    ]
    for bundle, expected in cases:
        output = run(chip, b"r", bundle).output
        assert output[0] == expected
        assert output[33] != OK
        assert not any(output[34:])


def test_the_command_knows_a_bundle(tmp_path):
    key, bundle = KEYS / "elgamal_160.key", tmp_path / "bundle"
    bundle_of(key, "--private", "-o", bundle)
    assert bundle.stat().st_mode & 0o077 == 0
    assert b"a private key" in tinylimb("inspect", bundle)
    for arguments, cause in [
        (["pubkey", bundle], "a bundle"),
        (["pubkey", key, "-o", bundle], "secret|private"),
        (["header", key], "--name"),
    ]:
        done = subprocess.run(
            [os.environ["TINYLIMB"], *arguments], capture_output=True, text=True, check=False
        )
        assert done.returncode != 0
        assert any(word in done.stderr for word in cause.split("|"))


def test_a_key_in_ram_signs_as_fast_with_a_borrowed_table_and_in_constant_time():
    runs = [simulate("msp430f5529", firmware("bundle_borrower"), bytes([byte]) * 32) for byte in (1, 0xA7)]
    alone, borrowing, in_flash = (region.cycles for region in runs[0].regions)
    assert borrowing < in_flash * 1.01 < alone * 0.9
    assert all(run.output[:64] == run.output[64:128] != run.output[128:] for run in runs)
    assert runs[0].regions[1].trace == runs[1].regions[1].trace
