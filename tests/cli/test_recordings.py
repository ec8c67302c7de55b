"""`cairn run --record`, `cairn replay` and `cairn diff`. Usage: test_recordings.py PROGRAM"""

import json
import unittest

from program import DIGEST, DIGEST_AT, REVISION_AT, ProgramTest, cairn, put_together, take_apart

BOX = [{"shape": {"type": "box", "half_extents": [0.5, 0.5]}}]
SCENE = {
    "dimension": 2,
    "bodies": [
        {"id": "z", "position": [0, 1], "colliders": BOX},
        {"id": "floor", "kind": "static", "colliders": BOX},
        {"position": [0.2, 2], "colliders": BOX},
        {"id": 'a "lift"', "kind": "kinematic"},
    ],
    "actions": [{"tick": 8, "spawn": {"id": "new", "position": [0, 3], "colliders": BOX}}, {"tick": 15, "remove": "z"}],
}
NUDGE = {"tick": 12, "body": 'a "lift"', "set": {"gravity_scale": 0.5}}


class Recordings(ProgramTest):
    def setUp(self):
        super().setUp()
        self.scene = self.write_scene("scene.json", SCENE)
        self.nudged = self.write_scene("nudged.json", {**SCENE, "actions": SCENE["actions"] + [NUDGE]})
        self.recording = self.make("--record", "recording", self.scene, 20)

    def with_wrong_digests_from(self, tick):
        heading, records = take_apart(self.recording)
        for content in [content for tag, content in records if tag == DIGEST][tick - 1:]:
            content[-1] ^= 1
        return put_together(self.folder / "wrong", heading, records)

    def diff(self, first, second, status):
        (verdict,) = self.json_lines("diff", first, second, status=status)
        self.assertEqual(verdict["same"], status == 0)
        return verdict

    def test_a_replay_shows_any_tick_as_the_run_did(self):
        for tick in (0, 7, 8, 15, 20):
            self.assertEqual(self.json_lines("replay", self.recording, "--seek", tick, "--threads=2", "--simd=scalar"),
                             self.states("run", self.scene, "--steps", tick))
        self.assertIn("20 steps, to tick 20; all digests equal", cairn("replay", self.recording).stdout)
        self.assertIn("7 steps, to tick 7", cairn("replay", self.recording, "--seek", 7).stdout)
        self.assert_fails(2, "runs from 0 to 20", "replay", self.recording, "--seek", 21)

    def test_a_replay_saves_a_tick(self):
        save = self.folder / "save"
        self.json_lines("replay", self.recording, "--seek", 16, "--save", save)
        self.assertEqual(self.states("run", save, "--steps", 4), self.states("replay", self.recording))

    def test_rollback_records_the_same_bytes_from_a_scene_or_a_save(self):
        for source in (self.scene, self.make("--save", "save", self.scene, 5)):
            straight = self.make("--record", "straight", source, 15).read_bytes()
            for depth in (1, 4, 50):
                self.assertEqual(self.make("--record", "again", source, 15, "--rollback", depth).read_bytes(), straight)

    def test_a_replay_names_the_first_wrong_digest(self):
        wrong = self.with_wrong_digests_from(9)
        done = cairn("replay", wrong, "--json")
        self.assertEqual((done.returncode, json.loads(done.stdout)["tick"]), (1, 20))
        self.assertIn(f"{wrong}: tick 9 is the first", done.stderr)
        self.json_lines("replay", wrong, "--seek", 8)

    def test_a_replay_checks_the_heading(self):
        heading, records = take_apart(self.recording)
        heading[REVISION_AT + 3] = 1
        heading[DIGEST_AT] ^= 1
        done = cairn("replay", put_together(self.folder / "other", heading, records))
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, "(?s)simulation revision.*tick 20")

    def test_diff_names_the_tick_object_and_field(self):
        other = self.make("--record", "other", self.nudged, 30)
        verdict = self.diff(self.recording, other, 1)
        self.assertEqual((verdict["tick"], verdict["field"], verdict["values"]), (12, "gravity_scale", ["1", "0.5"]))
        self.assertIn('a "lift"', verdict["object"])
        self.assertRegex(cairn("diff", self.recording, other).stdout, "(?s)tick 12.*gravity_scale.*: 1\n.*: 0.5\n")

    def test_diff_takes_the_common_ticks(self):
        later = self.make("--record", "later", self.make("--save", "save", self.scene, 6), 30)
        for pair in ((self.recording, later), (later, self.recording)):
            self.assertEqual(self.diff(*pair, 0),
                             {"same": True, "first_tick": 6, "tick": 20, "diverged_at": [None, None]})
        self.assert_fails(2, "no tick in common", "diff", self.recording, self.make("--save", "save", self.scene, 21))

    def test_diff_of_saves(self):
        save, other = self.make("--save", "save", self.scene, 13), self.make("--save", "other", self.nudged, 13)
        self.assertEqual(self.diff(save, save, 0)["tick"], 13)
        self.assertEqual(self.diff(self.recording, save, 0)["tick"], 13)
        self.assertEqual(self.diff(save, other, 1)["values"], ["1", "0.5"])
        self.assertEqual(self.diff(other, self.recording, 1)["values"], ["0.5", "1"])
        self.assertEqual(self.diff(save, self.make("--save", "other", self.scene, 14), 1)["field"], "tick")

    def test_diff_says_which_recording_does_not_reproduce(self):
        wrong = self.with_wrong_digests_from(9)
        verdict = self.diff(self.recording, wrong, 1)
        self.assertEqual((verdict["tick"], verdict["field"], verdict["diverged_at"]), (9, "recorded_digest", [None, 9]))
        self.assertIn(f"{wrong} does not reproduce", cairn("diff", wrong, self.recording).stdout)

    def test_the_wrong_kind_of_file(self):
        save = self.make("--save", "save", self.write_scene("3d.json", {}), 1)
        self.assert_fails(2, "is a recording; use cairn replay", "run", self.recording)
        self.assert_fails(2, "is a save; use cairn run", "replay", save)
        self.assert_fails(2, "is a scene; use cairn run", "replay", self.scene)
        self.assert_fails(2, "is a scene; use cairn run", "diff", save, self.scene)
        self.assert_fails(2, f"is 2D and {save} is 3D", "diff", self.recording, save)
        self.scene.write_text("hello")
        self.assert_fails(2, "is not a recording or a save", "replay", self.scene)

    def test_a_malformed_recording(self):
        heading, records = take_apart(self.recording)
        records[5][1] += b"\1"
        bad = put_together(self.folder / "bad", heading, records)
        self.assert_fails(2, f"{bad}: the file is malformed", "replay", bad)
        self.assert_fails(2, f"{bad}: the file is malformed", "diff", self.recording, bad)

    def test_no_output_takes_the_place_of_another_file(self):
        save, link = self.make("--save", "save", self.scene, 3), self.folder / "link"
        link.symlink_to(self.scene)
        before = [path.read_bytes() for path in (self.scene, self.recording, save)]
        self.assert_fails(2, "--save would overwrite", "run", self.scene, "--save", link)
        self.assert_fails(2, "--record would overwrite", "run", save, "--record", f"{self.folder}/./save")
        self.assert_fails(2, "--save would overwrite", "replay", self.recording, "--save", self.recording)
        self.assert_fails(2, "both name", "run", save, "--save", self.folder / "new", "--record", f"{self.folder}//new")
        self.assertEqual([path.read_bytes() for path in (self.scene, self.recording, save)], before)
        self.assertEqual(self.states("run", self.make("--save", "save", save, 4), "--steps", 1)[0]["tick"], 8)

    def test_bad_usage(self):
        self.assert_fails(2, "replay needs a recording", "replay")
        self.assert_fails(2, "diff needs two files", "diff", self.recording)
        self.assert_fails(2, "diff takes two files", "diff", "a", "b", "c")
        self.assert_fails(2, "--steps is not a flag of cairn replay", "replay", self.recording, "--steps", 1)
        self.assert_fails(2, "cannot be written", "replay", self.recording, "--save", self.folder)


if __name__ == "__main__":
    unittest.main()
