"""Builds and runs the chip benchmark, and prints CSV: chip,operation,cycles,flash,ram."""

import argparse
import csv
import os
import re
import subprocess
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from simulator import SimulationError, build_folder, firmware, simulate

BASELINE = Path(__file__).with_name("baseline.csv")
BUILD_SCRIPT = Path(__file__).parents[2] / "scripts/lib/build"
FIGURES = ("cycles", "flash", "ram")
COLUMNS = ("chip", "operation", *FIGURES)
ALLOWED_GROWTH_PERCENT = 2

Key = tuple[str, str]  # chip and operation
Table = dict[Key, tuple[int, ...]]  # the FIGURES of each row


class Row(NamedTuple):
    group: str
    chip: str
    operation: str
    target: str
    input: str
    expect: str
    mean_of: str
    built: str


def registered_rows(group: str, patterns: list[str]) -> list[Row]:
    lines = (build_folder() / "firmware/bench.tsv").read_text().splitlines()
    rows = (Row(*line.split("\t")) for line in lines)
    return [
        row
        for row in rows
        if row.group == group and all(re.search(each, f"{row.chip},{row.operation}") for each in patterns)
    ]


def measure(row: Row, show_profile: bool) -> tuple[int, ...] | None:
    data = Path(row.input).read_bytes() if row.input else b""
    try:
        run = simulate(
            row.chip, firmware(row.target), data, *(("--expect", row.expect) if row.expect else ())
        )
    except SimulationError as error:
        print(f"{row.chip},{row.operation}: {error}", file=sys.stderr)
        return None
    (region,) = run.regions
    if show_profile:
        busiest = sorted(run.profile.items(), key=lambda entry: -entry[1])
        lines = [f"{cycles:12} {cycles / region.cycles:6.1%}  {name}" for name, cycles in busiest]
        print("\n".join([f"{row.chip},{row.operation}:", *lines]), file=sys.stderr)
    cycles = region.cycles // int(row.mean_of or 1)
    if row.group == "product":
        return cycles, run.flash, run.static_ram + run.stack, Path(row.expect).stat().st_size
    footprint = simulate(row.chip, firmware(f"{row.target}.footprint"), b"", "--size-only")
    return cycles, footprint.flash, footprint.static_ram + region.stack


def as_csv(table: Mapping[Key, tuple[int | str, ...]], more_columns: tuple[str, ...] = ()) -> str:
    lines = [COLUMNS + more_columns, *((*key, *figures) for key, figures in table.items())]
    return "".join(",".join(map(str, line)) + "\n" for line in lines)


def read_baseline() -> Table:
    with BASELINE.open() as file:
        rows = csv.DictReader(file)
        return {(row["chip"], row["operation"]): tuple(int(row[name]) for name in FIGURES) for row in rows}


def regressions(measured: Table, baseline: Table, complete: bool) -> list[str]:
    """Compares a run with the baseline. A complete run must have every recorded row."""
    found = [
        f"{','.join(key)}: recorded, but not measured" for key in baseline if complete and key not in measured
    ]
    for key, figures in measured.items():
        if key not in baseline:
            found.append(f"{','.join(key)}: not recorded")
            continue
        for name, now, before in zip(FIGURES, figures, baseline[key], strict=True):
            if 100 * now > (100 + ALLOWED_GROWTH_PERCENT) * before:
                found.append(f"{','.join(key)}: {name} grew from {before} to {now}")
    return found


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench chips", description=__doc__)
    parser.add_argument(
        "patterns", nargs="*", help="run the rows whose 'chip,operation' matches every pattern"
    )
    parser.add_argument("--profile", action="store_true", help="print cycles by function to standard error")
    parser.add_argument(
        "--jobs", type=int, default=os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count())
    )
    parser.add_argument("--no-build", action="store_true", help=argparse.SUPPRESS)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument(
        "--sweep", dest="group", action="store_const", const="sweep", help="compare policies by size"
    )
    mode.add_argument(
        "--shared-multiplier",
        dest="group",
        action="store_const",
        const="shared",
        help="the MSP430 rows with the interrupt-safe default, and their cycles without it",
    )
    mode.add_argument(
        "--products",
        dest="group",
        action="store_const",
        const="product",
        help="whole images of a meter and a relay, on every chip",
    )
    mode.add_argument("--check", action="store_true", help=f"fail if a figure outgrows {BASELINE.name}")
    mode.add_argument("--record", action="store_true", help=f"write the figures to {BASELINE.name}")
    return parser.parse_args()


def measure_all(rows: list[Row], arguments: argparse.Namespace) -> Table:
    """Leaves out the rows that fail."""
    if not arguments.no_build:
        build = [str(BUILD_SCRIPT), str(build_folder()), *(row.target for row in rows)]
        environment = os.environ | {"CMAKE_BUILD_PARALLEL_LEVEL": str(arguments.jobs)}
        if subprocess.run(build, env=environment, check=False).returncode != 0:
            sys.exit(1)
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(lambda row: measure(row, arguments.profile), rows))
    return {(row.chip, row.operation): result for row, result in zip(rows, results, strict=True) if result}


def main() -> int:
    arguments = parse_arguments()
    rows = registered_rows(arguments.group or "main", arguments.patterns)
    if not rows:
        sys.exit("no benchmark row matches")
    measured = measure_all(rows, arguments)
    if arguments.group == "shared":
        twins = [row for row in registered_rows("main", []) if (row.chip, row.operation) in measured]
        measured = {key: (*measured[key], twin[0]) for key, twin in measure_all(twins, arguments).items()}
        print(as_csv(measured, ("unshared_cycles",)), end="")
    elif arguments.group == "product":
        built = {(row.chip, row.operation): row.built for row in rows}
        print(as_csv({key: (*measured[key], built[key]) for key in measured}, ("sent", "built")), end="")
    else:
        print(as_csv(measured), end="")
    if len(measured) != len(rows):
        return 1

    if arguments.record:
        BASELINE.write_text(as_csv((read_baseline() if arguments.patterns else {}) | measured))
    if arguments.check and (found := regressions(measured, read_baseline(), not arguments.patterns)):
        sys.exit("\n".join([*found, "If this is meant, run: scripts/bench chips --record"]))
    return 0


if __name__ == "__main__":
    sys.exit(main())
