"""The builds of the determinism matrix and the ways in which each is run: a covering set, not the full product."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Run:
    simd: str
    workers: int = 1
    changing_modes: bool = False  # The host takes another rounding and flush-to-zero mode before every step.
    task_system: bool = False  # A game's task system stands in for the built-in pool.

    def arguments(self) -> list[str]:
        workers = "tasks" if self.task_system else "pool"
        return [self.simd, str(self.workers), workers, "changing" if self.changing_modes else "steady"]


@dataclass(frozen=True)
class Target:
    name: str
    runs: list[Run]
    flags: str = "-O3"
    compiler: str = "gcc"
    toolchain: str = ""  # A file in cmake/toolchains, which then chooses the compiler.
    link_time_optimisation: bool = False
    tools: str = "build"  # A job for .ci/require.
    launcher: tuple[str, ...] = ()
    suffix: str = ""


# Node 20 can crash in its own interpreter after V8's fast calls into WASI, so those are turned off.
NODE = ("node", "--no-warnings", "--no-turbo-fast-api-calls", "--experimental-wasi-unstable-preview1",
        str(Path(__file__).with_name("run_wasm.mjs")))
# CI scans these builds for fused instructions, so they must be on offer.
NATIVE = "-O3 -march=native -mfma"

# Its recorders make the runs with which all others are compared.
REFERENCE = Target(
    "gcc",
    [Run("scalar"), Run("sse2", 2), Run("avx2", 5), Run("avx2", 2, changing_modes=True),
     Run("sse2", 5, changing_modes=True), Run("scalar", 5, changing_modes=True, task_system=True)],
)

TARGETS = [
    REFERENCE,
    Target("gcc-O0", [Run("avx2", changing_modes=True)], "-O0"),
    Target("gcc-native-lto", [Run("scalar", 2), Run("sse2"), Run("avx2", changing_modes=True)], NATIVE,
           link_time_optimisation=True),
    Target("clang-native-lto", [Run("scalar"), Run("sse2", 5), Run("avx2", 2, changing_modes=True)], NATIVE,
           compiler="clang", link_time_optimisation=True, tools="clang"),
    Target("arm64", [Run("neon", 2, changing_modes=True)],
           toolchain="arm64", tools="arm64", launcher=("qemu-aarch64",)),
    Target("x86-32", [Run("scalar"), Run("sse2", 2, changing_modes=True), Run("avx2", 5)], "-O2",
           toolchain="x86-32", tools="x86-32"),
    Target("wasm", [Run("scalar")], "-Os", toolchain="wasm", tools="wasm", launcher=NODE),
    Target("wasm-simd", [Run("simd128"), Run("simd128", 5, task_system=True)], "-O3 -msimd128",
           toolchain="wasm", tools="wasm", launcher=NODE),
    Target("windows", [Run("scalar"), Run("sse2", 5), Run("avx2", 2, changing_modes=True)], "-O2",
           toolchain="windows", tools="windows", launcher=("wine",), suffix=".exe"),
]
