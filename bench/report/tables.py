"""Rewrites the tables of the manual from the recorded benchmark output. With --check, only compares them."""

import re
import sys
from collections.abc import Callable, Iterable, Sequence

from figures import (
    BENCH,
    CHIP_NAMES,
    PUBLISHED,
    THESIS_SWEEP,
    TOO_LITTLE_RAM,
    Row,
    by_chip,
    curve_costs,
    floor_cycles,
    read,
)

PAGES = ("README.md", "docs/performance.md", "docs/choosing.md")
CHIPS = by_chip("chips/baseline.csv")
PRODUCTS = by_chip("recorded/chips_products.csv")


def table(header: Sequence[str], rows: Iterable[Sequence[str]], text_columns: int = 1) -> str:
    rule = ["---" if column < text_columns else "--:" for column in range(len(header))]
    return "".join("| " + " | ".join(cells) + " |\n" for cells in (header, rule, *rows))


def rounded(value: float) -> str:
    """To three significant digits."""
    return f"{float(f'{value:.3g}'):,g}"


def brief(cycles: float) -> str:
    return f"{rounded(cycles / 1e6)}M" if cycles >= 1e6 else f"{rounded(cycles / 1e3)}k"


def duration(nanoseconds: str) -> str:
    value = float(nanoseconds)
    unit, scale = ("ms", 1e6) if value >= 1e6 else ("µs", 1e3) if value >= 1e3 else ("ns", 1.0)
    return f"{rounded(value / scale)} {unit}"


def cost_of_sharing(shared: Row | None, cycles: int) -> str:
    """From the two builds of one run, and only while that run still describes the row."""
    if shared is None or abs(int(shared["unshared_cycles"]) / cycles - 1) > 0.02:
        return ""
    return f"{int(shared['cycles']) / int(shared['unshared_cycles']) - 1:+.1%}"


def chips(pattern: str) -> str:
    shared = by_chip("recorded/chips_shared.csv")
    rows = []
    for (chip, operation), row in CHIPS.items():
        if not re.match(pattern, operation):
            continue
        cycles, floor = int(row["cycles"]), floor_cycles(chip, operation)
        other, source = PUBLISHED.get((chip, operation), (0, ""))
        rows.append(
            (
                f"`{operation}`",
                CHIP_NAMES[chip],
                f"{cycles:,}",
                cost_of_sharing(shared.get((chip, operation)), cycles),
                brief(floor) if floor else "",
                f"{brief(other)}, {source}" if other else "",
                f"{other / cycles:.2f}×" if other else "",
                f"{int(row['flash']):,}",
                f"{int(row['ram']):,}",
            )
        )
    return table(
        ("Operation", "Chip", "Cycles", "Shared", "Floor", "Others", "Speed-up", "Flash", "RAM"), rows, 2
    )


def sweep(*groups: str) -> str:
    measured = by_chip("recorded/chips_sweep.csv")
    columns = list(dict.fromkeys(chip for chip, name in measured if not name.startswith("curve_")))

    def cell(chip: str, operation: str) -> str:
        thesis = THESIS_SWEEP.get((chip, operation))
        return f"{int(measured[chip, operation]['cycles']):,}" + (f" ({thesis:,})" if thesis else "")

    operations = dict.fromkeys(
        name for group in groups for _, name in measured if name.startswith(group + "_")
    )
    rows = [(f"`{name}`", *(cell(chip, name) for chip in columns)) for name in operations]
    return table(("Operation and policy", *(CHIP_NAMES[chip] for chip in columns)), rows)


def curves() -> str:
    rows = [
        (each.name, each.family, str(each.bits), f"{each.cycles:,}", f"{each.flash:,}", f"{each.ram:,}")
        for each in curve_costs()
    ]
    return table(("Curve", "Kind", "Bits", "Cycles", "Flash", "RAM"), rows, 2)


def host() -> str:
    measured, tuned = (
        {(row["operation"], row["peer"]): row for row in read(f"recorded/{name}.csv")}
        for name in ("host", "host_tuned_gmp")
    )

    def speedup(row: Row) -> str:
        return f"{float(row['speedup']):.2f}×"

    def over_tuned(operation: str, peer: str) -> list[str]:
        return (
            [speedup(tuned[operation, peer])] if peer.startswith("gmp") and (operation, peer) in tuned else []
        )

    rows = []
    for (operation, peer), row in measured.items():
        if operation.endswith("_no_ifma") or (operation, "boost") in measured:
            continue
        slow = measured.get((operation + "_no_ifma", peer))
        without = (
            [duration(slow["our_ns"]), speedup(slow), *over_tuned(slow["operation"], peer)] if slow else []
        )
        rows.append(
            (
                f"`{operation}`",
                {"gmp": "GMP", "gmp_table": "GMP, table", "openssl": "OpenSSL"}[peer],
                duration(row["our_ns"]),
                duration(row["peer_ns"]),
                speedup(row),
                "".join(over_tuned(operation, peer)),
                ", ".join(without),
            )
        )
    return table(("Operation", "Peer", "Ours", "Theirs", "Speed-up", "Tuned GMP", "Without IFMA"), rows, 2)


def numbers() -> str:
    measured = {(row["operation"], row["peer"]): row for row in read("recorded/host.csv")}
    rows = [
        (
            f"`{operation}`",
            duration(row["our_ns"]),
            *(
                f"{duration(other['peer_ns'])}, {float(other['speedup']):.2f}×"
                for other in (measured[operation, "gmp"], row)
            ),
        )
        for (operation, peer), row in measured.items()
        if peer == "boost"
    ]
    return table(("Operation", "Ours", "GMP, and our speed-up", "Boost, and our speed-up"), rows)


def server() -> str:
    rows = read("recorded/server.csv")
    return table(
        [name.replace("_", " ").capitalize() for name in rows[0]], [list(row.values()) for row in rows]
    )


def products(scheme: str) -> str:
    """A chip with neither a recorded row nor a reason is an error."""

    def cells(chip: str, operation: str) -> tuple[str, ...]:
        if (chip, operation) in TOO_LITTLE_RAM:
            return "too little RAM", "–", "–", "–"
        row = PRODUCTS[chip, operation]
        table_bytes, *words = row["built"].replace("_", " ").split()
        tables = [f"{int(table_bytes) // 1024} KB"] if int(table_bytes) else []
        return (
            rounded(int(row["cycles"]) / 8e6),
            f"{int(row['flash']) / 1024:.0f}",
            f"{int(row['ram']) / 1024:.2f}",
            ", ".join(tables + words) or "defaults",
        )

    sizes = ("Flash, KB", "RAM, KB", "Built with")
    rows = [
        (name, *cells(chip, f"meter_{scheme}"), *cells(chip, f"relay_{scheme}"))
        for chip, name in CHIP_NAMES.items()
    ]
    meter, relay = (PRODUCTS["cortex-m4", f"{role}_{scheme}"]["sent"] for role in ("meter", "relay"))
    return f"A meter sends **{meter} bytes**, and a relay {relay}.\n\n" + table(
        ("Chip", "Meter, seconds", *sizes, "Relay, seconds a child", *sizes), rows
    )


def models(chip: str, *operations: str) -> str:
    rows = []
    for operation in operations:
        small, large = (PRODUCTS[chip, f"{operation}_{compiler}"] for compiler in ("gcc", "gcc_large"))
        cells = [f"`{operation}`"]
        for figure in ("cycles", "flash", "ram"):
            cells += [f"{int(small[figure]):,}", f"{int(large[figure]) / int(small[figure]) - 1:+.1%}"]
        rows.append(cells)
    return table(("Operation", "Cycles", "`-mlarge`", "Flash", "`-mlarge`", "RAM", "`-mlarge`"), rows)


def headlines() -> str:
    def on_chip(what: str, chip: str, operation: str) -> tuple[str, str, str]:
        other, source = PUBLISHED.get((chip, operation), (0, ""))
        name = ("MSP430" if chip.startswith("msp430") else "") + CHIP_NAMES[chip]
        cycles = brief(int(CHIPS[chip, operation]["cycles"]))
        return f"{what}, {name}", f"{cycles} cycles", f"{brief(other)} ({source})" if other else ""

    def on_host(what: str, operation: str) -> tuple[str, str, str]:
        row = next(row for row in read("recorded/host.csv") if row["operation"] == operation)
        return f"{what}, x86-64", duration(row["our_ns"]), f"{duration(row['peer_ns'])} (Debian's GMP)"

    rows = [
        on_chip(
            "Paillier-1024 encryption, with g = n + 1 for their general g",
            "msp430f5529",
            "paillier_1024_encrypt",
        ),
        on_chip("The same with a fast key", "msp430f5529", "paillier_1024_encrypt_fastkey"),
        on_chip("Paillier-2048 once prepared", "msp430f5529", "paillier_2048_encrypt_prepared"),
        on_chip("RSA-1024 private operation", "msp430f5529", "rsa_1024_private"),
        on_chip("EC-ElGamal encryption on secp160r1", "atmega128", "elgamal_secp160r1_encrypt"),
        on_chip("P-256 ECDH", "atmega128", "ecdh_p256"),
        on_host("Paillier-2048 encryption", "paillier_2048_encrypt"),
        on_host("Paillier-2048 decryption", "paillier_2048_decrypt"),
    ]
    return table(("Operation", "tinylimb", "Others"), rows)


MAKERS: dict[str, Callable[..., str]] = {
    "chips": chips,
    "sweep": sweep,
    "curves": curves,
    "host": host,
    "numbers": numbers,
    "server": server,
    "products": products,
    "models": models,
    "headlines": headlines,
}


def refilled(text: str) -> str:
    """A table stands between <!-- table: MAKER ARGUMENT... --> and <!-- end -->."""

    def fill(match: re.Match[str]) -> str:
        maker, *arguments = match[1].split()
        return f"<!-- table: {match[1]} -->\n{MAKERS[maker](*arguments)}<!-- end -->"

    return re.sub(r"<!-- table: (.*?) -->.*?<!-- end -->", fill, text, flags=re.DOTALL)


def main() -> None:
    for name in PAGES:
        page = BENCH.parent / name
        before = page.read_text(encoding="utf-8")
        after = refilled(before)
        if "--check" not in sys.argv:
            page.write_text(after, encoding="utf-8")
        elif after != before:
            sys.exit(f"{name} differs from the recorded figures: run scripts/bench report")


if __name__ == "__main__":
    main()
