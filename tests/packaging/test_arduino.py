"""The repository as an Arduino library: its sketches build for the Uno with stock flags, and run."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from simulator import SimulationError, simulate

ROOT = Path(os.environ["TINYLIMB_SOURCE"])
UNO_FLASH = 32256  # below the boot loader
BUILDER = [
    *"arduino-builder -compile -warnings all -fqbn arduino:avr:uno -tools /usr/bin".split(),
    *"-hardware /usr/share/arduino/hardware -hardware /usr/share/arduino-builder".split(),
    # Debian's own Arduino core does not compile without this.
    *"-prefs compiler.cpp.extra_flags=-DDECIMAL_DIG=__DECIMAL_DIG__".split(),
]


def tinylimb(*arguments):
    return subprocess.run([os.environ["TINYLIMB"], *arguments], check=True, stdout=subprocess.PIPE).stdout


@pytest.fixture
def build(checkout, tmp_path_factory):
    def build_sketch(sketch):
        out = tmp_path_factory.mktemp("sketch")
        command = [*BUILDER, "-libraries", checkout.parent, "-build-path", out, sketch]
        done = subprocess.run(command, text=True, capture_output=True, check=False)
        assert done.returncode == 0, done.stderr
        assert not re.search(r"(tinylimb|\.ino).*warning", done.stderr), done.stderr
        return out / f"{sketch.name}.elf"

    return build_sketch


@pytest.fixture
def boot(tmp_path):
    """Each call is a reset of one board, whose EEPROM starts with a new seed."""
    eeprom = tmp_path / "eeprom"
    tinylimb("seed", "-o", eeprom)

    def run_sketch(image):
        run = simulate("atmega328p", image, b"", "--storage", str(eeprom))
        assert run.flash <= UNO_FLASH
        return [line.split(": ")[1] for line in run.output.decode().splitlines()]

    return run_sketch


def test_elgamal_sketch(build, boot, checkout):
    ciphertext, total = boot(build(checkout / "examples/arduino/ElGamal/ElGamal.ino"))
    assert (len(ciphertext), total) == (132, "42")


def test_ecdh_sketch(build, boot, checkout):
    image = build(checkout / "examples/arduino/Ecdh/Ecdh.ino")
    first_point, second_point, first_key, second_key = boot(image)
    assert first_point != second_point
    assert first_key == second_key and len(first_key) == 32
    assert boot(image)[0] not in (first_point, second_point)
    with pytest.raises(SimulationError, match="exited with 1"):
        simulate("atmega328p", image)  # a blank EEPROM


METER = """
#include <tinylimb.h>
#include <tinylimb_eeprom.h>
#include "sensor_key.hpp"

tinylimb::eeprom_storage<> storage;
tinylimb::device_random<tinylimb::eeprom_storage<>> rng(storage);
tinylimb::elgamal::workspace<tinylimb::p256> scratch;
sensor_key_message message;

void setup() {
  const int16_t readings[] = {-7};
  const tinylimb::status outcome = tinylimb::metering::encrypt(
      message, sensor_key, sensor_key_layout, readings, tinylimb::metering::stamp(1), rng, scratch);
  Serial.begin(115200);
  Serial.write(message.data(), message.size());
  Serial.flush();
  exit(static_cast<int>(outcome));
}

void loop() {}
"""


def test_a_sketch_with_a_generated_header(build, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("Meter").mkdir()
    Path("Meter/Meter.ino").write_text(METER)
    Path("fields.csv").write_text("celsius\n1\n")
    for command in (
        "keygen elgamal -o key",
        "seed -o eeprom",
        "layout fields.csv --min -50 --max 50 --max-count 10 -o layout",
        "header key --name sensor_key --layout layout --table-bytes 2048 -o Meter/sensor_key.hpp",
    ):
        tinylimb(*command.split())
    run = simulate("atmega328p", build(tmp_path / "Meter/Meter.ino"), b"", "--storage", "eeprom")
    Path("message").write_bytes(run.output)
    assert tinylimb("decrypt", "key", "--layout", "layout", "message") == b"count,celsius\n1,-7\n"


def test_every_public_header_is_forwarded():
    include = ROOT / "include/tinylimb"
    public = {path.relative_to(include) for path in [*include.glob("*.hpp"), *include.glob("hazmat/*.hpp")]}
    forwards = ROOT / "src/tinylimb"
    assert {path.relative_to(forwards) for path in forwards.rglob("*.hpp")} == public
    for name in public:
        target = (forwards / name).read_text().split('"')[1]
        assert ((forwards / name).parent / target).resolve() == (include / name).resolve()
        assert (f'"tinylimb/{name}"' in (ROOT / "src/tinylimb.h").read_text()) == (len(name.parts) == 1)


def test_the_manifests_have_the_projects_version():
    assert f"\nversion={os.environ['VERSION']}\n" in (ROOT / "library.properties").read_text()
    assert json.loads((ROOT / "library.json").read_text())["version"] == os.environ["VERSION"]
