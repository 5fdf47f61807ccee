import functools
import hashlib
import json
import struct
import subprocess
import zlib

import metering_calls
from Crypto.Cipher import AES
from Crypto.Hash import CMAC
from ecdsa import NIST256p, SigningKey
from probe import Call, decode, encode
from simulator import build_folder
from trustee_checker import CurveKey

KEYS = metering_calls.KEYS / "multi"
TAG, SIGNATURE, RELAY = 1, 2, 8


@functools.cache
def plain_message(bits):
    layout = metering_calls.KEYS / "layout.json"
    names = ",".join(field["name"] for field in json.loads(layout.read_text())["fields"])
    command = [
        build_folder() / "bin/tinylimb",
        "encrypt",
        KEYS / f"elgamal_{bits}.key",
        "--layout",
        layout,
        "-",
    ]
    return subprocess.run(command, input=f"{names}\n1,2\n".encode(), capture_output=True, check=True).stdout


def identity(traits, number, key):
    front = bytes([0x10 | traits]) + encode(number, 3) + key.ljust(32, b"\0")
    return front + encode(~zlib.crc32(front))


def calls(bits, choose):
    plain = metering_calls.calls(bits, choose, KEYS, nonces=1)[0]
    model = plain_message(bits)
    body = model[36:-4]
    meter_key, relay_key = choose.bytes(16), choose.bytes(16)
    scalar = encode(choose.number(1, NIST256p.order - 1), 32)

    def sealed(key, sender, ciphertexts, count=b""):
        flags = (0x10 if key is scalar else 0) | (0x20 if count else 0)
        front = b"\x9dA\1" + struct.pack(">BHIH", flags, len(ciphertexts), 7, sender) + count + ciphertexts
        text = b"tlmeter\2" + model[8:16] + front
        if key is scalar:
            return front + SigningKey.from_string(key, NIST256p).sign_deterministic(text, hashlib.sha256)
        return front + CMAC.new(key, text, ciphermod=AES).digest()[:8]

    def meter(operation, kind, key):
        def is_right(message):
            ciphertexts = message[12:][: len(body)]
            unsealed = model[:36] + ciphertexts
            return message == sealed(key, 1, ciphertexts) and plain.result(
                unsealed + encode(zlib.crc32(unsealed))
            )

        return Call(operation, identity(kind, 1, key) + plain.arguments, is_right, plain.random, [key])

    def is_proven(message):
        unsealed = model[:36] + message[12:][: len(body)]
        context, signer = b"tlmeter\2" + model[8:16], SigningKey.from_string(scalar, NIST256p)
        public = subprocess.check_output(
            [build_folder() / "bin/tinylimb", "pubkey", KEYS / "elgamal_256.key"]
        )
        return (
            message[-64:] == signer.sign_deterministic(context + message[:-64], hashlib.sha256)
            and CurveKey(public.decode()).proves_its_nonces(context, message, len(body))
            and plain.result(unsealed + encode(zlib.crc32(unsealed)))
        )

    seed = choose.draw(32)
    nonce_and_mask = [hashlib.sha256(seed + bytes([voice]) + encode(1)).digest() for voice in (0, 1)]
    prove = Call(
        "prove", identity(SIGNATURE, 1, scalar) + plain.arguments, is_proven, seed, [scalar, *nonce_and_mask]
    )
    relay = identity(TAG | RELAY, 2, relay_key) + struct.pack("<BBHIII", 1, 8, 16, 0, 1, 0) + meter_key
    received = sealed(meter_key, 1, body)
    wrong_tag = encode(decode(received[-8:]) ^ choose.pick(1 << 30, 1, 1 << 63, 2**64 - 1), 8)
    return [
        meter("tag", TAG, meter_key),
        Call("relay", relay + received, sealed(relay_key, 2, body, encode(1)), secrets=[relay_key]),
        Call("relay", relay + received[:-8] + wrong_tag, secrets=[received[-8:]], status="forged_message"),
        *([meter("sign", SIGNATURE, scalar), prove] if bits == 256 else []),
    ]
