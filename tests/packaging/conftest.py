import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def checkout(tmp_path_factory):
    """A copy of the sources, away from the build, in a folder called tinylimb, as a git repository."""
    copy = tmp_path_factory.mktemp("sources") / "tinylimb"
    shutil.copytree(Path(os.environ["TINYLIMB_SOURCE"]), copy, ignore=shutil.ignore_patterns("build", ".*"))
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    for arguments in (["init", "-b", "main"], ["add", "."], ["commit", "-m", "Copy"]):
        subprocess.run(["git", *identity, *arguments], cwd=copy, check=True, stdout=subprocess.DEVNULL)
    return copy
