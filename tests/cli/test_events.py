"""`cairn run --events`. Usage: test_events.py PROGRAM"""

import math
import unittest

from program import ProgramTest, cairn

BALL = [{"shape": {"type": "sphere", "radius": 0.5}}]
SCENE = {
    "bodies": [
        {"kind": "static", "colliders": [{"shape": {"type": "plane"}}]},
        {"id": "ball", "position": [0, 5.5, 0], "colliders": BALL},
        {"id": "gate", "kind": "static", "position": [0, 3, 0], "colliders": [{**BALL[0], "sensor": True}]},
    ],
    "actions": [{"tick": 150, "remove": "ball"},
                {"tick": 160, "spawn": {"id": "late", "position": [9, 0.5, 0], "colliders": BALL}}],
}


def tick_of_fall(metres):
    return 60 * math.sqrt(2 * metres / 9.81)


class Events(ProgramTest):
    def setUp(self):
        super().setUp()
        self.run_flags = ("run", self.write_scene("drop.json", SCENE), "--steps", 170)

    def events(self, *flags):
        return [event for line in self.json_lines(*self.run_flags, "--events", *flags) for event in line["events"]]

    def test_a_fall_through_a_sensor(self):
        events = self.events()
        self.assertEqual([(event["type"], {event[key] for key in ("a", "b", "body") if key in event})
                          for event in events],
                         [("sensor_begin", {"gate", "ball"}), ("sensor_end", {"gate", "ball"}),
                          ("contact_begin", {0, "ball"}), ("sleep", {"ball"}), ("contact_end", {0, "ball"}),
                          ("contact_begin", {0, "late"})])
        for event, metres in zip(events, (1.5, 3.5, 5)):
            self.assertAlmostEqual(event["tick"], tick_of_fall(metres), delta=1.5)
        landing = events[2]
        self.assertAlmostEqual(landing["closing_speed"], math.sqrt(2 * 9.81 * 5), delta=0.2)
        self.assertAlmostEqual(landing["point"][1], 0, delta=0.01)
        self.assertEqual(landing["normal"], [0, 1 if landing["a"] == 0 else -1, 0])
        self.assertEqual((events[0]["a"], events[4]["tick"], landing["response"]), ("gate", 150, "responds"))

    def test_fragments_are_listed_and_named_after_their_body(self):
        scene = {"bodies": [{"id": "egg", "colliders": BALL}], "destructibles": [{"id": "shell", "body": "egg"}],
                 "actions": [{"tick": 2, "destructible": "shell", "cut": {"point": [0, 0.2, 0]}},
                             {"tick": 3, "spawn": {"id": "late", "position": [9, 0, 0], "colliders": BALL}}]}
        (line,) = self.json_lines("run", self.write_scene("egg.json", scene), "--steps", 4, "--events")
        egg, top, late = (body["id"] for body in line["bodies"])
        self.assertEqual((egg, late), ("egg", "late"))
        self.assertRegex(top, "^egg#[0-9a-f]{8}$")
        fractures = [(event["tick"], event["a"], event["b"]) for event in line["events"] if event["type"] == "fracture"]
        self.assertCountEqual(fractures, [(2, "egg", "egg"), (2, "egg", top)])

    def test_each_is_reported_once(self):
        self.assertEqual(self.events("--every", 7), self.events())
        self.assertEqual(self.events("--rollback", 15), self.events())
        for line in self.json_lines(*self.run_flags, "--events", "--every", 10):
            self.assertTrue(all(line["tick"] - 10 < event["tick"] <= line["tick"] for event in line["events"]))
        self.assertNotIn("events", self.json_lines(*self.run_flags)[0])

    def test_summary(self):
        text = cairn(*self.run_flags, "--events", "--rollback", 3).stdout
        self.assertIn("events     2 contact_begin, 1 contact_end, 1 sensor_begin, 1 sensor_end, 1 sleep\n", text)
        self.assertIn('event      contact_end of "ball" and bodies[0] at tick 150\n', text)
        self.assertIn("events     none\n", cairn(*self.run_flags, "--events", "--steps", 1).stdout)
        self.assertNotIn("  event", cairn(*self.run_flags).stdout)

        row = [{"position": [2 * i, 0.5, 0], "colliders": BALL} for i in range(13)]
        path = self.write_scene("row.json", {"bodies": [SCENE["bodies"][0], *row]})
        text = cairn("run", path, "--events", "--steps", 5).stdout
        self.assertEqual(text.count("contact_begin of"), 10)
        self.assertIn("event      3 more\n", text)


if __name__ == "__main__":
    unittest.main()
