"""C, C++ and ELF files as snippets."""
import shutil
import subprocess
from pathlib import Path

import pytest

import uop

pytestmark = pytest.mark.skipif(not shutil.which("gcc"), reason="gcc is not installed")


def test_source_comes_with_its_headers(client: uop.Client, tmp_path: Path) -> None:
    files = {"src/f.c": '#include "sub/a.h"\n#include <c.h>\nint f(void) { return A + B + C; }\n',
             "src/sub/a.h": '#include "../../b.h"\n#define A 1\n',
             "b.h": "#define B 2\n", "include/c.h": "#define C 4\n"}
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    [job] = client.batch([tmp_path / "src/f.c"], flags=[f"-I{tmp_path}/include"], call="f()",
                         budget_ms=10)
    assert job.result.returned.value == "7"
    with pytest.raises(uop.CompileError) as raised:
        client.measure(tmp_path / "src/f.c", call="f()")
    assert raised.value.error.line == 2 and "gcc" in client.host().compilers


def test_a_binary_is_a_path_bytes_or_a_library(client: uop.Client, tmp_path: Path) -> None:
    path = tmp_path / "f.o"
    subprocess.run(["gcc", "-c", "-xc", "-o", path, "-"], input=b"int abs(int x) { return 5; }",
                   check=True)
    for snippet in path, path.read_bytes(), Path("libc.so.6"):
        result = client.measure(snippet, call="abs(-5)", budget_ms=10)
        assert int(result.returned.integer, 16) & 0xffffffff == 5


def test_a_buffer_is_filled_from_a_file(client: uop.Client, tmp_path: Path) -> None:
    (tmp_path / "word.txt").write_bytes(b"seven!!\0")
    result = client.measure(call=f"strlen(u8[64]=@{tmp_path}/word.txt)", budget_ms=10)
    assert result.returned.integer == "0x7"
