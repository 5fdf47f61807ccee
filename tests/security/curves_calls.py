import hashlib
import hmac
import itertools

import ecdsa
from probe import Call, decode, encode

CURVES = {
    160: ecdsa.SECP160r1,
    192: ecdsa.NIST192p,
    256: ecdsa.NIST256p,
    384: ecdsa.NIST384p,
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


def is_refused(output):
    """Zeros are a valid ciphertext, so one that holds nothing starts with 0xff."""
    return output[:1] in b"\0\xff" and not any(output[1:])


def calls(bits, choose):
    curve = CURVES[bits]
    g, n, size = curve.generator, curve.order, curve.baselen
    peer = g * PEER_SECRET
    reading = choose.pick(choose.number(1, 2**15 - 1), 0, -(2**15), -1)

    def call(operation, data=b"", value=0, **rest):
        return Call(operation, encode(len(data)) + data + encode(value), refusal=is_refused, **rest)

    def point(p):
        return p.to_bytes("compressed")

    def drawn(k):
        return k.to_bytes(size, "little")

    def encrypted(value, r, key=peer):
        return point(g * r) + point(g * (value % n) + key * r)

    def scalar():
        return choose.number(1, n - 1)

    d, fresh, r, prepared_r, added_r = (scalar() for _ in range(5))
    secret = encode(d, size)
    shared = encode((peer * d).x(), bits + 7 >> 3)
    # How many candidates RFC 6979 rejects is public, so each round signs a message where it rejects none.
    message = next(m for m in map(encode, itertools.count()) if 0 < first_nonce(curve, secret, m)[0] < n)
    nonce, *nonce_state = first_nonce(curve, secret, message)
    signature = ecdsa.SigningKey.from_secret_exponent(d, curve).sign_deterministic(message, hashlib.sha256)
    nonce_secrets = [encode(nonce, size), encode(pow(nonce, -1, n), size), *nonce_state]
    prepare = call("prepare", random=drawn(prepared_r))
    factor = reading or 1  # a product of zero is the identity, which its ciphertext shows
    # The search shows the value, and decoding a public point shows whether its y is a square.
    # Both are the same in every round, so that only the key differs.
    pairs = ((g * tried, g * (5 + tried * d)) for tried in itertools.count(1))
    pair = next(
        each for each in pairs if all(ecdsa.numbertheory.jacobi(p.y(), curve.curve.p()) == 1 for p in each)
    )
    five = b"".join(map(point, pair))
    return [
        call("load_public", point(peer)),
        call("generate_key", result=point(g * fresh), random=drawn(fresh)),
        call("load_private", secret, result=point(g * d), secrets=[secret]),
        call("derive", result=shared, secrets=[shared]),
        call("sign", message, result=signature, secrets=nonce_secrets),
        call("encrypt", value=reading, result=encrypted(reading, r), random=drawn(r)),
        prepare,
        call("encrypt_prepared", value=reading, result=encrypted(reading, prepared_r), spends=prepare),
        call("encrypt_prepared", result=is_refused, status="blinder_not_ready"),
        call("load_ciphertext", encrypted(1000, 77)),
        call("add_plain", value=reading, result=encrypted(1000 + reading, 77)),
        call("multiply_plain", value=factor, result=encrypted(1000 * factor, 77 * factor % n)),
        call("rerandomize", result=encrypted(1000, 77 + added_r), random=drawn(added_r)),
        call("load_ciphertext", five, 1),
        call("decrypt", result=encode(5)),
    ]
