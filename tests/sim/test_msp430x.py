"""The 20-bit instructions and FRAM's cache. Clang cannot assemble the former, so they are spelt as words."""

import pytest
from simulator import SimulationError, simulate

CHIP = "msp430f5438a"
BEGIN, END = "clr.b &0xf9", "clr.b &0xfa"


def words(*values):
    return ".word " + ", ".join(map(str, values))


def mova(value, register):
    return words(0x80 | value >> 16 << 8 | register, value & 0xFFFF)


PUT_R5 = [words(0x0560, 0x3000), *(f"mov.b &{0x3000 + i}, &0xff" for i in range(4))]  # mova r5, &0x3000

# With r4 = 0x10000, r5 = 0xa8421, r6 = 0x2800, the carry set, and 0x7fffe at r6: what r5 becomes, and the
# cycles in SLAU445.
CASES = {
    "mova r4, r5": (words(0x04C5), 0x10000, 1),
    "adda r4, r5": (words(0x04E5), 0xB8421, 1),
    "suba #0xb0001, r5": (words(0x0BB5, 1), 0xF8420, 3),
    "cmpa r4, r5; mov r2, r5": (words(0x04D5, 0x4205), 0b101, 2),
    "mova @r4, r5": (words(0x0405), 0x21111, 3),
    "mova @r4+, r5; mova r4, r5": (words(0x0415, 0x04C5), 0x10004, 4),
    "mova 2(r4), r5": (words(0x0435, 2), 0x30002, 4),
    "mova &0x10000, r5": (words(0x0125, 0), 0x21111, 4),
    "mova r4, 0(r6); mova @r6, r5": (words(0x0476, 0, 0x0605), 0x10000, 7),
    "mov r5, r5": ("mov r5, r5", 0x8421, 1),
    "mov.b r5, r5": ("mov.b r5, r5", 0x21, 1),
    "inv r5; sxt r5": ("inv r5\nsxt r5", 0xFFFDE, 2),
    "mov 4(r4), r5": ("mov 4(r4), r5", 0x3333, 3),
    "an index wraps below 64 KB": ("mov #-2, r5\nmov 0x2802(r5), r5", 0xFFFE, 5),
    "movx 0xd804(r6), r5": (words(0x1840, 0x4615, 0xD804), 0x3333, 4),
    "addx.a @r6, r5": (words(0x1800, 0x5665), 0x2841F, 4),
    "xorx.a #0x12345, r5": (words(0x1880, 0xE075, 0x2345), 0xBA764, 3),
    "addx.a #-1, r5": (words(0x1800, 0x5375), 0xA8420, 2),
    "addx.a r5, 0(r6); mova @r6, r5": (words(0x1800, 0x55C6, 0, 0x0605), 0x2841F, 10),
    "rpt #3 rlax.a r5": (words(0x1802, 0x5545), 0x42108, 4),
    "mov #1, r7; rpt r7 rrux.a r5": (words(0x4317, 0x1987, 0x1045), 0x2A108, 4),
    "swpbx.a r5": (words(0x1800, 0x1085), 0xA2184, 2),
    "rrcm.a #1, r5": (words(0x0045), 0xD4210, 1),
    "rram.a #4, r5": (words(0x0D45), 0xFA842, 4),
    "rlam.w #2, r5": (words(0x0655), 0x1084, 2),
    "rrum.w #3, r5": (words(0x0B55), 0x1084, 3),
    "pushm.a #2, r5; popm.a #2, r6": (words(0x1415, 0x1615), 0x10000, 12),
    "pushm.w #2, r6; popm.w #2, r5": (words(0x1516, 0x1714), 0x2800, 8),
    "pushx.a r4; popx.a r5": (words(0x1800, 0x1244, 0x1800, 0x4175), 0x10000, 9),
}
START = [mova(0x10000, 4), mova(0xA8421, 5), "mov #0x2800, r6", "mov #-2, 0(r6)", "mov #7, 2(r6)", "setc"]


def in_upper_memory(*statements):
    return ['.pushsection .upper.text, "axR"', *statements, ".popsection"]


def test_results_and_timings(assemble):
    statements = [*in_upper_memory(words(0x1111, 0x0002, 0x3333)), BEGIN, END]
    for code, _, _ in CASES.values():
        statements += [*START, BEGIN, code, END, *PUT_R5]
    run = simulate(CHIP, assemble(CHIP, statements))
    results = (int.from_bytes(run.output[at : at + 4], "little") for at in range(0, len(run.output), 4))
    cycles = (region.cycles - run.regions[0].cycles for region in run.regions[1:])
    measured = dict(zip(CASES, zip(results, cycles, strict=True), strict=True))
    assert measured == {name: case[1:] for name, case in CASES.items()}


def test_code_above_64_kb_is_called_and_interrupted(assemble):
    handler = ['.pushsection __interrupt_vector_1, "a"', ".word 1f", ".popsection", "jmp 2f", "1: reti", "2:"]
    routine = in_upper_memory(*["inc r5"] * 100, words(0x0110))  # reta
    calla = words(0x13B1, 0)
    image = assemble(CHIP, [*handler, *routine, "clr r5", "eint", BEGIN, END, BEGIN, calla, END, *PUT_R5])
    empty, call = simulate(CHIP, image).regions
    assert call.cycles - empty.cycles == 5 + 100 + 5
    run = simulate(CHIP, image, b"", "--interrupt-every", "10")
    assert run.output == bytes([100, 0, 0, 0]) and run.interrupts > 5


@pytest.mark.parametrize(
    ("chip", "code", "message"),
    [
        ("msp430f1611", words(0x04C5), "illegal instruction"),
        (CHIP, words(0x1712), "illegal instruction"),  # popm into the status register
        (CHIP, mova(0x10000, 2), "20 bits written"),
        (CHIP, words(0x0425, 0x5C00), "unmapped"),
        (CHIP, mova(0x50000, 0), "jump out of the code"),
    ],
)
def test_faults(assemble, chip, code, message):
    with pytest.raises(SimulationError, match=message):
        simulate(chip, assemble(chip, [code]))


def test_fram_waits_on_each_miss(assemble):
    def loop(lines):  # of eight bytes, 100 times
        return [
            "mov #100, r4",
            BEGIN,
            ".balignw 8, 0x4303",
            "1:",
            *["nop"] * (4 * lines - 2),
            "dec r4",
            "jnz 1b",
            END,
        ]

    image = assemble("msp430fr5994", [*loop(4), *loop(6)])
    none, one, two = (
        [region.cycles for region in simulate("msp430fr5994", image, b"", *options).regions]
        for options in (["--wait-states", "0"], [], ["--wait-states", "2"])
    )
    assert 4 <= one[0] - none[0] <= 6  # the cache holds the loop
    assert 600 <= one[1] - none[1] <= 602  # each line is gone before it is needed again
    assert two[1] - none[1] == 2 * (one[1] - none[1])
