"""Writes the headers of the meter and relay rows, their input, and what their output must be.

The messages come from the textbook formulas and OpenSSL's AES.
Usage: metering_fixture.py COMMAND TABLE_BYTES[_cache] FOLDER
"""

import base64
import re
import struct
import subprocess
import sys
from pathlib import Path

from textbook import Curve

COMMAND, TABLE_BYTES, FOLDER = sys.argv[1], sys.argv[2], Path(sys.argv[3])
P256 = Curve("prime256v1")
ROUND, METERS = 7, 9
READINGS = (482, 0, 65535, 23010)


def output_of(program: str, arguments: str, stdin: bytes = b"") -> bytes:
    return subprocess.check_output([program, *arguments.split()], input=stdin, cwd=FOLDER)


def drbg_blocks(state: bytes) -> bytes:
    """CTR_DRBG's next 32 bytes, and then its next state."""
    counter = int.from_bytes(state[16:], "big")
    counters = b"".join((counter + i).to_bytes(16, "big") for i in range(1, 5))
    return output_of("openssl", f"enc -aes-128-ecb -nopad -K {state[:16].hex()}", counters)


def first_nonce(record: bytes) -> int:
    """docs/formats/seed.md"""
    state = bytes(a ^ b for a, b in zip(drbg_blocks(bytes(32))[:32], record[4:36], strict=True))
    return int.from_bytes(drbg_blocks(drbg_blocks(state)[32:])[:32], "little")


def message(record: bytes, nonce: int, readings: list[int], count: bytes = b"") -> bytes:
    """docs/formats/authenticated.md"""
    public = base64.b64decode(b"".join(output_of(COMMAND, "pubkey key").splitlines()[1:-1]))
    keys = [P256.decode(point) for point in re.findall(b"\x04\x41(\x04.{64})", public, re.DOTALL)]
    points = [
        P256.add(P256.times(nonce, key), P256.times(reading, P256.g))
        for key, reading in zip([P256.g, *keys], [0, *readings], strict=True)
    ]
    body = b"".join(map(P256.compressed, points))
    text = (
        b"\x9dA\1"
        + struct.pack(">BHI", 0x20 if count else 0, len(body), ROUND)
        + record[82:84]
        + count
        + body
    )
    plain = output_of(COMMAND, "encrypt key --layout layout.json -", b"a,b,c,d\n0,0,0,0\n")
    cmac = f"mac -binary -cipher AES-128-CBC -macopt hexkey:{record[84:100].hex()} CMAC"
    return text + output_of("openssl", cmac, b"tlmeter\2" + plain[8:16] + text)[:8]


def main() -> None:
    FOLDER.mkdir(parents=True)
    tables = TABLE_BYTES.replace("_cache", " --cache")
    output_of(COMMAND, "keygen elgamal --fields 4 -o key")
    output_of(COMMAND, "layout - --min 0 --max 65535 --max-count 1000 -o layout.json", b"a,b,c,d\n")
    output_of(
        COMMAND, f"header key --name utility --layout layout.json --table-bytes {tables} -o utility.hpp"
    )
    street = "name,relay\nrelay,\n" + "".join(f"{i},relay\n" for i in range(METERS))
    output_of(
        COMMAND, "enrol - --sender name --relay relay --auth tag --devices devices -o roster", street.encode()
    )
    relay, *meters = ((FOLDER / f"devices/{name}.device").read_bytes() for name in ("relay", *range(METERS)))

    nonces = [first_nonce(meter) for meter in meters]
    sent = [message(meter, nonce, [*READINGS]) for meter, nonce in zip(meters, nonces, strict=True)]
    totals = [METERS * reading for reading in READINGS]
    (FOLDER / "meter.in").write_bytes(meters[0] + struct.pack("<4H", *READINGS))
    (FOLDER / "meter.expect").write_bytes(sent[0])
    (FOLDER / "relay.in").write_bytes(relay + b"".join(bytes([len(each)]) + each for each in sent))
    (FOLDER / "relay.expect").write_bytes(message(relay, sum(nonces), totals, struct.pack(">I", METERS)))


if __name__ == "__main__":
    main()
