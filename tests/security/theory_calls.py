import math
from fractions import Fraction

from probe import Call, encode

PRIME = 4294967161  # 9 mod 16, so that a root takes several steps


def calls(bits, choose):
    width, top = bits // 8, 2**bits - 1
    a, b = choose.number(0, top), choose.number(1, top) >> choose.pick(9, 0, 0, 20)
    k = choose.number(-(2**31), 2**31 - 1)
    x, y = ((value + 2 ** (bits - 1)) % 2**bits - 2 ** (bits - 1) for value in (a, b))
    quotient = int(Fraction(x, y))
    even = (b + 1) & top & ~1 or top - 1  # a power's time shows whether the modulus is odd
    modulus = choose.pick(b, 1, even, even)
    unit = next(each for each in range(a % modulus, top) if math.gcd(each, modulus) == 1)
    root = choose.number(0, PRIME // 2)
    short_a, short_b = a >> bits // 2, b >> bits // 2
    below = choose.number(0, b - 1)

    def call(operation, result, first=a, second=b, **more):
        operands = encode(first, width) + encode(second, width) + encode(k, 4)
        return Call(operation, operands, encode(result, width), **more)

    return [
        call("signed_quotient", quotient + x - quotient * y),
        call("signed_shift", (x >> 9) + abs(x)),
        call("compare", (x < b) + 2 * (x == b) + 4 * (b < k) + 8 * (k < x)),
        call("built_in", (a + k) * k + a // (k % 2**32 | 1)),
        call("count_bits", a.bit_count() << 16 | ((a & -a).bit_length() - 1 if a else bits)),
        call("little_endian", a % 2 ** (bits - 8)),
        call("lcm", math.lcm(short_a, short_b), short_a, short_b),
        call("whole_root", math.isqrt(a)),
        call("wrapping_power", pow(a, k % 256, 2**bits)),
        call("invert", pow(unit, -1, modulus), unit, modulus),
        call("power", pow(x, k % 256, even), a, even),
        call("small_factor", a * k % PRIME),
        call("modular_root", root, root * root % PRIME),
        call("random_below", below, random=below.to_bytes(width, "little")),
    ]
