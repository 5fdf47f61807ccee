"""Runs the tinylimb command, and reads and writes its messages from their description alone."""

import base64
import dataclasses
import json
import os
import re
import struct
import subprocess
import zlib
from pathlib import Path

TINYLIMB = os.environ["TINYLIMB"]
BAD_DATA, BAD_USAGE, SYSTEM = 1, 2, 3

READINGS = "meter,kWh,Ångström\n11,0.482,-1.5\n12,1234.5,0\n13,2.000,1000\n"
TOTALS = "count,kWh,Ångström\n3,1236.982,998.500\n"
RANGE = ["--decimals", "3", "--min", "-2", "--max", "2000"]


def attempt(*arguments, stdin=b"", **options):
    command = [TINYLIMB, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, timeout=120, check=False, **options)
    # The tests' keys are short, to be quick.
    done.stderr, done.weak_key_warnings = re.subn(
        rb"tinylimb: warning: .*: the key is weak .*\n", b"", done.stderr
    )
    return done


def run(*arguments, stdin=b""):
    done = attempt(*arguments, stdin=stdin)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def refused(*arguments, stdin=b"", code=BAD_DATA):
    """The complaint of a command that must fail, and write nothing."""
    done = attempt(*arguments, stdin=stdin)
    assert (done.returncode, done.stdout) == (code, b""), done.stderr
    return done.stderr.decode()


def write(path, contents):
    path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
    return path


def to_base64(number, padding=b""):
    raw = padding + number.to_bytes((number.bit_length() + 7) // 8, "big")
    return base64.urlsafe_b64encode(raw).decode().rstrip("=")


def from_base64(text):
    return int.from_bytes(base64.urlsafe_b64decode(text + "=="), "big")


@dataclasses.dataclass
class Site:
    """A key and a layout."""

    key: Path
    public: Path
    layout: Path

    @classmethod
    def make(cls, folder, *keygen):
        site = cls(folder / "key", folder / "public", folder / "layout.json")
        run("keygen", *keygen, "--allow-weak", "-o", site.key)
        run("pubkey", site.key, "-o", site.public)
        return site.with_layout(site.layout, READINGS, "--skip", "meter", *RANGE, "--max-count", 1000)

    def with_layout(self, path, csv, *options):
        run("layout", "-", *options, "-o", path, stdin=csv.encode())
        return dataclasses.replace(self, layout=path)

    def encrypt(self, csv=READINGS, *options):
        data = csv if isinstance(csv, bytes) else csv.encode()
        return run("encrypt", self.public, "--layout", self.layout, *options, "-", stdin=data)

    def add(self, messages, *options):
        return run("add", self.public, *options, "-", stdin=messages)

    def decrypt(self, messages, *options):
        return run("decrypt", self.key, "--layout", self.layout, *options, "-", stdin=messages).decode()

    def totals(self, csv, *options):
        return self.decrypt(self.add(self.encrypt(csv, *options)))

    def primes(self):
        members = json.loads(self.key.read_text())
        return from_base64(members["p"]), from_base64(members["q"])


@dataclasses.dataclass
class Message:
    """docs/formats/message.md"""

    version: int
    scheme: int
    flags: int
    key: int
    layout: int
    round: int
    sender: int
    count: int
    max_count: int
    body: bytes

    @classmethod
    def split(cls, data):
        messages = []
        while data:
            size = int.from_bytes(data[5:8], "big")
            assert data[:2] == b"\x9dM"
            assert zlib.crc32(data[: size - 4]).to_bytes(4, "big") == data[size - 4 : size]
            messages.append(cls(*data[2:5], *struct.unpack(">IIIQII", data[8:36]), data[36 : size - 4]))
            data = data[size:]
        return messages

    def packed(self, **changes):
        fields = dataclasses.astuple(dataclasses.replace(self, **changes))
        size = (len(fields[-1]) + 40).to_bytes(3, "big")
        front = b"\x9dM" + bytes(fields[:3]) + size + struct.pack(">IIIQII", *fields[3:-1]) + fields[-1]
        return front + zlib.crc32(front).to_bytes(4, "big")
