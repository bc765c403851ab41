"""A corpus of basic blocks, cut from the machine's own libraries."""
from __future__ import annotations

import random
import re
import subprocess
from pathlib import Path

LIBRARIES = "libsqlite3.so.0", "libz.so.1", "libm.so.6"
BLOCKS_OF_EACH = 1000
INSTRUCTION = re.compile(r"(?m)^ +([0-9a-f]+):\t([0-9a-f ]+)\t(.*)$")
ENDS_BLOCK = re.compile(r"(notrack |bnd |repz )?(j|call|ret|loop|syscall|ud2|hlt|int3)")
PADDING = re.compile(r"(data16 |cs )*(nop|xchg +%ax,%ax)")


def find_library(name: str) -> str:
    known = subprocess.check_output(["/sbin/ldconfig", "-p"], text=True)
    return next(line.split()[-1] for line in known.splitlines() if line.split()[0] == name)


def cut_blocks(library: str) -> set[str]:
    """As in BHive, a block leaves out the branch that ends it."""
    listing = subprocess.check_output(["objdump", "-d", "-j", ".text", "--insn-width=16", library],
                                      text=True)
    targets = set(re.findall(r"\t(?:j\w+|call) +([0-9a-f]+) ", listing))
    blocks, block = set(), ""
    for address, code, text in INSTRUCTION.findall(listing):
        if address in targets or ENDS_BLOCK.match(text):
            blocks.add(block)
            block = ""
        if not ENDS_BLOCK.match(text) and not PADDING.match(text):
            block += code.replace(" ", "")
    return blocks - {""}


def write_corpus(folder: Path) -> Path:
    draw = random.Random(1)
    rows = [f"{block},{name}\n" for name in LIBRARIES
            for block in draw.sample(sorted(cut_blocks(find_library(name))), BLOCKS_OF_EACH)]
    draw.shuffle(rows)
    path = folder / "libraries.csv"
    path.write_text("hex,label\n" + "".join(rows))
    return path
