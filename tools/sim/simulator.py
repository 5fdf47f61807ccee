"""Runs tinylimb-sim from Python, for the tests and the benchmark."""

import json
import os
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path


class SimulationError(Exception):
    """The run failed, or the firmware exited with a code other than 0."""


@dataclass
class Region:
    label: int
    cycles: int
    stack: int
    trace: str
    data_trace: str
    watchdog_gap: int
    dead_stack: bytes


@dataclass
class Run:
    output: bytes
    cycles: int
    flash: int
    static_ram: int
    stack: int
    interrupts: int
    longest_masked: int
    regions: list[Region]
    profile: dict[str, int]  # cycles by function
    addresses: dict[str, int]  # and by instruction


def build_folder() -> Path:
    return Path(os.environ.get("TINYLIMB_BUILD", Path(__file__).parents[2] / "build/default"))


def firmware(name: str) -> Path:
    """The image that tinylimb_add_firmware(name ...) builds."""
    return build_folder() / "firmware" / f"{name}.elf"


def simulate(chip: str, image: Path, data: bytes = b"", *options: str) -> Run:
    """Runs the image with `data` as its input."""
    program = build_folder() / "bin/tinylimb-sim"
    with tempfile.NamedTemporaryFile() as report_file:
        command = [str(program), chip, str(image), "-q", "-i", "-", "--report", report_file.name, *options]
        done = subprocess.run(command, input=data, capture_output=True, check=False)
        if done.returncode != 0:
            raise SimulationError(done.stderr.decode(errors="replace").strip())
        report = json.load(report_file)
    regions = [
        Region(**part | {"dead_stack": bytes.fromhex(part["dead_stack"])}) for part in report["regions"]
    ]
    figures = (
        "cycles",
        "flash",
        "static_ram",
        "stack",
        "interrupts",
        "longest_masked",
        "profile",
        "addresses",
    )
    return Run(output=done.stdout, regions=regions, **{name: report[name] for name in figures})
