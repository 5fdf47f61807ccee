"""The curve schemes on simulated chips: results, equal traces for all secrets, and the watchdog."""

import hashlib
import os
import re

import pytest
from simulator import firmware, simulate
from textbook import Curve
from vectors import read_vectors

OK = b"\0"


class Chip(Curve):
    """An image of firmware.cpp, and its curve."""

    def __init__(self, image):
        self.chip, _, _, name, _ = image.split("_")
        super().__init__(name)
        self.image = firmware(f"ec_{image}")
        self.key = self.decode(simulate(self.chip, self.image).output)

    def run(self, data, expected):
        done = simulate(self.chip, self.image, data)
        assert done.output == self.uncompressed(self.key) + expected
        assert max(region.watchdog_gap for region in done.regions) < 1_000_000
        return [(region.cycles, region.trace) for region in done.regions]


@pytest.fixture(scope="module", params=os.environ["IMAGES"].split(","))
def chip(request):
    return Chip(request.param)


def test_results_are_right_and_traces_equal_for_all_secrets(chip):
    peer = chip.times(12345, chip.g)
    digest = hashlib.sha256(b"reading").digest()
    z = int.from_bytes(digest, "big") >> max(0, 256 - chip.n.bit_length())
    traces = []
    for d, k, value in [(1, chip.n - 1, 0), (chip.n - 2, 2, -32768), (chip.n // 3, chip.n // 7, 12345)]:
        nonce_point = chip.times(k, chip.g)
        r = nonce_point[0] % chip.n
        s = (z + r * d) * pow(k, -1, chip.n) % chip.n
        masked = chip.add(chip.times(k, chip.key), chip.times(value, chip.g))
        sealed = chip.compressed(nonce_point) + chip.compressed(masked)
        calls = [
            (b"k" + chip.scalar(d), chip.uncompressed(chip.times(d, chip.g))),
            (b"p" + chip.compressed(peer), b""),
            (b"h", chip.compressed(chip.times(d, peer))[1:]),
            (b"m" + digest + b"n" + chip.scalar(k), chip.scalar(r) + chip.scalar(s)),
            (b"b" + chip.scalar(k, "little"), b""),
            (b"e" + value.to_bytes(2, "little", signed=True), sealed),
        ]
        traces.append(chip.run(b"".join(call for call, _ in calls), b"".join(OK + out for _, out in calls)))
    assert traces[0] == traces[1] == traces[2]


def test_the_chip_opens_what_it_signs_and_encrypts(chip):
    d, point = chip.n // 5, chip.times(chip.n // 5, chip.g)
    chip.run(
        b"k"
        + chip.scalar(d)
        + b"p"
        + chip.compressed(point)
        + b"svd\xfd\xff"
        + chip.scalar(chip.n // 9, "little"),
        OK + chip.uncompressed(point) + 6 * OK + b"\xfa\xff",
    )


def first_record(chip, path):
    section = {"prime192v1": "P-192", "prime256v1": "P-256"}.get(chip.name)
    block = re.search(rf"\[{section}.*\]\s+((?:\w+ = .*\n)+)", read_vectors(path))[1]
    return {
        name: bytes.fromhex(value.zfill(len(value) + len(value) % 2))
        for name, value in re.findall(r"(\w+) = (\w+)", block)
    }


@pytest.mark.parametrize("image", [image for image in os.environ["IMAGES"].split(",") if "_prime" in image])
@pytest.mark.may_skip
def test_nist_vectors(image):
    chip = Chip(image)
    given = first_record(chip, "ecdh/KAS_ECC_CDH_PrimitiveTest.txt")
    peer = chip.compressed(chip.decode(b"\4" + given["QCAVSx"] + given["QCAVSy"]))
    chip.run(
        b"k" + given["dIUT"] + b"p" + peer + b"h",
        OK + b"\4" + given["QIUTx"] + given["QIUTy"] + 2 * OK + given["ZIUT"],
    )
    given = first_record(chip, "ecdsa/SigGen.txt")
    digest = hashlib.sha256(given["Msg"]).digest()
    chip.run(
        b"k" + given["d"] + b"m" + digest + b"n" + given["k"],
        OK + b"\4" + given["Qx"] + given["Qy"] + OK + given["R"] + given["S"],
    )
