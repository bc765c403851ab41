"""What calls of tests/data/functions.c must give, on any architecture."""
from __future__ import annotations

import base64
import subprocess
from pathlib import Path

FUNCTIONS = Path(__file__).resolve().parents[1] / "data/functions.c"
VALUES = {
    "dot(f32[100]=1.5, f32[100]=2, 100)": "300",
    "mix(-1, 2, 3, 4.5f, 1, 1, 1, 1, 1, 10, 100)": "5144",
    "offset_of(u8[7])": "0",
    "offset_of(f32[9]=1+4)": "4",
    "count_in_thread(3)": "42",
    "through_table(5)": "22",
    "calls_chosen(4)": "9",
    "use_library(str[5]=65, 2)": "11",
    "has_absent()": "0",
    "distance(i32[7], end)": "7",
    "count_links(u8[4K]=chain)": "64",
}


def build(compiler: str, folder: Path, source: Path, *flags: str) -> str:
    """The file, as a request's `object`."""
    output = folder / "built"
    subprocess.run([compiler, "-O2", "-g", source, *flags, "-o", output, "-lm"], check=True)
    return base64.b64encode(output.read_bytes()).decode()
