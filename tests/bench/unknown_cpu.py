"""Whether a daemon without the shipped mapping gives the figures of one that has it."""
from __future__ import annotations

import subprocess
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from accuracy import PAUSE_SECONDS, percent
from harness import BUILD, Daemon
from targets import Scoreboard

# Each crowds the unit of some canary, but for the chains at the end.
SNIPPETS = [
    "vmulps ymm1, ymm2, [rsi]; test eax, ebx",
    "vmulps ymm1, ymm2, [rsi]; vaddps ymm3, ymm4, ymm5; test eax, ebx; test ecx, edx",
    "vmulps ymm0, ymm8, ymm9; vaddps ymm1, ymm8, ymm9",
    "vpaddd ymm0, ymm8, [rsi]; vmovdqu [rdi], ymm0",
    "pand xmm0, xmm8; pand xmm1, xmm8; pand xmm2, xmm8; pand xmm3, xmm8; pand xmm4, xmm8",
    "pshufd xmm0, xmm1, 0; paddd xmm2, xmm3",
    "test rax, rbx",
    "lea rax, [rbx + rcx]; lea rdx, [rbx + rcx]; imul r8, rbx, 3",
    "mov rax, [rsi]; mov rbx, [rsi + 64]",
    "mov [rdi], rax; mov [rdi + 8], rbx",
    "mov rax, [rsi]; add rax, rbx; mov [rdi], rax",
    "nop dword ptr [rax]",
    "popcnt rax, rbx",
    "imul rax, rax",
    "addps xmm0, xmm1; mulps xmm0, xmm1",
]
FRESH_DAEMONS = 10
BUDGET_MS = 200

Figures = dict[str, list[float | None]]  # by snippet; None for a noisy result


def sweep(daemons: dict[str, Daemon], count: int, pause: float) -> dict[str, Figures]:
    """The daemons take turns, so that a noisy spell falls on all alike."""
    figures: dict[str, Figures] = {name: {text: [] for text in SNIPPETS} for name in daemons}
    for text in SNIPPETS * count:
        for name, daemon in daemons.items():
            time.sleep(pause)
            result = daemon.result(asm=text, budget_ms=BUDGET_MS)
            trusted = result["quality"] == "trusted"
            figures[name][text].append(result["cycles"]["value"] if trusted else None)
    return figures


def score(figures: Figures, shipped: Figures, is_judged: bool, board: Scoreboard) -> None:
    close = []
    for text, values in figures.items():
        truth = median([value for value in shipped[text] if value] or [float("nan")])
        errors = [value / truth - 1 for value in values if value]
        close += [abs(error) <= 0.03 for error in errors]
        if far := [f"{error:+.0%}" for error in errors if abs(error) > 0.03]:
            print(f"  {text:.60}: {truth:.2f}, but", *far[:8])
    trusted = percent([value is not None for values in figures.values() for value in values])
    for name, value, target in [("trusted results within 3%", percent(close), 98),
                                ("trusted", trusted, 90)]:
        if is_judged:
            board.at_least(name, value, target, "%")
        else:
            board.note(name, value, "%")


def time_first_result(folder: Path) -> float:
    with Daemon("--conf-dir", folder) as daemon:
        start = time.monotonic()
        daemon.result(asm=SNIPPETS[0])
        return time.monotonic() - start


def measure(shipped: Daemon, count: int, board: Scoreboard) -> None:
    with ExitStack() as stack:
        empty, drafted = (Path(stack.enter_context(tempfile.TemporaryDirectory())) for _ in "ab")
        empty.chmod(0o755)
        drafted.chmod(0o755)
        (drafted / "mine.yaml").write_bytes(subprocess.check_output(
            [BUILD / "uop", "--local", "--conf-dir", empty, "mapping", "new"]))
        board.at_most("slowest first result without a mapping",
                      max(time_first_result(empty) for _ in range(FRESH_DAEMONS)), 2, "s")
        daemons = {"the shipped mapping": shipped,
                   "no mapping": stack.enter_context(Daemon("--conf-dir", empty)),
                   "a new mapping": stack.enter_context(Daemon("--conf-dir", drafted))}
        shipped_figures: Figures = {text: [] for text in SNIPPETS}
        for setting, runs, pause in [("back to back", count, 0),
                                     ("after pauses", max(count // 5, 3), PAUSE_SECONDS)]:
            figures = sweep(daemons, runs, pause)
            for text, values in figures["the shipped mapping"].items():
                shipped_figures[text] += values
            for name, daemon in daemons.items():
                print(f"\nWith {name}, {setting}")
                with board.section(f"with {name}, {setting}"):
                    score(figures[name], shipped_figures, daemon is not shipped, board)
