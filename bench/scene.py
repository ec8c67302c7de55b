"""Builds scenes in the format of docs/scenes.md and runs them through any engine's command line."""

from __future__ import annotations

import json
import math
import shlex
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from typing import Any

Json = dict[str, Any]
G = 9.81


class RunFailed(Exception):
    """The engine refused the scene, crashed or ran out of time."""


def box(*half_extents: float) -> Json:
    return {"type": "box", "half_extents": half_extents}


def sphere(radius: float) -> Json:
    return {"type": "sphere", "radius": radius}


def circle(radius: float) -> Json:
    return {"type": "circle", "radius": radius}


def upright(kind: str, radius: float, half_height: float) -> Json:
    """A capsule, cylinder or cone along local Y."""
    return {"type": kind, "radius": radius, "half_height": half_height}


def hull(points: Sequence[Sequence[float]]) -> Json:
    return {"type": "hull", "points": points}


def grid_mesh(nx: int, nz: int, cell: float, height: Callable[[float, float], float] = lambda x, z: 0) -> Json:
    """A triangle grid centred on the origin, facing up."""
    corners = [((i - nx / 2) * cell, (k - nz / 2) * cell) for i in range(nx + 1) for k in range(nz + 1)]
    triangles = []
    for i in range(nx):
        for k in range(nz):
            a, b = i * (nz + 1) + k, (i + 1) * (nz + 1) + k
            triangles += [[a, a + 1, b + 1], [a, b + 1, b]]
    return {"type": "mesh", "vertices": [[x, round(height(x, z), 4), z] for x, z in corners], "triangles": triangles}


def about(axis: Sequence[float], angle: float) -> list[float]:
    return [c * math.sin(angle / 2) for c in axis] + [math.cos(angle / 2)]


def cross(a: Sequence[float], b: Sequence[float]) -> list[float]:
    return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]


def rotate(q: Sequence[float], v: Sequence[float]) -> list[float]:
    t = [2 * c for c in cross(q, v)]
    return [c + q[3] * u + w for c, u, w in zip(v, t, cross(q, t))]


class Scene:
    def __init__(self, dimension: int = 3, **world: Any) -> None:
        self.dimension = dimension
        self.data: Json = {"cairn": 1, "dimension": dimension, "world": world, "bodies": [], "joints": [], "actions": []}

    def v(self, x: float, y: float, z: float = 0) -> list[float]:
        """A vector in this scene's dimension."""
        return [x, y, z][: self.dimension]

    def box(self, x: float, y: float, z: float) -> Json:
        return box(*self.v(x, y, z))

    def ball(self, radius: float) -> Json:
        return sphere(radius) if self.dimension == 3 else circle(radius)

    def roll(self, angle: float) -> Any:
        """A rotation about Z."""
        return about([0, 0, 1], angle) if self.dimension == 3 else angle

    def add(self, shape: Json | list[Json], position: Sequence[float], id: str = "", **fields: Any) -> str:
        """Adds a body of one shape, or of a list of colliders, and returns its id."""
        surface = {key: fields.pop(key) for key in ("density", "friction", "restitution") if key in fields}
        colliders = shape if isinstance(shape, list) else [{"shape": shape}]
        id = id or f"b{len(self.data['bodies'])}"
        self.data["bodies"].append(
            {"id": id, "position": position[: self.dimension], "colliders": [surface | c for c in colliders], **fields}
        )
        return id

    def floor(self, half: float = 50, **fields: Any) -> str:
        return self.add(self.box(half, 0.5, half), [0, -0.5, 0], kind="static", **fields)

    def join(self, kind: str, a: str, b: str, anchor_a: Sequence[float], anchor_b: Sequence[float], **fields: Any) -> None:
        if kind == "hinge" and self.dimension == 3:
            fields.setdefault("axis", [0, 0, 1])
        anchors = {"anchor_a": anchor_a[: self.dimension], "anchor_b": anchor_b[: self.dimension]}
        self.data["joints"].append({"id": f"j{len(self.data['joints'])}", "type": kind, "body_a": a, "body_b": b, **anchors, **fields})

    def at(self, tick: int, **action: Any) -> None:
        self.data["actions"].append({"tick": tick, **action})

    def run(self, engine: str, steps: int, *flags: object) -> list[Json]:
        """Returns each printed line, with its bodies keyed by id."""
        with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
            json.dump(self.data, file)
            file.flush()
            command = [*shlex.split(engine), "run", file.name, "--json", "--steps", str(steps), *map(str, flags)]
            try:
                done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
            except (OSError, subprocess.TimeoutExpired) as error:
                raise RunFailed(str(error)) from error
        if done.returncode:
            raise RunFailed((done.stderr.strip().splitlines() or [f"exit {done.returncode}"])[-1])
        lines = [json.loads(line) for line in done.stdout.splitlines()]
        lines = [line | {"bodies": {body["id"]: body for body in line["bodies"]}} for line in lines]
        if not lines or lines[-1]["tick"] != steps:
            raise RunFailed("the last tick was not printed")
        self.check(lines[-1]["bodies"])
        return lines

    def check(self, end: Json) -> None:
        removed = {action.get("remove") for action in self.data["actions"]}
        if set(end) != {b["id"] for b in self.data["bodies"] if b.get("kind") != "static"} - removed:
            raise RunFailed("the bodies printed are not the scene's moving bodies")
        if not all(isinstance(c, (int, float)) and math.isfinite(c) for b in end.values() for c in b["position"] + b["linear_velocity"]):
            raise RunFailed("a body's state is not finite")
        if not self.data["world"].get("sleep", True) and any(b["sleeping"] for b in end.values()):
            raise RunFailed("a body sleeps although sleep is off")

    def trace(self, engine: str, steps: int) -> list[Json]:
        """Every tick's bodies, keyed by id."""
        return [line["bodies"] for line in self.run(engine, steps, "--every", 1)]

    def end(self, engine: str, steps: int) -> Json:
        return self.run(engine, steps)[-1]["bodies"]
