from Crypto.Cipher import PKCS1_OAEP
from Crypto.Hash import SHA256
from Crypto.PublicKey import RSA
from Crypto.Signature import pkcs1_15, pss
from Crypto.Util.strxor import strxor
from probe import Call, decode, encode, primes

E = 65537
LABEL_HASH = SHA256.new().digest()


def key_of(p, q):
    return RSA.construct((p * q, E, pow(E, -1, (p - 1) * (q - 1)), p, q))


def oaep(key, seed, message, first=b"\0", label_hash=LABEL_HASH, separator=b"\1"):
    """Encrypts, with whatever defect the last three arguments give the padding."""
    width = key.size_in_bytes()
    block = label_hash + (separator + message).rjust(width - 65, b"\0")
    masked = strxor(block, pss.MGF1(seed, len(block), SHA256))
    encoded = first + strxor(seed, pss.MGF1(masked, 32, SHA256)) + masked
    return encode(pow(decode(encoded), E, key.n), width)


def calls(bits, choose):
    width = bits // 8
    p, q = choose.primes(bits)
    own, peer = key_of(p, q), key_of(*primes("fixed", bits))
    message, seed = choose.bytes(12), choose.bytes(32)
    numbers = (p, q, own.d % (p - 1), own.d % (q - 1), pow(q, -1, p))
    secrets = [encode(number, width // 2) for number in numbers]
    defect = choose.pick(
        {"first": b"\1"}, {"label_hash": bytes(32)}, {"separator": b"\2"}, {"separator": b""}
    )
    refused = oaep(own, seed, b"" if choose.kind == "another" else message, **defect)
    assert PKCS1_OAEP.new(own, SHA256).decrypt(oaep(own, seed, message)) == message

    def call(operation, data, result=b"", **rest):
        return Call(operation, encode(len(data)) + data, result, **rest)

    def verifies(signature):
        pss.new(own).verify(SHA256.new(message), signature)
        return True

    # A blinding factor with no inverse is drawn again, so these bytes are not extreme.
    salt_and_factor = seed + choose.rng.randbytes(width + 32)
    return [
        call("load_public", encode(peer.n, width)),
        call("encrypt", message, oaep(peer, seed, message), random=seed, secrets=[message]),
        call("load_private", secrets[0] + secrets[1], secrets=secrets),
        call("decrypt", oaep(own, seed, message), message),
        call("decrypt", refused, status="invalid_ciphertext"),
        call(
            "decrypt",
            choose.pick(refused, bytes(width), b"\xff" * width, encode(own.n, width)),
            status="invalid_ciphertext",
        ),
        call("sign_pkcs1", message, pkcs1_15.new(own).sign(SHA256.new(message))),
        call("sign_pss_blinded", message, verifies, random=salt_and_factor),
    ]
