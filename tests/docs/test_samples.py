"""Every C++ sample of README.md and docs/ compiles, as a whole translation unit.

A sample is built for the host and, unless it includes host/ or a C++ library header, for AVR and MSP430 too.
Words after the fence's "cpp" change that:
  host, avr, msp430   build it for these only
  run                 also link it on the host, and run it: it must return 0, and print what a "text" block
                      straight after it shows
It may include any header of KEY_HEADERS, in which the key is named as the file is, and the children
of a relay, devices/pole.hpp.
"""

import functools
import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
COMPILERS = {
    "host": "g++ -std=c++17 -pthread",
    "avr": "avr-g++ -std=gnu++11 -mmcu=atmega128 -DF_CPU=8000000 -DTINYLIMB_RAM_BYTES=4096",
    "msp430": "clang++-19 -std=c++11 --target=msp430 -ffreestanding -fno-exceptions -D__MSP430F1611__"
    " -isystem /usr/msp430/include -DTINYLIMB_MSP430_MULTIPLIER=16 -DTINYLIMB_RAM_BYTES=10240",
}
# A sample may show a variable or a function that nothing in it goes on to use.
WARNINGS = "-Wall -Wextra -Werror -Wno-unused-variable -Wno-unused-function -Wno-unused-but-set-variable"

# The options of `tinylimb keygen`, and of `tinylimb header`. The layout has the fields energy and voltage.
KEY_HEADERS = {
    "utility_key": ("paillier --fast", "--layout layout.json"),
    "plain_key": ("paillier", ""),
    "sensor_key": ("elgamal --curve P-256", "--layout layout.json"),
    "server_key": ("ec --curve P-256", ""),
    "device_key": ("ec --curve P-256", "--private"),
    "gateway_key": ("x25519", ""),
    "command_key": ("rsa", ""),
    "signing_key": ("rsa", "--private"),
}

SAMPLE = r"^ *```(?:cpp|c\+\+)(.*?)\n(.*?)^ *```(?:\n\n```text\n(.*?)^```)?"


def samples():
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        text = page.read_text() if page.exists() else ""
        for match in re.finditer(SAMPLE, text, re.MULTILINE | re.DOTALL):
            line = text.count("\n", 0, match.start()) + 2
            place = page.relative_to(ROOT)
            yield pytest.param(
                f'#line {line} "{place}"\n{match[2]}', set(match[1].split()), match[3], id=f"{place}:{line}"
            )


@pytest.fixture(scope="session")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("samples")


@functools.cache
def make_key_header(folder, name):
    def tinylimb(arguments):
        subprocess.run([os.environ["TINYLIMB"], *arguments.split()], cwd=folder, check=True)

    if not (folder / "layout.json").exists():
        (folder / "readings.csv").write_text("energy,voltage\n1,2\n")
        (folder / "street.csv").write_text("name,relay\nmill,pole\npole,\n")
        tinylimb("enrol street.csv --sender name --relay relay --auth tag --devices devices -o street.roster")
        tinylimb("layout readings.csv --min 0 --max 65535 --max-count 1000 -o layout.json")
    keygen, header = KEY_HEADERS[name]
    tinylimb(f"keygen {keygen} -o {name}.key")
    tinylimb(f"header {name}.key --name {name} {header} -o {name}.hpp")


def targets(source, words):
    needs_host = re.search(r"#include <(tinylimb/host/.*|\w+)>", source)
    if "<board.hpp>" in source:
        return words & set(COMPILERS) or {"avr", "msp430"}
    return words & set(COMPILERS) or ({"host"} if needs_host else set(COMPILERS))


@pytest.mark.parametrize(("source", "words", "printed"), list(samples()))
def test_sample_compiles(source, words, printed, folder):
    assert words <= {*COMPILERS, "run"}
    includes = [f"-I{ROOT}/include", f"-I{ROOT}/tools/sim/include", f"-I{folder}"]
    for name in re.findall(r'#include "(\w+)\.hpp"', source):
        make_key_header(folder, name)
    for target in sorted(targets(source, words)):
        runs = target == "host" and "run" in words
        # With -fsyntax-only, avr-g++ 5.4 instantiates no function.
        check = ["-S", "-o", os.devnull] if target == "avr" else ["-fsyntax-only"]
        output = ["-o", folder / "sample"] if runs else check
        command = [*COMPILERS[target].split(), *WARNINGS.split(), *includes, *output]
        subprocess.run([*command, "-xc++", "-"], input=source, text=True, check=True)
        if runs:
            assert printed in (subprocess.check_output([folder / "sample"], cwd=folder, text=True), None)


def test_there_are_samples():
    assert list(samples())
