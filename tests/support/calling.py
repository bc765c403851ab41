"""What calls of tests/data/functions.c and structures.c must give, on any architecture."""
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
STRUCTURES = FUNCTIONS.with_name("structures.c")
STRUCTURE_VALUES = {
    "sum_span({i16[100]=3, 100})": "300",
    "swap_mixed({1.5, -7, 2})": "{2, -6, 1.5}",
    "scale(2, {1, 2, 3,})": "{2, 4, 6}",
    "weigh(1, {{0.5}, i32[1]=9, 65}, 4)": "{{1.5, 9, 4}, 0x0, 65}",
    "crowded(1, 1, 1, 1, 1, {i16[2]=1, 2}, 3, {i16[4]=1, 4}, 6)": "64325",
    "many_floats({0, 0, 1}, {0, 0, 2}, {0, 0, 3}, 4)": "4321",
    "repack({5, 6})": "{6, 5}",
    "bump({3, -20, 1000})": "{4, -21, 1000}",
    "as_real(0)": "0",
    "as_real({0x40000000})": "2",
    "multiply({1, 2, 3}, 2)": "{2, 4, 6, 0}",
    "turn({1, 2})": "{-2, 1}",
    "halve(-1, 5)": "-2.5",
    "widen(1, -3)": "-6",
    "widen(64, 3)": "0x30000000000000000",
    "sum_nodes(&{&{&{NULL, 1}, 20}, 300})": "321",
    "through_pointer(&{i16[10]=2, 10}, &{5})": "25",
}


def build(compiler: str, folder: Path, source: Path, *flags: str) -> str:
    """The file, as a request's `object`."""
    output = folder / "built"
    subprocess.run([compiler, "-O2", "-g", source, *flags, "-o", output, "-lm"], check=True)
    return base64.b64encode(output.read_bytes()).decode()
