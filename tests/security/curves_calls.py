import hashlib
import hmac
import itertools

import ecdsa
from probe import Call, decode, encode

CURVES = {
    160: ecdsa.SECP160r1,
    192: ecdsa.NIST192p,
    224: ecdsa.BRAINPOOLP224r1,
    256: ecdsa.NIST256p,
    384: ecdsa.NIST384p,
    512: ecdsa.BRAINPOOLP512r1,
    521: ecdsa.NIST521p,
}
PEER_SECRET = 0x1234567890ABCDEF


def first_nonce(curve, secret, message):
    """RFC 6979's first candidate, and the HMAC key and value that it comes from."""
    seed = secret + ecdsa.rfc6979.bits2octets(hashlib.sha256(message).digest(), curve.order)
    key, value, stream = bytes(32), b"\1" * 32, b""
    for separator in (b"\0", b"\1"):
        key = hmac.digest(key, value + separator + seed, "sha256")
        value = hmac.digest(key, value, "sha256")
    while len(stream) < len(secret):
        value = hmac.digest(key, value, "sha256")
        stream += value
    return decode(stream) >> 8 * len(stream) - curve.order.bit_length(), key, value


def point(p):
    return p.to_bytes("compressed")


def drawn(curve, k):
    """The random bytes from which the library draws the scalar k."""
    return k.to_bytes(curve.baselen, "little")


def call(operation, data=b"", **rest):
    return Call(operation, encode(len(data)) + data, **rest)


def calls(bits, choose):
    curve = CURVES[bits]
    g, n, size = curve.generator, curve.order, curve.baselen
    peer = g * PEER_SECRET
    d, fresh = choose.number(1, n - 1), choose.number(1, n - 1)
    secret = encode(d, size)
    shared = encode((peer * d).x(), bits + 7 >> 3)
    # How many candidates RFC 6979 rejects is public, so each round signs a message where it rejects none.
    message = next(m for m in map(encode, itertools.count()) if 0 < first_nonce(curve, secret, m)[0] < n)
    nonce, *nonce_state = first_nonce(curve, secret, message)
    signature = ecdsa.SigningKey.from_secret_exponent(d, curve).sign_deterministic(message, hashlib.sha256)
    nonce_secrets = [encode(nonce, size), encode(pow(nonce, -1, n), size), *nonce_state]
    return [
        call("load_public", point(peer)),
        call("generate_key", result=point(g * fresh), random=drawn(curve, fresh)),
        call("load_private", secret, result=point(g * d), secrets=[secret]),
        call("derive", result=shared, secrets=[shared]),
        call("sign", message, result=signature, secrets=nonce_secrets),
    ]
