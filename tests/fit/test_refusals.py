"""What would not fit a chip's RAM or EEPROM does not build, and the message says why."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
CROWDED = """
#include <tinylimb/random.hpp>
#include "../examples/seed_storage.hpp"
static seed_storage storage;
static tinylimb::device_random<seed_storage> generator(storage);
static uint8_t buffer[BYTES];
int main() { return generator.fill(buffer, sizeof buffer); }
"""


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.mark.parametrize("chip", ["atmega328p", "msp430f149"])
def test_a_program_that_leaves_too_little_stack(chip, tmp_path):
    def build(flags):
        settings = [f"-DCHIP={chip}", "-DSOURCE=crowded.cpp", "-DIMAGE=crowded.elf", f"-DFLAGS=-Os;{flags}"]
        return run("cmake", *settings, "-P", ROOT / "cmake/build_one_firmware.cmake", cwd=tmp_path)

    (tmp_path / "crowded.cpp").write_text(CROWDED)
    refused = build("-DBYTES=1500")
    assert refused.returncode != 0
    assert "stack that tinylimb needs" in refused.stderr.replace("_", " ")
    assert build("-DBYTES=1400").returncode == 0
    assert build("-DBYTES=1500;-DTINYLIMB_NO_STACK_CHECK").returncode == 0


def compile_for_avr(chip, source, *flags):
    command = ["avr-g++", f"-mmcu={chip}", "-std=c++11", "-fsyntax-only", f"-I{ROOT}/src", *flags]
    return run(*command, "-xc++", "-", input=source)


def test_a_chip_with_1_kb_gets_no_window_tables():
    source = """
        #include <tinylimb/integer.hpp>
        static_assert(tinylimb::fast::workspace_budget_bytes == 0, "grows");
    """
    assert compile_for_avr("atmega168", source).returncode == 0
    assert "grows" in compile_for_avr("atmega328p", source).stderr


def test_a_seed_past_the_end_of_a_mapped_eeprom():
    """Debian's avr-libc has no ATmega4809, so this lends its 256 bytes at 0x1400 to another chip."""
    source = """
        #include <avr/eeprom.h>
        #undef E2END
        #define E2END 0x14ff
        #define EEPROM_SIZE 256
        #include <tinylimb_eeprom.h>
        tinylimb::eeprom_storage<ADDRESS> storage;
    """
    assert compile_for_avr("atmega328p", source, "-DADDRESS=176").returncode == 0
    for address in (177, 65500):
        assert (
            "does not fit the EEPROM" in compile_for_avr("atmega328p", source, f"-DADDRESS={address}").stderr
        )
