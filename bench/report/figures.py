"""The recorded benchmark output, the published figures beside it, and the floors."""

import csv
import math
import re
from pathlib import Path
from typing import NamedTuple

BENCH = Path(__file__).resolve().parents[1]
Row = dict[str, str]

CHIP_NAMES = {
    "atmega328p": "ATmega328P",
    "atmega128": "ATmega128",
    "atmega2560": "ATmega2560",
    "msp430g2955": "G2955",
    "msp430f149": "F149",
    "msp430f1611": "F1611",
    "msp430f2618": "F2618",
    "msp430f4794": "F4794",
    "msp430f5529": "F5529",
    "msp430f5438a": "F5438A",
    "msp430f6779": "F6779",
    "msp430fr5994": "FR5994",
    "cortex-m0": "Cortex-M0",
    "cortex-m4": "Cortex-M4",
}

# Their static data alone outgrows these chips, even with the compact preset.
TOO_LITTLE_RAM = {
    (chip, f"{role}_paillier")
    for chip in ("atmega328p", "msp430f149", "msp430f4794")
    for role in ("meter", "relay")
}

# The bits of a limb product, and the cycles of the port's inner step for one.
INNER_STEP = {
    "atmega328p": (8, 5),
    "atmega128": (8, 5),
    "msp430g2955": (16, 93),
    "msp430f149": (16, 10),
    "msp430f1611": (16, 10),
    "msp430f2618": (16, 9),
    "msp430f5529": (32, 22),
    "msp430f5438a": (32, 22),
    "msp430fr5994": (32, 22),
    "cortex-m0": (32, 25),
    "cortex-m4": (32, 1),
}

# Cycles, by source, operation and chip. Alkhodary's 16×16 figures are for the F149: the F1611's CPU.
PUBLISHED_BY_SOURCE = {
    "Alkhodary": {
        "mul_2048": {"msp430f1611": 124_135, "msp430f5529": 102_069},
        "montmul_2048": {"msp430f1611": 381_932, "msp430f5529": 314_500},
        "paillier_1024_encrypt": {"msp430f149": 988_477_160, "msp430f5529": 817_124_938},
    },
    "Gulen": {
        operation: dict(zip(("msp430f1611", "msp430f2618", "msp430f5529"), cycles, strict=True))
        for operation, cycles in {
            "montmul_512": (35_885, 33_512, 23_272),
            "montsqr_512": (32_507, 30_437, 22_037),
            "montmul_1024": (112_497, 103_975, 74_546),
            "montsqr_1024": (101_898, 95_068, 69_504),
            "rsa_1024_public": (1_743_445, 1_611_482, 1_189_089),
            "rsa_1024_private": (43_368_720, 40_007_873, 28_608_119),
        }.items()
    },
    "Ugus": {
        "keygen_secp160r1": {"atmega128": 4_202_496},
        "elgamal_secp160r1_encrypt": {"atmega128": 8_773_632},
    },
    "Gura": {"rsa_1024_public": {"atmega128": 3_440_000}},
    "OsEID": {"rsa_1024_private": {"atmega128": 49_100_000}, "rsa_2048_private": {"atmega128": 307_000_000}},
    "Hutter and Schwabe": {"mul_256": {"atmega128": 4_771}},
    "Weatherley": {"aes_128_block": {"atmega128": 4_035}, "sha256_block": {"atmega128": 22_753}},
    "Düll et al.": {
        "x25519": {
            "atmega128": 13_900_000,
            "msp430f2618": 7_930_000,
            "msp430f5529": 5_300_000,
            "cortex-m0": 3_590_000,
        }
    },
    "Emill": {
        "ecdh_p256": {"cortex-m0": 4_456_738, "cortex-m4": 906_000},
        "ecdsa_p256_sign": {"cortex-m4": 375_000},
        "ecdsa_p256_verify": {"cortex-m4": 976_000},
        "x25519": {"cortex-m4": 549_000},
    },
    "BearSSL": {"rsa_2048_private": {"msp430f1611": 2_271_637_045}},
    "micro-ecc": {
        "mul_160": {"atmega128": 2_478},
        "ecdh_secp160r1": {"atmega128": 7_681_133, "msp430f1611": 27_231_231},
        "ecdh_p256": {"atmega128": 37_048_827, "msp430f1611": 102_731_739},
        "ecdh_p256_compact": {"atmega328p": 68_233_721},
        "ecdsa_p256_sign": {"atmega128": 41_600_000},
        "ecdsa_p256_verify": {"atmega128": 45_600_000},
        "p256_suite": {"atmega128": 124_000_000},
        "p256_suite_compact": {"atmega328p": 223_000_000},
    },
}
PUBLISHED = {
    (chip, operation): (cycles, source)
    for source, operations in PUBLISHED_BY_SOURCE.items()
    for operation, chips in operations.items()
    for chip, cycles in chips.items()
}

# Alkhodary's tables 5.1 to 5.5, under the names of our sweep.
THESIS_SWEEP = {
    ("msp430f1611", "mul_2048_operand_scanning"): 526_956,
    ("msp430f1611", "mul_2048_additive2"): 297_835,
    ("msp430f1611", "mul_2048_additive3"): 192_000,
    ("msp430f1611", "mul_2048_subtractive3"): 136_719,
    ("msp430f1611", "mul_2048_subtractive5"): 124_135,
    ("msp430f1611", "mul_256_subtractive2"): 3_525,
    ("msp430f1611", "mul_256_operand_caching"): 3_761,
    ("msp430f5529", "mul_2048_additive3"): 127_000,
    ("msp430f5529", "mul_2048_subtractive3"): 102_069,
    ("msp430f5529", "mul_256_subtractive2"): 2_702,
    ("msp430f5529", "mul_256_operand_caching"): 2_425,
}


def read(name: str) -> list[Row]:
    with (BENCH / name).open() as file:
        return list(csv.DictReader(file))


def by_chip(name: str) -> dict[tuple[str, str], Row]:
    return {(row["chip"], row["operation"]): row for row in read(name)}


class CurveCost(NamedTuple):
    bits: int  # of the field
    family: str
    name: str
    cycles: int
    flash: int
    ram: int


def curve_costs() -> list[CurveCost]:
    """ECDH on each curve on the F5438A, by the size of its field."""
    unlike_name = {"wtls8": 112, "wtls9": 160, "x25519": 255}
    families = {
        r"sect\d+k1": "Binary, Koblitz",
        "sect.*": "Binary, random",
        "x25519": "X25519",
        ".*": "Prime",
    }
    costs = []
    for row in read("recorded/chips_sweep.csv"):
        group, _, name = row["operation"].partition("_")
        if group == "curve":
            bits = unlike_name.get(name) or int(re.findall(r"\d+", name)[0])
            family = next(kind for pattern, kind in families.items() if re.fullmatch(pattern, name))
            costs.append(
                CurveCost(bits, family, name, int(row["cycles"]), int(row["flash"]), int(row["ram"]))
            )
    return sorted(costs)


def floor_cycles(chip: str, operation: str) -> int | None:
    """Schoolbook limb products at the port's inner step. docs/performance.md gives the counts."""
    size = re.search(r"\d{3,4}", operation)
    if size is None or "sect" in operation:
        return None
    bits = int(size[0])
    teeth = math.log2(16384 / (bits / 4))
    public = 16 * 1.5 + 2 * 2
    full_products = {
        r"mul_\d+": 1.0,
        r"montmul_\d+": 2.0,
        r"montsqr_\d+": 1.5,
        r"paillier_\d+_encrypt": bits * (3.5 + 5 / 6),
        r"paillier_\d+_encrypt_fastkey.*": math.ceil(bits / 2 / teeth) * (3.5 + 4),
        r"paillier_\d+_encrypt_prepared": 4.0,
        r"rsa_\d+_public": public,
        r"rsa_\d+_private": bits * (1.5 + 2 / 5) / 4 + public,
        r"ecdh_.*": bits * (3 + 5 / 2 + (7 + 4 / 2) / 5),
    }
    limb_bits, step = INNER_STEP[chip]
    for pattern, count in full_products.items():
        if re.fullmatch(pattern, operation):
            return round(count * (bits / limb_bits) ** 2 * step)
    return None
