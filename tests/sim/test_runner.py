"""What both back ends share: results, measurements, and the ways in which a run fails."""

import os
import random
import subprocess

import pytest
from simulator import SimulationError, firmware, simulate

FAMILIES = ["msp430f1611", "atmega328p"]
CHIPS = ["msp430f149", "msp430f1611", "msp430f2618", "msp430f5529", "msp430f5438a", "atmega128", "atmega328p"]


def operate(a, b, bits):
    """What runtime.cpp writes for one width."""
    modulus = 1 << bits
    a, b = a % modulus, b % modulus
    x, y = (value - modulus * (value >> (bits - 1)) for value in (a, b))
    quotient = abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)
    count = b % bits
    results = [
        a + b,
        a - b,
        a * b,
        a // b,
        a % b,
        quotient,
        x - quotient * y,
        a << count,
        a >> count,
        x >> count,
        x < y,
    ]
    return b"".join((result % modulus).to_bytes(bits // 8, "little") for result in results)


@pytest.mark.parametrize("chip", CHIPS)
def test_start_up_and_arithmetic(chip):
    rng = random.Random(1)
    pairs = [(2**64 - 1, 2**64 - 1), (0, 1), (2**64 - 2, 2**64 - 1), (2**63, 64)]
    pairs += [
        (rng.getrandbits(64), rng.getrandbits(rng.randint(8, 64)) | rng.randint(1, 255)) for _ in range(60)
    ]
    data = b"".join(value.to_bytes(8, "little") for pair in pairs for value in pair)
    expected = b"".join(operate(a, b, bits) for a, b in pairs for bits in (8, 16, 32, 64))
    assert simulate(chip, firmware(f"sim_runtime_{chip}"), data).output == expected


def behave(chip, data, *options):
    return simulate(chip, firmware(f"sim_behaviour_{chip}"), data, *options)


@pytest.mark.parametrize("chip", FAMILIES)
@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"x\x03", "exited with 3"),
        (b"X\x04", "exited with 4"),
        (b"l", "did not end"),
        (b"o", "stack overflow.* in .*recurse"),
        (b"j", "jump out of the code"),
        (b"w", "write outside RAM|Invalid write"),
        (b"i", "illegal|Invalid Opcode"),
        (b"", "past the end of the input"),
    ],
)
def test_failures(chip, data, message):
    with pytest.raises(SimulationError, match=message):
        behave(chip, data, "--max-cycles", "1000000")


@pytest.mark.parametrize("chip", FAMILIES)
def test_regions(chip):
    run = behave(chip, b"r\x00\x01\x02\x01")
    none, one, two, one_again = run.regions
    assert (one.cycles, one.trace) == (one_again.cycles, one_again.trace)
    assert len({none.trace, one.trace, two.trace}) == 3
    assert two.cycles - one.cycles == one.cycles - none.cycles > 0
    assert 42 <= two.stack - one.stack == one.stack - none.stack <= 50
    assert two.dead_stack.count(b"\x77" * 40) == 3
    assert two.stack < run.stack < two.stack + 30
    assert sum(run.profile.values()) == sum(region.cycles for region in run.regions)
    assert "recurse" in max(run.profile, key=run.profile.get)


@pytest.mark.parametrize("chip", FAMILIES)
def test_watchdog_gap(chip):
    assert 100 < behave(chip, b"k").regions[0].watchdog_gap < 110


@pytest.mark.parametrize("chip", FAMILIES)
def test_storage_outlives_a_run(chip, tmp_path):
    outputs = [behave(chip, b"s", "--storage", str(tmp_path / "storage")).output for _ in range(3)]
    assert outputs == [b"\xff", b"\x00", b"\x01"]


def test_expected_output(tmp_path):
    expected = tmp_path / "expected"
    expected.write_bytes(b"\xff")
    behave("atmega328p", b"s", "--expect", str(expected))
    with pytest.raises(SimulationError, match="differs"):
        behave("atmega328p", b"x\x00", "--expect", str(expected))


def test_skip_over_adiw():
    assert behave("atmega328p", b"a").cycles > 0


@pytest.mark.parametrize("chip", ["msp430f1611", "atmega128"])
def test_sizes_agree_with_llvm(chip):
    image = firmware(f"sim_runtime_{chip}")
    text, data, bss = map(int, subprocess.check_output(["llvm-size-19", image]).splitlines()[1].split()[:3])
    run = simulate(chip, image)
    assert run.flash == text + data
    assert run.static_ram == data + bss


@pytest.mark.parametrize(
    ("chip", "image", "message"),
    [
        ("atmega128", firmware("sim_runtime_msp430f149"), "not an ELF executable for"),
        ("msp430f1611", firmware("sim_runtime_msp430f149"), "does not fit"),
        ("msp430f149", __file__, "not an ELF executable"),
        ("msp430f149", os.devnull, "not an ELF executable"),
        ("msp430f149", "absent.elf", "cannot read"),
    ],
)
def test_wrong_images(chip, image, message):
    with pytest.raises(SimulationError, match=message):
        simulate(chip, image)
