"""What each build of a kernel costs in a plain program, found without uopd."""
from __future__ import annotations

import hashlib
import json
import math
import os
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from kernel_call import Kernel

LEVELS = {"O0": ["-O0"], "Os": ["-Os"], "O2": ["-O2"], "O3": ["-O3", "-march=native"]}
DRIVER = Path(__file__).with_name("kernel_driver.c")
# A change to one of these makes kept figures out of date.
METHOD = [DRIVER, Path(__file__), Path(__file__).with_name("kernel_call.py")]
MIN_PASSES, QUIET_ROUNDS = 3, 7
QUIET_MARGIN = 1.05
# How long to go on trying for quiet rounds.
SECONDS, SECONDS_PER_BUILD = 20, 0.4
INSTRUCTION = re.compile(r"\s+[a-z]")
# It keeps the flags, and the red zone below the stack pointer.
COUNT = "lea -128(%rsp), %rsp; pushfq; incq line_counts+{}(%rip); popfq; lea 128(%rsp), %rsp\n"


@dataclass
class Round:
    cycles: float  # for an element
    nop_cycles: float  # the more, the busier the SMT sibling was


@dataclass
class Build:
    kernel: Kernel
    compiler: str
    level: str
    folder: Path
    # By line of the assembly, from 1: how often it runs for the kernel's `elements`.
    counts: list[float] = field(default_factory=list)
    # By placement: cycles an element.
    costs: list[float] = field(default_factory=list)
    # Of the busiest round behind those costs.
    nop_cycles: float = math.inf
    is_quiet: bool = False

    @property
    def name(self) -> str:
        return f"{self.kernel.name}.{self.compiler}.{self.level}"

    def file(self, suffix: str) -> Path:
        return self.folder / f"{self.name}.{suffix}"

    @property
    def assembly(self) -> str:
        return self.file("s").read_text()

    def runs_from(self, line: int) -> float:
        """How often the first instruction runs that is on this line or after it."""
        lines = enumerate(self.assembly.split("\n")[line - 1:], line)
        return next((self.counts[number] for number, text in lines if INSTRUCTION.match(text)), 0)


def run(*command: str | Path, given: str = "") -> str:
    return subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True,
                          check=True).stdout


def shifts(assembly: str) -> range:
    """Where in a cache line a linker might put the code."""
    sections = re.split(r"(?m)^\s*(?:\.section\s+|(?=\.(?:text|data|bss)\b))", assembly)
    is_aligned = any(".p2align" in each for each in sections if each.startswith(".text"))
    return range(0, 64, 16 if is_aligned else 9)


def copies(build: Build) -> dict[str, str]:
    """Assembly files by name: the kernel at each shift, a copy that counts, and their table."""
    # Each copy's symbols stay its own. GNU as lacks clang's .addrsig, which emits no code.
    text = re.sub(r"(?m)^[ \t]*\.(globl|addrsig).*$", "", build.assembly)
    lines = text.split("\n")
    counting = "\n".join((COUNT.format(8 * number) if INSTRUCTION.match(line) else "") + line
                         for number, line in enumerate(lines, 1))
    files = {f"shift{shift}": f".text; .p2align 6; .fill {shift}, 1, 0xcc\n{text}"
             for shift in shifts(build.assembly)}
    table = f"""
        .globl placements, placement_total, counted_copy, line_counts, line_total
        .data
        placements: .quad {", ".join(files)}
        placement_total: .quad {len(files)}
        counted_copy: .quad counted
        line_total: .quad {len(lines) + 1}
        line_counts: .zero {8 * (len(lines) + 1)}
        .section .note.GNU-stack, "", @progbits
    """
    files["counted"] = re.sub(r"((?:call|j)\w*\s+)(mem|rawmem|str)\w+", r"\1string_function",
                              counting)
    return {"table": table, **{name: f"{body}\n.globl {name}; .set {name}, {build.kernel.name}\n"
                               for name, body in files.items()}}


def run_program(build: Build, *timing: float) -> list[list[float]]:
    data = build.folder / build.kernel.name
    output = run(build.file("program"), data.with_suffix(".image"), *map(str, timing),
                 given=data.with_suffix(".plan").read_text())
    return [[float(word) for word in line.split()] for line in output.splitlines()]


def make_program(build: Build) -> None:
    run(build.compiler, *LEVELS[build.level], "-S", build.kernel.source, "-o", build.file("s"))
    objects = {build.file(f"{name}.o"): text for name, text in copies(build).items()}
    for path, text in objects.items():
        run("as", "-o", path, given=text)
    run("gcc", build.folder / "driver.o", *objects, "-o", build.file("program"))
    for path in objects:
        path.unlink()
    build.counts = [count for count, in run_program(build)]
    if max(build.counts) < 2:
        raise ValueError(f"{build.name}: no loop grows with the size")


def time_rounds(build: Build, core: int, quiet: float, rounds: dict[int, list[Round]]) -> None:
    for placement, ticks, before, after, *nops in run_program(build, core, quiet):
        cycle = min(before, after)  # an interruption makes a cycle seem longer, as a rule
        if cycle <= 0:
            continue
        # Where the clock is in doubt, the round ranks as a busy one.
        doubt = 1 if abs(after / before - 1) < 0.02 and max(nops) < 1.03 * min(nops) else 2
        rounds.setdefault(int(placement), []).append(
            Round(ticks / cycle / build.kernel.elements, doubt * max(nops) / cycle))


def settle(build: Build, rounds: dict[int, list[Round]], quiet: float) -> None:
    """Each placement's median over its quiet rounds, or failing that over its quietest."""
    used = []
    for _, placement in sorted(rounds.items()):
        count = max(QUIET_ROUNDS, sum(each.nop_cycles <= quiet for each in placement))
        used.append(sorted(placement, key=lambda each: each.nop_cycles)[:count])
    build.costs = [median(each.cycles for each in placement) for placement in used]
    build.nop_cycles = max(placement[-1].nop_cycles for placement in used)
    build.is_quiet = build.nop_cycles <= quiet


def quiet_nop_cycles(rounds: dict[str, dict[int, list[Round]]]) -> float:
    """Not the very lowest: a few rounds read too low, since their additions were slowed."""
    ranked = sorted(each.nop_cycles for placements in rounds.values()
                    for placement in placements.values() for each in placement)
    return ranked[max(QUIET_ROUNDS, len(ranked) // 200)]


def time_builds(builds: list[Build], core: int, least_nop_cycles: float) -> None:
    """In passes, so that a build's rounds come from several processes and moments."""
    rounds: dict[str, dict[int, list[Round]]] = {build.name: {} for build in builds}
    deadline = time.monotonic() + SECONDS + SECONDS_PER_BUILD * len(builds)
    quiet, passes = math.inf, 0
    while due := [build for build in builds if passes < MIN_PASSES or not build.is_quiet]:
        for build in due:
            # The first passes do not wait, so that every placement gets a figure.
            if passes < MIN_PASSES - 1:
                time_rounds(build, core, math.inf, rounds[build.name])
            elif time.monotonic() < deadline:
                time_rounds(build, core, quiet, rounds[build.name])
        quiet = QUIET_MARGIN * min(least_nop_cycles, quiet_nop_cycles(rounds))
        for build in builds:
            settle(build, rounds[build.name], quiet)
        passes += 1
        if passes >= MIN_PASSES and time.monotonic() > deadline:
            break


def fingerprint(build: Build) -> str:
    sources = b"".join(path.read_bytes() for path in [build.kernel.source, *METHOD])
    return hashlib.sha256(sources).hexdigest()


def restore(build: Build) -> None:
    if build.file("json").exists():
        kept = json.loads(build.file("json").read_text())
        if kept["fingerprint"] == fingerprint(build):
            build.counts, build.costs = kept["counts"], kept["costs"]
            build.nop_cycles = kept["nop_cycles"]


def save(build: Build) -> None:
    build.file("json").write_text(json.dumps({
        "fingerprint": fingerprint(build), "nop_cycles": build.nop_cycles, "costs": build.costs,
        "counts": build.counts}))


def measure(kernels: list[Kernel], compilers: list[str], folder: Path, core: int) -> list[Build]:
    """What the folder holds is used again, but for figures that were taken on a busy core."""
    folder.mkdir(parents=True, exist_ok=True)
    run("gcc", "-O2", "-c", DRIVER, "-o", folder / "driver.o")
    for kernel in kernels:
        image, plan = kernel.plain_input()
        (folder / f"{kernel.name}.image").write_bytes(image)
        (folder / f"{kernel.name}.plan").write_text(plan)
    builds = [Build(kernel, compiler, level, folder)
              for kernel in kernels for compiler in compilers for level in LEVELS]
    for build in builds:
        restore(build)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        list(pool.map(make_program, [build for build in builds if not build.counts]))
    # Kept figures show what a quiet core is like, even if it is busy throughout this run.
    least = min((json.loads(path.read_text())["nop_cycles"] for path in folder.glob("*.*.*.json")),
                default=math.inf)
    for build in builds:
        build.is_quiet = bool(build.costs) and build.nop_cycles <= QUIET_MARGIN * least
    untimed = [build for build in builds if not build.is_quiet]
    time_builds(untimed, core, least)
    for build in untimed:
        save(build)
    return builds
