import os
import subprocess

import pytest


@pytest.fixture
def assemble(tmp_path):
    """Builds an MSP430 image whose main is the given statements."""

    def build(chip, statements):
        source = tmp_path / "main.S"
        source.write_text("\n".join([".global main", "main:", *statements, "clr r12", "br #_exit", ""]))
        image = tmp_path / "main.elf"
        script = os.path.join(os.environ["TINYLIMB_SOURCE"], "cmake/build_one_firmware.cmake")
        settings = [f"-DCHIP={chip}", f"-DSOURCE={source}", "-DFLAGS=-w", f"-DIMAGE={image}"]
        subprocess.run(["cmake", *settings, "-P", script], cwd=tmp_path.parent, check=True)
        return image

    return build
