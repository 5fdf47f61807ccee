from binary_curves import binary_curve
from curves_calls import PEER_SECRET, call
from probe import encode

CURVES = {113: "sect113r1", 163: "sect163k1", 283: "sect283k1"}


def calls(bits, choose):
    curve = binary_curve(CURVES[bits])
    d, fresh = choose.number(1, curve.order - 1), choose.number(1, curve.order - 1)
    secret = encode(d, curve.scalar_size)
    shared = encode(curve.point(curve.cofactor * d * PEER_SECRET)[0], curve.size)

    def point(log):
        return curve.compressed(curve.point(log))

    return [
        call("load_public", point(PEER_SECRET)),
        call("generate_key", result=point(fresh), random=fresh.to_bytes(curve.scalar_size, "little")),
        call("load_private", secret, result=point(d), secrets=[secret]),
        call("derive", result=shared, secrets=[shared]),
    ]
