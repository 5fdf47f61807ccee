"""A named curve by the textbook formulas, on OpenSSL's parameters."""

import re
import subprocess


class Curve:
    def __init__(self, name):
        self.name = name
        command = f"openssl ecparam -name {self.name} -param_enc explicit -text -noout"
        text = subprocess.check_output(command.split(), text=True)

        def number(label):
            decimal, digits = re.search(rf"{label}[^:]*: *(\d*).*\n((?:    .*\n)*)", text).groups()
            return int(decimal) if decimal else int(re.sub(r"[:\s]", "", digits), 16)

        self.p, self.a, self.n = number("Prime"), number(r"\nA"), number("Order")
        self.size, self.scalar_size = ((value.bit_length() + 7) // 8 for value in (self.p, self.n))
        self.g = self.decode(number("Generator").to_bytes(1 + 2 * self.size, "big"))

    def decode(self, data):
        return int.from_bytes(data[1 : 1 + self.size], "big"), int.from_bytes(data[1 + self.size :], "big")

    def compressed(self, point):
        return bytes([2 + point[1] % 2]) + point[0].to_bytes(self.size, "big")

    def uncompressed(self, point):
        return b"\4" + b"".join(coordinate.to_bytes(self.size, "big") for coordinate in point)

    def scalar(self, value, order="big"):
        return value.to_bytes(self.scalar_size, order)

    def add(self, left, right):
        if left is None or right is None:
            return left or right
        (x, y), (u, v) = left, right
        if x == u and (y + v) % self.p == 0:
            return None
        rise, run = (3 * x * x + self.a, 2 * y) if x == u else (v - y, u - x)
        slope = rise * pow(run, -1, self.p)
        w = (slope * slope - x - u) % self.p
        return w, (slope * (x - w) - y) % self.p

    def times(self, k, point):
        product = None
        for bit in bin(k % self.n)[2:]:
            product = self.add(self.add(product, product), point if bit == "1" else None)
        return product
