"""The MSP430 port's timing, and how it learns what the chip has."""

import os
import random
import re
import subprocess
from pathlib import Path

import pytest
from simulator import SimulationError, firmware, simulate

INCLUDE = Path(os.environ["TINYLIMB_SOURCE"]) / "include"
DEVICE_HEADERS = Path("/usr/msp430/include")
OPERAND_BYTES = 66


@pytest.mark.parametrize("chip", ["msp430f1611", "msp430f5529", "msp430g2955"])
def test_kernels_take_one_path_and_call_no_helper(chip):
    inputs = [bytes(OPERAND_BYTES), b"\xff" * OPERAND_BYTES]
    inputs += [random.Random(seed).randbytes(OPERAND_BYTES) for seed in range(6)]
    runs = [simulate(chip, firmware(f"timing_{chip}"), data) for data in inputs]
    assert len({(run.regions[0].cycles, run.regions[0].trace) for run in runs}) == 1
    assert not [name for name in runs[0].profile if "mspabi" in name]


def test_the_margin_on_sumext_is_one_cycle_and_can_be_taken_back():
    data, late = bytes(OPERAND_BYTES), ("--sumext-delay", "1")
    usual = simulate("msp430f5529", firmware("timing_msp430f5529"), data, *late)
    assert simulate("msp430f5529", firmware("timing_no_margin"), data).cycles < usual.cycles
    with pytest.raises(SimulationError, match="read 1 cycle.* early"):
        simulate("msp430f5529", firmware("timing_no_margin"), data, *late)


def test_no_kernel_calls_or_returns_by_itself():
    """Only GCC has the large model, in which that would crash."""
    for path in (INCLUDE.parent / "ports/msp430").glob("*.*"):
        if path.name != "common.inc":
            assert not re.findall(r"^\s+(?:\d+:\s*)?(?:ret|call|br)\b.*", path.read_text(), re.MULTILINE), (
                path
            )


def compile_errors(device, defines, check="", prelude=""):
    command = [
        "clang++-19",
        "--target=msp430",
        "-std=c++11",
        "-ffreestanding",
        "-fsyntax-only",
        f"-I{INCLUDE}",
    ]
    command += [f"-D{define}" for define in defines]
    if device:
        command += [f"-D__MSP430{device}__", "-isystem", str(DEVICE_HEADERS)]
    source = f"{prelude}\n#include <tinylimb/detail/core/port.hpp>\n{check}"
    return subprocess.run(
        [*command, "-xc++", "-"], input=source, text=True, capture_output=True, check=False
    ).stderr


@pytest.mark.parametrize(
    ("device", "defines", "multiplier", "address", "cache"),
    [
        ("F1611", [], 16, 0x130, False),
        ("F5529", [], 32, 0x4C0, False),
        ("F47197", [], 32, 0x130, False),
        ("FR5969", [], 32, 0x4C0, True),
        ("G2553", [], 0, None, False),
        ("FE427", [], 0, None, False),
        ("FE427", ["TINYLIMB_MSP430_MULTIPLIER=16"], 16, 0x130, False),
        (
            None,
            ["TINYLIMB_MSP430_MULTIPLIER=16", "TINYLIMB_MSP430_MULTIPLIER_ADDRESS=0x4c0"],
            16,
            0x4C0,
            True,
        ),
        (None, ["TINYLIMB_MSP430_MULTIPLIER=16"], 16, 0x130, False),
        (None, ["TINYLIMB_MSP430_MULTIPLIER=32"], 32, 0x4C0, True),
        (None, ["TINYLIMB_MSP430_MULTIPLIER=0"], 0, None, True),
    ],
)
def test_settings(device, defines, multiplier, address, cache):
    facts = [
        f"TINYLIMB_MSP430_MULTIPLIER == {multiplier}",
        f"tinylimb::detail::msp430::has_cache == {cache:d}",
    ]
    if address:
        facts.append(f"TINYLIMB_MSP430_MULTIPLIER_ADDRESS == {address}")
    assert compile_errors(device, defines, "".join(f'static_assert({fact}, "");' for fact in facts)) == ""


@pytest.mark.parametrize(
    ("device", "defines", "message"),
    [
        (None, [], "define TINYLIMB_MSP430_MULTIPLIER"),
        (None, ["TINYLIMB_MSP430_MULTIPLIER=8"], "must be 0, 16 or 32"),
        (None, ["TINYLIMB_MSP430_MULTIPLIER=32", "TINYLIMB_MSP430_SUMEXT_MARGIN=2"], "must be 0 or 1"),
        ("F1611", ["TINYLIMB_MSP430_MULTIPLIER=16", "TINYLIMB_MSP430_FAR_TABLES"], "has no 20-bit CPU"),
        ("F1611", ["TINYLIMB_MSP430_MULTIPLIER=16", "TINYLIMB_MSP430_CPUX=1"], "has no 20-bit CPU"),
        ("G2553", ["TINYLIMB_MSP430_MULTIPLIER=16"], "lacks the multiplier"),
        ("F1611", ["TINYLIMB_MSP430_MULTIPLIER=32"], "lacks the multiplier"),
        ("F47197", ["TINYLIMB_MSP430_MULTIPLIER=32"], "puts the multiplier elsewhere"),
    ],
)
def test_wrong_settings_are_refused(device, defines, message):
    assert message in compile_errors(device, defines, prelude="#include <msp430.h>" if device else "")


def test_the_i2xx_family_is_named_as_in_its_header(tmp_path):
    source = tmp_path / "main.cpp"
    source.write_text("#ifndef __MSP430i2041__\n#error\n#endif\nint main() { return 0; }\n")
    settings = ["-DCHIP=msp430i2041", "-DTINYLIMB_CHIP_FACTS=16;0x200;2048;0x8000;0xffe0;0x120"]
    script = INCLUDE.parent / "cmake/build_one_firmware.cmake"
    subprocess.run(
        ["cmake", *settings, f"-DSOURCE={source}", "-DIMAGE=main.elf", "-P", script], cwd=tmp_path, check=True
    )
