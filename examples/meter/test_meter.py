import re
import shutil
import struct
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

import demo
import pytest
from simulator import Run, SimulationError, build_folder, firmware, simulate

BUILT = build_folder() / "examples/meter"
PAILLIER = [BUILT / "utility.key", "--layout", demo.HERE / "layout.json"]
SMALL = [BUILT / "small/utility.key", "--layout", demo.HERE / "small/layout.json"]


def programmed(name: str, folder: Path) -> Path:
    return shutil.copy(BUILT / f"devices/{name}.device", folder / "storage")


def report(chip: str, storage: Path, *readings: int, image: str = "meter") -> Run:
    data = struct.pack(f"<I{len(readings)}i", demo.ROUND, *readings)
    return simulate(chip, firmware(f"{image}_{chip}"), data, "--storage", str(storage))


def totals(site: list, messages: bytes) -> bytes:
    roster = ["--roster", BUILT / "street.roster", "--round", demo.ROUND]
    total = demo.tinylimb("add", *site, *roster, "-", stdin=messages)
    return demo.tinylimb("decrypt", *site, "-", stdin=total).splitlines()[1]


@pytest.mark.parametrize("chip", demo.MEGAHERTZ)
def test_the_meter_sends_its_readings_in_constant_time(chip: str, tmp_path: Path) -> None:
    storage = programmed("4", tmp_path)
    runs = [report(chip, storage, *pair) for pair in [(-15000, 1800), (40000, 2800), (-1, 2304)]]
    sent = [totals(PAILLIER, run.output) for run in runs]
    assert sent == [b"1,-15.000,180.0", b"1,40.000,280.0", b"1,-0.001,230.4"]
    assert len({(run.regions[0].cycles, run.regions[0].trace) for run in runs}) == 1
    assert runs[0].regions[0].watchdog_gap <= 1_000_000


@pytest.mark.parametrize("chip", demo.MEGAHERTZ)
def test_the_meter_refuses_bad_readings_and_storage_that_is_not_a_meters(chip: str, tmp_path: Path) -> None:
    meter, relay = (programmed(name, tmp_path).read_bytes() for name in ("4", "relay"))
    for record, readings in [
        (meter, (-15001, 2300)),
        (meter, (0, 2801)),
        (meter, (-(2**31), 2300)),
        (b"", (0, 2300)),
        (meter[:80], (0, 2300)),
        (bytes(80) + meter[80:], (0, 2300)),
        (relay, (0, 2300)),
    ]:
        (tmp_path / "storage").write_bytes(record)
        with pytest.raises(SimulationError):
            report(chip, tmp_path / "storage", *readings)


@pytest.mark.parametrize("chip", ["atmega328p", "msp430f149"])
def test_a_relay_in_2_kb_refuses_every_changed_byte_and_adds_the_rest(chip: str, tmp_path: Path) -> None:
    first = report("msp430f149", programmed("1", tmp_path), 482, 0, 2301, -5, image="small_meter").output
    assert len(first) == 185
    rows = b"meter,Wh in,Wh out,volts,celsius\n2,30000,7,180,85\n4,1,1,200,0\n"
    devices = ["--sender", "meter", "--devices", BUILT / "devices", "--round", demo.ROUND]
    others = demo.tinylimb("encrypt", *SMALL, *devices, "-", stdin=rows)
    second, stranger = others[:185], others[185:]
    changed = [first[:at] + bytes([first[at] ^ 1 << at % 8]) + first[at + 1 :] for at in range(len(first))]

    packets = [*changed, first, stranger, first, second + second, second]
    run, statuses, sent = demo.run_relay(
        chip, firmware(f"small_relay_{chip}"), programmed("relay", tmp_path), packets
    )
    assert "ok" not in statuses[:185]
    assert statuses[185:] == ["ok", "unknown_sender", "repeated_message", "invalid_length", "ok"]
    assert totals(SMALL, sent + stranger) == b"3,30483,8,610.1,80"
    assert run.regions[0].watchdog_gap <= 1_000_000


def test_the_demo_runs_on_its_sample() -> None:
    printed = subprocess.run(
        [sys.executable, demo.__file__, "--bits", "512"], capture_output=True, check=True
    )
    assert re.findall(rb"The relay refused .*: (.*)", printed.stdout) == [
        b"forged_message",
        b"wrong_round",
        b"repeated_message",
    ]
    assert re.findall(rb"at byte \d+: (\w+)", printed.stderr) == [b"forged", b"repeated", b"misrouted"]
    assert b"On the air: 148 bytes for a meter's 8 readings" in printed.stdout
    assert b"All 8 totals of 12 households agree." in printed.stdout
    assert b"Three of the four trustees open the totals:\ncount,00:00," in printed.stdout
    assert printed.stdout.endswith(b"too few meters: the sum has 1, and this committee's min-count is 5\n")


def test_the_demo_notices_a_wrong_total() -> None:
    table = demo.Table(["kWh"], [[Decimal("0.1")], [Decimal("0.2")]], 1)
    assert demo.print_totals(table, b"count,kWh\n2,0.3\n")
    assert not demo.print_totals(table, b"count,kWh\n2,0.4\n")
    assert not demo.print_totals(table, b"count,kWh\n1,0.3\n")
