"""Audits: how long they take, and whether a plain program confirms what they find."""
from __future__ import annotations

import json
import re
import subprocess
import time
from pathlib import Path
from typing import Any

from corpus import DUPLICATE, run_batch
from harness import BUILD, Daemon
from models import run_uop
from plain_forms import time_form
from speed import find_llvm_tool
from targets import Scoreboard

TARGET_BLOCKS, TARGET_SECONDS = 2000, 30
CONFIRMED_CLUSTERS = 20


def run_audit(daemon: Daemon, saved: Path) -> tuple[str, float]:
    """Its summary, and the seconds that it took."""
    command = [str(BUILD / "uop"), "-H", str(daemon.socket), "audit", str(saved), "-o",
               str(saved.with_suffix(".html"))]
    start = time.perf_counter()
    summary = subprocess.run(command, capture_output=True, text=True).stderr
    return summary, time.perf_counter() - start


def measure(daemon: Daemon, corpus: Path | None, board: Scoreboard) -> None:
    if not corpus or not find_llvm_tool("llvm-mca"):
        print("\nNo audit was made: it needs the package llvm, and make bench CORPUS=FILE")
        return
    jobs, _ = run_batch(daemon, corpus, *DUPLICATE, "--budget-ms", "20")
    print(f"\nAudit: {len(jobs)} blocks, duplicated")
    saved = daemon.folder / "measured.jsonl"
    saved.write_text("".join(json.dumps(job) + "\n" for job in jobs))
    summary, seconds = run_audit(daemon, saved)
    print(*(f"  {line}" for line in summary.splitlines()), sep="\n")
    found = re.search(r"over (\d+) blocks?: mean (\S+)%, median (\S+)%; (\S+)%", summary)
    if not found:
        board.at_least("blocks audited", 0, 1, "")
        return
    compared, mean, median, close = map(float, found.groups())
    # Noisy blocks are not predicted, so they must not count towards the pace.
    board.at_most(f"audit of {TARGET_BLOCKS} measured blocks", seconds * TARGET_BLOCKS / compared,
                  TARGET_SECONDS, "s")
    board.note("llvm-mca against uopd, mean error", mean, "%")
    board.note("llvm-mca against uopd, median error", median, "%")
    board.note("llvm-mca within 10% of uopd", close, "%")


def is_confirmed(daemon: Daemon, finding: Any) -> bool:
    """Within 10% of the plain figure, which LLVM's is not."""
    measured, predicted = finding["measured"]["value"], finding["predicted"]["value"]
    plain = None
    if finding["figure"] in ("latency", "inverse_throughput"):
        plain = time_form(finding["subject"], finding["pairs"] and finding["pairs"].split()[0],
                          daemon.folder, daemon.get("/v1/host")["cores"][0])
    print(f"  {finding['cluster']:2} {finding['subject']:36} {finding['figure']:18} "
          f"uopd {measured:5.2f}"
          f", LLVM {predicted:6.2f}, plain {f'{plain:.2f}' if plain else 'not timed'}")
    return bool(plain and abs(measured / plain - 1) <= 0.1 < abs(predicted / plain - 1))


def score_forms(daemon: Daemon, source: list[str], board: Scoreboard) -> None:
    start = time.perf_counter()
    lines = run_uop(daemon, "audit", *source, "--json").splitlines()
    board.at_most("time for all forms", time.perf_counter() - start, 120, "s")
    firsts = {each["cluster"]: each for each in map(json.loads, reversed(lines))}
    board.at_least(f"of the first {CONFIRMED_CLUSTERS} clusters, confirmed", sum(
        is_confirmed(daemon, firsts[rank]) for rank in sorted(firsts)[:CONFIRMED_CLUSTERS]), 18, "")


def measure_forms(daemon: Daemon, board: Scoreboard) -> None:
    if not find_llvm_tool("llvm-mca"):
        return
    table, model = daemon.folder / "forms.jsonl", daemon.get("/v1/models")["host"]
    run_uop(daemon, "table", "-o", table)
    sources = {"a table": ["--from", str(table)],
               **({"the model": ["--model", model]} if model else {})}
    for name, source in sources.items():
        print(f"\nAudit of every form, from {name}", flush=True)
        with board.section(f"audit from {name}"):
            score_forms(daemon, source, board)
