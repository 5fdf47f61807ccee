"""What mspdebug cannot vouch for: the CPUX timings, the 32×32 multiplier, its hazards, and interrupts."""

import random
import re
import subprocess

import pytest
from simulator import SimulationError, simulate

BEGIN, END = "clr.b &0xf9", "clr.b &0xfa"
MPY, MAC, OP2, RESLO, SUMEXT = "&0x130", "&0x134", "&0x138", "&0x13a", "&0x13e"
MPY32, MAC32, OP2_32, RES0, CTL0, SUMEXT32 = 0x4D0, 0x4D8, 0x4E0, 0x4E4, 0x4EC, 0x4CE

# Cycles on the classic CPU, CPUX and CPUXv2. r4 and 0x2800 are in the RAM of all three chips.
TIMINGS = {
    "add r4, r5": (1, 1, 1),
    "add #8, r5": (1, 1, 1),
    "add #9, r5": (2, 2, 2),
    "add @r4, r5": (2, 2, 2),
    "add 2(r4), r5": (3, 3, 3),
    "add r5, 2(r4)": (4, 4, 4),
    "mov r5, 2(r4)": (4, 3, 3),
    "cmp @r4, &0x2800": (5, 4, 4),
    "bit 2(r4), &0x2800": (6, 5, 5),
    "xor 2(r4), &0x2800": (6, 6, 6),
    "rra r5": (1, 1, 1),
    "rrc 2(r4)": (4, 4, 4),
    "push r5": (3, 3, 3),
    "add #0, r0": (2, 2, 3),
    "br #1f\n1:": (3, 3, 3),
    "jmp 1f\n1:": (2, 2, 2),
    "call #1f\n1:": (5, 4, 4),
    "jmp 2f\n1: ret\n2: call #1b": (10, 9, 10),
}


@pytest.mark.parametrize(("column", "chip"), enumerate(["msp430f1611", "msp430f2618", "msp430f5529"]))
def test_timings(assemble, column, chip):
    statements = ["mov #0x2800, r4"] + [line for timed in ["", *TIMINGS] for line in (BEGIN, timed, END)]
    empty, *regions = simulate(chip, assemble(chip, statements)).regions
    measured = {timed: region.cycles - empty.cycles for timed, region in zip(TIMINGS, regions, strict=True)}
    assert measured == {timed: cycles[column] for timed, cycles in TIMINGS.items()}


def write32(address, value):
    return [f"mov #{value & 0xFFFF}, &{address}", f"mov #{value >> 16}, &{address + 2}"]


def put(address):
    return [f"mov &{address}, r5", "mov.b r5, &0xff", "swpb r5", "mov.b r5, &0xff"]


def test_wide_products_accumulate(assemble):
    rng = random.Random(2)
    pairs = [(2**32 - 1, 2**32 - 1)] * 3 + [(rng.getrandbits(32), rng.getrandbits(32)) for _ in range(30)]
    statements, expected, total = [], b"", 0
    for index, (a, b) in enumerate(pairs):
        accumulate = index % 8 != 0
        statements += write32(MAC32 if accumulate else MPY32, a) + write32(OP2_32, b)
        statements += [line for address in (*range(RES0, RES0 + 8, 2), SUMEXT32) for line in put(address)]
        total = accumulate * total % 2**64 + a * b
        expected += total.to_bytes(10, "little")
    assert simulate("msp430f5529", assemble("msp430f5529", statements)).output == expected


NARROW = [f"mov #{RESLO[1:]}, r4", f"mov r5, {MPY}", f"mov r5, {OP2}"]
WIDE = write32(MPY32, 0x12345678) + write32(OP2_32, 0x12345678)


@pytest.mark.parametrize(
    ("chip", "refused", "message", "accepted"),
    [
        ("msp430f1611", [*NARROW, "mov @r4, r5"], "read 1 cycle.* early", [*NARROW, "nop", "mov @r4, r5"]),
        ("msp430f1611", [f"clr {RESLO}"], "MPY2", [*NARROW, f"mov {RESLO}, r5"]),
        (
            "msp430f2618",
            [*NARROW, f"mov r5, {MAC}", f"mov {SUMEXT}, r5"],
            "SUMEXT read after",
            [*NARROW, f"mov {SUMEXT}, r5", f"clr {RESLO}"],
        ),
        (
            "msp430f5529",
            [*WIDE, "nop", "nop", "nop", f"mov &{RES0 + 6}, r5"],
            "read 1 cycle.* early",
            [*WIDE, "nop", "nop", "nop", "nop", f"mov &{RES0 + 6}, r5"],
        ),
        ("msp430f5529", WIDE + WIDE, "written .* early", [f"mov #0x100, &{CTL0}", *WIDE, *WIDE]),
        ("msp430g2955", NARROW, "write outside RAM", []),
        ("msp430f149", ["mov &0x201, r5"], "misaligned", ["mov.b &0x201, r5"]),
    ],
)
def test_hazards(assemble, chip, refused, message, accepted):
    with pytest.raises(SimulationError, match=message):
        simulate(chip, assemble(chip, refused))
    simulate(chip, assemble(chip, accepted))


def test_interrupts_wait_while_masked(assemble):
    # The handler counts in r6. The masked stretch writes how many it saw.
    handler = [
        '.section __interrupt_vector_1, "a"',
        ".word handler",
        ".text",
        "jmp 1f",
        "handler: inc r6",
        "reti",
        "1:",
    ]
    masked = ["dint", "nop", "mov r6, r7", *["nop"] * 200, "sub r6, r7", "eint", "mov.b r7, &0xff"]
    image = assemble("msp430f1611", [*handler, "eint", *["nop"] * 200, *masked])
    runs = [
        simulate("msp430f1611", image, b"", "--interrupt-every", "20", "--seed", str(seed))
        for seed in range(8)
    ]
    assert all(run.output == b"\0" and run.interrupts >= 5 and run.longest_masked == 208 for run in runs)
    assert len({run.cycles for run in runs}) > 1


@pytest.mark.parametrize(
    ("chip", "start", "reserved"), [("msp430f2618", 0x3100, 0xFFBE), ("msp430fr5994", 0x4000, 0xFF80)]
)
def test_code_keeps_off_the_keys_below_the_vectors(assemble, chip, start, reserved):
    def code_bytes(filling):
        image = assemble(chip, [f".skip {filling}"])
        sizes = subprocess.check_output(["llvm-size-19", "-A", image], text=True)
        return int(re.search(r"^\.text\s+(\d+)", sizes, re.MULTILINE)[1])

    room = reserved - start - code_bytes(0)
    assert start + code_bytes(room) == reserved
    with pytest.raises(subprocess.CalledProcessError):
        code_bytes(room + 2)
