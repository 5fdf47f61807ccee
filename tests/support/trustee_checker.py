"""Checks proofs and combines parts, from docs/formats/trustees.md and authenticated.md alone."""

import base64
import hashlib
import json
import math
import struct
from fractions import Fraction

from ecdsa import NIST256p, NIST521p, SECP160r1, der
from ecdsa.ellipticcurve import INFINITY, PointJacobi

CURVE_IDS = {SECP160r1.name: 6, NIST256p.name: 13, NIST521p.name: 15}


def number(data):
    return int.from_bytes(data, "big")


def decoded(text):
    return base64.urlsafe_b64decode(text + "==")


def pieces(data, size):
    return [data[at : at + size] for at in range(0, len(data), size)]


def digest(*items):
    items = [struct.pack(">I", each) if isinstance(each, int) else each for each in items]
    return hashlib.sha256(b"".join(struct.pack(">I", len(each)) + each for each in items)).digest()


class CurveKey:
    """The public key of a PEM file with one point or several."""

    def __init__(self, pem):
        data = der.unpem(pem)
        (curve,) = (each for each in (SECP160r1, NIST256p, NIST521p) if each.encoded_oid in data)
        self.curve, self.g, self.order, self.id = (
            curve.curve,
            curve.generator,
            curve.order,
            CURVE_IDS[curve.name],
        )
        self.size, self.scalar_size, self.is_multi = (
            1 + curve.verifying_key_length // 2,
            curve.baselen,
            "ELGAMAL" in pem,
        )
        listed = data[-(2 * self.size - 1) :]
        self.points = [self.point(listed)]
        if self.is_multi:
            listed, self.points = der.remove_sequence(data.split(curve.encoded_oid, 1)[1])[0], []
            while listed:
                point, listed = der.remove_octet_string(listed)
                self.points.append(self.point(point))

    def point(self, data):
        return PointJacobi.from_bytes(self.curve, data, order=self.order) if any(data) else INFINITY

    def packed(self, point):
        return bytes(self.size) if point == INFINITY else point.to_bytes("compressed")

    def pairs(self, body):
        points = [self.point(each) for each in pieces(body, self.size)]
        return (
            [(points[0], s) for s in points[1:]]
            if self.is_multi
            else list(zip(points[::2], points[1::2], strict=True))
        )

    def scalar_of(self, challenge):
        return (number(challenge) >> max(256 - self.order.bit_length(), 0)) % self.order

    def nonce_challenge(self, text, commitments):
        key = b"".join(point.to_bytes("raw") for point in self.points)
        return hashlib.sha256(
            b"tlnonce" + bytes([self.id]) + key + text + b"".join(map(self.packed, commitments))
        ).digest()

    def proves_its_nonces(self, context, message, body_size):
        """For a message with a header of 12 bytes."""
        front, proof = message[: 12 + body_size], message[12 + body_size : -64]
        nonces = [r for r, _ in self.pairs(front[12:])][: 1 if self.is_multi else None]
        minus_e = -self.scalar_of(proof[:32]) % self.order
        responses = map(number, pieces(proof[32:], self.scalar_size))
        commitments = [self.g * z + r * minus_e for r, z in zip(nonces, responses, strict=True)]
        return self.nonce_challenge(context + front, commitments) == proof[:32]


class Part:
    def __init__(self, data):
        start, self.trustee, self.committee, self.size, length = struct.unpack_from(">3sB32sIH", data)
        assert start == b"\x9dP\1"
        self.group, rest = data[42:][:length], data[42 + length : self.size]
        self.sum, self.rest = rest[: number(rest[5:8])], rest[number(rest[5:8]) :]
        self.body = self.sum[36:-4]

    def packed(self):
        tail = struct.pack(">H", len(self.group)) + self.group + self.sum + self.rest
        return struct.pack(">3sB32sI", b"\x9dP\1", self.trustee, self.committee, 40 + len(tail)) + tail


class Committee:
    def __init__(self, text):
        file = json.loads(text)
        self.trustees, self.delta = file["trustees"], math.factorial(file["trustees"])
        self.base, self.verifiers = decoded(file["base"]), [decoded(each) for each in file["verifiers"]]
        self.n = self.key = None
        if isinstance(key := file["key"], dict):
            self.n, self.size = number(decoded(key["n"])), len(self.base)
            items = [
                1 + ("hs_subgroup" in key),
                decoded(key["n"]),
                decoded(key.get("hs", key.get("hs_subgroup", ""))),
            ]
        else:
            self.key = CurveKey(key)
            self.size = self.key.size
            items = [3 + self.key.is_multi, self.key.id, b"".join(map(self.key.packed, self.key.points))]
        rules = [self.trustees, file["quorum"], file["min_count"]]
        self.id = digest(b"tinylimb committee 1", *rules, *items, self.base, *self.verifiers)
        assert self.id == decoded(file["id"])

    def values(self, part):
        size = len(part.body) if self.n else self.size * len(self.key.pairs(part.body))
        return pieces(part.rest[:size], self.size)

    def challenge(self, part, values, commitments):
        context = part.sum[:36] + part.group
        return digest(b"tinylimb part 1", self.id, part.trustee, context, part.body, values, commitments)

    def is_right(self, part):
        values = self.values(part)
        proof = part.rest[len(values) * self.size :]
        challenge, responses, verifier = proof[:32], proof[32:], self.verifiers[part.trustee - 1]
        if self.n:
            e, z, n2 = number(challenge), number(responses), self.n**2
            claims = [(number(self.base), number(verifier))]
            claims += [
                (number(c) ** 4, number(c_i) ** 2)
                for c, c_i in zip(pieces(part.body, self.size), values, strict=True)
            ]
            commitments = [
                (pow(base, z, n2) * pow(power, -e, n2) % n2).to_bytes(self.size, "big")
                for base, power in claims
            ]
        else:
            key, commitments = self.key, []
            minus_e = -key.scalar_of(challenge) % key.order
            for j, z in enumerate(map(number, pieces(responses, key.scalar_size))):
                d = key.point(pieces(verifier, self.size)[j * key.is_multi])
                commitments.append(key.packed(key.g * z + d * minus_e))
                commitments.append(
                    key.packed(key.pairs(part.body)[j][0] * z + key.point(values[j]) * minus_e)
                )
        return self.challenge(part, b"".join(values), b"".join(commitments)) == challenge

    def combine(self, parts):
        """Each plaintext m, or for EC-ElGamal m·G."""
        numbers, opened = [part.trustee for part in parts], []
        mus = [int(self.delta * math.prod(Fraction(j, j - i) for j in numbers if j != i)) for i in numbers]
        for j, values in enumerate(zip(*map(self.values, parts), strict=True)):
            if self.n:
                n2 = self.n**2
                product = (
                    math.prod(pow(number(c_i), 2 * mu, n2) for c_i, mu in zip(values, mus, strict=True)) % n2
                )
                assert product % self.n == 1
                opened.append(product // self.n * pow(4 * self.delta**2, -1, self.n) % self.n)
            else:
                total, order = self.key.pairs(parts[0].body)[j][1], self.key.order
                for value, mu in zip(values, mus, strict=True):
                    total += self.key.point(value) * (-mu * pow(self.delta, -1, order) % order)
                opened.append(total)
        return opened
