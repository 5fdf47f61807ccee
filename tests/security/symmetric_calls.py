import hashlib
import hmac

from Crypto.Cipher import AES
from Crypto.Hash import CMAC, SHA256
from Crypto.Protocol.KDF import HKDF
from probe import Call, decode, encode

NOTHING = bytes(32)


def drbg_stream(state):
    """CTR_DRBG's first four blocks from its key and counter: 32 bytes of output, then the next state."""
    key, counter = state[:16], decode(state[16:])
    return AES.new(key, AES.MODE_ECB).encrypt(b"".join(encode(counter + i, 16) for i in range(1, 5)))


def device_states(seed):
    """The generator's state at boot, the seed that it stores, and its state after that."""
    state = encode(decode(drbg_stream(NOTHING)[:32]) ^ decode(seed), 32)
    return state, drbg_stream(state)[:32], drbg_stream(state)[32:]


def calls(_bits, choose):
    secret, message, seed = choose.bytes(32), choose.bytes(32), choose.bytes(32)
    tag = hmac.digest(secret, message[:16], "sha256")
    wrong_tag = encode(decode(tag[:16]) ^ choose.pick(1 << 60, 1, 1 << 127, 2**128 - 1), 16)
    padded_keys = [bytes(byte ^ pad for byte in secret) for pad in (0x36, 0x5C)]
    extracted = hmac.digest(message[:16], secret, "sha256")
    derived = HKDF(secret, 32, message[:16], SHA256, context=message[16:])
    first_boot = device_states(seed)
    second_boot = device_states(first_boot[1])
    output = drbg_stream(second_boot[2])
    cmacs = b"".join(CMAC.new(secret[:16], text, ciphermod=AES).digest() for text in (message[:-1], message))
    both = secret + message
    return [
        Call("sha256", both, hashlib.sha256(secret).digest(), secrets=[secret]),
        Call("hmac", both, tag, secrets=padded_keys),
        Call("hmac_verify", secret + message[:16] + tag[:16], NOTHING),
        Call(
            "hmac_verify",
            secret + message[:16] + wrong_tag,
            NOTHING,
            secrets=[tag],
            status="invalid_signature",
        ),
        Call("hkdf", both, derived, secrets=[extracted, derived]),
        Call("cmac", both, cmacs, secrets=[AES.new(secret[:16], AES.MODE_ECB).encrypt(bytes(16))]),
        Call("drbg_start", both, NOTHING),
        Call("drbg_fill", both, any),
        Call("make_seed", both, NOTHING, random=seed),
        Call("device_start", both, NOTHING, secrets=list(first_boot)),
        Call("device_fill", both, output[:32], secrets=[*second_boot, output]),
    ]
