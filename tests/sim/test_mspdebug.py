"""Our MSP430 against mspdebug's: the same image gives the same output in the same number of cycles."""

import random
import re
import subprocess

import pytest
from simulator import firmware, simulate

CHIP = "msp430f1611"
DATA = 0x2000
JUMPS = ["jne", "jeq", "jnc", "jc", "jn", "jge", "jl", "jmp"]


def run_mspdebug(image):
    """Returns the bytes left at DATA, and the cycles."""
    symbols = subprocess.check_output(["llvm-nm-19", image], text=True)
    stop = re.search(r"(\w+) T _exit", symbols)[1]
    devices = ["simio add hwmult h", "simio add tracer t"]
    commands = [
        f"prog {image}",
        *devices,
        "reset",
        f"setbreak 0x{stop}",
        "run",
        "simio info t",
        f"md {DATA} 64",
    ]
    text = subprocess.check_output(["mspdebug", "-n", "sim", *commands], text=True, timeout=120)
    memory = re.findall(r"^\s+0?20[0-3]0:((?: \w\w){16})", text, re.MULTILINE)
    return bytes.fromhex("".join(memory)), int(re.search(r"MCLK:\s+(\d+)", text)[1])


def assert_agreement(image):
    """The image must end by writing out the 64 bytes at DATA."""
    ours = simulate(CHIP, image, b"", "--mspdebug-timing")
    assert len(set(ours.output)) > 16
    assert (ours.output, ours.cycles) == run_mspdebug(image)


def random_instruction(rng):
    """Works on r6 to r13 and on the data, which r4 points to. r5 is a pointer that may be stepped."""
    size = rng.choice(["", ".b"])
    offset = rng.randrange(0, 64, 1 if size else 2)
    target = rng.choice([f"r{rng.randint(6, 13)}", f"{offset}(r4)", f"&{DATA + offset}"])
    constant = rng.choice([0, 1, 2, 4, 8, -1, rng.getrandbits(7 if size else 15)])
    source = rng.choice(
        [f"r{rng.randint(6, 13)}", f"{62 - offset // 2 * 2}(r4)", "@r4", "@r5+", f"#{constant}"]
    )
    two = rng.choice(["add", "addc", "subc", "sub", "cmp", "bit", "bic", "bis", "xor", "xor", "and", "mov"])
    if two == "mov" and source == "@r5+":
        source = "@r5"  # clang's assembler lacks this form
    register = f"r{rng.randint(6, 13)}"
    first_operand, result = rng.choice([0x130, 0x134]), rng.choice([0x13A, 0x13C, 0x13E])
    choices = [
        f"mov r4, r5\n{two}{size} {source}, {target}",
        f"{rng.choice(['rrc', 'rra'])}{size} {target}",
        f"{rng.choice(['swpb', 'sxt'])} {register}",
        f"push {register}\npop r{rng.randint(6, 13)}",
        f"{rng.choice(JUMPS)} 1f\nxor #0x5a5a, {register}\n1:",
        f"mov {register}, &{first_operand}\nmov r6, &0x138\nadd &{result}, r7",
    ]
    return rng.choices(choices, weights=[10, 2, 1, 1, 3, 1])[0]


@pytest.mark.parametrize("seed", range(5))
def test_random_programs(assemble, seed):
    rng = random.Random(seed)
    statements = [f"mov #{DATA}, r4", "clr r14", "clr r15", "clr &0x130", "clr &0x138"]
    statements += [f"mov #{rng.getrandbits(16)}, r{number}" for number in range(6, 14)]
    statements += [f"mov #{rng.getrandbits(16)}, {offset}(r4)" for offset in range(0, 64, 2)]
    for _ in range(1500):
        # Every flag and register feeds the checksum in r15, so that no difference dies out.
        statements += [random_instruction(rng), "mov r2, r14", "add r14, r15", "swpb r15"]
        statements += [f"add r{rng.randint(6, 13)}, r15", f"add r15, {rng.randrange(0, 64, 2)}(r4)"]
    statements += [f"mov.b {offset}(r4), &0xff" for offset in range(64)]
    assert_agreement(assemble(CHIP, statements))


def test_library_code():
    assert_agreement(firmware("sim_product"))


def test_its_loader_loads_the_constructors(assemble):
    constructor = ["jmp 2f", f"1: mov #0x1234, &{DATA}", "ret", "2:"]
    listed = ['.pushsection .init_array, "aw", @init_array', ".word 1b", ".popsection"]
    assert run_mspdebug(assemble(CHIP, constructor + listed))[0][:2] == b"\x34\x12"
