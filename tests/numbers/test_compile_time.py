"""What the compiler works out: literals of any base and length, and from C++20 the arithmetic."""

import os
import random
import subprocess
from pathlib import Path

import pytest

FLAGS = [f"-I{os.environ['TINYLIMB_SOURCE']}/include", "-Wall", "-Wextra", "-Werror"]
PROGRAM = """#include <stdio.h>
#include <tinylimb/integer.hpp>
using namespace tinylimb::literals;
constexpr tinylimb::integer<8192> values[] = {%s};
int main() {
  static char text[2049];
  for (const auto& x : values) puts(to_hex(text, sizeof text, x) == tinylimb::status::ok ? text : "");
}
"""


def build_and_run(command, folder):
    """Returns the program's output, and the compiler's use of time and memory."""
    with subprocess.Popen([*command, *FLAGS, "-o", folder / "program"]) as compiler:
        _, status, usage = os.wait4(compiler.pid, 0)
    assert status == 0
    return subprocess.check_output([folder / "program"], text=True), usage


def values_of(literals, compiler, folder):
    (folder / "literals.cpp").write_text(PROGRAM % ", ".join(text + "_big" for text in literals))
    output, usage = build_and_run([*compiler.split(), folder / "literals.cpp"], folder)
    return [int(line, 16) for line in output.split()], usage


@pytest.mark.parametrize("compiler", ["g++ -std=c++14", "clang++-19 -std=c++14"])
def test_literals_of_every_base(compiler, tmp_path):
    values = [0, 1, 2**32 - 1, 2**32, 2**160 - 1, 2**160, 10**50, random.Random(1).getrandbits(300)]
    forms = ["{}", "{:_}", "{:#x}", "{:#_X}", "0{:o}", "{:#_b}"]
    literals = [form.format(value).replace("_", "'") for value in values for form in forms]
    assert values_of(literals, compiler, tmp_path)[0] == [value for value in values for _ in forms]


@pytest.mark.parametrize(
    ("compiler", "form", "value"),
    [
        ("g++", "{:#x}", random.Random(2).getrandbits(8192)),
        ("g++", "{}", 2**8192 - 1),
        ("clang++-19", "{}", random.Random(3).getrandbits(8192)),
    ],
    ids=["hexadecimal", "decimal", "clang"],
)
def test_a_literal_of_8192_bits_is_quick(compiler, form, value, tmp_path):
    found, usage = values_of([form.format(value)], compiler + " -std=c++11", tmp_path)
    assert found == [value]
    assert usage.ru_maxrss < 300 * 1024
    assert usage.ru_utime < 4  # the manual's two seconds, on a slow or busy machine


@pytest.mark.parametrize(
    ("compiler", "printed"),
    [("g++", {"600\n"}), ("clang++-19 -stdlib=libc++", set())],
    ids=["gcc", "clang"],
)
def test_cxx20(compiler, printed, tmp_path):
    """A library that has std::format prints the count of formats that agree, and two numbers."""
    output, _ = build_and_run(
        [*compiler.split(), "-std=c++20", Path(__file__).with_name("cxx20.cpp")], tmp_path
    )
    assert output in {*printed, "2464 0x10000000000000000  100\n"}
