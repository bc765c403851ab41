"""Times an instruction form in a plain C program, with code that is made from its name alone."""
from __future__ import annotations

import re
import subprocess
from pathlib import Path

COPIES = 24
# Each has the same registers in the same order, and leaves rsi for addresses and r15 for the loop.
GENERAL = {
    "r64": "rbx rdx rdi r8 r9 r10 r11 r12 r13 r14 rax rcx".split(),
    "r32": "ebx edx edi r8d r9d r10d r11d r12d r13d r14d eax ecx".split(),
    "r16": "bx dx di r8w r9w r10w r11w r12w r13w r14w ax cx".split(),
    "r8": "bl dl dil r8b r9b r10b r11b r12b r13b r14b al cl".split(),
}
WIDTHS = {"8": "byte", "16": "word", "32": "dword", "64": "qword", "128": "xmmword",
          "256": "ymmword", "512": "zmmword"}
DESTINATIONS, SOURCE = 10, 10
READS_FLAGS = re.compile(r"(adc|sbb|rc[lr]|adox)")

PROGRAM = r"""
#include <stdio.h>
#include <x86intrin.h>
static _Alignas(4096) char memory[4096];
#define TIME(code) ({ \
    double best = 1e30; \
    for (int run = 0; run < 300; run++) { \
        double start = __rdtsc(); \
        __asm__ volatile("xor ebx, ebx; xor edx, edx; mov r15d, 1000; .p2align 6; 1:" code \
                         "; dec r15; jnz 1b" : : "S"(memory) : "rax", "rbx", "rcx", "rdx", "rdi", \
                         "r8", "r9", "r10", "r11", "r12", "r13", "r14", "r15", "memory", \
                         CLOBBERS); \
        double ticks = __rdtsc() - start; \
        best = ticks < best ? ticks : best; \
    } \
    best; })
int main(void)
{
    *(volatile char *)memory = 0; /* a masked load is slow on a page that is not there yet */
    _mm_setcsr(_mm_getcsr() | 0x8040);
    printf("%f\n", TIME(CODE) / TIME(".rept 100; add rax, rax; .endr") * 100);
}
"""


def operand_text(kind: str, register: int, offset: int, index: str) -> str:
    if kind in GENERAL:
        return GENERAL[kind][register]
    if kind in ("xmm", "ymm", "zmm"):
        return f"{kind}{register}"
    if memory := re.fullmatch(r"\[m(\d+)\]", kind):
        return f"{WIDTHS[memory[1]]} ptr [rsi + {offset}{index}]"
    return {"imm8": "2", "imm16": "0x1234", "imm32": "0x12345"}.get(kind, kind)


def instruction(form: str, registers: list[int], offset: int = 0, index: str = "") -> str:
    mnemonic, _, operands = form.partition(" ")
    return f"{mnemonic} " + ", ".join(
        operand_text(kind, register, offset, index)
        for kind, register in zip(operands.split(", ") if operands else [], registers))


def independent_copies(form: str) -> list[str]:
    size = int((re.findall(r"\[m(\d+)\]", form) or ["64"])[0]) // 8
    breaker = "xor ecx, ecx; " if READS_FLAGS.match(form) else ""
    return [breaker + instruction(form, [i % DESTINATIONS, *3 * [SOURCE]], i * max(size, 8))
            for i in range(2 * DESTINATIONS)]


def chain(form: str, pair: str) -> list[str] | None:
    """Only to the first operand. An address is chained through an index, since memory holds 0."""
    source, _, result = pair.partition("->")
    if result != "op1" or not re.fullmatch(r"op\d|base", source):
        return None
    if source == "base":
        return COPIES * [instruction(form, [0, *3 * [SOURCE]], index=" + rbx")]
    place = int(source[2]) - 1
    sources = [0 if each == place else SOURCE for each in (1, 2, 3)]
    return [instruction(form, [0, *sources])] * COPIES


def time_form(form: str, pair: str | None, folder: Path, core: int) -> float | None:
    """The cycles of a latency for that pair, or without one the inverse throughput. None where the
    form needs code that is not made here."""
    lines = chain(form, pair) if pair else independent_copies(form)
    clobbers = ", ".join(f'"xmm{i}"' for i in range(SOURCE + 1))
    (folder / "form.c").write_text(
        f'#define CODE "{"; ".join(lines or [])}"\n#define CLOBBERS {clobbers}{PROGRAM}')
    if not lines or subprocess.run(["gcc", "-O2", "-masm=intel", "form.c"], cwd=folder, check=False,
                                   capture_output=True).returncode:
        return None
    printed = subprocess.run(["taskset", "-c", str(core), folder / "a.out"], text=True, check=False,
                             capture_output=True).stdout
    return float(printed) / len(lines) if printed else None
