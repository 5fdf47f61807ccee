from phe import PaillierPrivateKey, PaillierPublicKey
from probe import Call, decode, encode, primes

NO_VALUE = encode(0)


def calls(bits, choose):
    width = bits // 8
    # Encrypting takes a time that depends on n, which is public, so its key is the same in every round.
    p, q = primes("fixed", bits)
    public = PaillierPublicKey(p * q)
    private = PaillierPrivateKey(public, p, q)
    reading = choose.pick(choose.number(1, 2**31 - 1), 0, -(2**31), -1)

    def holds(value):
        return lambda output: private.raw_decrypt(decode(output)) == value % public.n

    def randomness():
        return choose.draw(width + 16)

    def load_ciphertext(key, value, for_private_key):
        c = key.raw_encrypt(value % key.n, choose.number(1, key.n - 1))
        return Call("load_ciphertext", encode(c, 2 * width) + bytes([for_private_key]))

    prepare = Call("prepare", NO_VALUE, random=randomness())
    p, q = choose.primes(bits)
    secrets = [encode(p, width // 2), encode(q, width // 2)]
    return [
        Call("load_public", encode(public.n, width) + NO_VALUE),
        Call("encrypt", encode(reading), holds(reading), randomness()),
        prepare,
        Call("encrypt_prepared", encode(reading), holds(reading), spends=prepare),
        Call("encrypt_prepared", encode(reading), bytes(2 * width), status="blinder_not_ready"),
        load_ciphertext(public, 1000, False),
        Call("add_plain", encode(reading), holds(1000 + reading)),
        Call("multiply_plain", encode(reading), holds(1000 * reading)),
        Call("rerandomize", NO_VALUE, holds(1000), randomness()),
        Call("load_private", b"".join(secrets) + NO_VALUE, secrets=secrets),
        load_ciphertext(PaillierPublicKey(p * q), reading, True),
        Call("decrypt", NO_VALUE, encode(reading)),
    ]
