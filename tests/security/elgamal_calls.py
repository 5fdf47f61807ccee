import itertools

import ecdsa
from curves_calls import CURVES, PEER_SECRET, drawn, point
from probe import Call, encode


def is_refused(output):
    """Zeros are a valid ciphertext, so one that holds nothing starts with 0xff."""
    return output[:1] in b"\0\xff" and not any(output[1:])


def call(operation, data=b"", value=0, **rest):
    return Call(operation, encode(len(data)) + data + encode(value), refusal=is_refused, **rest)


def calls(bits, choose):
    curve = CURVES[bits]
    g, n = curve.generator, curve.order
    peer = g * PEER_SECRET
    reading = choose.pick(choose.number(1, 2**15 - 1), 0, -(2**15), -1)

    def encrypted(value, r):
        return point(g * r) + point(g * (value % n) + peer * r)

    d, r, prepared_r, added_r = (choose.number(1, n - 1) for _ in range(4))
    secret = encode(d, curve.baselen)
    prepare = call("prepare", random=drawn(curve, prepared_r))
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
        call("load_private", secret, secrets=[secret]),
        call("encrypt", value=reading, result=encrypted(reading, r), random=drawn(curve, r)),
        prepare,
        call("encrypt_prepared", value=reading, result=encrypted(reading, prepared_r), spends=prepare),
        call("encrypt_prepared", result=is_refused, status="blinder_not_ready"),
        call("load_ciphertext", encrypted(1000, 77)),
        call("add_plain", value=reading, result=encrypted(1000 + reading, 77)),
        call("multiply_plain", value=factor, result=encrypted(1000 * factor, 77 * factor % n)),
        call("rerandomize", result=encrypted(1000, 77 + added_r), random=drawn(curve, added_r)),
        call("load_ciphertext", five, 1),
        call("decrypt", result=encode(5)),
    ]
