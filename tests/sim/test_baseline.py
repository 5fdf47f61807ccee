"""The rule by which the chip benchmark is held to its recorded figures."""

import runpy
from pathlib import Path

import pytest

regressions = runpy.run_path(Path(__file__).parents[2] / "bench/chips/run.py")["regressions"]
ROW = ("atmega128", "mul_160")
BASELINE = {ROW: (1000, 500, 100)}


@pytest.mark.parametrize("figures", [(1020, 510, 102), (1, 1, 1)])
def test_up_to_two_percent_passes(figures):
    assert regressions({ROW: figures}, BASELINE, True) == []


@pytest.mark.parametrize(
    ("figures", "name"), [((1021, 1, 1), "cycles"), ((1, 511, 1), "flash"), ((1, 1, 103), "ram")]
)
def test_more_fails(figures, name):
    (finding,) = regressions({ROW: figures}, BASELINE, True)
    assert f"{name} grew" in finding


def test_rows_must_match():
    assert "not recorded" in regressions(BASELINE, {}, True)[0]
    assert "not measured" in regressions({}, BASELINE, True)[0]
    assert regressions({}, BASELINE, False) == []
