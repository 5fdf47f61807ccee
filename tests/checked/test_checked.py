"""The checked images pass, and fail where a fault is planted."""

import os

import pytest
from simulator import SimulationError, firmware, simulate

pytestmark = pytest.mark.parametrize("chip", os.environ["CHECKED_CHIPS"].split(","))


def test_no_assertion_fails(chip):
    assert simulate(chip, firmware(f"checked_{chip}")).cycles > 1_000_000


@pytest.mark.parametrize(("plant", "place"), [(b"f", "planted_overflow|take"), (b"l", "planted_overlap|add")])
def test_a_planted_fault_is_named(chip, plant, place):
    with pytest.raises(SimulationError, match=f"an assertion failed.* in .*({place})"):
        simulate(chip, firmware(f"checked_{chip}"), plant)
