"""Writes the headers of the meter and relay rows, their input, and what their output must be.

The messages come from the textbook formulas and OpenSSL's AES.
Usage: metering_fixture.py COMMAND elgamal|paillier TABLE_BYTES[_cache] FOLDER
"""

import base64
import json
import math
import random
import re
import shutil
import struct
import subprocess
import sys
from pathlib import Path

from textbook import Curve

COMMAND, SCHEME, TABLES, FOLDER = sys.argv[1], sys.argv[2], sys.argv[3], Path(sys.argv[4])
ROUND, METERS, MOST = 7, 9, 65535


def output_of(program: str, arguments: str, stdin: bytes = b"") -> bytes:
    return subprocess.check_output([program, *arguments.split()], input=stdin, cwd=FOLDER)


class ElGamal:
    """Four fields on P-256, with one nonce."""

    readings = (482, 0, MOST, 23010)
    max_count, nonce_bytes = 1000, 32

    def __init__(self) -> None:
        output_of(COMMAND, "keygen elgamal --fields 4 -o key")
        public = base64.b64decode(b"".join(output_of(COMMAND, "pubkey key").splitlines()[1:-1]))
        self.curve = Curve("prime256v1")
        self.keys = [self.curve.decode(key) for key in re.findall(b"\x04\x41(\x04.{64})", public, re.DOTALL)]

    def body(self, nonce: int, readings: list[int]) -> bytes:
        curve = self.curve
        return b"".join(
            curve.compressed(curve.add(curve.times(nonce, key), curve.times(reading, curve.g)))
            for key, reading in zip([curve.g, *self.keys], [0, *readings], strict=True)
        )


class Paillier:
    """48 fields under a 2048-bit subgroup key."""

    readings = tuple(random.Random(1).sample(range(MOST + 1), 48))
    max_count, nonce_bytes = 1_000_000, 56

    def __init__(self) -> None:
        shutil.copy(Path(__file__).parents[2] / "tests/frozen/subgroup/stored/subgroup.pub", FOLDER / "key")
        key = json.loads((FOLDER / "key").read_text())
        self.n, self.hs = (
            int.from_bytes(base64.urlsafe_b64decode(key[name] + "=="), "big") for name in ("n", "hs_subgroup")
        )

    def body(self, nonce: int, readings: list[int]) -> bytes:
        width, square = (MOST * self.max_count).bit_length(), self.n**2
        plaintext = sum(reading << i * width for i, reading in enumerate(readings))
        return ((1 + plaintext * self.n) * pow(self.hs, nonce, square) % square).to_bytes(512, "big")


def drbg_blocks(state: bytes, size: int) -> bytes:
    """CTR_DRBG's next bytes, and then its next state."""
    counter = int.from_bytes(state[16:], "big")
    counters = b"".join((counter + 1 + i).to_bytes(16, "big") for i in range(math.ceil(size / 16)))
    return output_of("openssl", f"enc -aes-128-ecb -nopad -K {state[:16].hex()}", counters)[:size]


def first_nonce(record: bytes, size: int) -> int:
    """docs/formats/seed.md"""
    state = bytes(a ^ b for a, b in zip(drbg_blocks(bytes(32), 32), record[4:36], strict=True))
    return int.from_bytes(drbg_blocks(drbg_blocks(state, 64)[32:], size), "little")


def sealed(record: bytes, context: bytes, body: bytes, count: bytes = b"") -> bytes:
    """docs/formats/authenticated.md"""
    front = b"\x9dA\1" + struct.pack(">BHI", 0x20 if count else 0, len(body), ROUND) + record[82:84]
    cmac = f"mac -binary -cipher AES-128-CBC -macopt hexkey:{record[84:100].hex()} CMAC"
    return front + count + body + output_of("openssl", cmac, context + front + count + body)[:8]


def main() -> None:
    FOLDER.mkdir(parents=True)
    scheme = ElGamal() if SCHEME == "elgamal" else Paillier()
    readings, tables = [*scheme.readings], TABLES.replace("_cache", " --cache")
    names = ",".join(f"field {i}" for i in range(len(readings))).encode() + b"\n"
    output_of(COMMAND, f"layout - --min 0 --max {MOST} --max-count {scheme.max_count} -o layout.json", names)
    output_of(
        COMMAND, f"header key --name utility --layout layout.json --table-bytes {tables} -o utility.hpp"
    )
    street = "name,relay\nrelay,\n" + "".join(f"{i},relay\n" for i in range(METERS))
    output_of(
        COMMAND, "enrol - --sender name --relay relay --auth tag --devices devices -o roster", street.encode()
    )
    relay, *meters = ((FOLDER / f"devices/{name}.device").read_bytes() for name in ("relay", *range(METERS)))
    plain = output_of(
        COMMAND, "encrypt key --layout layout.json -", names + b",".join(b"0" for _ in readings)
    )
    context = b"tlmeter" + (b"\2" if SCHEME == "elgamal" else b"\1") + plain[8:16]

    nonces = [first_nonce(meter, scheme.nonce_bytes) for meter in meters]
    sent = [
        sealed(meter, context, scheme.body(nonce, readings))
        for meter, nonce in zip(meters, nonces, strict=True)
    ]
    total = scheme.body(sum(nonces), [METERS * reading for reading in readings])
    (FOLDER / "meter.in").write_bytes(meters[0] + struct.pack(f"<{len(readings)}H", *readings))
    (FOLDER / "meter.expect").write_bytes(sent[0])
    (FOLDER / "relay.in").write_bytes(relay + b"".join(struct.pack("<H", len(each)) + each for each in sent))
    (FOLDER / "relay.expect").write_bytes(sealed(relay, context, total, struct.pack(">I", METERS)))


if __name__ == "__main__":
    main()
