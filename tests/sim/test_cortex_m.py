"""The Cortex-M back end: the cycles of ARM's timing tables, the data trace, and how a run fails."""

import os
import subprocess

import pytest
from simulator import SimulationError, simulate

# r6 points to the board's ports and r7 to RAM.
START = [".syntax unified", ".thumb", ".global main", ".type main, %function", "main:"]
START += ["ldr r6, =0x400000f8", "ldr r7, =0x20000100", "str r7, [r7]"]
END = ["movs r0, #0", "bl _exit"]

# Statements, and their cycles on the M0 and on the M4.
TIMINGS = [
    ("muls r0, r1, r0", 1, 1),
    ("ldr r0, [r7]", 2, 2),
    ("ldr r0, [r7]; ldr r1, [r7, #4]", 4, 3),
    ("ldr r0, [r7]; ldr r1, [r0]", 4, 4),
    ("str r0, [r7, #4]", 2, 1),
    ("push {r0-r3}; pop {r0-r3}", 10, 10),
    ("cmp r0, r0; beq 1f; nop; 1:", 4, 4),
    ("cmp r0, r0; bne 1f; nop; 1:", 3, 3),
    ("bl 1f; nop; 1:", 4, 3),
    ("umaal r0, r1, r2, r3", None, 1),
    ("ldrd r0, r1, [r7]", None, 3),
    ("cmp r0, r0; ite ne; movne r0, #1; moveq r0, #2", None, 4),
]


@pytest.fixture
def regions(tmp_path):
    """Runs each of the given lines of assembly as a region."""

    def run(chip, *lines):
        source, image = tmp_path / "main.S", tmp_path / "main.elf"
        marked = (f"strb r0, [r6, #1]; {line}; strb r0, [r6, #2]" for line in lines)
        source.write_text("\n".join([*START, *marked, *END, ""]))
        script = os.path.join(os.environ["TINYLIMB_SOURCE"], "cmake/build_one_firmware.cmake")
        settings = [f"-DCHIP={chip}", f"-DSOURCE={source}", "-DFLAGS=-w", f"-DIMAGE={image}"]
        subprocess.run(["cmake", *settings, "-P", script], cwd=tmp_path.parent, check=True)
        return simulate(chip, image).regions

    return run


@pytest.mark.parametrize(("chip", "column"), [("cortex-m0", 1), ("cortex-m4", 2)])
def test_timings(regions, chip, column):
    expected = {row[0]: row[column] for row in TIMINGS if row[column]}
    empty, *others = regions(chip, "", *expected)
    assert dict(zip(expected, (each.cycles - empty.cycles for each in others), strict=True)) == expected


def test_the_data_trace_follows_addresses(regions):
    one, same, other = regions("cortex-m4", "ldr r0, [r7, #4]", "ldr r1, [r7, #4]", "ldr r0, [r7, #8]")
    assert one.data_trace == same.data_trace != other.data_trace


@pytest.mark.parametrize(
    ("chip", "line", "message"),
    [
        ("cortex-m0", "adds r7, #1; ldr r0, [r7]", "misaligned"),
        ("cortex-m4", "adds r7, #2; ldm r7!, {r0, r1}", "misaligned"),
        ("cortex-m0", ".inst.w 0xfbe20163", "illegal"),  # umaal
        ("cortex-m4", "movs r0, #64; str r0, [r0]", "write outside RAM"),
        ("cortex-m4", "adds r7, #1; bx r7", "jump out of the code"),
        ("cortex-m0", "1: push {r0-r7}; b 1b", "stack overflow|write outside RAM"),
    ],
)
def test_failures(regions, chip, line, message):
    with pytest.raises(SimulationError, match=message):
        regions(chip, line)
