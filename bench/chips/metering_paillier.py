"""Makes the Paillier meter's layout and input, and the message that the format's pages say it must send.

Usage: metering_paillier.py PUBLIC_KEY FOLDER    writes layout.json, input and expected
"""

import base64
import json
import random
import struct
import subprocess
import sys
import zlib
from pathlib import Path

NAMES = [f"half hour {i}" for i in range(48)]
MOST, MAX_COUNT = 65535, 1_000_000
ROUND, SENDER = 7, 5
ALPHA_BYTES = 56


def openssl(data: bytes, *arguments: str) -> bytes:
    return subprocess.run(["openssl", *arguments], input=data, capture_output=True, check=True).stdout


def key_stream(state: bytes, size: int) -> bytes:
    counter = int.from_bytes(state[16:], "big") + 1
    return openssl(bytes(size), "enc", "-aes-128-ctr", "-K", state[:16].hex(), "-iv", f"{counter:032x}")


def first_output(seed: bytes, size: int) -> bytes:
    """Of a device's CTR_DRBG, whose first request goes to its next seed."""
    state = bytes(a ^ b for a, b in zip(key_stream(bytes(32), 32), seed, strict=True))
    return key_stream(key_stream(state, 64)[32:], size)


def device_record(seed: bytes, tag_key: bytes) -> bytes:
    slot, identity = b"SED\x01" + seed, b"\x11" + SENDER.to_bytes(3, "big") + tag_key + bytes(16)
    checksums = struct.pack(">I", zlib.crc32(slot)), struct.pack(">I", zlib.crc32(identity) ^ 0xFFFFFFFF)
    return 2 * (slot + checksums[0]) + identity + checksums[1]


def layout_id() -> int:
    fields = (struct.pack(f">Q{len(name)}s3q", len(name), name.encode(), 0, 0, MOST) for name in NAMES)
    return zlib.crc32(struct.pack(">Q", MAX_COUNT) + b"".join(fields))


def message(n: int, hs: int, readings: list[int], seed: bytes, tag_key: bytes) -> bytes:
    plaintext = sum(reading << i * (MOST * MAX_COUNT).bit_length() for i, reading in enumerate(readings))
    blinder = pow(hs, int.from_bytes(first_output(seed, ALPHA_BYTES), "little"), n * n)
    body = ((1 + plaintext * n) * blinder % (n * n)).to_bytes(512, "big")
    front = b"\x9dA\x01" + len(body).to_bytes(3, "big") + struct.pack(">IH", ROUND, SENDER) + body
    context = b"tlmeter" + struct.pack(">BII", 1, zlib.crc32(n.to_bytes(256, "big")), layout_id())
    options = ("-binary", "-cipher", "AES-128-CBC", "-macopt", f"hexkey:{tag_key.hex()}")
    return front + openssl(context + front, "mac", *options, "CMAC")[:8]


def main() -> None:
    key, folder = json.loads(Path(sys.argv[1]).read_text()), Path(sys.argv[2])
    n, hs = (
        int.from_bytes(base64.urlsafe_b64decode(key[name] + "=="), "big") for name in ("n", "hs_subgroup")
    )
    draw = random.Random(1)
    seed, tag_key, readings = draw.randbytes(32), draw.randbytes(16), [draw.randint(0, MOST) for _ in NAMES]
    fields = [{"name": name, "decimals": 0, "min": 0, "max": MOST} for name in NAMES]
    layout = {"format": "tinylimb-layout", "version": 1, "max_count": MAX_COUNT, "fields": fields}
    (folder / "layout.json").write_text(json.dumps(layout))
    (folder / "input").write_bytes(device_record(seed, tag_key) + struct.pack("<48H", *readings))
    (folder / "expected").write_bytes(message(n, hs, readings, seed, tag_key))


if __name__ == "__main__":
    main()
