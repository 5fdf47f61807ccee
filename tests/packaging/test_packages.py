"""Every way of getting tinylimb, from outside the checkout, on the host and on each family of chips."""

import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
from simulator import build_folder, simulate

CHIPS = {"msp430": "msp430f5529", "avr": "atmega328p", "cortex_m": "cortex-m4"}
# The consumer's WAY, and the fixture that it takes tinylimb from.
WAYS = [
    ("include", "checkout"),
    ("add_subdirectory", "checkout"),
    ("fetch", "checkout"),
    ("find_package", "installed"),
    ("find_package", "unpacked"),
    ("pkg-config", "unpacked"),
]


def run(*command, **options):
    return subprocess.run(command, check=True, text=True, stdout=subprocess.PIPE, **options).stdout


@pytest.fixture(scope="session")
def installed(checkout, tmp_path_factory):
    """The headers alone, from a copy of the sources that is then deleted."""
    folder = tmp_path_factory.mktemp("installed")
    shutil.copytree(checkout, folder / "work")
    run("cmake", "-S", folder / "work", "-B", folder / "work/build", "-GNinja", "-DTINYLIMB_HEADERS_ONLY=ON")
    run("cmake", "--install", folder / "work/build", "--prefix", folder / "prefix")
    shutil.rmtree(folder / "work")
    return folder / "prefix"


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    """The whole of this build, through a CPack archive."""
    folder = tmp_path_factory.mktemp("unpacked")
    run("cpack", "--config", build_folder() / "CPackConfig.cmake", "-B", folder)
    (archive,) = folder.glob("tinylimb-*.tar.gz")
    run("tar", "xzf", archive, cwd=folder)
    with tarfile.open(archive) as contents:
        return folder / Path(contents.getnames()[0]).parts[0]


@pytest.mark.parametrize("family", ["", *CHIPS])
@pytest.mark.parametrize(("way", "origin"), WAYS)
def test_a_project_encrypts_adds_and_decrypts(way, origin, family, request, tmp_path):
    place = request.getfixturevalue(origin)
    source, build = tmp_path / "consumer", tmp_path / "build"
    shutil.copytree(Path(__file__).with_name("consumer"), source)
    options = [f"-DWAY={way}", f"-DFROM={place.as_uri() if way == 'fetch' else place}"]
    if family:
        options += [f"-DFAMILY={family}", f"-DTINYLIMB_CHIP={CHIPS[family]}", "-DCMAKE_BUILD_TYPE=MinSizeRel"]
    if family and way != "fetch":
        ports = place / ("ports" if origin == "checkout" else "share/tinylimb/ports")
        options += ["--toolchain", ports / family / "toolchain.cmake"]
    run("cmake", "-S", source, "-B", build, "-GNinja", *options)
    steps = run("cmake", "--build", build)
    if family:
        simulate(CHIPS[family], build / "consumer.elf")
    else:
        run(build / "consumer")

    # Nothing else of ours came along: no program, test, dependency or installed file.
    assert len(re.findall("Building|Linking", steps)) == 2
    assert "Total Tests: 0" in run("ctest", "--test-dir", build, "-N")
    assert not re.search("Catch2|CLI11|nlohmann|GMP|BUILD_TESTING", (build / "CMakeCache.txt").read_text())
    assert "Installing" not in run("cmake", "--install", build, "--prefix", tmp_path / "prefix")


@pytest.mark.parametrize(
    ("way", "origin"),
    [("add_subdirectory", "checkout"), ("find_package", "installed"), ("pkg-config", "installed")],
)
def test_a_server_reads_files(way, origin, request, tmp_path):
    options = [f"-DWAY={way}", f"-DFROM={request.getfixturevalue(origin)}"]
    run("cmake", "-S", Path(__file__).with_name("server"), "-B", tmp_path, "-GNinja", *options)
    run("cmake", "--build", tmp_path)
    run(tmp_path / "server")


def test_every_installed_include_is_there(installed):
    headers = list((installed / "include").rglob("*.hpp"))
    named = [h.parent / text for h in headers for text in re.findall(r'#\s*include "(.*?)"', h.read_text())]
    assert len(named) > 50
    assert [path for path in named if not (path.exists() and path.resolve().is_relative_to(installed))] == []


def test_the_installed_command_runs_the_main_job(unpacked, tmp_path):
    def tinylimb(arguments):
        return run(unpacked / "bin/tinylimb", *arguments.split(), cwd=tmp_path)

    assert os.listdir(unpacked / "bin") == ["tinylimb"]
    assert os.environ["VERSION"] in tinylimb("--version")
    (tmp_path / "readings.csv").write_text("day,night\n1.25,-3\n2.5,0.75\n")
    tinylimb("keygen paillier --fast -o key.json")
    tinylimb("pubkey key.json -o public.json")
    tinylimb("layout readings.csv --decimals 2 --min -10 --max 10 --max-count 5 -o layout.json")
    tinylimb("encrypt public.json --layout layout.json readings.csv -o messages")
    tinylimb("add public.json messages -o sum")
    assert tinylimb("decrypt key.json --layout layout.json sum") == "count,day,night\n2,3.75,-2.25\n"

    tinylimb("header public.json --name utility_key --layout layout.json -o utility_key.hpp")
    run("g++", "-fsyntax-only", f"-I{unpacked}/include", "-xc++", tmp_path / "utility_key.hpp")
