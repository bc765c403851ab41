"""A kernel's description, and from it the same arguments for the plain program and for uopd.

The first line of kernels/NAME.c is a comment that describes the function NAME, in these fields:

    call      the arguments, in order; see below
    n         the largest size, a multiple of 64, at which the data takes 24 KiB at most
    elements  the work of a call; n by default, and a number where the trip count is constant
    data      `given` if the time depends on the data, so uopd is sent it; `fresh` if it is also
              shuffled before each call, lest a predictor learn it. By default uopd is sent none.
    loop      of nested loops, the one that is meant: `inner` or `outer`
    stride    the bytes of an element in the narrowest array that is read, if another is narrower
    passed    `struct` if the arguments are the members of one struct, which goes in registers
    needs     flags of /proc/cpuinfo

An argument is a count (`7`, `n`, `2n`, `n+2`), a float (`0.5f`), a double (`0.5`), or one of:

    i32[n]            an array of random values, or with `=5` or `=0..255` of those
    end               the end of the array before it
    string[n]=1..127  characters and a NUL
    chain[16384]      so many bytes, whose cache lines point to each other in one random cycle
    {i32[n] n}        a pointer to a struct of 64-bit fields
"""
from __future__ import annotations

import random
import re
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any

PAGE, LINE = 4096, 64
DATA_ADDRESS = 0x10000000
DATA_LIMIT = 24 * 1024 + LINE
INTEGER_REGISTERS = ["rdi", "rsi", "rdx", "rcx", "r8", "r9"]
FLOAT_REGISTERS = ["xmm0", "xmm1"]
CALLS = 8  # of each size, as in kernel_driver.c
FORMATS = {"u8": "B", "i16": "h", "i32": "i", "u32": "I", "u64": "Q", "f32": "f", "f64": "d",
           "string": "B", "chain": "B"}
ARRAY = re.compile(r"(\w+)\[([\w+]+)\](?:=([-\d.]+))?")
FIELDS = {"call", "n", "elements", "data", "loop", "stride", "passed", "needs"}


def evaluate(count: str, n: int) -> int:
    factor, has_n, rest = count.partition("n")
    return int(factor or 1) * n + int(rest or 0) if has_n else int(count)


def round_up(number: int, unit: int) -> int:
    return -(-number // unit) * unit


@dataclass
class Array:
    type: str
    count: str
    values: str
    address: int = 0

    @property
    def width(self) -> int:
        return struct.calcsize(FORMATS[self.type])

    def size(self, n: int) -> int:
        return self.width * evaluate(self.count, n)

    def content(self, n: int, generator: random.Random) -> bytes:
        if self.type == "chain":
            lines = generator.sample(range(0, self.size(n), LINE), self.size(n) // LINE)
            following = dict(zip(lines, lines[1:] + lines[:1]))
            return b"".join(struct.pack("Q", self.address + following[line]).ljust(LINE, b"\0")
                            for line in sorted(lines))
        if not self.values:
            return generator.randbytes(self.size(n))
        low, _, high = self.values.partition("..")
        values = [generator.uniform(float(low), float(high or low)) if self.type[0] == "f"
                  else generator.randint(int(low), int(high or low))
                  for _ in range(evaluate(self.count, n))]
        return struct.pack(f"{len(values)}{FORMATS[self.type]}", *values)

    def regions(self, n: int) -> list[dict[str, Any]]:
        """The array's pages, as a request's `memory`."""
        fill: Any = "chain" if self.type == "chain" else "random"
        if self.values:
            lanes = self.values if ".." in self.values else [int(self.values)]
            fill = {"u8" if self.type == "string" else self.type: lanes}
        start, end = self.address // PAGE * PAGE, round_up(self.address + self.size(n), PAGE)
        terminator = [{"address": hex(end), "size": PAGE, "fill": 0}]
        return [{"address": hex(start), "size": end - start, "fill": fill},
                *(terminator if self.type == "string" else [])]


class Kernel:
    def __init__(self, source: Path) -> None:
        self.source, self.name = source, source.stem
        description = source.read_text().splitlines()[0].strip("/* ")
        fields = dict(field.split(": ") for field in description.split("; "))
        if unknown := fields.keys() - FIELDS:
            raise ValueError(f"{source}: unknown fields {sorted(unknown)}")
        self.arguments = fields["call"].split(", ") if "call" in fields else []
        self.n = int(fields.get("n", 0))
        self.data, self.loop = fields.get("data"), fields.get("loop")
        self.takes_struct = fields.get("passed") == "struct"
        self.needs = fields.get("needs", "").split()
        self.arrays = [Array(kind, count, values or ("-1..1" if kind[0] == "f" else ""))
                       for kind, count, values in ARRAY.findall(fields.get("call", ""))]
        if sum(array.size(self.n) for array in self.arrays) > DATA_LIMIT:
            raise ValueError(f"{source}: the data may not fit the first-level cache")
        self.end = self.place_arrays()
        work = fields.get("elements", "n")
        # How many more elements a large call handles than a small one, or than none.
        self.elements = evaluate(work, self.n) - (evaluate(work, self.n // 4) if self.n else 0)
        streams = [array.size(1) - array.size(0) for array in self.arrays if "n" in array.count]
        self.stride = int(fields.get("stride", min(streams, default=0)))

    def place_arrays(self) -> int:
        """They start far apart within a page, against 4 KiB aliasing. Gives the next free page."""
        page = DATA_ADDRESS
        for index, array in enumerate(self.arrays):
            size = array.size(self.n)
            spread = index * PAGE // len(self.arrays) // LINE * LINE
            array.address = page + (-size % PAGE if array.type == "string" else spread)
            page = round_up(array.address + size, PAGE) + PAGE
        return page

    def registers(self, n: int, image: bytearray) -> dict[str, int]:
        """At the function's entry. A struct is appended to the image."""
        arrays = iter(self.arrays)
        end = 0

        def integer(argument: str) -> int:
            nonlocal end
            if argument.startswith("{"):
                fields = [integer(field) for field in argument.strip("{}").split()]
                image.extend(struct.pack(f"{len(fields)}Q", *fields))
                return DATA_ADDRESS + len(image) - 8 * len(fields)
            if not ARRAY.fullmatch(argument):
                return end if argument == "end" else evaluate(argument, n)
            array = next(arrays)
            start = array.address + (self.n - n if array.type == "string" else 0)
            end = start + array.size(n)
            return start

        floats = [each for each in self.arguments if re.fullmatch(r"-?\d+\.\d+f?", each)]
        bits = [struct.pack("<f" if each[-1] == "f" else "<d", float(each.rstrip("f")))
                for each in floats]
        integers = [integer(each) for each in self.arguments if each not in floats]
        return {**dict(zip(INTEGER_REGISTERS, integers)),
                **dict(zip(FLOAT_REGISTERS, (int.from_bytes(each, "little") for each in bits)))}

    def plain_input(self) -> tuple[bytes, str]:
        """The image and the plan of kernel_driver.c."""
        generator = random.Random(self.name)
        image = bytearray(self.end - DATA_ADDRESS + PAGE)
        for array in self.arrays:
            start = array.address - DATA_ADDRESS
            image[start:start + array.size(self.n)] = array.content(self.n, generator)
        shuffled = self.arrays if self.data == "fresh" else []
        plan = [DATA_ADDRESS, int(not self.n), len(shuffled)]
        for array in shuffled:
            plan += [array.address, evaluate(array.count, self.n), array.width]
        # Both sizes leave the same remainders to an unrolled loop, so that their cost cancels.
        for size in self.n // 4, self.n:
            for call in range(CALLS):
                registers = self.registers(size - call * self.n // 64, image)
                plan += [registers.get(name, 0) for name in INTEGER_REGISTERS + FLOAT_REGISTERS]
        return bytes(image), " ".join(map(str, plan))

    def state(self) -> dict[str, Any]:
        """What a request says of the data."""
        if not self.data:
            return {}
        structs = bytearray()
        registers = self.registers(self.n, structs)
        if structs:
            raise ValueError(f"{self.source}: a struct cannot be given to uopd")
        return {"registers": {name: {"u64": [value]} if name in FLOAT_REGISTERS else hex(value)
                              for name, value in registers.items()},
                "memory": [region for array in self.arrays for region in array.regions(self.n)]}


def load(pattern: str) -> list[Kernel]:
    """The kernels whose names hold the regular expression."""
    sources = sorted(Path(__file__).with_name("kernels").glob("*.c"))
    return [Kernel(source) for source in sources if re.search(pattern, source.stem)]
