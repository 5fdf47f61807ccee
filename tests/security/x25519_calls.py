from probe import Call
from rfc7748 import SMALL_ORDER, encode, x25519

PEER = x25519(0x1234567890ABCDEF, 9)


def calls(_bits, choose):
    k, fresh = (choose.number(0, 2**256 - 1) for _ in range(2))
    shared = encode(x25519(k, PEER))
    return [
        Call("load_public", encode(PEER)),
        Call("generate_key", b"", result=encode(x25519(fresh, 9)), random=encode(fresh)),
        Call("load_private", encode(k), result=encode(x25519(k, 9)), secrets=[encode(k)]),
        Call("derive", b"", result=shared, secrets=[shared]),
        Call("load_public", encode(SMALL_ORDER[2])),
        Call("derive", b"", status="invalid_point"),
    ]
