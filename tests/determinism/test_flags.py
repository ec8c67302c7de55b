"""Checks that a game's flags cannot loosen the engine's arithmetic: each is refused, or changes no instruction.

Usage: test_flags.py BUILD_FOLDER
"""

from __future__ import annotations

import json
import platform
import shlex
import subprocess
import sys
import unittest
from pathlib import Path

# Each function is one that some flag would like to rewrite.
SAMPLE = """
#include "base/compiler.h"
float divide(float a) { return a / 3; }
float cancel(float a, float b) { return a + b - b; }
float settle(float a) { return a + 0.0f; }
float fuse(float a, float b, float c) { return a * b + c; }
double tenth(double a) { return a * 0.1; }
void turn(double *restrict out, const double *a, const double *b) {
    out[0] = a[0] * b[0] - a[1] * b[1];
    out[1] = a[0] * b[1] + a[1] * b[0];
}
"""
IS_X86 = platform.machine() == "x86_64"


def compile_sample(flags: str) -> subprocess.CompletedProcess[str]:
    """Compiles as the engine is, with the flags in the place of the game's: after the build type's, before Cairn's."""
    entries = json.loads((Path(sys.argv[1]) / "compile_commands.json").read_text())
    words = shlex.split(next(entry for entry in entries if entry["file"].endswith("src/base/maths.c"))["command"])
    place = words.index("-ffp-contract=off")
    command = [*words[:place], *flags.split(), *words[place:words.index("-o")], *(["-mfma"] if IS_X86 else [])]
    command += ["-w", "-g0", "-fno-lto", "-S", "-o", "-", "-x", "c", "-"]
    return subprocess.run(command, input=SAMPLE, capture_output=True, text=True)


class Flags(unittest.TestCase):
    def assert_refused(self, flags: str) -> None:
        done = compile_sample(flags)
        self.assertNotEqual(done.returncode, 0, flags)
        self.assertIn("Cairn's results depend on", done.stderr, flags)

    def test_fast_math_is_refused(self) -> None:
        for flags in ("-ffast-math", "-Ofast", "-ffinite-math-only"):
            self.assert_refused(flags)

    @unittest.skipUnless(IS_X86, "only x86 has x87")
    def test_x87_is_refused(self) -> None:
        # Clang refuses these itself, in its own words.
        for flags in ("-mfpmath=387", "-mfpmath=both"):
            done = compile_sample(flags)
            self.assertNotEqual(done.returncode, 0, flags)
            self.assertRegex(done.stderr, "floats being computed as floats|unit")

    def test_single_constants_are_refused_or_ignored(self) -> None:
        if compile_sample("-fsingle-precision-constant").stdout != compile_sample("").stdout:
            self.assert_refused("-fsingle-precision-constant")

    def test_milder_flags_are_undone(self) -> None:
        plain = compile_sample("")
        self.assertEqual(plain.returncode, 0, plain.stderr)
        self.assertNotRegex(plain.stdout, r"\sv?fn?m(add|sub|la)")
        for flags in (
            "-funsafe-math-optimizations",
            "-fassociative-math -fno-signed-zeros -fno-trapping-math",
            "-freciprocal-math",
            "-ffp-contract=fast",
            "-ftree-vectorize -ftree-slp-vectorize",
        ):
            self.assertEqual(instructions(compile_sample(flags).stdout), instructions(plain.stdout), flags)


def instructions(assembly: str) -> list[str]:
    return [line for line in assembly.splitlines() if line.startswith("\t") and not line.startswith("\t.")]


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
