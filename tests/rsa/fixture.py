"""An RSA key for firmware, made from docs/formats/rsa-key.md and Python's integers alone.

`fixture.py BITS STEM` writes STEM.hpp, with `key` and `public_key` in flash, and a number and its e-th power
as STEM.root and STEM.power.
"""

import random
import struct
import sys
from pathlib import Path

E = 65537


def stored_bytes(bits: int) -> int:
    return (bits + 63) // 64 * 8


def seeded_prime(bits: int, seed: int) -> int:
    candidate = random.Random(seed).getrandbits(bits) | 3 << bits - 2 | 1
    small = (3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37)
    while (
        candidate % E == 1
        or any(candidate % d == 0 for d in small)
        or any(pow(base, candidate - 1, candidate) != 1 for base in small)
    ):
        candidate += 2
    return candidate


def record(p: int, q: int, e: int, *, private: bool) -> bytes:
    def stored(width: int, *numbers: int) -> bytes:
        return b"".join(number.to_bytes(width, "little") for number in numbers)

    n, prime_bits = p * q, max(p, q).bit_length() if private else 0
    width, half = stored_bytes(n.bit_length()), stored_bytes(prime_bits)
    out = struct.pack("<BBHHHQ", 1, 4 if private else 3, width, n.bit_length(), prime_bits, e)
    out += stored(width, n, pow(256, 2 * width, n))
    if private:
        for prime in (p, q):
            out += stored(half, prime, pow(256, 2 * half, prime), pow(e, -1, prime - 1))
        out += stored(half, 256**half * pow(q, -1, p) % p)
    return out


def in_flash(name: str, key_type: str, data: bytes) -> str:
    return (
        f"struct {name}_record {{ static tinylimb::flash_bytes locate() {{\n"
        f"static const uint8_t bytes[] TINYLIMB_FLASH = {{{','.join(map(str, data))}}};\n"
        "return TINYLIMB_LOCATE(bytes); } };\n"
        f"constexpr tinylimb::in_flash<tinylimb::rsa::{key_type}<key_bits>, {name}_record> {name}{{}};\n"
    )


def main(bits: int, stem: str) -> None:
    p, q = seeded_prime(bits // 2, 1), seeded_prime(bits // 2, 2)
    Path(f"{stem}.hpp").write_text(
        f"constexpr size_t key_bits = {bits};\n"
        + in_flash("key", "private_key", record(p, q, E, private=True))
        + in_flash("public_key", "public_key", record(p, q, E, private=False))
    )
    root = random.Random(3).randrange(p * q)
    Path(f"{stem}.root").write_bytes(root.to_bytes(bits // 8, "big"))
    Path(f"{stem}.power").write_bytes(pow(root, E, p * q).to_bytes(bits // 8, "big"))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
