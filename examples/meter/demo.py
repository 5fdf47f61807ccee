"""Private metering from start to finish. scripts/demo builds the tools and then runs this."""

import argparse
import csv
import io
import re
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

from simulator import Run, SimulationError, build_folder, simulate

HERE = Path(__file__).resolve().parent
MEGAHERTZ = {"msp430f5529": 25, "atmega128": 16}  # each chip's fastest clock
ROUND = 1
RELAY_INPUTS = 8
STARTED = time.monotonic()


def step(text: str) -> None:
    print(f"[{time.monotonic() - STARTED:5.1f} s] {text}", file=sys.stderr, flush=True)


def tinylimb(*arguments: object, stdin: bytes = b"") -> bytes:
    command = [str(build_folder() / "bin/tinylimb"), *map(str, arguments)]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def parse_csv(text: bytes) -> list[list[str]]:
    return list(csv.reader(io.StringIO(text.decode())))


def number(cell: str) -> Decimal | None:
    """Fifteen digits or more come from a binary float, of which twelve are to be trusted."""
    if not re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?", cell):
        return None
    value = Decimal(cell)
    if len(value.normalize().as_tuple().digits) < 15:
        return value
    return round(value, max(12 - max(value.adjusted() + 1, 0), 0))


@dataclass
class Table:
    """One row a household. A column with no number in it, or called `meter` or `id`, is a label."""

    names: list[str]
    rows: list[list[Decimal]]
    decimals: int

    @classmethod
    def read(cls, path: Path) -> "Table":
        header, *cells = parse_csv(tinylimb("inspect", path))
        if not cells:
            sys.exit(f"{path}: there is no row of readings")
        numbers = [[number(cell) for cell in row] for row in cells]
        columns = [
            i
            for i, name in enumerate(header)
            if name.lower() not in ("meter", "id") and any(row[i] is not None for row in numbers)
        ]
        if not columns:
            sys.exit(f"{path}: there is no column of readings")
        for household, row in enumerate(numbers):
            for i in (i for i in columns if row[i] is None):
                place = f"household {household + 1}, column {header[i]!r}"
                sys.exit(f"{path}: {place}: {cells[household][i]!r} is not a number")
        rows = [[value for i in columns if (value := row[i]) is not None] for row in numbers]
        places = [len(f"{value.normalize():f}".partition(".")[2]) for row in rows for value in row]
        return cls([header[i] for i in columns], rows, max(places, default=0))

    def units(self, household: int) -> list[int]:
        return [int(value.scaleb(self.decimals)) for value in self.rows[household]]

    def reading_bits(self) -> int:
        """The narrowest integer type for the meter."""
        largest = max(abs(reading) for i in range(len(self.rows)) for reading in self.units(i))
        return 16 if largest < 2**15 else 32 if largest < 2**31 else 64

    def csv_from(self, first: int) -> bytes:
        text = io.StringIO()
        rows = ([i + 1, *self.rows[i]] for i in range(first, len(self.rows)))
        csv.writer(text).writerows([["meter", *self.names], *rows])
        return text.getvalue().encode()


def cross_compile(chip: str, table: Table, folder: Path) -> Path:
    image = folder / f"{chip}.elf"
    settings = {
        "CHIP": chip,
        "SOURCE": HERE / "meter.cpp",
        "FLAGS": f"-I{folder};-DMETER_READING=int{table.reading_bits()}_t",
        "IMAGE": image,
    }
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    script = HERE.parents[1] / "cmake/build_one_firmware.cmake"
    subprocess.run(["cmake", *definitions, "-P", str(script)], cwd=folder, stdout=sys.stderr, check=True)
    return image


def encrypt_on_chip(chip: str, image: Path, table: Table, household: int) -> Run:
    seed = image.with_suffix(".seed")
    tinylimb("seed", "-o", seed)
    width = table.reading_bits() // 8
    readings = b"".join(reading.to_bytes(width, "little", signed=True) for reading in table.units(household))
    report = struct.pack("<II", ROUND, household + 1) + readings
    run = simulate(chip, image, report, "--storage", str(seed))
    step(f"The {chip} has sent household {household + 1}: {len(run.output)} bytes")
    return run


def encrypt_all(
    table: Table, public: Path, layout: Path, images: dict[str, Path]
) -> tuple[dict[str, Run], bytes]:
    chips = list(images)[: len(table.rows)]
    step(f"Encrypting one household on each simulated chip, and {len(table.rows) - len(chips)} on the host")
    with ThreadPoolExecutor() as pool:
        pending = {
            chip: pool.submit(encrypt_on_chip, chip, images[chip], table, i) for i, chip in enumerate(chips)
        }
        others = b""
        if len(table.rows) > len(chips):
            options = ["--layout", layout, "--round", ROUND, "--sender", "meter"]
            others = tinylimb("encrypt", public, *options, "-", stdin=table.csv_from(len(chips)))
        runs = {chip: run.result() for chip, run in pending.items()}
    return runs, b"".join(run.output for run in runs.values()) + others


def add_through_tree(public: Path, messages: bytes, size: int) -> bytes:
    while len(messages) > size:
        groups = [
            messages[at : at + RELAY_INPUTS * size] for at in range(0, len(messages), RELAY_INPUTS * size)
        ]
        step(f"Adding {len(messages) // size} messages into {len(groups)}, with the public key alone")
        messages = b"".join(tinylimb("add", public, "-", stdin=group) for group in groups)
    return messages


def print_totals(table: Table, decrypted: bytes) -> bool:
    (_, *names), (count, *totals) = parse_csv(decrypted)
    plain = [f"{sum(column):.{table.decimals}f}" for column in zip(*table.rows, strict=True)]
    width = max(map(len, ["field", *names]))
    print(f"{'field':{width}} {'decrypted':>14} {'plain sum':>14}")
    for name, total, expected in zip(names, totals, plain, strict=True):
        print(f"{name:{width}} {total:>14} {expected:>14}{'' if total == expected else '  DIFFERENT'}")
    return totals == plain and int(count) == len(table.rows)


def print_chips(runs: dict[str, Run]) -> None:
    line = "{:14} {:>13} {:>8} {:>7} {:>12} {:>10}".format
    print("\n" + line("simulated chip", "cycles", "seconds", "at MHz", "flash bytes", "RAM bytes"))
    for chip, run in runs.items():
        cycles, clock = run.regions[0].cycles, MEGAHERTZ[chip]
        print(line(chip, cycles, f"{cycles / clock / 1e6:.2f}", clock, run.flash, run.static_ram + run.stack))


def demonstrate(source: Path, bits: int, folder: Path) -> bool:
    key, public, layout = folder / "utility.key", folder / "utility.pub", folder / "layout.json"
    table = Table.read(source)
    values = [Decimal(0), *(value for row in table.rows for value in row)]
    step(f"Read {len(table.rows)} households of {len(table.names)} readings from {source}")

    step(f"Making a {bits}-bit fast Paillier key, a layout and the firmware's header")
    tinylimb(
        "keygen", "paillier", "--bits", bits, "--fast", *(["--allow-weak"] if bits < 2048 else []), "-o", key
    )
    tinylimb("pubkey", key, "-o", public)
    limits = [f"--min={min(values)}", f"--max={max(values)}", "--max-count", len(table.rows)]
    shape = ["--skip", "meter", "--decimals", table.decimals, *limits]
    tinylimb("layout", "-", *shape, "-o", layout, stdin=table.csv_from(0))
    tinylimb("header", public, "--name", "utility", "--layout", layout, "-o", folder / "utility.hpp")

    step("Cross-compiling examples/meter/meter.cpp for " + " and ".join(MEGAHERTZ))
    images = {chip: cross_compile(chip, table, folder) for chip in MEGAHERTZ}
    runs, messages = encrypt_all(table, public, layout, images)
    total = add_through_tree(public, messages, len(messages) // len(table.rows))

    step("Decrypting the one message that is left")
    agree = print_totals(table, tinylimb("decrypt", key, "--layout", layout, "-", stdin=total))
    print_chips(runs)
    print(
        f"\nAll {len(table.names)} totals of {len(table.rows)} households agree."
        if agree
        else "\nA total differs."
    )
    return agree


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/demo", description=__doc__)
    parser.add_argument("csv", nargs="?", type=Path, default=HERE / "readings.csv")
    parser.add_argument("--bits", type=int, default=2048)
    arguments = parser.parse_args()
    try:
        with tempfile.TemporaryDirectory() as folder:
            sys.exit(0 if demonstrate(arguments.csv, arguments.bits, Path(folder)) else 1)
    except subprocess.CalledProcessError as failure:
        sys.exit(failure.returncode)
    except SimulationError as failure:
        sys.exit(f"{failure}\nThe meter did not finish. With very many columns, it runs out of RAM.")


if __name__ == "__main__":
    main()
