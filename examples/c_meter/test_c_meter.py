"""Follows the README, and checks that the libraries ask nothing of a C++ run-time."""

import os
import re
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
APPLICATION = {"meter_read_seed", "meter_write_seed", "meter_kick_watchdog"}
C_RUN_TIME = r"mem(cpy|set|move)$|__(do_copy_data|do_clear_bss|mspabi_\w+|\w+[dsh]i[23](_s8)?)$"


def test_a_c_application_links_the_library(tmp_path: Path) -> None:
    def output_of(*command: str) -> str:
        path = f"{Path(os.environ['TINYLIMB']).parent}:{os.environ['PATH']}"
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | {"PATH": path}, text=True)

    (tmp_path / "tinylimb").symlink_to(HERE.parents[1])
    steps = "".join(re.findall(r"```sh\n(.*?)```", (HERE / "README.md").read_text(), re.DOTALL))
    assert output_of("bash", "-ec", steps) == "count,energy,voltage\n1,0.482,230.100\n"
    for library in ("libmeter.a", "libmeter-msp430.a"):
        needed = re.findall(r" U (\S+)", output_of("llvm-nm-19", library))
        assert {name for name in needed if not re.match(C_RUN_TIME, name)} == APPLICATION
        assert not re.search(r"init_array|fini_array|\.[cd]tors", output_of("llvm-size-19", "-A", library))
