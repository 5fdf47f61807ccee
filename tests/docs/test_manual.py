"""The manual works as written: its links lead somewhere, and its walk-through runs in an empty folder."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), *ROOT.glob("examples/*/README.md")]


def prose_of(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", prose_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose_of(page)):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_of(target)


def walk_through(folder, changes):
    """Saves the two programs of docs/firmware.md and runs its commands, with these texts replaced."""
    text = (ROOT / "docs/firmware.md").read_text()
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new)
    programs = re.findall(r"```cpp\n(.*?)```", text, re.DOTALL)
    for name, source in zip(["meter.cpp", "relay.cpp"], programs, strict=True):
        (folder / name).write_text(source)
    (folder / "tinylimb").symlink_to(ROOT)
    return run_commands(text, folder)


def run_commands(text, folder):
    commands = "".join(re.findall(r"```sh\n(.*?)```", text, re.DOTALL))
    environment = {**os.environ, "PATH": f"{Path(os.environ['TINYLIMB']).parent}:{os.environ['PATH']}"}
    shell = ["bash", "-euo", "pipefail", "-c", commands]
    return subprocess.check_output(shell, cwd=folder, env=environment, text=True)


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param({}, id="as_written"),
        pytest.param(
            {
                "keygen elgamal --fields 2": "keygen paillier --fast",
                "simulate atmega128": "simulate atmega2560",
            },
            id="paillier",
        ),
        pytest.param(
            {
                "keygen elgamal --fields 2": "keygen paillier --fast",
                "msp430f5529 meter.cpp": "msp430f5438a meter.cpp -DTINYLIMB_MSP430_FAR_TABLES",
                "simulate atmega128 meter.cpp": "simulate msp430fr5994 meter.cpp",
            },
            id="msp430x",
        ),
        pytest.param(
            {
                "keygen elgamal --fields 2": "keygen paillier --fast",
                "msp430f5529 relay.cpp": "atmega128 relay.cpp",
                "simulate atmega128 meter.cpp": "simulate msp430f5529 meter.cpp",
                "utility_key_message> scratch;": "utility_key_message, tl::compact> scratch;",
            },
            id="relay_in_4_kb",
        ),
        pytest.param(
            {
                "simulate msp430f5529 meter.cpp": "simulate cortex-m0 meter.cpp",
                "simulate atmega128 meter.cpp": "simulate cortex-m4 meter.cpp",
                "simulate msp430f5529 relay.cpp": "simulate cortex-m4:clang relay.cpp",
            },
            id="cortex_m",
        ),
    ],
)
def test_a_meter_a_relay_and_a_server(changes, tmp_path):
    assert walk_through(tmp_path, changes) == "count,energy,voltage\n2,0.300,460.200\n"


@pytest.mark.skipif(not shutil.which("msp430-elf-g++"), reason="needs scripts/build-msp430-gcc")
@pytest.mark.may_skip
def test_the_meter_in_the_large_model(tmp_path, capfd):
    walk_through(tmp_path, {})
    run_commands((ROOT / "docs/ports/msp430.md").read_text(), tmp_path)
    assert (tmp_path / "mill.bin").stat().st_size == 119
    assert "warning" not in capfd.readouterr().err
