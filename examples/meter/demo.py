"""Private metering from start to finish. scripts/demo builds the tools and then runs this."""

import argparse
import itertools
import re
import struct
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from pathlib import Path

from simulator import Run, SimulationError, build_folder, simulate
from table import Table, parse_csv

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
STATUSES = re.findall(r"X\((\w+)\)", (ROOT / "include/tinylimb/detail/core/status.hpp").read_text())
MEGAHERTZ = {"msp430f5529": 25, "atmega128": 16}  # each chip's fastest clock
RELAY_CHIP, RELAY_CHILDREN = "msp430f5529", 8
ROUND = 17
LEAST_COUNT = 5  # of meters, in a sum that the trustees open
STARTED = time.monotonic()


def step(text: str) -> None:
    print(f"[{time.monotonic() - STARTED:5.1f} s] {text}", file=sys.stderr, flush=True)


def tinylimb(*arguments: object, stdin: bytes = b"", errors: int | None = None) -> bytes:
    command = [str(build_folder() / "bin/tinylimb"), *map(str, arguments)]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, stderr=errors, check=True).stdout


def run_relay(chip: str, image: Path, record: Path, packets: list[bytes]) -> tuple[Run, list[str], bytes]:
    """Gives also the status of each packet, and the relay's own message."""
    data = struct.pack("<I", ROUND) + b"".join(struct.pack("<H", len(each)) + each for each in packets)
    run = simulate(chip, image, data, "--storage", str(record))
    return run, [STATUSES[code] for code in run.output[: len(packets)]], run.output[len(packets) :]


def forged(message: bytes) -> bytes:
    middle = len(message) // 2
    return message[:middle] + bytes([message[middle] ^ 1]) + message[middle + 1 :]


class Street:
    """The utility's files. Households are named from 1, and the first few are under the relay."""

    def __init__(self, table: Table, folder: Path) -> None:
        self.table, self.folder = table, folder
        self.key, self.public = folder / "utility.key", folder / "utility.pub"
        self.layout, self.roster, self.devices = folder / "layout.json", folder / "roster", folder / "devices"
        self.households = range(len(table.rows))
        self.children = self.households[:RELAY_CHILDREN]
        self.runs: dict[tuple[str, str], Run] = {}  # by role and chip

    def set_up(self, bits: int) -> None:
        step(f"Making a {bits}-bit fast Paillier key, a layout and the firmware's header")
        weak = ["--allow-weak"] if bits < 2048 else []
        tinylimb("keygen", "paillier", "--bits", bits, "--fast", *weak, "-o", self.key)
        tinylimb("pubkey", self.key, "-o", self.public)
        values = [Decimal(0), *(value for row in self.table.rows for value in row)]
        limits = [f"--min={min(values)}", f"--max={max(values)}", "--max-count", len(self.households)]
        shape = ["--skip", "meter", "--decimals", self.table.decimals, *limits]
        tinylimb("layout", "-", *shape, "-o", self.layout, stdin=self.table.csv_of(self.households))
        header = self.folder / "utility.hpp"
        tinylimb("header", self.public, "--name", "utility", "--layout", self.layout, "-o", header)

        step(f"Enrolling {len(self.households)} meters, and a relay for {len(self.children)} of them")
        rows = "".join(f"{i + 1},{'relay' if i in self.children else ''}\n" for i in self.households)
        options = ["--sender", "meter", "--relay", "relay", "--auth", "tag", "--devices", self.devices]
        tinylimb("enrol", "-", *options, "-o", self.roster, stdin=f"meter,relay\n{rows}relay,\n".encode())

    def cross_compile(self, role: str, chip: str) -> Path:
        image = self.folder / f"{role}.{chip}.elf"
        settings = {
            "CHIP": chip,
            "SOURCE": HERE / f"{role}.cpp",
            "FLAGS": f"-I{self.folder};-DMETER_READING=int{self.table.reading_bits()}_t",
            "IMAGE": image,
        }
        definitions = [f"-D{name}={value}" for name, value in settings.items()]
        command = ["cmake", *definitions, "-P", str(ROOT / "cmake/build_one_firmware.cmake")]
        subprocess.run(command, cwd=self.folder, stdout=sys.stderr, check=True)
        return image

    def encrypt_on_chip(self, household: int, chip: str, image: Path) -> Run:
        width = self.table.reading_bits() // 8
        readings = b"".join(
            each.to_bytes(width, "little", signed=True) for each in self.table.units(household)
        )
        record = self.devices / f"{household + 1}.device"
        run = simulate(chip, image, struct.pack("<I", ROUND) + readings, "--storage", str(record))
        step(f"The {chip} has sent household {household + 1}")
        return run

    def encrypt_on_host(self, households: range, in_round: int = ROUND) -> list[bytes]:
        if not households:
            return []
        options = [
            "--layout",
            self.layout,
            "--round",
            in_round,
            "--sender",
            "meter",
            "--devices",
            self.devices,
        ]
        sent = tinylimb("encrypt", self.public, *options, "-", stdin=self.table.csv_of(households))
        names, *rows = parse_csv(tinylimb("inspect", "-", stdin=sent))
        sizes = [int(row[names.index("bytes")]) for row in rows]
        return [sent[end - size : end] for size, end in zip(sizes, itertools.accumulate(sizes), strict=True)]

    def encrypt_all(self) -> list[bytes]:
        chips = list(MEGAHERTZ)[: len(self.households)]
        step("Cross-compiling examples/meter/meter.cpp for " + " and ".join(chips))
        images = [self.cross_compile("meter", chip) for chip in chips]
        others = self.households[len(chips) :]
        step(f"Encrypting one household on each simulated chip, and {len(others)} on the host")
        with ThreadPoolExecutor() as pool:
            pending = pool.map(self.encrypt_on_chip, self.households, chips, images)
            from_host = self.encrypt_on_host(others)
            runs = list(pending)
        self.runs |= {("meter", chip): run for chip, run in zip(chips, runs, strict=True)}
        return [run.output for run in runs] + from_host

    def relay(self, messages: list[bytes]) -> bytes:
        step(f"Running examples/meter/relay.cpp on the {RELAY_CHIP}: {len(messages)} messages, 3 bad ones")
        (stale,) = self.encrypt_on_host(self.households[:1], ROUND - 1)
        packets = {
            "a forgery in the name of household 1": forged(messages[0]),
            "a replay of its message of the round before": stale,
            **{f"household {i + 1}": message for i, message in enumerate(messages)},
            "household 1 again": messages[0],
        }
        image = self.cross_compile("relay", RELAY_CHIP)
        run, statuses, total = run_relay(
            RELAY_CHIP, image, self.devices / "relay.device", [*packets.values()]
        )
        self.runs["relay", RELAY_CHIP] = run
        for name, status in zip(packets, statuses, strict=True):
            if status != "ok":
                print(f"The relay refused {name}: {status}", flush=True)
        return total

    def add_at_the_root(self, messages: list[bytes], stray: bytes) -> bytes:
        step(f"The server adds {len(messages)} messages and is sent 3 bad ones, with the public key alone")
        inbox = [forged(messages[0]), *messages, messages[0], stray]
        options = ["--layout", self.layout, "--roster", self.roster, "--round", ROUND, "--skip-bad"]
        return tinylimb("add", self.public, *options, "-", stdin=b"".join(inbox))


def print_totals(table: Table, decrypted: bytes) -> bool:
    (_, *names), (count, *totals) = parse_csv(decrypted)
    plain = [f"{sum(column):.{table.decimals}f}" for column in zip(*table.rows, strict=True)]
    width = max(map(len, ["field", *names]))
    print(f"{'field':{width}} {'decrypted':>14} {'plain sum':>14}")
    for name, total, expected in zip(names, totals, plain, strict=True):
        print(f"{name:{width}} {total:>14} {expected:>14}{'' if total == expected else '  DIFFERENT'}")
    return totals == plain and int(count) == len(table.rows)


def print_chips(runs: dict[tuple[str, str], Run]) -> None:
    line = "{:22} {:>13} {:>8} {:>7} {:>12} {:>10}".format
    print("\n" + line("simulated chip", "cycles", "seconds", "at MHz", "flash bytes", "RAM bytes"))
    for (role, chip), run in runs.items():
        cycles, clock = run.regions[0].cycles, MEGAHERTZ[chip]
        seconds = f"{cycles / clock / 1e6:.2f}"
        print(line(f"{role} on {chip}", cycles, seconds, clock, run.flash, run.static_ram + run.stack))


def open_by_trustees(street: Street) -> bytes:
    """A later round, in which the meters sign and nobody holds the key. Gives the totals."""
    folder, households, in_round = street.folder / "trustees", street.households, ROUND + 1
    least = min(len(households), LEAST_COUNT)
    step("Splitting the key among four trustees, and destroying it")
    print(
        "\n"
        + tinylimb(
            "split", street.key, "--trustees", 4, "--quorum", 3, "--min-count", least, "-o", folder
        ).decode()
    )
    street.key.unlink()
    step(f"Enrolling the meters for signatures, and encrypting round {in_round} on the host")
    street.roster, street.devices = folder / "roster", folder / "devices"
    options = ["--sender", "meter", "--auth", "signature", "--devices", street.devices, "-o", street.roster]
    tinylimb("enrol", "-", *options, stdin=street.table.csv_of(households))
    messages = street.encrypt_on_host(households, in_round)

    def approve(trustee: int, inbox: list[bytes]) -> bytes:
        own = [folder / f"{trustee}.share", "--journal", folder / f"{trustee}.journal"]
        known = ["--layout", street.layout, "--roster", street.roster, "--round", in_round]
        return tinylimb(
            "approve",
            *own,
            *known,
            "-",
            stdin=b"".join(inbox),
            errors=subprocess.PIPE if trustee == 3 else None,
        )

    step("Trustees 1, 2 and 4 each check and add the messages, and make a part")
    parts = b"".join(approve(trustee, messages) for trustee in (1, 2, 4))
    totals = tinylimb("combine", folder / "committee.json", "--layout", street.layout, "-", stdin=parts)
    print(f"Three of the four trustees open the totals:\n{totals.decode()}")
    if least > 1:
        try:
            approve(3, messages[:1])
            sys.exit("Trustee 3 opened a single household.")
        except subprocess.CalledProcessError as refusal:
            print(f"Trustee 3, asked for household 1 alone, refuses:\n{refusal.stderr.decode()}", end="")
    return totals


def demonstrate(source: Path, bits: int, folder: Path) -> bool:
    table = Table.read(source, tinylimb("inspect", source))
    step(f"Read {len(table.rows)} households of {len(table.names)} readings from {source}")
    street = Street(table, folder)
    street.set_up(bits)
    messages = street.encrypt_all()
    relayed = street.relay(messages[:RELAY_CHILDREN])
    total = street.add_at_the_root([relayed, *messages[RELAY_CHILDREN:]], stray=messages[0])

    step("Decrypting the sum")
    decrypted = tinylimb("decrypt", street.key, "--layout", street.layout, "-", stdin=total)
    agree = print_totals(table, decrypted)
    print_chips(street.runs)
    print(
        f"\nOn the air: {len(messages[0])} bytes for a meter's {len(table.names)} readings,"
        f" {len(relayed)} for the relay's sum, {sum(map(len, [*messages, relayed]))} in all."
    )
    print(
        f"All {len(table.names)} totals of {len(table.rows)} households agree."
        if agree
        else "A total differs."
    )
    return open_by_trustees(street) == decrypted and agree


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
        sys.exit(f"{failure}\nA chip did not finish. With very many columns, it runs out of RAM.")


if __name__ == "__main__":
    main()
