"""The operators keep to the stack that docs/api/numbers.md gives for 1024 bits on an ATmega128."""

import random

from simulator import firmware, simulate

ARITHMETIC, CONVERSION = 640, 900


def test_stack_and_results():
    draw = random.Random(1).getrandbits
    a, b, m = draw(1024), draw(900), 2**1024 - 105
    run = simulate(
        "atmega128", firmware("operator_stack"), b"".join(x.to_bytes(128, "big") for x in (a, b, m))
    )
    results = [int.from_bytes(run.output[at : at + 128], "big") for at in range(0, len(run.output), 128)]
    modular = [x % m for x in (a * b, a * pow(b, -1, m), a * a, -3 * a)]
    assert results == [*modular, a * b % 2**1024, a // b, a % m, (a + 1) % m]
    used = [region.stack for region in run.regions]
    assert max(used[:6]) <= ARITHMETIC and max(used[6:]) <= CONVERSION, used
