#!/usr/bin/env python3
"""Times closest-hit rays and sphere casts in each engine on one scene, and checks that their hits agree.

    queries.py BUILD [RUNNER...] [--only WORD,WORD] [--casts N] [--rounds N] [--need RATIO] [--each] [--keep FOLDER]

BUILD is Cairn's build folder. Cairn plays a race to its end, and every engine is given the bodies where they then are,
at rest and weightless. The casts are in equal parts short and long, downward and level, and all start in the open.
Prints nanoseconds a cast, Cairn's lead over the fastest other, and the least share of casts on which another engine
agrees: its distance lies between Cairn's for a probe 4 cm fatter and one 4 cm thinner, which allows for rounded corners
and slop. Exits 1 if that share is under 95%, or if a lead is under --need.
"""

from __future__ import annotations

import argparse
import json
import math
import random
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from race import RACES
from scene import Json

SCENES = ["3d/terrain", "3d/city", "2d/city"]
RADIUS = 0.3
LEEWAY = 0.04
# The range of heights above a body that a cast starts at, its length, and the range of its angle below the level.
KINDS = {
    "short down": ((1, 2), 3, (1.4, math.pi / 2)),
    "long down": ((10, 40), 100, (0.5, math.pi / 2)),
    "short level": ((0, 1.5), 5, (-0.1, 0.1)),
    "long level": ((0, 2), 200, (-0.02, 0.06)),
}
Cast = tuple[float, ...]


def still_scene(name: str, cairn: Path) -> Json:
    race = RACES[name]()
    end, data = race.scene.end(str(cairn), race.steps), race.scene.data
    data["world"]["gravity"] = race.scene.v(0, 0)
    for body in data["bodies"]:
        body.pop("angular_velocity", None)
        body.update({key: end[body["id"]][key] for key in ("position", "rotation") if body["id"] in end})
    return data


def scatter(scene: Json, kinds: list[str], radius: float, count: int) -> list[Cast]:
    """Each starts near a moving body, since that is where a game looks."""
    dice, flat = random.Random(5), scene["dimension"] == 2
    places = [[*body["position"], 0] for body in scene["bodies"] if body.get("kind") != "static"]
    casts: list[Cast] = []
    for _ in range(count):
        (x, y, z, *_), (heights, length, pitches) = dice.choice(places), KINDS[dice.choice(kinds)]
        origin = x + dice.uniform(-2, 2), y + dice.uniform(*heights), z + dice.uniform(-2, 2)
        pitch, yaw = dice.uniform(*pitches), dice.choice([0, math.pi]) if flat else dice.uniform(0, math.tau)
        direction = math.cos(pitch) * math.cos(yaw), -math.sin(pitch), math.cos(pitch) * math.sin(yaw)
        casts.append((*origin, *direction, length, radius))
    return casts


def write(path: Path, casts: list[Cast]) -> None:
    path.write_bytes(b"".join(struct.pack("8f", *cast) for cast in casts))


def fire(engine: Path, scene: Path, files: list[Path]) -> list[Json] | None:
    """None from an engine of the other dimension."""
    done = subprocess.run([engine, "cast", scene, *files], capture_output=True, text=True, check=False)
    if done.returncode not in (0, 4):
        sys.exit(f"{engine}: {done.stderr.strip() or done.returncode}")
    return None if done.returncode else [json.loads(line) for line in done.stdout.splitlines()]


def prepare(name: str, ours: Path, folder: Path, args: argparse.Namespace) -> tuple[Path, dict[str, Path]]:
    """Engines differ on what a start inside means, so casts that have one, or nearly, are left out."""
    scene, stem = still_scene(name, args.build / "cairn"), name.replace("/", "-")
    path = folder / f"{stem}.json"
    path.write_text(json.dumps(scene))
    mixes = {"": list(KINDS)} | ({f", {kind}": [kind] for kind in KINDS} if args.each else {})
    sets = {
        probe + mix: scatter(scene, kinds, radius, args.casts)
        for probe, radius in (("rays", 0), ("spheres", RADIUS))
        for mix, kinds in mixes.items()
    }
    files = {label: folder / f"{stem}-{label.replace(', ', '-').replace(' ', '-')}.casts" for label in sets}
    for label, casts in sets.items():
        write(files[label], [(*cast[:6], 0, cast[7] + LEEWAY + 0.01) for cast in casts])
    for (label, casts), starts in zip(sets.items(), fire(ours, path, list(files.values())) or []):
        write(files[label], [cast for cast, distance in zip(casts, starts["distances"]) if distance < 0])
    return path, files


def reaches(ours: Path, scene: Path, file: Path, growth: float) -> list[float]:
    """How far each cast goes when its probe is that much fatter."""
    grown = file.with_suffix(".grown")
    write(grown, [(*cast[:7], max(cast[7] + growth, 0)) for cast in struct.iter_unpack("8f", file.read_bytes())])
    return [distance if distance >= 0 else math.inf for distance in (fire(ours, scene, [grown]) or [])[0]["distances"]]


def agreement(fat: list[float], thin: list[float], theirs: Json) -> float:
    distances = [distance if distance >= 0 else math.inf for distance in theirs["distances"]]
    return sum(low <= distance <= high + LEEWAY for low, distance, high in zip(fat, distances, thin)) / len(distances)


def compare(name: str, folder: Path, args: argparse.Namespace) -> bool:
    engines = [args.build / "bench" / f"queries_{name[:2]}", *args.runners]
    scene, files = prepare(name, engines[0], folder, args)
    rounds = [[fire(engine, scene, list(files.values())) for engine in engines] for _ in range(args.rounds)]
    passed = True
    for i, label in enumerate(files):
        times = [min((lines[i]["ns"] for lines in runs if lines), default=math.inf) for runs in zip(*rounds)]
        ours, *others = (lines[i] for lines in rounds[0] if lines)
        lead = min(times[1:], default=math.inf) / times[0]
        fat, thin = (reaches(engines[0], scene, files[label], growth) if others else [] for growth in (LEEWAY, -LEEWAY))
        agreed = min((agreement(fat, thin, theirs) for theirs in others), default=1)
        hits = sum(distance >= 0 for distance in ours["distances"]) / len(ours["distances"])
        cells = "".join(f"{time:12.0f}" if time < math.inf else f"{'-':>12}" for time in times)
        verdict = f"{lead:7.2f}x{agreed:8.2%}" if others else f"{'-':>8}{'-':>8}"
        print(f"{name + ' ' + label:32}{cells}{hits:6.0%}{verdict}", flush=True)
        passed &= agreed >= 0.95 and (lead >= args.need if others else not args.need)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("build", type=Path)
    parser.add_argument("runners", nargs="*", type=Path)
    parser.add_argument("--only", default="")
    parser.add_argument("--casts", type=int, default=40000, help="drawn for each row; at most 262,144")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--need", type=float, default=0, help="least lead on any row")
    parser.add_argument("--each", action="store_true", help="also time each kind of cast by itself")
    parser.add_argument("--keep", type=Path, help="leave the scenes and casts in this folder")
    args = parser.parse_args()
    chosen = [name for name in SCENES if any(word in name for word in args.only.split(","))]
    if not chosen:
        parser.error(f"the scenes are {', '.join(SCENES)}")
    print(f"{'':32}{'cairn':>12}" + "".join(f"{runner.name[-11:]:>12}" for runner in args.runners) + f"{'hit':>6}{'lead':>8}{'agree':>8}")
    with tempfile.TemporaryDirectory() as spare:
        folder = args.keep or Path(spare)
        folder.mkdir(parents=True, exist_ok=True)
        results = [compare(name, folder, args) for name in chosen]
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
