#!/usr/bin/env python3
"""Makes each hard case harder until it gives out, and prints the error at every size, in 2D and in 3D.

    limits.py ENGINE [--only WORD] [--cap N] [--rate HZ]
"""

from __future__ import annotations

import argparse
import math
from collections.abc import Callable, Sequence
from functools import partial

from scene import RunFailed, Scene


def seconds(s: Scene, time: float) -> int:
    return round(time * s.data["world"]["tick_rate"])


def load(s: Scene, engine: str, ratio: float, rows: int = 1, height: float = 0) -> float:
    """A cube is put, or dropped, on a pyramid of lighter ones. Millimetres from where it should rest, after 5 s."""
    s.floor()
    for row in range(rows):
        for i in range(rows - row):
            s.add(s.box(0.5, 0.5, 0.5), [i + (row + 1 - rows) / 2, row + 0.5, 0], density=1)
    top = s.add(s.box(0.5, 0.5, 0.5), [0.03, rows + 0.5 + height, 0], density=ratio)
    return 1000 * math.dist(s.end(engine, seconds(s, 5))[top]["position"], s.v(0.03, rows + 0.5))


def tower(s: Scene, engine: str, count: float, size: float = 1) -> float:
    """Cubes that are a little out of line. Per cent of their height that the top has moved after 20 s."""
    s.add(s.box(20 * size, size, 20 * size), [0, -size, 0], kind="static")
    for i in range(int(count)):
        place = s.v(size * 0.013 * (i % 3), size * (i + 0.5), size * 0.011 * (i % 2))
        top = s.add(s.box(size / 2, size / 2, size / 2), place)
    return 100 * math.dist(s.end(engine, seconds(s, 20))[top]["position"], place) / (count * size)


def chain(s: Scene, engine: str, ratio: float, count: int = 20) -> float:
    """Beads 0.5 m apart are let go level, the last a heavy one. The most per cent that they stretch in 8 s."""
    last, anchor = s.add(s.ball(0.01), [0, 0, 0], kind="static"), [0.0, 0, 0]
    for i in range(count):
        link = s.add(s.ball(0.1), [0.25 + 0.5 * i, 0, 0], density=ratio if i == count - 1 else 1)
        s.join("point", last, link, anchor, [-0.25, 0, 0])
        last, anchor = link, [0.25, 0, 0]
    reach = max(math.hypot(*line["bodies"][last]["position"]) for line in s.run(engine, seconds(s, 8), "--every", 5))
    return 100 * max(reach / (0.5 * count - 0.25) - 1, 0)


RATIOS = [10, 20, 30, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9]

LADDERS: dict[str, tuple[Sequence[float], Callable[[Scene, str, float], float]]] = {
    "resting load: mm, by mass ratio": (RATIOS, load),
    "load dropped 0.5 m: mm, by mass ratio": (RATIOS, partial(load, height=0.5)),
    "1,000:1 load on a pyramid: mm, by rows": ([2, 4, 8, 11, 12, 16, 24], lambda s, e, n: load(s, e, 1000, int(n))),
    "tower of 1 m cubes: %, by count": ([10, 20, 30, 40, 60, 80, 100], tower),
    "tower of 6 cubes: %, by size in m": ([1e-3, 2e-3, 4e-3, 8e-3, 0.016, 0.1, 50, 1e3], lambda s, e, m: tower(s, e, 6, m)),
    "chain of 20 links: %, by mass ratio": (RATIOS, chain),
    "chain with a 1,000:1 load: %, by links": ([50, 100, 256, 257, 500], lambda s, e, n: chain(s, e, 1000, int(n))),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("engine")
    parser.add_argument("--only", default="")
    parser.add_argument("--cap", type=int, help="the world's effort_cap")
    parser.add_argument("--rate", type=int, default=60, help="its tick_rate")
    args = parser.parse_args()
    world = {"sleep": False, "tick_rate": args.rate} | ({} if args.cap is None else {"effort_cap": args.cap})

    def cell(measure: Callable[[Scene, str, float], float], dimension: int, rung: float) -> str:
        try:
            return f"{measure(Scene(dimension, **world), args.engine, rung):9.2g}"
        except RunFailed:
            return f"{'failed':>9}"

    for title, (rungs, measure) in LADDERS.items():
        if args.only in title:
            print(f"\n{title}\n  " + "".join(f"{rung:9g}" for rung in rungs))
            for dimension in (2, 3):
                print(f"{dimension}d" + "".join(cell(measure, dimension, rung) for rung in rungs), flush=True)


if __name__ == "__main__":
    main()
