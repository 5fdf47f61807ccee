"""Includes point down only, and every public header compiles alone."""

import functools
import os
import platform
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
LIBRARY = ROOT / "include/tinylimb"
HEADERS = sorted([*LIBRARY.rglob("*.hpp"), *(ROOT / "ports").rglob("*.hpp")])
PUBLIC = sorted([*LIBRARY.glob("*.hpp"), *LIBRARY.glob("hazmat/*.hpp")])
HOST = sorted(LIBRARY.glob("host/*.hpp"))

# What each layer may include, besides itself. Any other folder, and the public headers, are schemes.
BELOW = {
    "core": {"ports"},
    "ports": {"core"},
    "sym": {"core"},
    "mp": {"core"},
    "mod": {"core", "mp"},
    "ec": {"core", "mp", "mod"},
    "schemes": {"core", "sym", "mp", "mod", "ec"},
    "host": {"core", "sym", "mp", "mod", "ec", "schemes"},
}


def name(path):
    return str(path.relative_to(ROOT)) if isinstance(path, Path) else None


def layer(path):
    base = next(each for each in (LIBRARY / "detail", LIBRARY, ROOT) if path.is_relative_to(each))
    folder = path.relative_to(base).parts[0]
    return folder if folder in BELOW else "schemes"


def includes(path, opening):
    return re.findall(rf'^\s*#\s*include\s*{opening}(.*?)[">]', path.read_text(), re.MULTILINE)


def test_includes_point_down():
    edges = [
        (header, (header.parent / text).resolve()) for header in HEADERS for text in includes(header, '"')
    ]
    assert len(edges) > 50
    assert [name(to) for _, to in edges if not to.exists()] == []
    assert [(name(a), name(b)) for a, b in edges if layer(b) not in BELOW[layer(a)] | {layer(a)}] == []
    assert {name(a) for a, b in edges if layer(a) != layer(b) == "ports"} == {
        "include/tinylimb/detail/core/port.hpp"
    }
    assert {name(a) for a, b in edges if layer(b) != layer(a) == "ports"} == {"ports/contract.hpp"}


def test_firmware_headers_need_no_library():
    found = {text for header in HEADERS if layer(header) != "host" for text in includes(header, "<")}
    where_they_exist = {"compare", "exception", "limits", "msp430.h"}
    assert found == {"stdint.h", "stddef.h", *where_they_exist}


@functools.cache
def reached_from(header):
    return {header}.union(*(reached_from((header.parent / to).resolve()) for to in includes(header, '"')))


def test_only_one_host_header_needs_a_library():
    def needs_one(header):
        return any(re.search("nlohmann|utf8proc", text) for text in includes(header, "<"))

    assert [header.name for header in HOST if any(map(needs_one, reached_from(header)))] == ["files.hpp"]


def test_the_command_uses_only_public_calls():
    sources = sorted((ROOT / "tools/cli").glob("*.?pp"))
    assert len(sources) > 10
    assert [name(each) for each in sources if re.search(r"\bdetail(::|/|;)", each.read_text())] == []


IS_FULL = "EVERY_SETTING" in os.environ
ARDUINO = "/usr/share/arduino/hardware/arduino/avr"
SETTINGS = {
    "c++11": "g++ -std=c++11 -Wconversion -Wpedantic",
    "c++17": "clang++-19 -std=c++17 -Wconversion -Wpedantic",
    "c++20": "g++ -std=c++20 -Wconversion -Wpedantic",
    "msp430.h": "clang++-19 -std=c++11 --target=msp430 -ffreestanding -D__MSP430F1611__"
    " -isystem /usr/msp430/include -include msp430.h",
    "Arduino.h": "avr-g++ -std=gnu++11 -Os -mmcu=atmega328p -DF_CPU=16000000 -DDECIMAL_DIG=__DECIMAL_DIG__"
    f" -I{ARDUINO}/cores/arduino -I{ARDUINO}/variants/standard -include Arduino.h",
}


MSP430 = "clang++-19 -std=c++11 --target=msp430 -ffreestanding -DTINYLIMB_MSP430_MULTIPLIER="
PORTS = {"avr": "avr-g++ -std=c++11 -mmcu=atmega128", "msp430": MSP430 + "16", "x86": SETTINGS["c++11"]}
CORTEX_M = "arm-none-eabi-g++ -std=c++11 -mcpu=cortex-m"
PORTS |= {"cortex_m": CORTEX_M + "4", "esp8266": "xtensa-lx106-elf-g++ -std=c++11 -ffreestanding"}
OTHER_MULTIPLIERS = {"columns": MSP430 + "32", "fixed_columns": MSP430 + "32", "software": MSP430 + "0"}
OTHER_MULTIPLIERS |= {"thumb1": CORTEX_M + "0", "thumb1_p256": CORTEX_M + "0"}


def compile_alone(header, command):
    flags = ["-fsyntax-only", "-Wall", "-Wextra", "-Wshadow", "-Werror", "-xc++", "-"]
    subprocess.run(command.split() + flags, input=f'#include "{header}"\n', text=True, check=True)


@pytest.mark.parametrize("setting", SETTINGS if IS_FULL else ["c++11", "msp430.h", "Arduino.h"])
@pytest.mark.parametrize("header", PUBLIC, ids=name)
def test_public_header_compiles_alone(header, setting):
    compile_alone(header, SETTINGS[setting])


@pytest.mark.parametrize("header", HOST if IS_FULL else HOST[::4], ids=name)
def test_host_header_compiles_alone(header):
    compile_alone(header, SETTINGS["c++20"])


@pytest.mark.parametrize("header", sorted(ROOT.glob("ports/*/**/*.hpp")), ids=name)
def test_port_header_compiles_alone(header):
    port = header.relative_to(ROOT).parts[1]
    if port == "x86" and platform.machine() != "x86_64":
        pytest.skip("the host is not x86-64")
    compile_alone(header, OTHER_MULTIPLIERS.get(header.stem, PORTS[port]))
