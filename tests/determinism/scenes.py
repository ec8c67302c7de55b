"""The scenes of the determinism matrix: every example, and small relatives of the race's.

Their files must not depend on the version of Python or of the maths library. So whatever comes from a maths function is
rounded, and of the dice only uniform() is used, whose sequence Python keeps.
"""

from __future__ import annotations

import json
import random
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "bench"))

from race import DOLL, add_bin, add_pyramid, hills, rock  # noqa: E402
from scene import Json, Scene, grid_mesh, upright  # noqa: E402

SAVE_TICK, LAST_TICK = 120, 600


@dataclass(frozen=True)
class SceneFile:
    name: str
    dimension: int
    path: Path


def mixed_shapes(scene: Scene) -> list[Json]:
    stone = rock(random.Random(1), scene.dimension)
    return [scene.ball(0.45), scene.box(0.4, 0.35, 0.3), upright("capsule", 0.25, 0.25), stone]


def pour(scene: Scene, shapes: list[Json], count: int, across: int, height: float) -> None:
    """Layers of shapes, `across` on a side, a little out of line."""
    dice = random.Random(2)
    for i in range(count):
        x, z = ((n % across - (across - 1) / 2) * 1.2 + dice.uniform(-0.08, 0.08) for n in (i, i // across))
        y = height + 1.2 * (i // across ** (scene.dimension - 1))
        scene.add(shapes[int(dice.uniform(0, len(shapes)))], [x, y, z])


def strike(scene: Scene, x: float, y: float, z: float = 0) -> None:
    """Throws a heavy ball down at a point, to arrive just before the save is taken."""
    scene.add(scene.ball(0.8), [x + 0.2, y + 2, z + 0.1], linear_velocity=scene.v(3, -40, 1), density=8000)
    scene.at(SAVE_TICK - 3, spawn=scene.data["bodies"].pop() | {"id": f"shot{len(scene.data['actions'])}"})


def pyramid(dimension: int) -> Scene:
    scene = Scene(dimension, sleep=False)
    scene.floor()
    add_pyramid(scene, 10)
    strike(scene, -0.5, 10)
    return scene


def islands(dimension: int) -> Scene:
    """Pyramids that fall asleep, and half of which are then struck."""
    scene = Scene(dimension)
    scene.floor()
    for i in range(8):
        add_pyramid(scene, 4, 8 * i - 28)
        if i % 2:
            strike(scene, 8 * i - 28.5, 4)
    return scene


def pile(dimension: int) -> Scene:
    """The upper layers are still landing when the save is taken."""
    scene, across = Scene(dimension, sleep=False), 4 if dimension == 3 else 8
    add_bin(scene, across * 0.6 + 0.5, 30)
    pour(scene, mixed_shapes(scene), 80, across, 16)
    return scene


def rocks(dimension: int) -> Scene:
    scene, dice, across = Scene(dimension), random.Random(3), 3 if dimension == 3 else 8
    add_bin(scene, across * 0.6 + 0.5, 30)
    pour(scene, [rock(dice, dimension) for _ in range(8)], 45, across, 17)
    return scene


def room(dimension: int) -> Scene:
    """Loose shapes that a paddle keeps in motion."""
    scene = Scene(dimension)
    add_bin(scene, 4, 12)
    if dimension == 3:
        scene.add(scene.box(2.8, 0.7, 0.2), [0, 0.5, 0], kind="kinematic", angular_velocity=[0, 1, 0])
    else:
        scene.add(scene.box(1.8, 0.2, 0), [0, 3, 0], kind="kinematic", angular_velocity=1)
    pour(scene, mixed_shapes(scene)[:3], 36, 6, 6)
    return scene


def city(dimension: int) -> Scene:
    """The room, and boxes asleep 100 km from it."""
    scene = room(dimension)
    scene.add(scene.box(110, 0.5, 10), [100_000, -0.5, 0], kind="static")
    for i in range(100):
        scene.add(scene.box(0.5, 0.5, 0.5), [99_900 + 2 * i, 0.5, 0])
    strike(scene, 100_000, 1)
    return scene


def terrain(dimension: int) -> Scene:
    """Shapes that land on hills as the save is taken: triangles in 3D, and tilted slabs in 2D."""
    scene = Scene(dimension)
    if dimension == 3:
        scene.add(grid_mesh(40, 40, 0.75, hills), [0, 0, 0], kind="static")
    else:
        for i in range(-30, 31):
            place, slope = [i, round(hills(i, 0), 3)], round(hills(i + 0.5, 0) - hills(i - 0.5, 0), 3)
            scene.add(scene.box(0.55, 0.2, 0), place, kind="static", rotation=slope)
    pour(scene, mixed_shapes(scene), 49, 7 if dimension == 3 else 25, 18.5)
    return scene


def jumble(dimension: int) -> Scene:
    """Tapered, rounded and compound shapes that land on each other in a height field's hollow as the save is taken."""
    scene = Scene(dimension)
    ball, box, _, stone = mixed_shapes(scene)
    shapes: list[Json] = [
        upright("capsule", 0.3, 0.25) | {"top_radius": 0.15},
        box | {"rounding": 0.05},
        stone | {"scale": scene.v(1, 0.6, 0.8)},
        {"type": "compound", "children": [{"shape": box}, {"shape": ball, "offset": scene.v(0, 0.1, 0)}]},
    ]
    heights: list = [x * x / 4 for x in range(-4, 5)]
    if dimension == 3:
        shapes += [upright("cylinder", 0.4, 0.3), upright("cone", 0.4, 0.4)]
        heights = [[along + across for along in heights] for across in heights]
    else:
        shapes.append({"type": "chain", "vertices": [[-0.4, -0.3], [0.4, -0.3], [0, 0.4]], "closed": True})
    scene.add({"type": "height_field", "heights": heights}, [-4, 0, -4], kind="static")
    pour(scene, shapes, 18, 3, 15)
    return scene


def crowd(dimension: int) -> Scene:
    """Enough for five workers in every phase: one large island, and many small ones.

    Most of it is removed soon after the save, which keeps the scene affordable under emulation.
    """
    scene = Scene(dimension, sleep=False)
    scene.floor(300)
    add_pyramid(scene, 64, -40)
    for i in range(40):
        add_pyramid(scene, 6, 8 + 7 * i)
    strike(scene, -40.5, 64)
    for body in scene.data["bodies"][1:-42]:
        scene.at(SAVE_TICK + 15, remove=body["id"])
    return scene


def net(dimension: int) -> Scene:
    """A hanging net of balls, which is struck, and whose top rows tear."""
    scene, side = Scene(dimension, sleep=False), 8
    for i in range(side):
        for k in range(side):
            fields: Json = {"linear_velocity": scene.v(0.3 * k, 0, 0.02 * k)} if k else {}
            kind = "static" if k == 0 and i % 3 == 0 else "dynamic"
            ball = scene.add(scene.ball(0.3), [i, -k, 0], f"{i},{k}", kind=kind, **fields)
            if k:
                scene.join("point", f"{i},{k - 1}", ball, [0, -0.5, 0], [0, 0.5, 0])
            if i:
                strength: Json = {"break_force": 200_000} if k < 2 else {}
                scene.join("point", f"{i - 1},{k}", ball, [0.5, 0, 0], [-0.5, 0, 0], **strength)
    strike(scene, 4, 0.5)
    return scene


def ragdolls(dimension: int) -> Scene:
    """Dolls that land on each other as the save is taken."""
    scene, dice = Scene(dimension), random.Random(4)
    scene.floor()
    centres = {part[0]: part[2] for part in DOLL}
    axis: Json = {"axis": [1, 0, 0]} if dimension == 3 else {}
    for i in range(5):
        x, y, z = dice.uniform(-0.5, 0.5), 12 + 2 * i, dice.uniform(-0.2, 0.2)
        for name, parent, (cx, cy), radius, half, (jx, jy), limits in DOLL:
            part = scene.add(upright("capsule", radius, half), [x + cx, y + cy, z], f"{i}{name}")
            if parent:
                anchors = [jx - centres[parent][0], jy - centres[parent][1], 0], [jx - cx, jy - cy, 0]
                fields = {"limits": limits} | axis if limits else {}
                scene.join("hinge" if limits else "point", f"{i}{parent}", part, *anchors, **fields)
    return scene


def write_scenes(folder: Path) -> list[SceneFile]:
    """Writes the generated scenes, and lists them after the examples."""
    files = [
        SceneFile(f"example-{path.stem}", json.loads(path.read_text()).get("dimension", 3), path)
        for path in sorted((ROOT / "examples").glob("*.json"))
    ]
    for build in (pyramid, islands, pile, rocks, room, city, terrain, jumble, crowd, net, ragdolls):
        for dimension in (2, 3):
            name = f"{build.__name__}-{dimension}d"
            files.append(SceneFile(name, dimension, folder / f"{name}.json"))
            files[-1].path.write_text(json.dumps(build(dimension).data))
    return files
