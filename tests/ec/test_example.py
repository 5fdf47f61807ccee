"""examples/ecdh_meter on a simulated MSP430, against its server."""

import os
import runpy
from pathlib import Path

import pytest
from simulator import SimulationError, firmware, simulate

Session = runpy.run_path(str(Path(__file__).parents[2] / "examples/ecdh_meter/server.py"))["Session"]
PUBLIC_KEY = Path(os.environ["METER_PUBLIC_KEY"])
READINGS = [0, 4263, 2**32 - 1]


def run_meter(offer):
    readings = b"".join(reading.to_bytes(4, "big") for reading in READINGS)
    output = simulate("msp430f5529", firmware("ecdh_meter"), offer + readings).output
    return [output[at : at + 22] for at in range(0, len(output), 22)]


def test_only_this_sessions_messages_pass_and_each_once():
    session = Session(PUBLIC_KEY)
    messages = run_meter(session.offer)
    with pytest.raises(ValueError, match="not from this meter"):
        session.read(messages[0][:5] + b"\1" + messages[0][6:])
    with pytest.raises(ValueError, match="not from this meter"):
        Session(PUBLIC_KEY).read(messages[0])
    assert [session.read(message) for message in messages] == READINGS
    with pytest.raises(ValueError, match="out of order"):
        session.read(messages[0])


def test_the_meter_refuses_a_point_off_the_curve():
    with pytest.raises(SimulationError, match=r"\b16\b"):  # status::invalid_point
        run_meter(b"\2" + (1).to_bytes(32, "big"))
