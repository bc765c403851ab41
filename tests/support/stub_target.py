"""A target of nothing but opcode names, on which llvm-tblgen can read a scheduling model."""
from __future__ import annotations

import shutil
import subprocess
from pathlib import Path
from typing import Iterable

VERSION = 22
INCLUDES = Path(f"/usr/include/llvm-{VERSION}")
TBLGEN = shutil.which(f"llvm-tblgen-{VERSION}")
IS_INSTALLED = bool(TBLGEN) and (INCLUDES / "llvm/Target/Target.td").exists()
MISSING = f"it needs the packages llvm-{VERSION} and llvm-{VERSION}-dev"
REGISTER_CLASSES = "GR64", "CCR", "VR64", "VR256", "VR512"

START = """include "llvm/Target/Target.td"
class StubInstruction : Instruction {
  let Namespace = "Stub";
  let OutOperandList = (outs);
  let InOperandList = (ins);
}
def ZeroIdiomPredicate : CheckSameRegOperand<1, 2>;
"""
END = """defm : RemapAllTargetPseudoPointerOperands<GR64>;
def StubInstrInfo : InstrInfo;
def Stub : Target { let InstructionSet = StubInstrInfo; }
"""


def write_stub(path: Path, opcodes: Iterable[str], text: str, model: str) -> Path:
    """`text` defines the SchedMachineModel named `model`. Each opcode gets the twin that X86 may
    have for its other encoding."""
    plain = {opcode.removesuffix("_REV") for opcode in opcodes}
    names = sorted(plain | {f"{opcode}_REV" for opcode in plain if opcode.endswith("rr")}
                   | set(opcodes))
    path.write_text("".join([
        START,
        *(f'def {name}Register : Register<"{name}"> {{ let Namespace = "Stub"; }}\n'
          f'def {name} : RegisterClass<"Stub", [i64], 64, (add {name}Register)>;\n'
          for name in REGISTER_CLASSES),
        *(f"def {name} : StubInstruction;\n" for name in names),
        END, text, f'\ndef : ProcessorModel<"learnt", {model}, []>;\n']))
    return path


def run_tblgen(stub: Path, action: str) -> str:
    done = subprocess.run([str(TBLGEN), "-I", INCLUDES, f"-gen-{action}", stub], text=True,
                          capture_output=True, check=False)
    if done.returncode or done.stderr:
        raise RuntimeError(done.stderr[:2000])
    return done.stdout
