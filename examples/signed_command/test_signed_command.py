"""Follows the steps of the README, then sends a replayed and a forged command."""

import os
import subprocess
from pathlib import Path

README = Path(__file__).with_name("README.md")


def test_the_node_answers_only_genuine_new_commands(tmp_path: Path) -> None:
    def shell(script: str) -> bytes:
        path = f"{Path(os.environ['TINYLIMB']).parent}:{os.environ['PATH']}"
        command = ["bash", "-ec", script]
        return subprocess.run(
            command, cwd=tmp_path, env=os.environ | {"PATH": path}, stdout=subprocess.PIPE, check=True
        ).stdout

    steps = README.read_text().split("```")[1].removeprefix("sh\n").split("\n\n")
    _, signing, running, checking = steps
    assert shell("\n".join(steps)) == b"Verified OK\n"
    assert (tmp_path / "reply.bin").read_bytes() == b"\0\0\0\1\1"

    replayed = (tmp_path / "in.bin").read_bytes()
    forged = b"\0\0\0\3\0" + replayed[5:]
    shell(signing.replace(r"\1\1", r"\2\0"))
    (tmp_path / "in.bin").write_bytes(replayed + forged + (tmp_path / "in.bin").read_bytes())
    assert shell(f"{running}\n{checking}") == b"Verified OK\n"
    assert (tmp_path / "out.bin").read_bytes()[:-256] == b"\0\0\0\2\0"
