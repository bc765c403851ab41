"""An audit of measured blocks: how long it takes, and how far llvm-mca is from the hardware."""
from __future__ import annotations

import json
import re
import subprocess
import time
from pathlib import Path

from corpus import DUPLICATE, run_batch
from harness import BUILD, Daemon
from speed import find_llvm_tool
from targets import Scoreboard

TARGET_BLOCKS, TARGET_SECONDS = 2000, 30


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
