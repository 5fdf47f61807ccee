"""Runs clang-tidy once on each host source, and on each firmware source once for each chip family.

Usage: tidy.py BUILD-FOLDER [FILE...]
"""

import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Job = tuple[str, list[str]]  # a source and its flags

LIBRARY = Path(__file__).resolve().parents[2] / "include"
# Between them these reach every header and port. To the others the library is a system header, which
# clang-tidy passes over: that makes them several times quicker.
SEES_LIBRARY = re.compile(r"/whole_library\.cpp|/conformance\.cpp|/tests/(self_test|checked)/")


def members(source: str) -> list[str]:
    """The sources that a unity build compiles as one."""
    return re.findall('#include "(.*)"', Path(source).read_text()) if "/Unity/" in source else [source]


def host_jobs(build: Path) -> list[Job]:
    jobs: dict[str, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        for source in members(entry["file"]):
            jobs.setdefault(source, words[1 : words.index("-o")])
    return list(jobs.items())


def firmware_jobs(build: Path) -> list[Job]:
    rows = (line.split("\t") for line in (build / "firmware/sources.tsv").read_text().splitlines())
    return [(source, flags) for source, *flags in rows if source.endswith(".cpp")]


def is_clean(job: Job) -> bool:
    source, flags = job
    if not SEES_LIBRARY.search(source):
        flags = [*flags, f"-isystem{LIBRARY}"]
    as_gcc = ["-Wno-sign-conversion", "-Wno-#warnings"]  # the AVR port warns against building with clang
    command = ["clang-tidy-22", "--quiet", source, "--", *flags, *as_gcc]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    build, *chosen = (Path(argument).resolve() for argument in sys.argv[1:])
    jobs = [job for job in host_jobs(build) + firmware_jobs(build) if not Path(job[0]).is_relative_to(build)]
    if chosen:
        jobs = [job for job in jobs if Path(job[0]).resolve() in chosen]
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))) as pool:
        return 0 if all(list(pool.map(is_clean, jobs))) else 1


if __name__ == "__main__":
    sys.exit(main())
