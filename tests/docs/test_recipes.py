"""The commands of docs/recipes.md and docs/trustees.md print what the pages show."""

import os
import re
import subprocess
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
PAGE = (DOCS / "recipes.md").read_text()


def test_recipes(tmp_path):
    (tmp_path / "export.csv").write_text(re.search(r"```csv\n(.*?)```", PAGE, re.DOTALL)[1])
    path = f"{Path(os.environ['TINYLIMB']).parent}:{os.environ['PATH']}"
    recipes = re.findall(r"```sh\n(.*?)```\n\n```text\n(.*?)```", PAGE, re.DOTALL)
    assert len(recipes) == PAGE.count("\n## ")
    for commands, shown in recipes:
        shell = ["bash", "-eo", "pipefail", "-c", commands]
        assert subprocess.check_output(shell, cwd=tmp_path, env={"PATH": path}, text=True) == shown


def test_a_committee_of_four(tmp_path):
    page = (DOCS / "trustees.md").read_text()
    commands, shown = (
        "".join(re.findall(rf"```{kind}\n(.*?)```", page, re.DOTALL)) for kind in ("sh", "text")
    )
    path = f"{Path(os.environ['TINYLIMB']).parent}:{os.environ['PATH']}"
    assert (
        subprocess.check_output(["bash", "-ec", commands], cwd=tmp_path, env={"PATH": path}, text=True)
        == shown
    )
