"""X25519 on Python's integers, as RFC 7748 states it."""

P = 2**255 - 19
A24 = 121665
# The u of every point of small order, on the curve or its twist, in each of its spellings below 2^255.
SMALL_ORDER = [
    0,
    1,
    0x00B8495F16056286FDB1329CEB8D09DA6AC49FF1FAE35616AEB8413B7C7AEBE0,
    0x57119FD0DD4E22D8868E1C58C45C44045BEF839C55B1D0B1248C50A3BC959C5F,
    P - 1,
    P,
    P + 1,
]


def encode(*numbers):
    return b"".join(number.to_bytes(32, "little") for number in numbers)


def decode(data):
    return [int.from_bytes(data[at : at + 32], "little") for at in range(0, len(data), 32)]


def step(x_1, x_2, z_2, x_3, z_3):
    a, b, c, d = x_2 + z_2, x_2 - z_2, x_3 + z_3, x_3 - z_3
    e = a * a - b * b
    return [
        value % P
        for value in (a * a * b * b, e * (a * a + A24 * e), (d * a + c * b) ** 2, x_1 * (d * a - c * b) ** 2)
    ]


def x25519(k, u):
    k, u = k & 2**255 - 8 | 2**254, u % 2**255
    low, high = [1, 0], [u, 1]
    for t in reversed(range(255)):
        is_set = k >> t & 1
        made = step(u, *(high + low if is_set else low + high))
        low, high = (made[2:], made[:2]) if is_set else (made[:2], made[2:])
    return low[0] * pow(low[1], P - 2, P) % P
