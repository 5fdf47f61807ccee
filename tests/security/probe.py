"""Drives the programs that are built on probe.hpp.

A scheme's module has `calls(bits, choose)`, which gives one round: a list of Calls. Every round makes the
same calls on the same public data. Only the secrets differ, and `choose` picks those.
"""

import functools
import io
import random
import re
import shlex
import subprocess
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

from Crypto.Util.number import getPrime, isPrime
from simulator import build_folder, firmware, simulate

STATUS_HEADER = Path(__file__).resolve().parents[2] / "include/tinylimb/detail/core/status.hpp"
STATUSES = re.findall(r"^\s+X\((\w+)\)", STATUS_HEADER.read_text(), re.MULTILINE)
ROUNDS = ["typical", "lowest", "highest", "another"]


@dataclass
class Call:
    operation: str  # an enumerator in the scheme's .cpp
    arguments: bytes = b""
    result: bytes | Callable[[bytes], bool] = b""
    random: bytes = b""
    secrets: list[bytes] = field(default_factory=list)  # must not be left on the stack; nor must `random`
    status: str = "ok"
    cancel_at: int = 0
    spends: "Call | None" = None  # what must be repeated before this call can be
    refusal: Callable[[bytes], bool] = lambda output: not any(output)  # the result after a fault


@dataclass
class Response:
    status: str
    wiped: bool
    ticks: int
    result: bytes


class Chooser:
    """The secrets of one round: random ones, or the least or greatest that are allowed."""

    def __init__(self, kind):
        self.kind = kind
        self.rng = random.Random(kind)

    def pick(self, *one_for_each_round):
        return one_for_each_round[ROUNDS.index(self.kind)]

    def number(self, low, high):
        return self.pick(self.rng.randint(low, high), low, high, self.rng.randint(low, high))

    def bytes(self, size):
        return encode(self.number(0, 256**size - 1), size)

    def draw(self, size):
        """What a source of randomness gives: extreme, but never zero in either byte order."""
        extreme = self.bytes(size)
        return b"\1" + extreme[1:-1] + b"\1" if self.kind == "lowest" else extreme

    def primes(self, bits):
        return primes(self.kind, bits)


@functools.cache
def primes(kind, bits):
    """Two primes of half as many bits each, whose product has `bits`. Extreme ones are runs of 0 or 1."""
    half, rng = bits // 2, random.Random(kind)
    if kind in ("lowest", "highest"):
        start, step = ((3 << half - 2) + 1, 2) if kind == "lowest" else ((1 << half) - 1, -2)
        candidates = (start + step * i for i in range(1 << 20))
    else:
        candidates = iter(lambda: getPrime(half, rng.randbytes), 0)
    found = (p for p in candidates if p >> half - 2 == 3 and p % 65537 != 1 and isPrime(p))
    return next(found), next(found)


def encode(value, size=4):
    """Big-endian, and in two's complement if it is negative."""
    return (value % 256**size).to_bytes(size, "big")


def decode(data):
    return int.from_bytes(data, "big")


@dataclass
class Program:
    """One row of the list that CMakeLists.txt writes."""

    name: str
    scheme: str
    bits: int
    machine: str  # a chip, or the command that runs a host program
    is_full: bool

    @staticmethod
    def all():
        rows = (
            line.split("\t") for line in (build_folder() / "firmware/probes.tsv").read_text().splitlines()
        )
        return [Program(name, scheme, int(bits), at, full == "FULL") for name, scheme, bits, at, full in rows]

    @property
    def is_chip(self):
        return self.machine.startswith(("msp430", "atmega", "cortex"))

    @property
    def is_emulated(self):
        return self.machine.startswith(("qemu-riscv32", "qemu-xtensa"))

    @property
    def image(self):
        return firmware(self.name) if self.is_chip else build_folder() / "bin" / self.name

    def requests(self, calls):
        source = Path(__file__).with_name(f"{self.scheme}.cpp").read_text()
        if borrowed := re.search(r'#include "(\w+\.cpp)"', source):
            source += Path(__file__).with_name(borrowed[1]).read_text()
        operations = re.findall(r"\w+", re.search(r"enum class op : uint8_t \{(.*?)\}", source, re.DOTALL)[1])
        return b"".join(
            bytes([operations.index(call.operation)])
            + call.arguments
            + encode(call.cancel_at)
            + encode(len(call.random))
            + call.random
            for call in calls
        )

    def run(self, calls, interrupts=False):
        """Returns the responses, and the report of the simulator or of tracer.cpp."""
        data = bytes([interrupts]) + self.requests(calls)
        if self.is_chip:
            timer = ["--interrupt-every", "900"] if interrupts and "atmega" not in self.machine else []
            chip = self.machine.replace("cortex-m3", "cortex-m4")  # which runs all of the M3's code
            report = simulate(chip, self.image, data, "--max-cycles", str(10**11), *timer)
            output = report.output
        else:
            tracer = ["-plugin", build_folder() / "bin/probe_tracer.so"] if self.is_emulated else []
            command = [*shlex.split(self.machine), *tracer, self.image]
            done = subprocess.run(command, input=data, capture_output=True)
            assert done.returncode == 0, done.stderr.decode(errors="replace")[-6000 if tracer else 0 :][:6000]
            report = traced(done.stderr.decode()) if tracer else None
            output = done.stdout
        stream = io.BytesIO(output)
        has_cache = stream.read(1) == b"\1"
        for region in report.regions if report and not has_cache else []:
            region.data_trace = None  # with no cache, an address may depend on a secret
        responses = [read_response(stream) for _ in calls]
        assert stream.read() == b""
        return responses, report


def traced(lines):
    """What the checks of timing read in a report. An instruction counts as a cycle."""
    rows = (line.split() for line in lines.splitlines())
    regions = [SimpleNamespace(cycles=int(count), trace=code, data_trace=data) for count, code, data in rows]
    return SimpleNamespace(regions=regions, addresses={})


def read_response(stream):
    status, wiped = stream.read(2)
    ticks = decode(stream.read(4))
    return Response(STATUSES[status], wiped == 1, ticks, stream.read(decode(stream.read(4))))
