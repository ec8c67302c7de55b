"""Markdown tables, and running the programs that measure."""

from __future__ import annotations

import json
import subprocess
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from scene import Json, Scene

PEER_NAMES = {"box3d-run": "Box3D", "box2d-run": "Box2D", "jolt-run": "Jolt"}


def peer_name(runner: str) -> str:
    return PEER_NAMES.get(Path(runner).name, Path(runner).name)


def figure(number: float) -> str:
    """Three digits, or all those before the point."""
    return f"{number:,.0f}" if number >= 100 else f"{number:#.3g}"


def print_table(title: str, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Each row is printed as soon as it is known."""
    print(f"\n{title}\n\n| {' | '.join(heads)} |\n|---|{'--:|' * (len(heads) - 1)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


@contextmanager
def written(scene: Scene) -> Iterator[str]:
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump(scene.data, file)
        file.flush()
        yield file.name


def call(*command: object) -> subprocess.CompletedProcess[str]:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True, check=False)
    if done.returncode:
        raise SystemExit(f"{command[0]} failed: {done.stderr.strip()}")
    return done


def last_line(done: subprocess.CompletedProcess[str]) -> Json:
    line: Json = json.loads(done.stdout.splitlines()[-1])
    return line


def measure(build: Path, kind: str, scene: Scene, steps: int, count: int = 1) -> Json:
    """Runs one of the kinds in measure/."""
    with written(scene) as path:
        return last_line(call(build / f"bench/measure_{scene.dimension}d", kind, path, steps, count))
