"""Checks that each folder of C source includes headers only from itself and those before it."""
from __future__ import annotations

import re
import sys
from pathlib import Path

SOURCE = Path(__file__).resolve().parent.parent
LAYERS = {
    "daemon": ["base", "arch", "sandbox", "host", "pmu", "conf", "model", "mapping", "snippet",
               "compile", "measure", "loop", "call", "runner", "worker", "metrics", "store",
               "sim", "forms", "learn", "predict", "request",
               "engine", "views", "queue", "service", "http"],
    "clients/cli": ["util", "options", "net", "render", "results", "batch", "llvm", "table",
                    "sweep", "model", "audit", "web", "cmd"],
}


def faults_of(path: Path, folder: str, layers: list[str]) -> list[str]:
    if folder not in layers:
        return [f"{path}: its folder is not among the layers in {Path(__file__).name}"]
    text = path.read_text()
    forbidden = [*layers[layers.index(folder) + 1:], ".."]
    faults = [f"{path}: {folder}/ may not include {header}"
              for header in re.findall(r'(?m)^#include "(.*)"', text)
              if header.split("/")[0] in forbidden]
    if path.suffix == ".h" and not text.startswith("/*"):
        faults.append(f"{path}: a header starts with a comment that says its job")
    return faults


def main() -> int:
    faults = [fault for root, layers in LAYERS.items()
              for path in sorted((SOURCE / root).glob("*/**/*.[ch]"))
              for fault in faults_of(path, path.relative_to(SOURCE / root).parts[0], layers)]
    for fault in faults:
        print(fault, file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
