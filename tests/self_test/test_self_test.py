"""self_test passes, runs every kernel that its image links, and fails on a CPU that loses carries."""

import os
import re
import struct
import subprocess

import pytest
from simulator import SimulationError, firmware, simulate

OK, FAULT_DETECTED = b"\0", b"\x13"
pytestmark = pytest.mark.parametrize("name", os.environ["SELF_TEST_IMAGES"].split(","))


def chip_and_image(name):
    return name.partition("_")[2], firmware(f"self_test_{name}")


def executed_by_kernel(image, run):
    """For each function of a port's namespace of kernels, the addresses in it that ran."""
    symbols = subprocess.check_output(["llvm-nm-19", "--print-size", image], text=True)
    kernels = re.findall(
        r"^(\w+) (\w+) [tTwW] (_ZNK?8tinylimb6detail\d+[a-z0-9_]+_kernels.*)", symbols, re.MULTILINE
    )
    ran = [int(address, 16) for address in run.addresses]
    return {
        name: [at for at in ran if 0 <= at - (int(start, 16) & ~1) < int(size, 16)]
        for start, size, name in kernels
    }


def file_offset(elf, address):
    table, entry_size, entries = struct.unpack_from("<I10xHH", elf, 28)
    for entry in range(entries):
        kind, offset, _, start, size = struct.unpack_from("<5I", elf, table + entry * entry_size)
        if kind == 1 and 0 <= address - start < size:
            return offset + address - start
    raise LookupError(address)


def without_carry(chip, opcode):
    """An addition or subtraction with carry becomes a plain one."""
    if chip.startswith("atmega"):
        return opcode ^ 0x1000 if opcode & 0xFC00 in (0x1C00, 0x0800) else opcode
    if chip.startswith("msp430"):
        return opcode + {6: -0x1000, 7: 0x1000}.get(opcode >> 12, 0)
    if opcode & 0xFFC0 in (0x4140, 0x4180):  # narrow adcs and sbcs have no plain twin, so they become orrs
        return opcode & 0x3F | 0x4300
    return {0xEB40: 0xEB00, 0xEB60: 0xEBA0}.get(opcode & 0xFFE0, opcode & 0xFFE0) | opcode & 0x1F


def test_it_passes_and_reaches_every_kernel(name):
    chip, image = chip_and_image(name)
    run = simulate(chip, image)
    assert run.output == OK
    assert run.regions[0].watchdog_gap <= 1_000_000
    kernels = executed_by_kernel(image, run)
    assert len(kernels) >= 5
    assert "\n".join(kernel for kernel, ran in kernels.items() if not ran) == ""


def test_it_notices_lost_carries_in_any_kernel(name, tmp_path):
    chip, image = chip_and_image(name)
    sound = image.read_bytes()
    outcomes = {}
    for kernel, ran in executed_by_kernel(image, simulate(chip, image)).items():
        faulty = bytearray(sound)
        for at in (file_offset(sound, address) for address in ran):
            struct.pack_into("<H", faulty, at, without_carry(chip, *struct.unpack_from("<H", sound, at)))
        if faulty != sound:
            (tmp_path / "faulty.elf").write_bytes(faulty)
            try:
                outcomes[kernel] = simulate(chip, tmp_path / "faulty.elf").output
            except SimulationError:
                outcomes[kernel] = None  # the carry was an address's
    assert list(outcomes.values()).count(FAULT_DETECTED) >= 2
    assert "\n".join(kernel for kernel, outcome in outcomes.items() if outcome == OK) == ""
