"""The binary curves by their affine formulas, with parameters from the openssl command."""

import functools
import re
import subprocess


class BinaryCurve:
    def __init__(self, name):
        command = ["openssl", "ecparam", "-name", name, "-param_enc", "explicit", "-text", "-noout"]
        text = subprocess.check_output(command, text=True)

        def number(label):
            found = re.search(rf"^{label}: *(\d*).*\n((?:    .*\n)*)", text, re.MULTILINE)
            return int(found[1]) if found[1] else int(re.sub(r"[\s:]", "", found[2]), 16)

        self.modulus, self.a, self.order, self.cofactor = map(
            number, ("Polynomial", "A", "Order", "Cofactor")
        )
        self.bits = self.modulus.bit_length() - 1
        self.size, self.scalar_size = (self.bits + 7) // 8, (self.order.bit_length() + 7) // 8
        self.generator = divmod(
            number(r"Generator \(uncompressed\)") % 256 ** (2 * self.size), 256**self.size
        )

    def mul(self, a, b):
        product = 0
        for bit in f"{b:b}":
            product = product << 1 ^ (a if bit == "1" else 0)
            product ^= self.modulus if product >> self.bits else 0
        return product

    def divide(self, a, b):
        u, v, g, h = b, self.modulus, 1, 0
        while u != 1:
            if u.bit_length() < v.bit_length():
                u, v, g, h = v, u, h, g
            shift = u.bit_length() - v.bit_length()
            u, g = u ^ v << shift, g ^ h << shift
        return self.mul(a, g)

    def add(self, p, q):
        """For points that are not opposite."""
        (x1, y1), (x2, y2) = p, q
        slope = x1 ^ self.divide(y1, x1) if p == q else self.divide(y1 ^ y2, x1 ^ x2)
        x = self.mul(slope, slope) ^ slope ^ x1 ^ x2 ^ self.a
        return x, self.mul(slope, x1 ^ x) ^ x ^ y1

    def point(self, log):
        """log·G, where n does not divide log."""
        total = self.generator
        for bit in f"{log % self.order:b}"[1:]:
            total = self.add(total, total)
            if bit == "1":
                total = self.add(total, self.generator)
        return total

    def compressed(self, point):
        x, y = point
        return bytes([2 | self.divide(y, x) & 1]) + x.to_bytes(self.size)

    def uncompressed(self, point):
        return b"\4" + b"".join(each.to_bytes(self.size) for each in point)


binary_curve = functools.cache(BinaryCurve)
