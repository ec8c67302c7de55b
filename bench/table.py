#!/usr/bin/env python3
"""Runs the races on one thread and on two, and prints the table of docs/performance.md.

    table.py BUILD [RUNNER...] [--only WORD,WORD] [--rounds N] [--simd NAME] [--chart FILE]

BUILD is Cairn's build folder. --chart draws the leads, and needs Matplotlib. Exits 1 if a result of Cairn's is unsound.
"""

from __future__ import annotations

import argparse
import importlib.util
import math
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from race import RACES, Race, measure
from report import figure, peer_name, print_table

THREADS = {1: "One thread", 2: "Two threads"}
Result = tuple[float, bool]  # Milliseconds, and whether the scene ended soundly.


def best_results(race: Race, engines: list[str], threads: int, args: argparse.Namespace) -> list[Result]:
    flags = argparse.Namespace(threads=threads, simd=args.simd, rollback=False)
    rounds = [[measure(race, engine, flags) for engine in engines] for _ in range(args.rounds)]
    return [min(results) for results in zip(*rounds)]


def cell(result: Result) -> str:
    return "" if result[0] == math.inf else figure(result[0]) + ("" if result[1] else " !")


class Table:
    def __init__(self, args: argparse.Namespace) -> None:
        self.args = args
        self.leads: dict[int, dict[str, float]] = {threads: {} for threads in THREADS}
        self.unsound = False

    def rows(self, threads: int) -> Iterator[list[str]]:
        leads, runners = self.leads[threads], self.args.runners
        for name in sorted(name for name in RACES if any(word in name for word in self.args.only.split(","))):
            ours, *theirs = best_results(RACES[name](), [str(self.args.build / "cairn"), *runners], threads, self.args)
            self.unsound |= not ours[1]
            lead = min((time for time, _ in theirs), default=math.inf) / ours[0]
            leads.update({name: lead} if 0 < lead < math.inf else {})
            yield [f"`{name}`", *map(cell, [ours, *theirs]), f"{lead:.2f}x" if name in leads else ""]
        if leads:
            yield ["Geometric mean", *[""] * (1 + len(runners)), f"**{statistics.geometric_mean(leads.values()):.2f}x**"]


def draw(leads: dict[int, dict[str, float]], path: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "cairn", "font.size": 10})
    names = sorted(leads[1], key=lambda name: leads[1][name])
    chart = Figure(figsize=(7.5, 1.3 + 0.36 * len(names)), layout="constrained")
    axes = chart.subplots()
    for (threads, label), offset, colour in zip(THREADS.items(), (0.2, -0.2), ("#1f5f8b", "#e3a13a")):
        bars = axes.barh([i + offset for i in range(len(names))], [leads[threads][name] for name in names], 0.38, color=colour, label=label)
        axes.bar_label(bars, fmt="%.1f", padding=3, fontsize=8)
    axes.axvline(1, color="#222222", linewidth=1)
    axes.set_yticks(range(len(names)), names)
    axes.set_xlabel("Cairn's speed over that of the fastest other engine")
    axes.margins(x=0.06, y=0.01)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    chart.savefig(path, metadata={"Date": None, "Creator": None})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path)
    parser.add_argument("runners", nargs="*")
    parser.add_argument("--only", default="")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--simd", default="auto", help="peers ignore it")
    parser.add_argument("--chart", type=Path)
    args = parser.parse_args()
    if args.chart and not (args.runners and importlib.util.find_spec("matplotlib")):
        parser.error("a chart needs another engine, and Matplotlib")
    table = Table(args)
    for threads, label in THREADS.items():
        print_table(f"{label}, in milliseconds a step:", ["Scene", "Cairn", *map(peer_name, args.runners), "Lead"], table.rows(threads))
    if args.chart and table.leads[1]:
        draw(table.leads, args.chart)
    return int(table.unsound)


if __name__ == "__main__":
    sys.exit(main())
