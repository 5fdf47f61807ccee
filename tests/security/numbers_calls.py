import math

from probe import Call, encode

FEW = 16  # bytes


def calls(bits, choose):
    width = bits // 8
    a, b = choose.number(0, 2**bits - 1), choose.number(0, 2**bits - 1)
    c, d = choose.number(0, 256**FEW - 1), choose.number(1, 256**FEW - 1) >> choose.pick(40, 0, 0, 90)
    m = choose.number(3, 2**bits - 1) | 1
    unit = next(x for x in range(choose.number(1, m - 1), m) if math.gcd(x, m) == 1)
    text_value = choose.number(10**38, 2**128 - 1)  # the length of a text is public

    def call(operation, result, size, first=a, second=b, third=c):
        operands = [encode(first, width), encode(second, width), encode(third, FEW), encode(d, FEW)]
        # Operators copy their operands as built-in types do. Calls that take a workspace leave nothing.
        return Call(
            operation, b"".join(operands), encode(result, size), secrets=operands[:2] if second is m else []
        )

    return [
        call("add", a + b, width),
        call("subtract", a - b, width),
        call("multiply", a * b, 2 * width),
        call("square", a * a, 2 * width),
        call("compare", (a < b) + 2 * (a == b), FEW),
        call("bit_length", a.bit_length(), FEW),
        call("divide", c % d, FEW),
        call("gcd", math.gcd(c, d), FEW),
        call("decimal", text_value, FEW, third=text_value),
        call("hex", text_value, FEW, third=text_value),
        call("comb", pow(a, c % 256, m), width, a, m),
        call("power", pow(a, c % 256, m), width, a, m),
        call("ladder", pow(a, c % 256, m), width, a, m),
        call("invert", pow(unit, -1, m), width, unit, m),
    ]
