"""`cairn cook`, and scenes that name what it wrote. Usage: test_cook.py PROGRAM"""

import itertools
import json
import math
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from program import PROGRAM, ProgramTest, cairn, put_together, take_apart

FACES = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
ELL = ((0, 0, 0), (1, 0, 0), (0, 1, 0))
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"


def block(x, y, z):
    corners = "".join(f"v {x + i} {y + j} {z + k}\n" for i, j, k in itertools.product((0, 1), repeat=3))
    return corners + "".join("f " + " ".join(str(corner - 8) for corner in face) + "\n" for face in FACES)


def prism(*outline):
    count = len(outline)
    lines = [f"v {x} {y} {z}" for z in (0, 1) for x, y in outline]
    faces = [range(count, 0, -1), range(count + 1, 2 * count + 1)]
    faces += [(i + 1, (i + 1) % count + 1, (i + 1) % count + 1 + count, i + 1 + count) for i in range(count)]
    return "\n".join(lines + ["f " + " ".join(map(str, face)) for face in faces]) + "\n"


def ring(count):
    """A torus of 2 * count^2 triangles."""
    grid = list(itertools.product(range(count), repeat=2))
    turn = [(math.cos(2 * math.pi * i / count), math.sin(2 * math.pi * i / count)) for i in range(count)]
    lines = [f"v {(3 + turn[j][0]) * turn[i][0]} {turn[j][1]} {(3 + turn[j][0]) * turn[i][1]}" for i, j in grid]
    steps = ((0, 0), (0, 1), (1, 1), (1, 0))
    lines += ["f " + " ".join(str((i + a) % count * count + (j + b) % count + 1) for a, b in steps) for i, j in grid]
    return "\n".join(lines) + "\n"


class Cook(ProgramTest):
    def setUp(self):
        super().setUp()
        self.model, self.output = self.folder / "ell.obj", self.folder / "ell.cooked"
        self.model.write_text("".join(block(*cell) for cell in ELL))
        self.command = ("cook", self.model, "-o", self.output)

    def cook(self, *flags):
        (line,) = self.json_lines(*self.command, *flags)
        self.assertEqual(line["bytes"], self.output.stat().st_size)
        return line

    def scene(self, materials=None, **shape):
        """A ball over the lower arm of the L."""
        shape = {"type": "cooked", "file": self.output.name, **shape}
        ball = {"position": [1.55, 3.5, 0.5], "colliders": [{"shape": {"type": "sphere", "radius": 0.25}}]}
        bodies = [{"kind": "static", "colliders": [{"shape": shape}]}, ball]
        return self.write_scene("scene.json", {"materials": materials or {}, "bodies": bodies})

    def resting_height(self, **shape):
        return self.json_lines("run", self.scene(**shape), "--steps", 120)[0]["bodies"][0]["position"][1]

    def test_a_mesh_is_welded_hollowed_and_merged(self):
        line = self.cook()
        # A prism on a hexagon has 12 corners and 20 triangles; the blocks have 16 corners and 14 outer squares.
        expected = {"as": "mesh", "input_vertices": 24, "input_triangles": 36, "vertices": 12, "triangles": 20,
                    "materials": 0, "welded_vertices": 8, "unused_vertices": 4, "degenerate_triangles": 0,
                    "repeated_triangles": 0, "interior_triangles": 8, "merged_triangles": 8}
        self.assertEqual(line, {**expected, "bytes": line["bytes"], "hash": line["hash"]})
        self.assertAlmostEqual(self.resting_height(), 1.25, delta=0.01)
        self.assertAlmostEqual(self.resting_height(scale=[1, 1.5, 1]), 1.75, delta=0.01)
        first = self.output.read_bytes()
        self.assertIn("removed 0 degenerate, 0 repeated, 8 interior, 8 merged", cairn(*self.command).stdout)
        self.assertEqual(self.output.read_bytes(), first)
        self.assertEqual(self.cook("--no-merge")["triangles"], 28)
        self.assertEqual(self.cook("--no-merge", "--keep-interior", "--weld=0")["triangles"], 36)

    def test_a_hull_keeps_to_its_budget(self):
        line = self.cook("--as", "hull")
        self.assertEqual(line["vertices"], 10)
        self.assertAlmostEqual(line["shortfall"], 0, delta=1e-5)
        self.json_lines("run", self.scene(rounding=0.1), "--steps", 1)
        line = self.cook("--as=hull", "--max-vertices", 6)
        self.assertLessEqual(line["vertices"], 6)
        self.assertGreater(line["shortfall"], 0.1)

    def test_hulls_keep_the_notch(self):
        self.model.write_text(prism((0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)))
        line = self.cook("--as", "hulls", "--max-hulls", 4)
        self.assertAlmostEqual(line["hull_volume"], 3, delta=0.05)
        self.assertAlmostEqual(self.resting_height(), 1.25, delta=0.02)
        self.assertIn("limited by --max-hulls", cairn(*self.command, "--as", "hulls", "--max-hulls", 1).stdout)

    def test_a_sheet_has_no_volume(self):
        self.model.write_text("v 0 0 0\nv 0 0 1\nv 1 1 0\nv 1 1 1\nv 2 0 0\nv 2 0 1\nf 1 2 4 3\nf 3 4 6 5\n")
        self.assertIsNone(self.cook("--as", "hulls")["mesh_volume"])
        self.assertIn("has none to compare", cairn(*self.command, "--as", "hulls").stdout)

    def test_in_2d_the_outline_keeps_the_notch(self):
        line = self.cook("--2d", "--as", "hull", "--max-vertices", 5)
        self.assertEqual((line["vertices"], line["shortfall"]), (5, 0))
        line = self.cook("--2d")
        self.assertEqual([line[key] for key in ("hulls", "vertices", "outline_area", "hull_area")], [2, 8, 3, 3])
        self.assert_fails(2, "wrong dimension", "run", self.scene())
        ground = {"kind": "static", "colliders": [{"shape": {"type": "cooked", "file": self.output.name}}]}
        ball = {"position": [1.55, 3.5], "colliders": [{"shape": {"type": "circle", "radius": 0.25}}]}
        (end,) = self.json_lines("run", self.write_scene("flat.json", {"dimension": 2, "bodies": [ground, ball]}))
        self.assertAlmostEqual(end["bodies"][0]["position"][1], 1.25, delta=0.01)

    def test_text_makes_the_same_geometry(self):
        self.model.write_text(ring(5))
        for flags in (["--as", "hull"], ["--as", "hulls", "--max-hulls", 3], ["--2d"], ["--2d", "--as", "hull"]):
            ends = []
            for text in (["--text"], []):
                self.cook(*flags, *text)
                shape = json.loads(self.output.read_text()) if text else {"type": "cooked", "file": self.output.name}
                scene = {"dimension": 2 if "--2d" in flags else 3, "bodies": [{"colliders": [{"shape": shape}]}]}
                ends.append(self.states("run", self.write_scene("scene.json", scene), "--steps", 1))
            self.assertEqual(*ends)

    def test_the_quoits_are_what_it_gives_and_land_round_the_peg(self):
        words = (EXAMPLES / "ring.obj").read_text().splitlines()[1].split()
        self.json_lines("cook", EXAMPLES / "ring.obj", "-o", self.output, *words[words.index("--as"):])
        example = EXAMPLES / "quoits-3d.json"
        self.assertEqual(json.loads(example.read_text())["shapes"]["ring"], json.loads(self.output.read_text()))
        # The hole is 0.4 m in radius and the peg 0.1 m, and a ring is 0.173 m thick.
        (end,) = self.json_lines("run", example, "--steps", 240)
        for body, height in zip(end["bodies"], (0.087, 0.26)):
            x, y, z = body["position"]
            self.assertLess(math.hypot(x, z), 0.31)
            self.assertAlmostEqual(y, height, delta=0.06)

    def test_a_forged_file_is_refused_on_request(self):
        self.cook()
        self.json_lines("run", self.scene(), "--steps", 1, "--verify")
        heading, records = take_apart(self.output)
        records[1][1][-81] ^= 1  # The last edge's fall, before the volume.
        put_together(self.output, heading, records)
        self.json_lines("run", self.scene(), "--steps", 1)
        self.assert_fails(2, "ell.cooked: the file is malformed: it is not what", "run", self.scene(), "--verify")

    def test_materials_are_kept_on_request_and_must_be_in_the_scene(self):
        self.model.write_text(block(0, 0, 0) + "usemtl ice\n" + block(1, 0, 0))
        self.assertEqual(self.cook()["triangles"], 12)
        line = self.cook("--usemtl")
        self.assertEqual((line["triangles"], line["materials"]), (20, 1))
        self.assert_fails(2, 'whose name is not in "materials"', "run", self.scene())
        self.assertAlmostEqual(self.resting_height(materials={"ice": {}}), 1.25, delta=0.01)

    def test_a_save_needs_no_cooked_file(self):
        self.cook()
        straight = self.states("run", self.scene(), "--steps", 90)
        save = self.make("--save", "a.save", self.scene(), 30)
        self.output.unlink()
        self.assertEqual(self.states("run", save, "--steps", 60), straight)

    def test_a_scene_names_a_bad_file(self):
        self.assert_fails(2, "ell.cooked: cannot be read", "run", self.scene())
        self.cook()
        self.assert_fails(2, "is a cooked shape; name it in a scene", "run", self.output)
        self.assert_fails(2, "the file may be binary", "cook", self.output, "-o", self.folder / "again")
        self.assert_fails(2, "rounding", "run", self.scene(rounding=0.1))
        heading, records = take_apart(self.output)
        records[1][1][0] = 9
        put_together(self.output, heading, records)
        self.assert_fails(2, "ell.cooked: the file is malformed: a mesh's tree", "run", self.scene())
        self.output.write_bytes(self.output.read_bytes()[:-20])
        self.assert_fails(2, "ell.cooked: the file is truncated", "run", self.scene())

    def test_bad_usage_and_input_leave_the_old_file(self):
        self.output.write_text("old")
        self.assert_fails(2, "needs an OBJ file", "cook")
        self.assert_fails(2, "needs -o FILE", "cook", self.model)
        self.assert_fails(2, "would overwrite the input", "cook", self.model, "-o", self.model)
        self.assert_fails(2, "cannot be written", "cook", self.model, "-o", self.folder / "no" / "such")
        for text, *flags in (("must be mesh, hull or hulls", "--as", "box"), ("needs --as hulls", "--hollow"),
                             ("needs --as mesh", "--weld", 1, "--as", "hull"), ("metres", "--weld", "nan"),
                             ("[4, 256]", "--as", "hull", "--max-vertices", 3), ("needs a distance", "--flat"),
                             ("needs --as hull or", "--2d", "--as", "mesh"), ("needs --as hull or", "--text"),
                             ("no meaning with --2d", "--2d", "--hollow"),
                             ("not a flag of cairn cook", "--steps", 1), ("takes no value", "--usemtl=no"),
                             ("without area once welded", "--weld", 9), ("takes one file", "other.obj")):
            self.assert_fails(2, text, *self.command, *flags)
        for content in ("", "v 0 0 0\nv 1 0 nan\nv 0 1 0\nf 1 2 3\n", "v 0 0 0\nv 1 0 0\nv 2 0 0\nf 1 2 3\n"):
            self.model.write_text(content)
            for product in ("mesh", "hull", "hulls"):
                self.assert_fails(2, "ell.obj: ", *self.command, "--as", product)
            self.assert_fails(2, "ell.obj: ", *self.command, "--2d")
        self.assertEqual(self.output.read_text(), "old")
        self.assertEqual(len(list(self.folder.iterdir())), 2)

    @unittest.skipUnless(sys.platform == "linux", "it asks /proc when the cook has begun")
    def test_an_interruption_writes_nothing(self):
        self.model.write_text(ring(60))
        flags = ("--as", "hulls", "--max-hulls", 256, "--max-error", 0.0001)
        with subprocess.Popen([PROGRAM, *map(str, self.command + flags)], stderr=subprocess.PIPE, encoding="utf-8",
                              preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as cook:
            caught = 0
            while not caught & 1 << signal.SIGINT - 1 and cook.poll() is None:
                caught = int(Path(f"/proc/{cook.pid}/status").read_text().split("SigCgt:")[1].split()[0], 16)
            cook.send_signal(signal.SIGINT)
            self.assertIn("cancelled; nothing was written", cook.stderr.read())
        self.assertEqual(cook.returncode, -signal.SIGINT)
        self.assertEqual(list(self.folder.iterdir()), [self.model])


if __name__ == "__main__":
    unittest.main()
