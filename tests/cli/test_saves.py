"""Saving with `cairn run`, and carrying on. Usage: test_saves.py PROGRAM"""

import os
import resource
import subprocess
import unittest

from program import (ATTACHMENT, KIND_AT, PROGRAM, REVISION_AT, VERSION_AT, ProgramTest, cairn, put_together,
                     take_apart)

ROCK = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nv 0.1 0.1 0.1\nf 1 2 3\nf 1 2 4\n"
MARK = b"cairn scene\0"


def busy_scene(dimension):
    """Has every kind of action, and spawns that are listed out of order and need a file."""
    def vector(x, y):
        return [x, y, 0][:dimension]

    def solid(kind, **fields):
        return [{"shape": {"type": kind, **fields}}]

    spin = 40 if dimension == 2 else [0, 0, 40]
    rock, box = solid("hull", file="rock.obj"), solid("box", half_extents=[0.5] * dimension)
    wall = solid("mesh", file="rock.obj") if dimension == 3 else []
    return {
        "dimension": dimension,
        "bodies": [
            {"id": "z", "position": vector(0, 1), "gravity_scale": 2, "centre": vector(0.1, 0), "colliders": box},
            {"kind": "static", "colliders": box},
            {"position": vector(0.2, 2), "colliders": box},
            {"id": "lift", "kind": "kinematic", "position": vector(5, 0)},
        ],
        "actions": [
            {"tick": 9, "spawn": {"id": "second", "position": vector(0, 3), "colliders": rock + box + rock}},
            {"tick": 7, "spawn": {"id": "first", "position": vector(-1.4, 0.9), "key": 7, "colliders": rock}},
            {"tick": 8, "spawn": {"id": "wall", "kind": "static", "position": vector(-1.2, 0), "colliders": wall}},
            {"tick": 2, "gravity": vector(1, -5)},
            {"tick": 3, "body": "z", "set": {"gravity_scale": 1, "centre": None, "mass": 50}},
            {"tick": 4, "body": "lift", "target": {"position": vector(5, 1)}},
            {"tick": 5, "body": "z", "force": vector(900, 0), "point": vector(0, 0), "torque": spin},
            {"tick": 10, "body": "first", "impulse": vector(300, 0), "angular_impulse": spin},
            {"tick": 11, "remove": "z"},
        ],
    }


class Saves(ProgramTest):
    def scene(self, dimension=3):
        (self.folder / "rock.obj").write_text(ROCK)
        return self.write_scene("busy.json", busy_scene(dimension))

    def with_attachment(self, change):
        heading, records = take_apart(self.make("--save", "save", self.scene(), 1))
        self.assertEqual(records[0][0], ATTACHMENT)
        records[0][1] = change(records[0][1])
        return put_together(self.folder / "changed", heading, records)

    def test_a_save_of_any_tick_carries_on_without_its_scene(self):
        for dimension in (2, 3):
            scene = self.scene(dimension)
            straight = self.states("run", scene, "--steps", 30, "--every", 1, "--save", self.folder / "end")
            saves = [self.make("--save", f"{tick}.json", scene, tick) for tick in range(13)]
            scene.unlink()
            (self.folder / "rock.obj").unlink()
            for tick, save in enumerate(saves):
                with self.subTest(dimension=dimension, tick=tick):
                    rest = self.states("run", save, "--steps", 30 - tick, "--every", 1, "--save", save)
                    self.assertEqual(rest, straight[tick:])
                    self.assertEqual(save.read_bytes(), (self.folder / "end").read_bytes())

    def test_every_flag_works_from_a_save(self):
        straight = self.states("run", self.scene(), "--steps", 15, "--every", 1)
        save = self.make("--save", "save", self.scene(), 5, "--rollback", 2)
        for flags in (["--rollback", 3], ["--rollback", 100], ["--threads", 2], ["--simd", "scalar"], ["--profile"]):
            with self.subTest(flags):
                lines = self.states("run", save, "--steps", 10, "--every", 4, *flags)
                self.assertEqual(lines, [straight[tick - 1] for tick in (9, 13, 15)])
        self.assertIn("from tick 5 to 7", cairn("run", save, "--steps", 2).stdout)

    def test_a_pipe_is_read_once(self):
        for path in (self.make("--save", "save", self.scene(), 1), self.write_scene("empty.json", {})):
            subprocess.run([PROGRAM, "run", "/dev/stdin", "--steps", "1"], input=path.read_bytes(), check=True,
                           stdout=subprocess.DEVNULL)

    def test_a_games_own_attachment_is_ignored(self):
        save = self.with_attachment(lambda _: b'{"actions": [{"tick": 2, "remove": "z"}]}')
        (line,) = self.states("run", save, "--steps", 20)
        self.assertEqual([body.get("id") for body in line["bodies"]], ["z", None, "lift"])

    def test_a_name_that_is_not_utf8_still_gives_json(self):
        heading, records = take_apart(self.with_attachment(lambda _: b"game"))
        records = [(tag, content.replace(b"lift", b"l\xff\xc3t")) for tag, content in records]
        (line,) = self.states("run", put_together(self.folder / "odd", heading, records), "--steps", 0)
        self.assertEqual(line["bodies"][-1]["id"], "l\ufffd\ufffdt")

    def test_a_bad_attachment_is_refused(self):
        for text, change in (
            ("newer Cairn", lambda old: MARK + b"\2" + old[len(MARK) + 1:]),
            ("malformed", lambda old: old[:-1]),
            ("unknown kind", lambda old: old.replace(b"remove", b"rename")),
            ("repeated", lambda old: old.replace(b"wall\0", b"lift\0")),
        ):
            with self.subTest(text):
                self.assert_fails(2, text, "run", self.with_attachment(change))

    def test_bad_files(self):
        save = self.make("--save", "save", self.scene(), 1)
        good, bad = save.read_bytes(), self.folder / "bad"
        for cause, data in (
            ("truncated", good[:3]),
            ("truncated", good[:-1]),
            ("corrupted", good[:99] + bytes([good[99] ^ 1]) + good[100:]),
            ("corrupted", good.replace(b"\n", b"\r\n")),
            ("from a newer Cairn", good[:VERSION_AT] + b"\x63" + good[VERSION_AT + 1:]),
        ):
            bad.write_bytes(data)
            for arguments in (["run", bad], ["replay", bad], ["diff", save, bad]):
                with self.subTest(arguments):
                    self.assert_fails(2, f"{bad}: the file is {cause}", *arguments)
        heading, records = take_apart(save)
        self.assert_fails(2, f"{bad}: the file is malformed", "run", put_together(bad, heading, records[:3]))
        heading[KIND_AT] = ord("D")
        self.assert_fails(2, "is a delta", "run", put_together(bad, heading, records))

    def test_another_revision_runs_with_a_warning(self):
        heading, records = take_apart(self.make("--save", "save", self.scene(), 1))
        heading[REVISION_AT + 3] = 1
        done = cairn("run", put_together(self.folder / "other", heading, records), "--steps", 20)
        self.assertEqual(done.returncode, 0)
        self.assertIn("simulation revision", done.stderr)

    def test_an_unwritable_path_is_refused_before_the_run(self):
        os.mkfifo(self.folder / "pipe")
        for flag in ("--save", "--record"):
            for path in (self.folder / "absent" / "out", self.folder, self.folder / "pipe"):
                self.assert_fails(2, f"{path}: cannot be written", "run", self.scene(), "--steps", 10**12, flag, path)

    def test_a_failed_write_leaves_the_old_file_and_nothing_else(self):
        save = self.make("--save", "save", self.scene(), 1)
        before = {path: path.read_bytes() for path in self.folder.iterdir()}
        done = cairn("run", save, "--steps", 5, "--save", save, "--record", self.folder / "new",
                     preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)))
        self.assertEqual(done.returncode, 1)
        self.assertIn(f"{save}: cannot be written", done.stderr)
        self.assertEqual({path: path.read_bytes() for path in self.folder.iterdir()}, before)

    def test_a_link_is_followed_and_a_private_file_stays_private(self):
        target, link = self.folder / "target", self.folder / "link"
        target.touch(0o600)
        link.symlink_to(target)
        self.make("--save", "link", self.scene(), 1)
        self.assertTrue(link.is_symlink() and target.read_bytes())
        self.assertEqual(target.stat().st_mode & 0o777, 0o600)


if __name__ == "__main__":
    unittest.main()
