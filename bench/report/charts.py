"""Draws the manual's charts from the recorded benchmark output."""

import matplotlib.pyplot as plt
from figures import BENCH, CHIP_NAMES, PUBLISHED, by_chip, curve_costs, read
from matplotlib.ticker import NullFormatter

IMAGES = BENCH.parent / "docs/images"


def draw(name: str, title: str, speedups: dict[str, float]) -> None:
    figure, axes = plt.subplots(figsize=(8, 0.9 + 0.25 * len(speedups)), layout="constrained")
    axes.barh(list(speedups), [value - 1 for value in speedups.values()], left=1, color="#2b6cb0")
    for row, value in enumerate(speedups.values()):
        axes.text(1.02 * max(value, 1), row, f"{value:.2f}×", verticalalignment="center")
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_xscale("log")
    ticks = [tick for tick in (1, 2, 5, 10, 20, 50, 100) if tick < 1.3 * max(speedups.values())]
    axes.set_xticks(ticks, [f"{tick}×" for tick in ticks])
    axes.xaxis.set_minor_formatter(NullFormatter())
    axes.set_xlim(min(1.0, 0.8 * min(speedups.values())), 1.3 * max(speedups.values()))
    axes.set_ylim(len(speedups) - 0.4, -0.6)
    axes.set_title(title, loc="left")
    axes.spines[["top", "right"]].set_visible(False)
    IMAGES.mkdir(exist_ok=True)
    figure.savefig(IMAGES / name, metadata={"Date": None, "Creator": None})


def draw_curves() -> None:
    costs = curve_costs()
    figure, (time, memory) = plt.subplots(1, 2, figsize=(8, 3.6), layout="constrained")
    styles = {"Prime": "oC0", "Binary, Koblitz": "^C1", "Binary, random": "vC3", "X25519": "DC2"}
    for family, style in styles.items():
        if chosen := [each for each in costs if each.family == family]:
            bits = [each.bits for each in chosen]
            time.plot(bits, [each.cycles / 1e6 for each in chosen], style, markersize=4, label=family)
            memory.plot(bits, [each.ram for each in chosen], style, markersize=4)
    time.set_yscale("log")
    time.yaxis.set_major_formatter("{x:g}")
    time.legend(frameon=False)
    memory.set_ylim(bottom=0)
    for axes, title in ((time, "Millions of simulated cycles"), (memory, "Bytes of RAM")):
        axes.set_title(f"{title}, ECDH on the F5438A", loc="left", fontsize=9)
        axes.set_xlabel("Bits of the field")
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(IMAGES / "curves.svg", metadata={"Date": None, "Creator": None})


def main() -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "tinylimb", "font.size": 9})
    draw_curves()
    chips = {
        f"{operation}, {CHIP_NAMES[chip]} ({PUBLISHED[chip, operation][1]})": PUBLISHED[chip, operation][0]
        / int(row["cycles"])
        for (chip, operation), row in by_chip("chips/baseline.csv").items()
        if (chip, operation) in PUBLISHED and "mul" not in operation and "sqr" not in operation
    }
    draw("chips.svg", "Their cycles over our simulated cycles", chips)
    host = {
        f"{row['operation']} ({row['peer']})": float(row["speedup"])
        for row in read("recorded/host.csv")
        if row["peer"] != "boost" and not row["operation"].endswith("_no_ifma")
    }
    draw("host.svg", "The peer's time over ours, on x86-64", host)


if __name__ == "__main__":
    main()
