"""Runs the program, whose path is a test's first argument, and takes its files apart as docs/file-formats.md says."""

import json
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

PROGRAM = sys.argv.pop(1)
KIND_AT, VERSION_AT, REVISION_AT, SIZE_AT, DIGEST_AT, HEADING_BYTES = 6, 8, 16, 20, 36, 44
ATTACHMENT, DIGEST = 1, 50


def cairn(*arguments, **options):
    return subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, encoding="utf-8", timeout=120,
                          **options)


def checksum(data):
    def multiply(first, second):
        return first * second % 2**64

    value = len(data)
    for start in range(0, len(data) + 1, 8):
        value = multiply(value ^ int.from_bytes(data[start:start + 8], "little"), 0x9e3779b97f4a7c15)
        value ^= value >> 29
    value = multiply(value ^ value >> 30, 0xbf58476d1ce4e5b9)
    value = multiply(value ^ value >> 27, 0x94d049bb133111eb)
    return value ^ value >> 31


def spell_number(value):
    return bytes([value]) if value < 128 else bytes([value % 128 + 128]) + spell_number(value // 128)


def read_number(data, at):
    if data[at] < 128:
        return data[at], at + 1
    rest, end = read_number(data, at + 1)
    return data[at] - 128 + 128 * rest, end


def take_apart(path):
    """Gives a file's heading, and its records as [tag, content]."""
    data, at, records = path.read_bytes()[:-8], HEADING_BYTES, []
    while at < len(data):
        tag, at = read_number(data, at)
        size, at = read_number(data, at)
        records.append([tag, bytearray(data[at:at + size])])
        at += size
    return bytearray(data[:HEADING_BYTES]), records


def put_together(path, heading, records):
    """Writes a file whose size and checksum are right."""
    data = heading + b"".join(spell_number(tag) + spell_number(len(content)) + content for tag, content in records)
    data[SIZE_AT:SIZE_AT + 8] = (len(data) + 8).to_bytes(8, "little")
    path.write_bytes(data + checksum(data).to_bytes(8, "little"))
    return path


def state(line):
    """A line of --json without its measurements."""
    return {key: value for key, value in line.items() if key not in ("step_ms", "rollback")}


class ProgramTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write_scene(self, name, scene):
        path = self.folder / name
        path.write_text(json.dumps(scene))
        return path

    def json_lines(self, *arguments, status=0):
        done = cairn(*arguments, "--json")
        self.assertEqual(done.returncode, status, done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def states(self, *arguments):
        return [state(line) for line in self.json_lines(*arguments)]

    def make(self, flag, name, source, steps, *flags):
        """Runs a file with --save or --record, and gives the path of what was written."""
        self.json_lines("run", source, "--steps", steps, flag, self.folder / name, *flags)
        return self.folder / name

    def assert_fails(self, status, text, *arguments):
        done = cairn(*arguments)
        self.assertEqual((done.returncode, done.stdout), (status, ""))
        self.assertIn(text, done.stderr)
