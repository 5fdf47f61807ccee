"""The server's side of meter.cpp, with nothing but the openssl command and Python's hmac."""

import hmac
import subprocess
import tempfile
from pathlib import Path

BODY_SIZE, TAG_SIZE = 6, 16


def openssl(*arguments: str | Path) -> bytes:
    return subprocess.run(["openssl", *arguments], check=True, capture_output=True).stdout


class Session:
    """Send `offer` to the meter, then give read() each of its messages in order."""

    def __init__(self, meter_public_key: Path) -> None:
        with tempfile.TemporaryDirectory() as folder:
            key = Path(folder) / "session.pem"
            openssl("ecparam", "-name", "prime256v1", "-genkey", "-out", key)
            self.offer = openssl("ec", "-in", key, "-pubout", "-outform", "DER", "-conv_form", "compressed")[
                -33:
            ]
            secret = openssl("pkeyutl", "-derive", "-inkey", key, "-peerkey", meter_public_key)
        extracted = hmac.digest(self.offer, secret, "sha256")  # HKDF, for one block
        self._key = hmac.digest(extracted, b"meter readings 1\x01", "sha256")
        self._counter = 0

    def read(self, message: bytes) -> int:
        body, tag = message[:BODY_SIZE], message[BODY_SIZE:]
        if not hmac.compare_digest(tag, hmac.digest(self._key, body, "sha256")[:TAG_SIZE]):
            raise ValueError("the message is not from this meter in this session")
        if int.from_bytes(body[:2], "big") != self._counter:
            raise ValueError("the message is out of order")
        self._counter += 1
        return int.from_bytes(body[2:], "big")
