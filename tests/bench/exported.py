"""The host's model, exported to TableGen and run in LLVM's simulator beside LLVM's own model."""
from __future__ import annotations

import json
import math
import re
import subprocess
from pathlib import Path
from statistics import mean, median

import stub_target
from corpus import run_batch
from harness import Daemon
from models import errors_of, run_uop
from targets import Scoreboard

GENERATED = {"register-info": "Registers", "instr-info": "Instructions", "subtarget": "Subtarget"}


def build_driver(daemon: Daemon, folder: Path) -> Path:
    opcodes = json.loads(run_uop(daemon, "model", "export", "--format", "json"))["opcodes"]
    text = run_uop(daemon, "model", "export")
    stub = stub_target.write_stub(folder / "Stub.td", opcodes, text,
                                  re.findall(r"def (\w+) : SchedMachineModel", text)[0])
    for action, name in GENERATED.items():
        subprocess.run([str(stub_target.TBLGEN), "-I", stub_target.INCLUDES, f"-gen-{action}", stub,
                        "-o", folder / f"Stub{name}.inc"], check=True)
    flags = subprocess.check_output([f"llvm-config-{stub_target.VERSION}",
                                     "--cxxflags", "--ldflags",
                                     "--libs"], text=True).split()
    subprocess.run(["g++", "-O1", "-w", "-I", folder,
                    Path(__file__).with_name("mca_driver.cc"), *flags,
                    "-o", folder / "mca_driver"], check=True)
    return folder / "mca_driver"


def score_corpus(daemon: Daemon, driver: Path, cpu: str, corpus: Path, board: Scoreboard) -> None:
    measured = [job for job in run_batch(daemon, corpus)[0] if "result" in job]
    lines = ["".join(entry["hex"] for entry in job["result"]["listing"]) for job in measured]
    printed = subprocess.check_output([driver, cpu], input="\n".join(lines), text=True,
                                      stderr=subprocess.DEVNULL)
    stock, exported = (
        errors_of([None if math.isnan(float(word)) else float(word) for word in column], measured)
        for column in zip(*map(str.split, printed.splitlines())))
    board.note("LLVM's own model, mean error", mean(stock), "%")
    board.at_most("the exported model, mean error", mean(exported), round(mean(stock), 1), "%")
    board.note("LLVM's own model, median error", median(stock), "%")
    board.note("the exported model, median error", median(exported), "%")


def measure(daemon: Daemon, corpora: list[Path], board: Scoreboard) -> None:
    mapping = daemon.get("/v1/host")["mapping"]
    if not (stub_target.IS_INSTALLED and corpora and mapping and daemon.get("/v1/models")["host"]):
        print(f"\nNo export was run: {stub_target.MISSING}, a model of this CPU, and a CORPUS")
        return
    print("\nExport: building LLVM's simulator around it", flush=True)
    cpu = daemon.get(f"/v1/mappings/{mapping}")["llvm_model"]
    driver = build_driver(daemon, daemon.folder)
    for corpus in corpora:
        with board.section(f"LLVM's simulator on {corpus.name}"):
            score_corpus(daemon, driver, cpu, corpus, board)
