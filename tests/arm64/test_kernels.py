"""The benchmark's kernels, as the compilers build them for AArch64."""
import json
import shutil
import subprocess
from pathlib import Path

import pytest

from figures import changes

KERNELS = [path for path in sorted(Path(__file__).parents[1].glob("bench/kernels/*.c"))
           if "intrin.h" not in path.read_text()]
COMPILERS = {"gcc": ["aarch64-linux-gnu-gcc"],
             "clang": ["clang-22", "--target=aarch64-linux-gnu", "-fno-addrsig"]}


@pytest.mark.slow
@pytest.mark.parametrize("kernel", KERNELS, ids=lambda path: path.stem)
@pytest.mark.parametrize("level", ["-O0", "-Os", "-O3"])
@pytest.mark.parametrize("compiler", COMPILERS)
def test_a_kernels_main_loop_runs_as_compiled(daemon, compiler, level, kernel):
    command = COMPILERS[compiler]
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    text = subprocess.run([*command, level, "-S", "-o", "-", kernel], check=True, text=True,
                          stdout=subprocess.PIPE).stdout
    finished = daemon.uop("--json", "measure", "--loop", kernel.stem, text)
    assert finished.status == 0, json.loads(finished.output)["error"]
    result = json.loads(finished.output)["result"]
    assert result["repetition"] == "native" and "skipped_prologue" not in changes(result)
    if not changes(result):
        count = sum(line["executed"] for line in result["listing"])
        assert result["instructions"]["value"] == pytest.approx(count, rel=1e-4)
