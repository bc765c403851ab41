"""uopd's model of this CPU: how fast it is learnt, and how near it comes to the measurements."""
from __future__ import annotations

import json
import subprocess
import time
from pathlib import Path
from statistics import mean, median
from typing import Any

import kernels
from accuracy import percent
from corpus import run_batch
from harness import BUILD, SOURCE, Daemon
from kernel_plain import Build
from speed import find_llvm_tool
from targets import Scoreboard


def run_uop(daemon: Daemon, *arguments: str | Path) -> str:
    daemon.connection.close()  # it would idle for too long
    return subprocess.run([BUILD / "uop", "-H", daemon.socket, *arguments], text=True, check=False,
                          capture_output=True).stdout


def learn(daemon: Daemon, folder: Path) -> float:
    """Leaves a model in the folder, and gives the seconds that it took."""
    folder.mkdir()
    start = time.perf_counter()
    run_uop(daemon, "model", "learn", "-o", folder / "learnt.model.yaml")
    return time.perf_counter() - start


def start_with(folder: Path) -> Daemon:
    return Daemon("--conf-dir", SOURCE / "conf.d", "--conf-dir", folder)


def predict_corpus(daemon: Daemon, corpus: Path, *options: str) -> tuple[list[float | None], float]:
    jobs, seconds = run_batch(daemon, corpus, "--predict-only", *options)
    return [job["result"]["cycles"]["value"] if "result" in job else None for job in jobs], seconds


def errors_of(predicted: list[float | None], measured: list[Any]) -> list[float]:
    """In percent, for each trusted block. One that was not predicted is 100% off."""
    return [100 * abs(cycles / job["result"]["cycles"]["value"] - 1) if cycles else 100
            for cycles, job in zip(predicted, measured)
            if job.get("result", {}).get("quality") == "trusted"]


def score_corpus(daemon: Daemon, corpus: Path, repetition: str, board: Scoreboard) -> None:
    options = "--repetition", repetition
    measured, _ = run_batch(daemon, corpus, *options)
    predicted, seconds = predict_corpus(daemon, corpus, *options, "--engine", "uopd")
    errors = errors_of(predicted, measured)
    board.at_most("mean error", mean(errors), 5, "%")
    board.at_most("median error", median(errors), 1.5, "%")
    board.at_least("within 10%", percent([error <= 10 for error in errors]), 90, "%")
    if find_llvm_tool("llvm-mca"):
        by_llvm, llvm_seconds = predict_corpus(daemon, corpus, *options, "--engine", "llvm")
        llvm_error = mean(errors_of(by_llvm, measured))
        board.note("llvm-mca's mean error", llvm_error, "%")
        board.at_most("mean error, as a share of llvm-mca's", mean(errors) / llvm_error, 0.25, "")
        board.note("a prediction in a batch", 1000 * seconds / len(predicted), "ms")
        board.at_least("speed, as a multiple of llvm-mca's", llvm_seconds / seconds, 10, "x")


def score_kernels(daemon: Daemon, builds: list[Build], board: Scoreboard) -> None:
    """A loop whose path depends on its data has no single prediction, and is left out."""
    errors = []
    for build in builds:
        request = kernels.ask(daemon, build).request
        result = kernels.post(daemon, "/v1/measurements",
                              {**request, "predict": True, "engine": "uopd"}).get("result")
        if (result and result["quality"] == "trusted"
                and result.get("prediction_error", {}).get("code") != "no_single_path"):
            cycles = result["prediction"] and result["prediction"]["cycles"]["value"]
            errors += errors_of([cycles], [{"result": result}])
            if errors[-1] > 25:
                print(f"  {build.name:32} measured {result['cycles']['value']:.2f}, predicted",
                      cycles or result["prediction_error"]["detail"])
    board.note("builds with a single path", len(errors), "")
    board.at_most("mean error on those", mean(errors), 10, "%")
    board.note("median error on those", median(errors), "%")


def score_forms(daemon: Daemon, board: Scoreboard) -> None:
    table = run_uop(daemon, "table", "--ports", "--format", "jsonl")
    rows = [row for row in map(json.loads, table.splitlines()) if row.get("inverse_throughput")]
    model = json.loads(run_uop(daemon, "model", "show", "--json"))
    modelled = {form: each["throughput"] for each in model["classes"] for form in each["forms"]}
    board.at_least("forms with ports", percent([bool(row["ports"]) for row in rows]), 90, "%")
    board.at_least("forms whose throughput is within 10%", percent(
        [abs(modelled.get(row["form"], 0) / row["inverse_throughput"]["value"] - 1) <= 0.1
         for row in rows]), 90, "%")


def measure(daemon: Daemon, corpora: list[Path], builds: list[Build], board: Scoreboard) -> None:
    print("\nModels: learning two", flush=True)
    folders = [daemon.folder / name for name in ("first", "second")]
    seconds = max(learn(daemon, folder) for folder in folders)
    has_avx512 = "avx512f" in Path("/proc/cpuinfo").read_text().split()
    board.at_most("learning a model", seconds / 60, 15 if has_avx512 else 5, "min")
    with start_with(folders[1]) as second:
        again, _ = predict_corpus(second, corpora[0], "--engine", "uopd")
    with start_with(folders[0]) as first:
        once, _ = predict_corpus(first, corpora[0], "--engine", "uopd")
        board.at_most("mean gap between two learnt models",
                      mean(100 * abs(a / b - 1) for a, b in zip(once, again) if a and b), 1, "%")
        score_forms(first, board)
        for corpus in corpora:
            for repetition in "loop", "duplicate":
                with board.section(f"the model on {corpus.name}, by {repetition}"):
                    score_corpus(first, corpus, repetition, board)
        if builds:
            with board.section("the model on the kernels"):
                score_kernels(first, builds, board)
