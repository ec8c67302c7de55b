"""Checks a native build's digests against the committed ones in golden.txt, or rewrites those."""

from __future__ import annotations

import argparse
import hashlib
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from scenes import LAST_TICK, ROOT, SAVE_TICK, SceneFile, write_scenes

GOLDEN = Path(__file__).with_name("golden.txt")
MATHS = "maths"  # Results of the exported maths functions, which are printed like a scene's digests.
TICKS = (0, 1, SAVE_TICK, LAST_TICK)
HEADING = f"""\
# What every build of this simulation revision must compute. `make golden` rewrites this file.
# Scene, a hash of its file, the deep digest at ticks {", ".join(map(str, TICKS))}, and a hash of every tick's.
"""

Rows = dict[str, list[str]]


@dataclass
class Reference:
    """The straight native runs. Their recordings and saves are in `folder`."""

    folder: Path
    scenes: list[SceneFile]
    digests: Rows


def programs_in(build: Path) -> Path:
    return build / "tests" / "determinism"


def parse_digests(output: str) -> Rows:
    """Each scene's digests, from tick 0 on."""
    digests: Rows = {}
    for line in output.splitlines():
        scene, _, digest = line.partition(" ")
        digests.setdefault(scene, []).append(digest)
    return digests


def record(build: Path, parent: Path | None = None) -> Reference:
    """Leaves its files in a folder under `parent`, or else under the build."""
    folder = (parent or build) / "reference"
    folder.mkdir(exist_ok=True)
    reference = Reference(folder, write_scenes(folder), {})
    for scene in reference.scenes:
        recorder = programs_in(build) / f"recorder_{scene.dimension}d"
        done = subprocess.run([recorder, scene.path, scene.name, folder], stdout=subprocess.PIPE, text=True)
        if done.returncode:
            sys.exit(f"{scene.name} could not be recorded")
        reference.digests |= parse_digests(done.stdout)
    return reference


def short_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def summarise(reference: Reference) -> Rows:
    sources = {scene.name: json.dumps(json.loads(scene.path.read_text())) for scene in reference.scenes} | {MATHS: ""}
    rows = {}
    for name, source in sources.items():
        digests = reference.digests[name]
        rows[name] = [short_hash(source)[:8], *(digests[tick] for tick in TICKS), short_hash("".join(digests))]
    return rows


def current_revision() -> int:
    return int(re.findall(r"#define SIMULATION_REVISION (\d+)", (ROOT / "src/world/world.h").read_text())[0])


def read_golden() -> tuple[int, Rows]:
    lines = [line.split() for line in GOLDEN.read_text().splitlines() if not line.startswith("#")]
    return int(lines[0][1]), {line[0]: line[1:] for line in lines[1:]}


def changed_results(golden: Rows, rows: Rows) -> list[str]:
    """Complaints about the scenes whose files are as they were, and whose digests are not."""
    complaints = []
    for name, row in rows.items():
        if name in golden and row[0] == golden[name][0] and row != golden[name]:
            ticks = [tick for tick, old, new in zip(TICKS, golden[name][1:], row[1:]) if old != new]
            complaints.append(f"{name} differs from its golden digests by tick {min(ticks, default=LAST_TICK)}")
    return complaints


def check(reference: Reference) -> list[str]:
    (revision, golden), rows = read_golden(), summarise(reference)
    if revision != current_revision():
        return [f"The golden digests are of revision {revision}: run `make golden`"]
    stale = [name for name in sorted(golden | rows) if golden.get(name, [])[:1] != rows.get(name, [])[:1]]
    return changed_results(golden, rows) + [f"{name} is new, edited or gone: run `make golden`" for name in stale]


def rewrite(reference: Reference, unreleased: bool) -> list[str]:
    (revision, golden), rows = read_golden(), summarise(reference)
    complaints = changed_results(golden, rows)
    if complaints and current_revision() <= revision and not unreleased:
        advice = "Raise SIMULATION_REVISION or, if this revision was never released, run `make golden UNRELEASED=1`"
        return [*complaints, advice]
    lines = [f"{name:<24} {' '.join(row)}\n" for name, row in rows.items()]
    GOLDEN.write_text(f"{HEADING}revision {current_revision()}\n{''.join(lines)}")
    print(f"Wrote the digests of {len(rows)} scenes, of which {len(complaints)} changed")
    return []


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a build folder that holds the recorders")
    parser.add_argument("--write", action="store_true", help="rewrite golden.txt")
    parser.add_argument("--unreleased", action="store_true", help="let digests change within this revision")
    options = parser.parse_args()
    reference = record(options.build)
    complaints = rewrite(reference, options.unreleased) if options.write else check(reference)
    for complaint in complaints:
        print(complaint, file=sys.stderr)
    return 1 if complaints else 0


if __name__ == "__main__":
    sys.exit(main())
