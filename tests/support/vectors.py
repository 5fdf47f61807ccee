"""The published vectors, from the folder that TINYLIMB_VECTORS names."""

import os
from pathlib import Path

import pytest


def read_vectors(name):
    """The file's text. Where it is absent the test is skipped, so mark it may_skip."""
    folder = os.environ.get("TINYLIMB_VECTORS")
    if not folder or not Path(folder, name).is_file():
        pytest.skip(f"{name} is absent")
    return Path(folder, name).read_text()
