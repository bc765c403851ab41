"""uopd's targets for accuracy and speed, measured on this machine. Run nothing else meanwhile."""
from __future__ import annotations

import argparse
import sys
from pathlib import Path

import accuracy
import audit
import calls
import cases
import comparisons
import corpus
import exported
import fairness
import forms
import kernels
import library_blocks
import models
import pipeline
import sharing
import speed
import unknown_cpu
from harness import Daemon
from targets import Scoreboard

# Speed comes early, since it ends with the memory of a daemon that keeps no batch.
PARTS = ["accuracy", "speed", "comparisons", "kernels", "kernel_calls", "calls", "corpus",
         "libraries", "sharing", "fairness", "forms", "sweep", "pipeline", "audit", "unknown",
         "models", "model_kernels", "audit_forms", "export"]


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reference", type=Path, action="append", default=[],
                        help="a CSV of uarch, form, latency, inverse_throughput and ports")
    parser.add_argument("--corpus", type=Path, action="append", default=[],
                        help="a BHive CSV: hex, then Skylake's value or a program's name")
    parser.add_argument("--baseline", type=Path, metavar="BUILD_DIR",
                        help="another build of uopd, to compare the time of a corpus with")
    parser.add_argument("--kernels", default="", metavar="PATTERN",
                        help="only the kernels whose names hold this regular expression")
    parser.add_argument("--keep", type=Path, metavar="DIR",
                        help="keep the kernels' builds and plain figures here, and use them again")
    parser.add_argument("--runs", type=int, default=100, help="of each snippet (100)")
    parser.add_argument("--only", choices=PARTS, action="append")
    return parser.parse_args()


def main() -> int:
    arguments = parse_arguments()
    parts = arguments.only or PARTS
    board = Scoreboard()
    with Daemon() as daemon:
        host = daemon.get("/v1/host")
        print(f"{host['cpu']}, mapping {host['mapping']}, Linux {host['kernel']}, cycles by "
              f"{'counter' if host['pmu'] else 'timer'}")
        if "accuracy" in parts:
            tables = [Path(__file__).with_name("known_costs.csv"), *arguments.reference]
            accuracy.measure(daemon, cases.load(tables, host["mapping"]), arguments.runs, board)
        if "speed" in parts:
            speed.measure_round_trips(daemon, 2 * arguments.runs, board)
            speed.measure_idle(daemon, board)
        if "comparisons" in parts:
            comparisons.measure(daemon, arguments.runs, board)
        if "pipeline" in parts and host["architecture"] == "x86_64":
            pipeline.measure(daemon, host["mapping"], board)
        if "unknown" in parts and host["architecture"] == "x86_64" and host["mapping"]:
            unknown_cpu.measure(daemon, arguments.runs, board)
        wants_builds = {"kernels", "kernel_calls", "model_kernels"}.intersection(parts)
        builds = (kernels.time_plain_builds(daemon, arguments.kernels, arguments.keep)
                  if wants_builds else [])
        if builds and "kernels" in parts:
            kernels.measure(daemon, builds, bool(arguments.kernels), board)
        if builds and "kernel_calls" in parts:
            calls.measure_kernels(daemon, builds, board)
        if "calls" in parts and host["architecture"] == "x86_64":
            calls.measure_libraries(daemon, board)
            calls.measure_speed(daemon, board)
        if "corpus" in parts and arguments.corpus:
            for path in arguments.corpus:
                corpus.measure(daemon, path, arguments.baseline, corpus.BHIVE_SPEEDUP, board)
        elif "corpus" in parts:
            print("\nNo corpus was measured: name one with make bench CORPUS=FILE")
        if "libraries" in parts and host["architecture"] == "x86_64":
            corpus.measure(daemon, library_blocks.write_corpus(daemon.folder), arguments.baseline,
                           corpus.LIBRARY_SPEEDUP, board)
        if {"models", "model_kernels"}.intersection(parts) and host["architecture"] == "x86_64":
            models.measure(daemon, [*arguments.corpus, library_blocks.write_corpus(daemon.folder)],
                           builds if "model_kernels" in parts else [], board)
        if "audit" in parts:
            audit.measure(daemon, next(iter(arguments.corpus), None), board)
        if "audit_forms" in parts and host["architecture"] == "x86_64":
            audit.measure_forms(daemon, board)
        if "export" in parts:
            exported.measure(daemon, arguments.corpus, board)
        if "forms" in parts:
            forms.measure_accuracy(daemon, arguments.reference, board)
        if "sweep" in parts:
            forms.measure_sweep(daemon, board)
        if "sharing" in parts:
            sharing.measure(daemon, 2 * arguments.runs, board)
        if "sharing" in parts and host["architecture"] == "x86_64":
            sharing.measure_feeding(daemon, board)
    if "fairness" in parts and host["architecture"] == "x86_64":
        fairness.measure(board)
    print("\nSummary", *board.lines, sep="\n")
    return 1 if board.missed else 0


if __name__ == "__main__":
    sys.exit(main())
