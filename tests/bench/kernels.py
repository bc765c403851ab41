"""Compiled loops: whether uopd gives the cycles that they take in a plain program."""
from __future__ import annotations

import random
import re
import shutil
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from statistics import median
from typing import Any

import kernel_call
import kernel_plain
from accuracy import percent
from harness import Daemon
from kernel_plain import Build
from speed import find_llvm_tool
from targets import Scoreboard

TOLERANCE = 0.1
REAL_DIFFERENCE = 1.2
PAIRS_PER_KERNEL = 3


@dataclass
class Measurement:
    build: Build
    request: dict[str, Any]
    job: Any

    @property
    def elements_per_trip(self) -> float | None:
        """By the plain program's counts. None for a loop that does not do the kernel's work."""
        runs = header_runs(self.build, self.job["result"]["region"] or {})
        return self.build.kernel.elements / runs if runs >= 1 else None

    @property
    def plain_range(self) -> tuple[float, float]:
        """In cycles a trip, or an element where uopd timed no loop that runs."""
        scale = (self.elements_per_trip or 1) if "result" in self.job else 1
        return scale * min(self.build.costs), scale * max(self.build.costs)

    @property
    def distance(self) -> float:
        """From the nearer end of the plain range, as a share of it; 0 inside."""
        cycles = float(self.job["result"]["cycles"]["value"])
        low, high = self.plain_range
        return min(cycles / low - 1, 0) + max(cycles / high - 1, 0)

    @property
    def outcome(self) -> str:
        if "result" not in self.job:
            return "refused"
        if not self.elements_per_trip:
            return "wrong loop"
        if self.job["result"]["quality"] != "trusted":
            return "noisy"
        return "within" if abs(self.distance) <= TOLERANCE else "outside"


def header_runs(build: Build, loop: Any) -> float:
    """How often the plain program enters the loop's header, for the kernel's `elements`."""
    label = re.search(rf"(?m)^{re.escape(loop.get('name') or ' ')}:", build.assembly)
    line = build.assembly.count("\n", 0, label.start()) + 1 if label else loop.get("first_line")
    return build.runs_from(line) if line else 0


def choose(build: Build, choices: list[Any]) -> Any:
    """The main loop; or where that has the wrong depth, the busiest one of the right depth."""
    main = next((each for each in choices if each.get("main")), choices[0])
    if not build.kernel.loop or "depth" not in main:
        return main
    running = [each for each in choices if header_runs(build, each) >= 1] or choices
    depth = (max if build.kernel.loop == "inner" else min)(each["depth"] for each in running)
    if main["depth"] == depth:
        return main
    return max((each for each in running if each["depth"] == depth),
               key=lambda each: header_runs(build, each))


def post(daemon: Daemon, path: str, request: dict[str, Any]) -> Any:
    """The job. A request that is turned away counts as one that failed."""
    reply = daemon.call("POST", path, request)
    if reply.status == 202:
        return {"error": {"code": "unfinished", "detail": "the job did not end in a minute"}}
    return reply.json if reply.status == 200 else {"error": reply.json}


def ask(daemon: Daemon, build: Build) -> Measurement:
    request = {"asm": build.assembly, **build.kernel.state()}
    job = post(daemon, "/v1/measurements", request)
    if "error" in job and job["error"]["code"] == "choose_loop":
        request["region"] = choose(build, job["error"]["choices"])["number"]
        job = post(daemon, "/v1/measurements", request)
    return Measurement(build, request, job)


def describe(measurement: Measurement) -> str:
    build, result = measurement.build, measurement.job.get("result")
    start = f"  {measurement.outcome:10} {build.name:32}"
    if not result:
        return f"{start} {measurement.job['error']['code']}: {measurement.job['error']['detail']}"
    start += f" {(result['region'] or {}).get('name') or '':9} {result['cycles']['value']:7.2f}"
    if not measurement.elements_per_trip:
        return f"{start}, but this loop does not do the plain program's work"
    low, high = measurement.plain_range
    remarks = [warning["code"] for warning in result["warnings"]]
    remarks += [] if build.is_quiet else ["(plain figure from a busy core)"]
    return (f"{start}, plain {low:6.2f} to {high:6.2f} {measurement.distance:+5.0%}, "
            f"{measurement.elements_per_trip:.4g} a trip {' '.join(remarks)}").rstrip()


def has_right_stride(measurement: Measurement) -> bool:
    expected = measurement.build.kernel.stride * (measurement.elements_per_trip or 0)
    return bool(abs((measurement.job["result"].get("stride") or 0) - expected) <= 0.01 * expected)


def score_figures(measurements: list[Measurement], board: Scoreboard) -> None:
    counts = Counter(each.outcome for each in measurements)
    share = {outcome: 100 * counts[outcome] / len(measurements)
             for outcome in ("within", "outside", "noisy", "wrong loop")}
    board.at_least("trusted, and within 10% of the plain range", share["within"], 90, "%")
    board.at_most("trusted, and outside it", share["outside"], 2, "%")
    board.at_most("refused", counts["refused"], 0, "")
    board.note("noisy", share["noisy"], "%")
    board.note("a loop was timed that does not do the work", share["wrong loop"], "%")
    timed = [each for each in measurements if each.outcome in ("within", "outside", "noisy")]
    if timed:
        board.note("median distance from the plain range",
                   100 * median(abs(each.distance) for each in timed), "%")
        board.note("stride matches the plain program's",
                   percent([has_right_stride(each) for each in timed]), "%")
    board.note("plain figures from a busy core",
               percent([not each.build.is_quiet for each in measurements]), "%")


def differing_pairs(measurements: list[Measurement]) -> list[list[Measurement]]:
    """A sample for each kernel, in random order, of builds that uopd can time."""
    pairs = []
    for name in sorted({each.build.kernel.name for each in measurements}):
        builds = [each for each in measurements if each.build.kernel.name == name]
        generator = random.Random(name)
        # Drawn before any is left out, so that the sample changes little from run to run.
        drawn = [generator.sample(pair, 2) for pair in combinations(builds, 2)]
        generator.shuffle(drawn)
        pairs += [[a, b] for a, b in drawn if "result" in a.job and "result" in b.job
                  and (is_faster(a.build, b.build) or is_faster(b.build, a.build))
                  ][:PAIRS_PER_KERNEL]
    return pairs


def is_faster(a: Build, b: Build) -> bool:
    return REAL_DIFFERENCE * max(a.costs) < min(b.costs)


def score_verdicts(daemon: Daemon, measurements: list[Measurement], board: Scoreboard) -> None:
    wrong, undecided = 0, []
    for a, b in differing_pairs(measurements):
        job = post(daemon, "/v1/comparisons", {"a": a.request, "b": b.request})
        verdict = job["result"].get("verdict") if "result" in job else None
        undecided.append(verdict in (None, "unsure"))
        if verdict != ("a_faster" if is_faster(a.build, b.build) else "b_faster"):
            wrong += not undecided[-1]
            print(f"  {'no' if undecided[-1] else 'wrong'} verdict "
                  f"({job['error']['code'] if 'error' in job else verdict}): an element takes",
                  " and ".join(f"{median(each.build.costs):.3f} in {each.build.name}"
                               for each in (a, b)), flush=True)
    board.note("pairs of builds compared", len(undecided), "")
    board.at_most("wrong verdicts", wrong, 0, "")
    board.note("pairs with no verdict", percent(undecided), "%")


def time_plain_builds(daemon: Daemon, pattern: str, keep: Path | None) -> list[Build]:
    host = daemon.get("/v1/host")
    clang = find_llvm_tool("clang")
    if host["architecture"] != "x86_64" or not clang or not shutil.which("gcc"):
        print("\nNo kernel was measured: that needs x86-64, gcc and clang")
        return []
    flags = set(Path("/proc/cpuinfo").read_text().split())
    kernels = [kernel for kernel in kernel_call.load(pattern) if flags.issuperset(kernel.needs)]
    if not kernels:
        raise SystemExit(f"No kernel that this CPU can run matches '{pattern}'")
    print(f"\nKernels: {len(kernels)}, by gcc and {clang} at {len(kernel_plain.LEVELS)} levels; "
          "cycles a trip", flush=True)
    folder = keep.resolve() if keep else daemon.folder / "kernels"
    # The daemon closes a connection that idles for as long as the plain programs take.
    daemon.connection.close()
    return kernel_plain.measure(kernels, ["gcc", clang], folder, host["cores"][0])


def measure(daemon: Daemon, builds: list[Build], lists_all: bool, board: Scoreboard) -> None:
    measurements = []
    for build in builds:
        measurements.append(ask(daemon, build))
        if lists_all or measurements[-1].outcome != "within":
            print(describe(measurements[-1]), flush=True)
    with board.section(f"{len(measurements)} builds, as loops"):
        score_figures(measurements, board)
        score_verdicts(daemon, measurements, board)
