"""Blocks from real programs, in BHive's CSV: how many run, how repeatably, and how fast."""
from __future__ import annotations

import csv
import json
import re
import subprocess
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from statistics import mean, median
from typing import Any

from accuracy import percent
from harness import BUILD, Daemon
from speed import find_llvm_tool, milliseconds
from targets import Scoreboard

SKYLAKES = ("skylake", "skylake-avx512", "cascadelake")
PEER_BLOCKS = 200
RUNS = 5
# How many times llvm-exegesis's blocks a second.
BHIVE_SPEEDUP, LIBRARY_SPEEDUP, BUSY_SPEEDUP = 35, 25, 8
# In a run on a quiet core, hardly any item needs a second attempt.
QUIET_ATTEMPTS = 1.02
DUPLICATE = ("--repetition", "duplicate")
REGISTERS = "RAX RBX RCX RDX RSI RDI RBP R8 R9 R10 R11 R12 R13 R14 R15".split()


@dataclass
class Runs:
    jobs: list[list[Any]] = field(default_factory=list)
    seconds: list[float] = field(default_factory=list)
    baseline_seconds: list[float] = field(default_factory=list)
    peer_ms: list[float] = field(default_factory=list)  # a block's mean, around each run


def run_batch(daemon: Daemon, corpus: Path, *options: str,
              build: Path = BUILD) -> tuple[list[Any], float]:
    """The jobs, and the seconds that `uop batch` took on one core."""
    command = [str(build / "uop"), "-H", str(daemon.socket), "batch", str(corpus), "--json",
               "--core", str(daemon.get("/v1/host")["cores"][0]), *options]
    # The daemon closes a connection that idles through a long batch.
    daemon.connection.close()
    start = time.perf_counter()
    output = subprocess.run(command, capture_output=True, text=True).stdout
    return [json.loads(line) for line in output.splitlines()], time.perf_counter() - start


def repeat_batch(daemon: Daemon, corpus: Path, blocks: int, options: tuple[str, ...],
                 baseline: Path | None, peer_blocks: list[str]) -> Runs:
    """The baseline and llvm-exegesis take turns with this build, to meet the same noise."""
    runs = Runs()

    def run_whole(on: Daemon, build: Path) -> tuple[list[Any], float]:
        jobs, seconds = run_batch(on, corpus, *options, build=build)
        if len(jobs) != blocks:
            raise RuntimeError(f"{build}/uop gave {len(jobs)} jobs for {blocks} blocks of {corpus}")
        return jobs, seconds

    with ExitStack() as stack:
        other = stack.enter_context(Daemon(program=baseline / "uopd")) if baseline else None
        for turn in range(RUNS):
            theirs = time_peer(peer_blocks[turn::2 * RUNS], daemon.folder)
            jobs, seconds = run_whole(daemon, BUILD)
            theirs += time_peer(peer_blocks[RUNS + turn::2 * RUNS], daemon.folder)
            runs.peer_ms += [mean(theirs)] if theirs else []
            runs.jobs.append(jobs)
            runs.seconds.append(seconds)
            if other and baseline:
                runs.baseline_seconds.append(run_whole(other, baseline)[1])
    return runs


def time_peer(blocks: list[str], folder: Path) -> list[float]:
    """Milliseconds a block. A run that fails counts too, which flatters llvm-exegesis."""
    peer, disassembler = find_llvm_tool("llvm-exegesis"), find_llvm_tool("llvm-mc")
    times = []
    for block in blocks if peer and disassembler else []:
        spelt = " ".join(map(hex, bytes.fromhex(block)))
        text = subprocess.check_output([str(disassembler), "--disassemble"], input=spelt, text=True)
        file = folder / "block.s"
        file.write_text("".join(f"# LLVM-EXEGESIS-DEFREG {name} 0\n" for name in REGISTERS) + text)
        command = [str(peer), "--mode=latency", "--use-dummy-perf-counters",
                   f"--snippets-file={file}"]
        times.append(milliseconds(lambda: subprocess.run(command, capture_output=True)))
    return times


def trusted_cycles(job: Any) -> float | None:
    result = job.get("result")
    return float(result["cycles"]["value"]) if result and result["quality"] == "trusted" else None


def score_agreement(runs: Runs, rows: list[list[str]], board: Scoreboard) -> None:
    jobs = [job for run in runs.jobs for job in run]
    board.at_least("blocks measured", percent(["result" in job for job in jobs]), 99, "%")
    board.at_least("blocks trusted", percent([bool(trusted_cycles(job)) for job in jobs]), 95, "%")
    blocks = [sorted(filter(None, map(trusted_cycles, block))) for block in zip(*runs.jobs)]
    close = [high <= 1.02 * low for block in blocks for low, high in combinations(block, 2)]
    board.at_least("pairs of trusted results within 2%", percent(close), 99, "%")
    spreads = sorted((block[-1] / block[0], row[0], block)
                     for block, row in zip(blocks, rows) if len(block) > 1)
    board.at_most(f"blocks over 10% apart in {RUNS} runs",
                  percent([spread > 1.1 for spread, _, _ in spreads]), 0.5, "%")
    for spread, code, block in spreads[-10:]:
        if spread > 1.1:
            print("  apart:", *(f"{cycles:.2f}" for cycles in block), code)
    print("  not trusted, in all runs:", dict(Counter(
        job["error"]["code"] if "error" in job else job["result"]["warnings"][-1]["code"]
        for job in jobs if not trusted_cycles(job))))


def score_time(runs: Runs, board: Scoreboard) -> None:
    print("  seconds:", *(f"{seconds:.1f}" for seconds in runs.seconds))
    board.note("blocks a second, on one core", len(runs.jobs[0]) / mean(runs.seconds), "")
    if runs.baseline_seconds:
        print("  the baseline's:", *(f"{seconds:.1f}" for seconds in runs.baseline_seconds))
        ratios = [ours / theirs for ours, theirs in zip(runs.seconds, runs.baseline_seconds)]
        board.at_most("time of a batch, over the baseline's", median(ratios), 1.25, "x")


def score_published(jobs: list[Any], rows: list[list[str]], board: Scoreboard) -> None:
    differences = sorted((abs(100 * job["result"]["cycles"]["value"] / float(row[1]) - 1), row[0])
                         for job, row in zip(jobs, rows) if "result" in job)
    board.at_least("within 10% of the published value",
                   percent([difference <= 0.1 for difference, _ in differences]), 90, "%")
    board.at_most("median difference from the published value",
                  100 * median(difference for difference, _ in differences), 2.5, "%")
    for difference, block in differences[-10:]:
        print(f"  outlier, {difference:.0%} off: {block}")


def score_peer(runs: Runs, quiet_target: int, board: Scoreboard) -> None:
    board.note("blocks a second, llvm-exegesis", 1000 / mean(runs.peer_ms), "")
    speedups: dict[str, list[float]] = {"quiet": [], "busy": []}
    for jobs, seconds, peer_ms in zip(runs.jobs, runs.seconds, runs.peer_ms):
        attempts = mean(job.get("attempts", 1) for job in jobs)
        speedup = len(jobs) / seconds * peer_ms / 1000
        speedups["quiet" if attempts <= QUIET_ATTEMPTS else "busy"].append(speedup)
        print(f"  {speedup:.1f} times llvm-exegesis, with {attempts:.2f} attempts an item")
    for host, target in ("quiet", quiet_target), ("busy", BUSY_SPEEDUP):
        if speedups[host]:
            board.at_least(f"faster than llvm-exegesis, {len(speedups[host])} {host} runs",
                           median(speedups[host]), target, "x")


def measure(daemon: Daemon, corpus: Path, baseline: Path | None, quiet_target: int,
            board: Scoreboard) -> None:
    with open(corpus, newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.reader(file) if row and row[0] != "hex"]
    has_values = all(row[1:] and re.fullmatch(r"[\d.]+", row[1]) for row in rows)
    is_skylake = daemon.get("/v1/host")["mapping"] in SKYLAKES
    sample = [row[0] for row in rows[::max(1, len(rows) // PEER_BLOCKS)]]
    for name, options in ("default repetition", ()), ("duplicated", DUPLICATE):
        print(f"\nCorpus {corpus.name}: {len(rows)} blocks, {name}, {RUNS} runs")
        # BHive and llvm-exegesis both duplicate a block, so only that is compared with them.
        runs = repeat_batch(daemon, corpus, len(rows), options, baseline, sample if options else [])
        with board.section(f"{corpus.name}, {name}"):
            score_agreement(runs, rows, board)
            if options and has_values and is_skylake:
                score_published(runs.jobs[0], rows, board)
            elif options and has_values:
                print("  The published values are Skylake's, so agreement with them was not taken.")
            score_time(runs, board)
            if runs.peer_ms:
                score_peer(runs, quiet_target, board)
