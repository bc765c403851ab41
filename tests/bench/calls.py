"""Calls: whether uopd gives what a function costs in a plain program, and how soon."""
from __future__ import annotations

import re
import subprocess
from pathlib import Path
from statistics import median
from typing import Any

import kernel_plain
from accuracy import percent
from harness import BUILD, Daemon
from kernel_plain import Build
from kernels import post
from speed import milliseconds
from targets import Scoreboard

TOLERANCE = 0.05
EXPONENTIALS = Path(__file__).with_name("library_exponentials.c")
LIBRARY_DRIVER = Path(__file__).with_name("library_driver.c")
SIZES = 64, 4096, 65536
PLACEMENTS, PLAIN_RUNS = 7, 3
LIBZ = {"object": {"library": "libz.so.1"}}
LIBRARY_CALLS: dict[str, dict[str, Any]] = {
    "memchr": {"call": "memchr(str[n], 0, n)"},
    "strlen": {"call": "strlen(str[n])"},
    "memcpy": {"call": "memcpy(str[n], str[n], n)"},
    "exponentials": {"call": "exponentials(f32[n], f32[n], n)", "source": EXPONENTIALS.read_text(),
                     "compiler": "gcc", "flags": ["-O2"]},
    "crc32": {"call": "crc32(1, str[n], n)", **LIBZ},
    "adler32": {"call": "adler32(1, str[n], n)", **LIBZ},
}
SMALL_FUNCTION = ("float dot(float *a, float *b, long n) {\n    float sum = %d;\n"
                  "    for (long i = 0; i < n; i++) sum += a[i] * b[i];\n    return sum;\n}\n")
SMALL_CALL = "dot(f32[n], f32[n], n)"


def call_of(build: Build) -> str:
    """The kernel's description in uopd's words. Its floats are from -1 to 1 unless it says."""
    text = ", ".join(build.kernel.arguments).replace("string[", "str[")
    text = re.sub(r"chain\[(\d+)\]", r"u8[\1]=chain", re.sub(r"(\d)n\b", r"\1*n", text))
    text = re.sub(r"\{(.*?)\}", lambda found: "&{" + ", ".join(found[1].split()) + "}", text)
    text = f"{{{text}}}" if build.kernel.takes_struct else text
    return build.kernel.name + "(" + re.sub(r"(f\d\d\[[^]]+\])(?!=)", r"\1=-1..1", text) + ")"


def judge_kernel(daemon: Daemon, build: Build) -> str:
    """As the plain program does, it takes a small call's cycles from a large one's."""
    kernel = build.kernel
    request = {"source": kernel.source.read_text(), "compiler": Path(build.compiler).name,
               "flags": kernel_plain.LEVELS[build.level], "call": call_of(build)}
    jobs = [post(daemon, "/v1/measurements", {**request, "parameters": {"n": n} if n else None})
            for n in ([kernel.n, kernel.n // 4] if kernel.n else [0])]
    if errors := [job["error"]["detail"] for job in jobs if "error" in job]:
        print(f"  refused  {build.name:32} {errors[0]}")
        return "refused"
    large, *small = (job["result"]["cycles"]["value"] for job in jobs)
    cycles, low, high = (large - sum(small)) / kernel.elements, min(build.costs), max(build.costs)
    distance = min(cycles / low - 1, 0) + max(cycles / high - 1, 0)
    outcome = ("noisy" if any(job["result"]["quality"] != "trusted" for job in jobs)
               else "within" if abs(distance) <= TOLERANCE else "outside")
    if outcome != "within":
        remarks = ["fresh data"] if jobs[0]["result"]["call"]["cycles_on_same_data"] else []
        remarks += [] if build.is_quiet else ["(plain figure from a busy core)"]
        print(f"  {outcome:8} {build.name:32} {cycles:7.3f}, plain {low:6.3f} to {high:6.3f} "
              f"{distance:+5.0%}", *remarks, flush=True)
    return outcome


def measure_kernels(daemon: Daemon, builds: list[Build], board: Scoreboard) -> None:
    print("\nThe kernels, called from source; cycles an element")
    outcomes = [judge_kernel(daemon, build) for build in builds]
    with board.section(f"{len(builds)} builds, called from source"):
        board.at_least("trusted, and within 5% of the plain range",
                       percent([each == "within" for each in outcomes]), 95, "%")
        for name in "outside", "noisy", "refused":
            board.note(name, percent([each == name for each in outcomes]), "%")


def plain_cycles(program: Path, name: str, size: int, core: int) -> float:
    """The median over placements of the buffers, each from its quietest run."""
    def run(seed: int) -> list[float]:
        return [*map(float, kernel_plain.run(program, name, *map(str, (size, core, seed))).split())]

    return median(min(run(seed) for _ in range(PLAIN_RUNS))[1] for seed in range(PLACEMENTS))


def measure_libraries(daemon: Daemon, board: Scoreboard) -> None:
    print("\nLibrary functions; cycles a call")
    program, core = daemon.folder / "plain", daemon.get("/v1/host")["cores"][0]
    kernel_plain.run("gcc", "-O2", LIBRARY_DRIVER, EXPONENTIALS, "-o", program, "-lm")
    close = []
    for name, request in LIBRARY_CALLS.items():
        for size in SIZES:
            plain = plain_cycles(program, name, size, core)
            result = daemon.result(**request, parameters={"n": size})
            error = result["cycles"]["value"] / plain - 1
            close.append(abs(error) <= TOLERANCE and result["quality"] == "trusted")
            print(f"  {name:14}{size:6} {result['cycles']['value']:10.1f}, plain {plain:10.1f} "
                  f"{error:+5.0%} {result['quality']}")
    board.at_least("library calls trusted, and within 5%", percent(close), 100, "%")


def measure_speed(daemon: Daemon, board: Scoreboard) -> None:
    """Each source is new, so that none is compiled already."""
    command = ["gcc", "-O2", "-march=native", "-c", "-x", "c", "-", "-o", "/dev/null"]
    compiling, answering, sweeping = [], [], []
    for turn in range(11):
        source = SMALL_FUNCTION % turn
        compiling.append(milliseconds(lambda: kernel_plain.run(*command, given=source)))
        answering.append(milliseconds(lambda: daemon.result(
            source=source, compiler="gcc", call=SMALL_CALL, parameters={"n": 1024})))
    for turn in range(5):
        (daemon.folder / "dot.c").write_text(SMALL_FUNCTION % (100 + turn))
        sweeping.append(milliseconds(lambda: subprocess.run(
            [BUILD / "uop", "-H", daemon.socket, "measure", "-f", daemon.folder / "dot.c", "--call",
             SMALL_CALL, "--set", "n=4..256K", "--elements", "n"], check=True,
            capture_output=True)))
    board.note("gcc alone, on a small function", median(compiling), "ms")
    board.at_most("a call of it, from source", median(answering),
                  round(1.5 * median(compiling) + 50), "ms")
    board.at_most("a sweep of 17 sizes, up to 1 MiB", median(sweeping) / 1000, 3, "s")
