"""Reads and writes what docs/formats/authenticated.md and roster.md describe, from those pages alone."""

import dataclasses
import hashlib
import struct
import zlib

from Crypto.Cipher import AES
from Crypto.Hash import CMAC
from ecdsa import NIST256p, SigningKey

TAG, SIGNATURE = 1, 2
SIGNED, COUNTED, LONG_SENDER, PROVEN = 0x10, 0x20, 0x40, 0x80


def number(data):
    return int.from_bytes(data, "big")


@dataclasses.dataclass
class Entry:
    name: str
    group: str
    relay: int
    key: bytes


@dataclasses.dataclass
class Roster:
    kind: int
    identifier: bytes
    entries: list

    @classmethod
    def read(cls, data):
        magic, version, kind, size, identifier, devices = struct.unpack_from(">2sBBI16sI", data)
        assert (magic, version, size) == (b"\x9dR", 1, len(data))
        assert hashlib.sha256(data[:-32]).digest() == data[-32:]
        entries, at = [], 28
        for _ in range(devices):
            relay, name_bytes, group_bytes = struct.unpack_from(">IHH", data, at)
            shape = f"{16 if kind == TAG else 64}s{name_bytes}s{group_bytes}s"
            key, name, group = struct.unpack_from(shape, data, at + 8)
            entries.append(Entry(name.decode(), group.decode(), relay, key))
            at += 8 + struct.calcsize(shape)
        assert at == size - 32
        return cls(kind, identifier, entries)

    def packed(self):
        body = b""
        for entry in self.entries:
            name, group = entry.name.encode(), entry.group.encode()
            body += struct.pack(">IHH", entry.relay, len(name), len(group)) + entry.key + name + group
        fields = (b"\x9dR", 1, self.kind, len(body) + 60, self.identifier, len(self.entries))
        front = struct.pack(">2sBBI16sI", *fields) + body
        return front + hashlib.sha256(front).digest()


@dataclasses.dataclass
class Device:
    kind: int
    is_relay: bool
    number: int
    key: bytes

    @classmethod
    def read(cls, data):
        slot = data[80:]
        assert (len(data), slot[0] >> 4) == (120, 1)
        assert zlib.crc32(slot[:36]) ^ 0xFFFFFFFF == number(slot[36:])
        return cls(slot[0] & 3, bool(slot[0] & 8), number(slot[1:4]), slot[4:36])

    def seal(self, text):
        if self.kind == TAG:
            return CMAC.new(self.key[:16], text, ciphermod=AES).digest()[:8]
        return SigningKey.from_string(self.key, NIST256p).sign_deterministic(text, hashlib.sha256)


def context_of(plain):
    """What a seal covers first, from a plain message of the same key and layout."""
    return b"tlmeter" + struct.pack(">BII", plain.scheme, plain.key, plain.layout)


@dataclasses.dataclass
class Sealed:
    round: int
    sender: int
    count: int | None
    body: bytes
    is_proven: bool = False

    @classmethod
    def split(cls, data):
        """Pairs of a message and its bytes."""
        messages = []
        while data:
            assert data[:3] == b"\x9dA\x01"
            flags, size = data[3] & 0xF0, number(data[3:6]) % 2**20
            at_count = 14 if flags & LONG_SENDER else 12
            at_body = at_count + (4 if flags & COUNTED else 0)
            count = number(data[at_count:at_body]) if flags & COUNTED else None
            message = cls(
                number(data[6:10]),
                number(data[10:at_count]),
                count,
                data[at_body:][:size],
                bool(flags & PROVEN),
            )
            end = at_body + size + (64 if flags & SIGNED else 8)
            messages.append((message, data[:end]))
            data = data[end:]
        return messages

    def packed(self, context, device, **changes):
        this = dataclasses.replace(self, **changes)
        is_long, is_counted = this.sender > 65535, this.count is not None
        flags = SIGNED * (device.kind == SIGNATURE) + COUNTED * is_counted + LONG_SENDER * is_long
        flags += PROVEN * this.is_proven
        front = (
            b"\x9dA\x01" + (flags << 16 | len(this.body)).to_bytes(3, "big") + struct.pack(">I", this.round)
        )
        front += this.sender.to_bytes(4 if is_long else 2, "big")
        front += (struct.pack(">I", this.count) if is_counted else b"") + this.body
        return front + device.seal(context + front)


def read_sum(data):
    """The roster's identifier, the senders, and the plain message."""
    magic, version, size, identifier, devices = struct.unpack_from(">2sBI16sI", data)
    assert (magic, version, size, zlib.crc32(data[:-4])) == (b"\x9dS", 1, len(data), number(data[-4:]))
    end = 27 + (devices + 7) // 8
    bits = int.from_bytes(data[27:end], "little")
    return identifier, [i + 1 for i in range(devices) if bits >> i & 1], data[end:-4]
