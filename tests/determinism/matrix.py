"""Builds the engine for many targets, replays the same scenes on each, and compares every tick's deep digest.

It runs on x86-64 Linux with AVX2. The reference is a straight run of each scene, which must match the golden digests.
"""

from __future__ import annotations

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from itertools import zip_longest
from pathlib import Path

import golden
from golden import MATHS, Reference
from scenes import LAST_TICK, ROOT, SAVE_TICK
from targets import REFERENCE, TARGETS, Run, Target

CORES = os.cpu_count() or 1
RUN_SECONDS_LIMIT = 900


class BuildFailed(Exception):
    """Holds the build's output."""


class RunFailed(Exception):
    """Says how."""


@dataclass
class Outcome:
    build_seconds: float = 0
    run_seconds: float = 0
    complaints: list[str] = field(default_factory=list)


def cmake(*arguments: object) -> None:
    # A make that called this script must not lend its job limit to CMake's.
    environment = os.environ | {"MAKEFLAGS": ""}
    done = subprocess.run(["cmake", *map(str, arguments)], capture_output=True, text=True, env=environment)
    if done.returncode:
        # Ninja passes the compiler's complaints on through its output, among its own lines of progress.
        lines = (done.stdout + done.stderr).splitlines()
        raise BuildFailed("\n".join(line for line in lines if not line.startswith("[")))


def borrow(build_folder: Path, place: Path) -> None:
    if place.is_symlink():
        place.unlink()
    shutil.rmtree(place, ignore_errors=True)
    place.parent.mkdir(parents=True, exist_ok=True)
    place.symlink_to(build_folder.resolve())


def build(target: Target, folder: Path, jobs: int) -> float:
    """Returns the seconds taken."""
    start = time.monotonic()
    if (folder / target.name).is_symlink():  # It is borrowed, and keeps its own settings.
        cmake("--build", folder / target.name, "--parallel", jobs)
        return time.monotonic() - start
    settings = {
        "CMAKE_BUILD_TYPE": "Matrix",  # A type of its own brings no flags.
        "CMAKE_C_FLAGS": target.flags,
        "CMAKE_INTERPROCEDURAL_OPTIMIZATION": target.link_time_optimisation,
        "CMAKE_RULE_MESSAGES": False,
        "CAIRN_PRECOMPILE_HEADERS": True,
        "CAIRN_BUILD_PROBES": True,
        "CAIRN_BUILD_PROGRAM": False,
        "CAIRN_BUILD_COOK": True,
        "CAIRN_BUILD_SCENE": target is REFERENCE,
    }
    if target.toolchain:
        settings["CMAKE_TOOLCHAIN_FILE"] = ROOT / "cmake" / "toolchains" / f"{target.toolchain}.cmake"
    else:
        settings["CMAKE_C_COMPILER"] = target.compiler
    definitions = [f"-D{name}={value}" for name, value in settings.items()]
    cmake("-S", ROOT, "-B", folder / target.name, *definitions, *shlex.split(os.environ.get("CMAKE_FLAGS", "")))
    cmake("--build", folder / target.name, "--parallel", jobs)
    return time.monotonic() - start


def launch(target: Target, folder: Path, name: str, *arguments: str) -> str:
    """Runs one of a target's programs, and returns what it printed."""
    program = golden.programs_in(folder / target.name) / f"{name}{target.suffix}"
    command = [*target.launcher, str(program), *arguments]
    environment = os.environ | {"WINEPREFIX": str(folder / "wine"), "WINEDEBUG": "-all"}
    try:
        done = subprocess.run(
            command, cwd=folder, env=environment, capture_output=True, text=True, timeout=RUN_SECONDS_LIMIT
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise RunFailed(str(error)) from error
    if done.returncode:
        raise RunFailed(f"{program.name} ended with status {done.returncode}: {done.stderr.strip()}")
    return done.stdout


def compare_cooking(target: Target, folder: Path) -> list[str]:
    """Returns what is wrong."""
    try:
        ours, theirs = (launch(each, folder, "cooker").splitlines() for each in (target, REFERENCE))
    except RunFailed as error:
        return [str(error)]
    return [f"cooks {found} for {expected}" for found, expected in zip_longest(ours, theirs) if found != expected]


def probe(target: Target, run: Run, folder: Path, reference: Reference, dimension: int) -> list[str]:
    """Replays the scenes of one dimension, and returns what is wrong."""
    scenes = [scene.name for scene in reference.scenes if scene.dimension == dimension]
    saves = folder / target.name / "saves"
    shutil.rmtree(saves, ignore_errors=True)
    saves.mkdir()
    # Relative paths mean the same to WASI and to Windows.
    folders = [str(path.relative_to(folder)) for path in (reference.folder, saves)]
    try:
        output = launch(target, folder, f"probe_{dimension}d", *run.arguments(), *folders, *scenes)
    except RunFailed as error:
        return [str(error)]
    digests = golden.parse_digests(output)
    faults = {scene: compare_digests(digests.get(scene, []), reference.digests[scene]) for scene in [*scenes, MATHS]}
    for scene in scenes:
        ours, theirs = saves / f"{scene}.save", reference.folder / f"{scene}.save"
        if not faults[scene] and ours.read_bytes() != theirs.read_bytes():
            faults[scene] = f"saves other bytes at tick {SAVE_TICK}"
    return [f"{scene} {fault}" for scene, fault in faults.items() if fault]


def compare_digests(ours: list[str], theirs: list[str]) -> str:
    for tick, (found, expected) in enumerate(zip_longest(ours, theirs)):
        if found != expected:
            return f"first differs at tick {tick}: {found} for {expected}"
    return ""


def describe(run: Run) -> str:
    workers = f" x{run.workers}{' tasks' if run.task_system else ''}" if run.workers > 1 else ""
    return f"{run.simd}{workers}{' modes' if run.changing_modes else ''}"


def examine(target: Target, folder: Path, reference: Reference, jobs: int) -> Outcome:
    try:
        outcome = Outcome(build(target, folder, jobs))
    except BuildFailed as error:
        return Outcome(complaints=[f"{target.name} does not build:\n{error}"])
    start = time.monotonic()
    for run in target.runs:
        for dimension in (2, 3):
            faults = probe(target, run, folder, reference, dimension)
            outcome.complaints += [f"{target.name} ({describe(run)}): {fault}" for fault in faults]
    outcome.complaints += [f"{target.name}: {fault}" for fault in compare_cooking(target, folder)]
    outcome.run_seconds = time.monotonic() - start
    return outcome


def examine_all(targets: Sequence[Target], folder: Path, reference: Reference) -> list[str]:
    """Gives each core a target at a time, and prints a row for each."""
    print(f"{'target':<18}{'result':<8}{'build':>6}{'run':>6}  vector path, workers, and host modes if they change")
    jobs = max(1, CORES // len(targets))
    complaints = []
    with ThreadPoolExecutor(CORES) as pool:
        for target, outcome in zip(targets, pool.map(lambda each: examine(each, folder, reference, jobs), targets)):
            times = f"{outcome.build_seconds:>5.0f}s{outcome.run_seconds:>5.0f}s"
            result = "FAILS" if outcome.complaints else "same"
            print(f"{target.name:<18}{result:<8}{times}  {', '.join(map(describe, target.runs))}", flush=True)
            complaints += outcome.complaints
    return complaints


def target_names(text: str) -> list[str]:
    names, known = text.split(","), [target.name for target in TARGETS]
    for name in names:
        if name not in known:
            raise argparse.ArgumentTypeError(f"{name} is not one of {', '.join(known)}")
    return names


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", type=target_names, default=[target.name for target in TARGETS], metavar="TARGET,...")
    parser.add_argument("--skip", type=target_names, default=[], metavar="TARGET,...")
    parser.add_argument("--folder", type=Path, default=ROOT / "build-determinism", help="holds a build for each target")
    parser.add_argument("--reference", type=Path, help="a default gcc build with the tests, to spare making another")
    parser.add_argument("--package", type=Path, help="the build of `make wasm`, to stand for wasm-simd")
    options = parser.parse_args()
    folder = options.folder.resolve()
    targets = [target for target in TARGETS if target.name in options.only and target.name not in options.skip]
    if not targets:
        parser.error("no target is left")
    if subprocess.run([ROOT / ".ci" / "require", "build", *(target.tools for target in targets)]).returncode:
        return 1
    if options.reference:
        borrow(options.reference, folder / REFERENCE.name)
    if options.package:
        borrow(options.package, folder / "wasm-simd")
    try:
        build(REFERENCE, folder, CORES)
    except BuildFailed as error:
        sys.exit(f"The reference does not build:\n{error}")
    reference = golden.record(folder / REFERENCE.name, folder)
    complaints = golden.check(reference) + examine_all(targets, folder, reference)
    if complaints:
        sys.exit("\n".join(complaints))
    print(
        f"In {sum(len(target.runs) for target in targets)} runs of {len(reference.scenes)} scenes, "
        f"the deep digests of all {LAST_TICK} ticks are the reference's, which match the golden ones.\n"
        f"Each run saved the reference's very bytes at tick {SAVE_TICK}, emptied its world and went on from the "
        "reference's file: so any target continues any other's save.\n"
        "Each target cooked the reference's bytes from a mesh, points and an outline."
    )
    return 0


if __name__ == "__main__":
    sys.exit(main())
