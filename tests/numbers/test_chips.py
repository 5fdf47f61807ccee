"""The public numbers on the simulated chips, against Python's integers and OpenSSL's vectors."""

import math
import os
import random
from fractions import Fraction

import pytest
from Crypto.Math.Numbers import Integer
from Crypto.Util.number import isPrime
from simulator import SimulationError, firmware, simulate
from vectors import read_vectors

BITS = 447
TOP = 2**BITS - 1
PRIMES = (2**414 - 17, 2**127 - 1, 2**255 - 19, 65537)
CASES = [
    (TOP, TOP, PRIMES[0]),
    (0, 1, PRIMES[1]),
    (random.Random(1).getrandbits(BITS), random.Random(2).getrandbits(200), PRIMES[2]),
    (3 << 300, 9 << 270, PRIMES[3]),
]


def short_power(a, b, m):
    return pow(a, b % 2**24, m)


OPERATIONS = {
    "*": lambda a, b, m: a * b,
    "s": lambda a, b, m: a * a,
    "/": lambda a, b, m: a // b << BITS | a % b,
    "g": lambda a, b, m: math.gcd(a, b),
    "x": lambda a, b, m: (a * b - (a >> 9)) & TOP ^ (a < b) ^ a.bit_length(),
    "h": lambda a, b, m: (a * b + a * a) % 4**BITS,
    "o": lambda a, b, m: (a * b + a * a) % 4**BITS,
    "m": lambda a, b, m: a * b % m,
    "w": lambda a, b, m: a * b % m,
    "i": lambda a, b, m: a * pow(b, -1, m) % m,
    "k": short_power,
    "l": short_power,
    "c": short_power,
    "f": lambda a, b, m: -3 * a % (2**89 - 1),
}


@pytest.fixture(params=os.environ["IMAGES"].split(","))
def calculate(request):
    def run(letter, cases):
        data = b"".join(letter.encode() + b"".join(x.to_bytes(56, "big") for x in case) for case in cases)
        return simulate(request.param.split("_")[0], firmware(f"calculator_{request.param}"), data)

    return run


def signed(value):
    return (value + 2**95) % 2**96 - 2**95


@pytest.mark.parametrize("image", os.environ["IMAGES"].split(","))
def test_signed_numbers_and_number_theory(image):
    draw = random.Random(3).getrandbits
    cases = [
        (draw(96), 2**89 - 1),
        (2**96 - 1, 3825123056546413051),
        (2**95, 3),
        (draw(70) * 15, draw(40) * 30 + 15),
    ]
    data = "".join(f"{a} {b} " for a, b in cases).encode()
    lines = simulate(image.split("_")[0], firmware(f"theory_calculator_{image}"), data).output.splitlines()
    for (a, b), line in zip(cases, lines, strict=True):
        g, x, y, *rest = map(int, line.split())
        assert g == math.gcd(a, b) == a * x + b * y
        truncated = int(Fraction(signed(a), -1000))
        assert rest == [
            a // b,
            truncated,
            Integer.jacobi_symbol(a, b),
            isPrime(b),
            int(a < 10**28),
            signed(a) >> 80,
        ]


def answers(run):
    return [int.from_bytes(run.output[at : at + 112], "big") for at in range(0, len(run.output), 112)]


@pytest.mark.parametrize("letter", OPERATIONS)
def test_right_answer_by_one_path(calculate, letter):
    run = calculate(letter, CASES)
    assert answers(run) == [OPERATIONS[letter](*case) for case in CASES]
    assert len({(region.cycles, region.trace) for region in run.regions}) == 1


def test_text_of_one_length_takes_one_path(calculate):
    values = (TOP, 0x5 << 444, int("a9" * 56, 16) >> 1)
    run = calculate("t", [(a, 0, 3) for a in values])
    assert run.output == b"".join(f"{a}{a:x}".encode() + a.to_bytes(112, "big") for a in values)
    assert len({(region.cycles, region.trace) for region in run.regions}) == 1


def test_an_operator_reports_its_error(calculate):
    division_by_zero = 9
    with pytest.raises(SimulationError, match=rf"exited with {division_by_zero}\b"):
        calculate("0", CASES[:1])


@pytest.mark.parametrize(
    ("file", "result", "letter", "count"),
    [
        ("mul", "Square", "s", 14),
        ("mul", "Product", "*", 20),
        ("mul", "Quotient", "/", 8),
        ("mod", "ModMul", "m", 20),
        ("mod", "ModExp", "E", 2),
    ],
)
@pytest.mark.may_skip
def test_vectors_that_fit(calculate, file, result, letter, count):
    cases, wanted = [], []
    for block in read_vectors(f"bignum/bn{file}.txt").split("\n\n"):
        if f"{result} = " not in block or "#" in block:
            continue
        record = {
            name: int(digits, 16)
            for name, digits in (line.split(" = ") for line in block.strip().splitlines())
        }
        case = (record["A"], record.get("B", record.get("E", 0)), record.get("M", 3))
        if max(case) <= TOP and case[2] > 1:
            cases.append(case)
            wanted.append(record[result] << BITS | record["Remainder"] if letter == "/" else record[result])
    assert len(cases) >= count
    assert answers(calculate(letter, cases[:count])) == wanted[:count]
