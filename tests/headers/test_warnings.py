"""The headers give no warning under the strictest usual flags.

A template warns only once it is used, so this compiles the programs that use the whole API. Their own code is
not held to these flags.
"""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
STRICT = "-Wall -Wextra -Wconversion -Wsign-conversion -Wshadow -Wold-style-cast"
FIRMWARE = (
    f"-std=c++11 -fno-exceptions -I{ROOT}/tests -I{ROOT}/tools/sim/include -DTINYLIMB_RAM_BYTES=8192"
    " -DPRESET=fast -DCURVE=p256 -DSCHEMES=paillier,meter,rsa,ecdh,ecdsa,elgamal"
)
HOSTS = {"gcc": "g++ -std=c++20 -fsyntax-only", "clang": "clang++-19 -std=c++17 -fsyntax-only"}
CHIPS = {
    # With -fsyntax-only, avr-g++ 5.4 instantiates no function.
    "avr": f"avr-g++ -mmcu=atmega128 -S -o {os.devnull} {FIRMWARE}",
    "msp430": f"clang++-19 --target=msp430 -ffreestanding -fsyntax-only {FIRMWARE}"
    " -DTINYLIMB_MSP430_MULTIPLIER=16",
    "cortex-m": f"arm-none-eabi-g++ -mcpu=cortex-m4 -ffreestanding -fsyntax-only {FIRMWARE}",
}
FOR_HOSTS = [str(each.relative_to(ROOT / "tests")) for each in sorted(ROOT.glob("tests/frozen/**/*.cpp"))]
FOR_CHIPS = ["checked/schemes.cpp", "numbers/calculator.cpp", "numbers/theory_calculator.cpp"]

QUICK = [
    ("gcc", "frozen/schemes.cpp"),
    ("clang", "frozen/host.cpp"),
    ("clang", "frozen/arithmetic/arithmetic.cpp"),
    ("msp430", "checked/schemes.cpp"),
    ("avr", "numbers/theory_calculator.cpp"),
]
EVERY = [(compiler, source) for compiler in HOSTS for source in FOR_HOSTS]
EVERY += [(compiler, source) for compiler in CHIPS for source in FOR_CHIPS]


def warnings_in_headers(compiler, source):
    command = f"{(HOSTS | CHIPS)[compiler]} {STRICT}".split()
    command += ["-std=c++20"] if "on_hosts" in str(source) else []
    done = subprocess.run(
        [*command, f"-I{ROOT}/include", source], capture_output=True, text=True, check=False
    )
    assert done.returncode == 0, done.stderr
    found = re.findall(
        rf"^({re.escape(str(ROOT))}/include/[^:]*)(:.* warning: .*)", done.stderr, re.MULTILINE
    )
    return sorted({os.path.relpath(path, ROOT) + rest for path, rest in found})


@pytest.mark.parametrize(("compiler", "source"), EVERY if "EVERY_PROGRAM" in os.environ else QUICK)
def test_no_warning(compiler, source):
    found = warnings_in_headers(compiler, ROOT / "tests" / source)
    assert not found, "\n".join(found)


def test_a_warning_in_a_header_is_seen(tmp_path):
    source = tmp_path / "narrowing.cpp"
    source.write_text(
        "#include <tinylimb/detail/core/config.hpp>\n"
        "size_t f(int n) { return tinylimb::detail::larger(1, 2, n); }"
    )
    assert warnings_in_headers("gcc", source)
