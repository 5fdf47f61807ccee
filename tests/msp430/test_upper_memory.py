"""Tables above 64 KB, and the large model: the port's reads, and the example meter built on them."""

import os
import struct
import subprocess
from pathlib import Path

import pytest
from simulator import SimulationError, build_folder, firmware, simulate

SOURCE = Path(os.environ["TINYLIMB_SOURCE"])
METER = SOURCE / "examples/meter"
GCC = os.environ.get("MSP430_GCC")
FAR = "-DTINYLIMB_MSP430_FAR_TABLES"
PAILLIER = ("paillier", "--fast", "--bits", "512", "--allow-weak")


def tinylimb(*arguments, stdin=b""):
    return subprocess.check_output([build_folder() / "bin/tinylimb", *arguments], input=stdin)


def slowest(chip):
    return ["--wait-states", "2"] if chip.startswith("msp430fr") else []


def build(folder, chip, compiler, source, *flags):
    settings = {"CHIP": chip, "COMPILER": compiler, "SOURCE": source, "FLAGS": ";".join(flags)}
    settings |= {"IMAGE": folder / "image.elf", "TINYLIMB_MSP430_GCC": GCC}
    command = ["cmake", *(f"-D{name}={value}" for name, value in settings.items()), "-P"]
    script = SOURCE / "cmake/build_one_firmware.cmake"
    return subprocess.run([*command, script], cwd=folder.parent, capture_output=True, text=True, check=False)


def build_meter(folder, chip, compiler, scheme, table_bytes, *flags):
    tinylimb("keygen", *scheme, "-o", folder / "key")
    wanted = ["--name", "utility", "--layout", METER / "layout.json", "--table-bytes", str(table_bytes)]
    tinylimb("header", folder / "key", *wanted, "-o", folder / "utility.hpp")
    enrolment = [
        "--sender",
        "meter",
        "--auth",
        "tag",
        "--devices",
        folder / "devices",
        "-o",
        folder / "roster",
    ]
    tinylimb("enrol", "-", *enrolment, stdin=b"meter\n1\n")
    source = (METER / "meter.cpp").read_text()
    if (chip, compiler) == ("msp430f6779", "clang"):  # whose code must fit 16 KB
        source = source.replace("utility_workspace", "tl::paillier::workspace<512, tl::compact>")
    (folder / "meter.cpp").write_text(source)
    return build(folder, chip, compiler, folder / "meter.cpp", f"-I{METER}", "-Os", *flags)


def report(folder, chip, period, readings):
    storage = ["--storage", str(folder / "devices/1.device")]
    return simulate(
        chip, folder / "image.elf", struct.pack("<I2i", period, *readings), *storage, *slowest(chip)
    )


def opened(folder, period, message):
    key = [folder / "key", "--layout", METER / "layout.json"]
    total = tinylimb("add", *key, "--roster", folder / "roster", "--round", str(period), "-", stdin=message)
    return tinylimb("decrypt", *key, "-", stdin=total)


@pytest.mark.parametrize("name", os.environ["UPPER_IMAGES"].split(","))
def test_reads_survive_interrupts_and_hide_the_bank(name):
    chip, image = name.split("_")[1], firmware(name)
    troubled = simulate(
        chip, image, b"\0\x0f", "--interrupt-every", "40", "--max-masked", "500", *slowest(chip)
    )
    assert troubled.interrupts > 1000

    run = simulate(chip, image, b"\0\x0f")
    assert run.output == troubled.output
    low, low_scanned, high, high_scanned = struct.iter_unpack("<32H", run.output)
    assert (low, high) == (low_scanned, high_scanned)
    assert high[0] - low[0] == 15 * 32
    assert [each.trace for each in run.regions[:2]] == [each.trace for each in run.regions[2:]]


METERS = [
    ("msp430f6779", "clang", PAILLIER, 65536),
    ("msp430fr5994", "clang", ("elgamal",), 140000),
]
if GCC:
    METERS += [
        ("msp430f5438a", "gcc", ("elgamal",), 140000),
        ("msp430f6779", "gcc-large", ("elgamal",), 140000),
        ("msp430f6779", "gcc-large", PAILLIER, 140000),
    ]


@pytest.mark.parametrize(("chip", "compiler", "scheme", "table_bytes"), METERS)
def test_a_meter_with_large_tables(tmp_path, chip, compiler, scheme, table_bytes):
    debugging = "-g" if compiler == "clang" else "-gdwarf-4"
    built = build_meter(tmp_path, chip, compiler, scheme, table_bytes, FAR, debugging)
    assert (built.returncode, built.stderr) == (0, "")
    runs = [report(tmp_path, chip, 7, (-15000, 1800)), report(tmp_path, chip, 8, (40000, 2800))]
    assert opened(tmp_path, 7, runs[0].output) == b"count,net kWh,volts\n1,-15.000,180.0\n"
    assert opened(tmp_path, 8, runs[1].output) == b"count,net kWh,volts\n1,40.000,280.0\n"
    assert runs[0].flash > 0x10000
    assert len({(run.regions[0].cycles, run.regions[0].trace) for run in runs}) == 1
    assert runs[0].longest_masked <= 500
    assert runs[0].regions[0].watchdog_gap <= 1_000_000
    in_upper_memory = [int(address, 16) > 0xFFFF for address in runs[0].addresses]
    assert any(in_upper_memory) == (compiler == "gcc-large")
    assert (sum(in_upper_memory) > 0.9 * len(in_upper_memory)) == (compiler == "gcc-large")


def test_scanning_a_table_that_fills_fram_leaves_half_the_watchdogs_time(tmp_path):
    """The other half is for the product beside it, with a long key."""
    scheme = ("paillier", "--fast", "--bits", "768", "--allow-weak")
    build_meter(tmp_path, "msp430fr5994", "clang", scheme, 200000, FAR)
    run = report(tmp_path, "msp430fr5994", 7, (0, 1800))
    assert run.flash > 196608
    assert run.regions[0].watchdog_gap <= 500_000


def test_a_table_that_does_not_fit_names_the_setting(tmp_path):
    assert FAR[2:] in build_meter(tmp_path, "msp430f5529", "clang", PAILLIER, 65536).stderr


if GCC:

    def test_the_large_model_refuses_numbers_above_64_kb(tmp_path):
        source = Path(__file__).with_name("placed_high.cpp")
        built = build(tmp_path, "msp430f6779", "gcc-large", source, "-mdata-region=either")
        assert "all data will be in the lower memory region" in built.stderr
        assert build(tmp_path, "msp430f6779", "gcc-large", source).returncode == 0
        with pytest.raises(SimulationError, match="aborted"):
            simulate("msp430f6779", tmp_path / "image.elf")
