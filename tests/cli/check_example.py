"""A scene ends the same however it is run, saved, replayed or ordered. Usage: check_example.py PROGRAM SCENE"""

import json
import random
import shutil
import sys
import unittest
from pathlib import Path

from program import ProgramTest

SCENE = Path(sys.argv.pop(1))
STEPS = 300


def shuffle(items, reorder):
    """Items without ids take their keys from their order, so they move only among the others."""
    unnamed = (item for item in items if "id" not in item)
    return [item if "id" in item else next(unnamed) for item in reorder(items)]


class Example(ProgramTest):
    def setUp(self):
        super().setUp()
        self.recording = self.folder / "straight"
        self.end = self.states("run", SCENE, "--steps", STEPS, "--record", self.recording)

    def test_every_way_of_running_records_the_same(self):
        for flags in (["--simd", "scalar"], ["--threads", 3], ["--rollback", 4]):
            with self.subTest(flags):
                other = self.make("--record", "other", SCENE, STEPS, *flags)
                self.assertEqual(other.read_bytes(), self.recording.read_bytes())

    def test_saves_carry_on(self):
        source = SCENE
        for steps in (25, 36, 58):
            source = self.make("--save", "save", source, steps)
        self.assertEqual(self.states("run", source, "--steps", STEPS - 119), self.end)

    def test_the_recording_replays(self):
        self.assertEqual(self.states("replay", self.recording), self.end)

    def test_the_order_of_bodies_and_joints_changes_nothing(self):
        for model in SCENE.parent.glob("*.obj"):
            shutil.copy(model, self.folder)
        original = json.loads(SCENE.read_text())
        for reorder in (reversed, lambda items: random.Random(1).sample(items, len(items))):
            scene = original | {key: shuffle(original.get(key, []), reorder) for key in ("bodies", "joints")}
            shuffled = self.make("--record", "shuffled", self.write_scene("shuffled.json", scene), STEPS)
            # A diff compares both the recorded digest and the deep digest of every tick.
            (verdict,) = self.json_lines("diff", self.recording, shuffled)
            self.assertEqual((verdict["first_tick"], verdict["tick"]), (0, STEPS))


if __name__ == "__main__":
    unittest.main()
