import struct
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import demo
import pytest
from simulator import Run, SimulationError, build_folder, firmware, simulate

KEY = build_folder() / "examples/meter/utility.key"
LAYOUT = Path(__file__).with_name("layout.json")


def report(chip: str, folder: Path, seed: bytes, *readings: int) -> Run:
    (folder / "storage").write_bytes(seed)
    data = struct.pack("<II2i", 7, 42, *readings)
    return simulate(chip, firmware(f"meter_{chip}"), data, "--storage", str(folder / "storage"))


@pytest.mark.parametrize("chip", demo.MEGAHERTZ)
def test_the_meter_sends_its_readings_in_constant_time(chip: str, tmp_path: Path) -> None:
    seed = demo.tinylimb("seed", "-o", "-")
    runs = [report(chip, tmp_path, seed, *pair) for pair in [(-15000, 1800), (40000, 2800), (-1, 2304)]]
    totals = demo.tinylimb(
        "decrypt", KEY, "--layout", LAYOUT, "-", stdin=b"".join(run.output for run in runs)
    )
    assert totals == b"count,net kWh,volts\n1,-15.000,180.0\n1,40.000,280.0\n1,-0.001,230.4\n"
    assert demo.tinylimb("inspect", "-", stdin=runs[0].output).endswith(b",7,42,1,100000\n")
    assert len({(run.regions[0].cycles, run.regions[0].trace) for run in runs}) == 1
    assert runs[0].regions[0].watchdog_gap <= 1_000_000


@pytest.mark.parametrize("chip", demo.MEGAHERTZ)
def test_the_meter_refuses_bad_readings_and_blank_storage(chip: str, tmp_path: Path) -> None:
    seed = demo.tinylimb("seed", "-o", "-")
    for storage, readings in [
        (seed, (-15001, 2300)),
        (seed, (0, 2801)),
        (seed, (-(2**31), 2300)),
        (b"", (0, 2300)),
    ]:
        with pytest.raises(SimulationError):
            report(chip, tmp_path, storage, *readings)


def test_the_demo_runs_on_its_sample() -> None:
    printed = subprocess.run(
        [sys.executable, demo.__file__, "--bits", "512"], stdout=subprocess.PIPE, check=True
    )
    assert b"All 8 totals of 12 households agree." in printed.stdout


def test_the_demo_notices_a_wrong_total() -> None:
    table = demo.Table(["kWh"], [[Decimal("0.1")], [Decimal("0.2")]], 1)
    assert demo.print_totals(table, b"count,kWh\n2,0.3\n")
    assert not demo.print_totals(table, b"count,kWh\n2,0.4\n")
    assert not demo.print_totals(table, b"count,kWh\n1,0.3\n")
