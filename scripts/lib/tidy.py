"""Runs clang-tidy once on each host source, and on each firmware source once for each chip family.

Usage: tidy.py BUILD-FOLDER [FILE...]
"""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Job = tuple[str, list[str]]  # a source and its flags


def host_jobs(build: Path) -> list[Job]:
    jobs: dict[str, list[str]] = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"])
        jobs.setdefault(entry["file"], words[1 : words.index("-o")])
    return list(jobs.items())


def firmware_jobs(build: Path) -> list[Job]:
    rows = (line.split("\t") for line in (build / "firmware/sources.tsv").read_text().splitlines())
    return [(source, flags) for source, *flags in rows if source.endswith(".cpp")]


def is_clean(job: Job) -> bool:
    source, flags = job
    command = ["clang-tidy-19", "--quiet", source, "--", *flags, "-Wno-sign-conversion"]  # as GCC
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
