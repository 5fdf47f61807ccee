"""Four ATmega128 nodes encrypt, two relays and a third above them add, and the host decrypts."""

import struct
import subprocess
from pathlib import Path

import pytest
from simulator import Run, SimulationError, build_folder, firmware, simulate

KEY = build_folder() / "examples/sensor_tree/sink.key"
LAYOUT = Path(__file__).with_name("layout.json")


def tinylimb(*arguments: str | Path, stdin: bytes = b"") -> bytes:
    command = [build_folder() / "bin/tinylimb", *arguments]
    return subprocess.run(command, input=stdin, stdout=subprocess.PIPE, check=True).stdout


def sense(seed: Path, node: int, tenths_celsius: int, humidity: int) -> Run:
    storage = seed.with_name(f"storage-{node}")
    storage.write_bytes(seed.read_bytes())
    sample = struct.pack("<IIhh", 1, node, tenths_celsius, humidity)
    return simulate("atmega128", firmware("sensor_node"), sample, "--storage", str(storage))


def new_seed(path: Path) -> Path:
    tinylimb("seed", "-o", path)
    return path


def relay(*messages: bytes) -> bytes:
    return simulate("atmega128", firmware("sensor_relay"), b"".join(messages)).output


def test_the_host_decrypts_what_the_tree_adds(tmp_path: Path) -> None:
    readings = [(215, 40), (-400, 0), (850, 100), (-3, 57)]
    a, b, c, d = (sense(new_seed(tmp_path / str(i)), i, *pair).output for i, pair in enumerate(readings))
    damaged = c[:60] + bytes([c[60] ^ 1]) + c[61:]
    late = tinylimb("encrypt", KEY, "--layout", LAYOUT, "--round", "0", "-", stdin=b"celsius,humidity\n9,9\n")
    total = relay(relay(a, a, damaged, b), relay(damaged, c, late, d))
    assert total == tinylimb("add", KEY, "-", stdin=a + b + c + d)
    assert (
        tinylimb("decrypt", KEY, "--layout", LAYOUT, "-", stdin=total)
        == b"count,celsius,humidity\n4,66.2,197\n"
    )


def test_a_reading_out_of_range_is_not_sent(tmp_path: Path) -> None:
    with pytest.raises(SimulationError):
        sense(new_seed(tmp_path / "seed"), 1, 851, 0)


def test_the_time_to_report_does_not_depend_on_the_readings(tmp_path: Path) -> None:
    seed = new_seed(tmp_path / "seed")
    reports = [sense(seed, 1, *pair).regions[0] for pair in [(-400, 0), (850, 100), (-1, 37)]]
    assert len({(region.cycles, region.trace) for region in reports}) == 1
