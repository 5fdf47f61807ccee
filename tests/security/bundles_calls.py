import hashlib
import itertools
import os
import subprocess
import zlib
from pathlib import Path

import ecdsa
from curves_calls import CURVES, first_nonce
from probe import Call, encode


def call(operation, public=b"", secret=b"", **rest):
    return Call(operation, encode(len(public)) + public + encode(len(secret)) + secret, **rest)


def calls(bits, choose):
    curve = CURVES[bits]
    key_file = Path(__file__).with_name("keys") / f"elgamal_{bits}.key"
    options = ["--format", "binary", "--table-bytes", "600"]
    lender = subprocess.check_output([os.environ["TINYLIMB"], "header", key_file, *options])

    d = choose.number(1, curve.order - 1)
    point, width = curve.generator * d, (bits + 63) // 64 * 8
    x, y, scalar = (int(number).to_bytes(width, "little") for number in (point.x(), point.y(), d))
    record_start = b"\1\6" + lender[18:21] + bytes(3)  # private, with the lender's width and curve
    public = b"\x9dB\1\1" + encode(8 + 3 * width) + bytes(8) + record_start + x + y
    hidden = scalar + zlib.crc32(public + scalar).to_bytes(4, "little")

    secret = encode(d, curve.baselen)
    message = next(
        m for m in map(encode, itertools.count()) if 0 < first_nonce(curve, secret, m)[0] < curve.order
    )
    signature = ecdsa.SigningKey.from_secret_exponent(d, curve).sign_deterministic(message, hashlib.sha256)
    nonce = encode(first_nonce(curve, secret, message)[0], curve.baselen)
    return [
        call("open_lender", lender),
        call("open_private", public, hidden, secrets=[secret]),
        call("hash_private", result=hashlib.sha256(public + hidden).digest()),
        call("sign_borrowing", message, result=signature, secrets=[nonce]),
    ]
