"""C, C++ and ELF files as input."""
from __future__ import annotations

import base64
import json
import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

import pytest

from access import Remote, new_token
from harness import Daemon, wait_for

SUM = """long sum(const long *a, unsigned long n)
{
    long s = 0;
    for (unsigned long i = 0; i < n; i++)
        s += a[i];
    return s;
}
"""
TWO_LOOPS = SUM + SUM.replace("sum", "mix").replace("+=", "^=")
QUICK = {"budget_ms": 10}
SECRET = "hidden_word"
SLOW = "#define A(x) x x x x x x x x x x\n#define B(x) A(A(A(x)))\n#if B(B(B(B(1 +)))) 1\n#endif\n"


def need(name: str) -> str:
    if not shutil.which(name):
        pytest.skip(f"{name} is not installed")
    return name


@pytest.fixture(params=["gcc", "clang"])
def compiler(request: Any) -> str:
    return need(request.param)


def built(folder: Path, name: str, source: str, *flags: str) -> Path:
    subprocess.run([need("gcc"), "-O1", *flags, "-o", folder / name, "-xc", "-"],
                   input=source.encode(), check=True)
    return folder / name


def encoded(path: Path) -> str:
    return base64.b64encode(path.read_bytes()).decode()


def returned(daemon: Daemon, **request: Any) -> int:
    return int(daemon.result(**request, **QUICK)["returned"]["integer"], 16)


def test_a_loop_has_the_sources_lines(daemon: Daemon, compiler: str) -> None:
    assert compiler in daemon.get("/v1/host")["compilers"]
    request = {"source": TWO_LOOPS, "compiler": compiler, "flags": ["-O1"], **QUICK}
    choices = daemon.error(**request)["choices"]
    assert [(each["function"], each["first_line"], each["last_line"]) for each in choices] == [
        ("sum", 4, 5), ("mix", 11, 12)]
    result = daemon.result(**request, region="mix")
    assert {row["line"] for row in result["listing"]} == {11, 12}


def test_diagnostics_have_the_users_line(daemon: Daemon, compiler: str) -> None:
    error = daemon.error(source="\nint f(void) { return x; }", compiler=compiler)
    assert (error["code"], error["line"]) == ("compile_error", 2) and "'x'" in error["detail"]
    error = daemon.error(source='\n\n#include "a/b.h"', files={"a/b.h": "\n#error no"},
                         compiler=compiler)
    assert error["line"] == 3 and error["detail"].startswith("a/b.h:2:")
    result = daemon.result(source=SUM + "#warning careful\n", compiler=compiler, flags=["-O1"],
                           **QUICK)
    [warning] = [each for each in result["warnings"] if each["code"] == "compiler_warning"]
    assert warning["detail"].startswith("line 8: ") and "careful" in warning["detail"]


@pytest.mark.parametrize("kind", ["static", "static inline", "inline"])
def test_an_unused_function_can_be_called(daemon: Daemon, compiler: str, kind: str) -> None:
    assert returned(daemon, source=f"{kind} int f(int x) {{ return x + 2; }}", call="f(5)",
                    compiler=compiler, flags=["-O2", "-Werror", "-Wno-unused"]) == 7


def test_cpp_links_with_its_library(daemon: Daemon, compiler: str) -> None:
    need("g++")
    source = """#include <new>
        struct start { long value = 40; start() { asm("" : "+m"(value)); } ~start(); } start;
        template <int N> long add() { long *p = new long(N); asm("" : "+r"(p) :: "memory");
                                      long n = *p; delete p; return start.value + n; }"""
    assert returned(daemon, source=source, language="c++", call="add<2>()",
                    compiler=compiler) == 42


def test_source_links_with_libm_and_libgcc(daemon: Daemon, compiler: str) -> None:
    source = """#include <math.h>
        long f(double x, long y) { return (long)(((__int128)lround(exp(x)) << 70) / y >> 70); }"""
    assert returned(daemon, source=source, call="f(3.0, 4)", compiler=compiler) == 5


def test_an_undefined_function_matters_only_when_reached(daemon: Daemon) -> None:
    source = "int absent(void); int f(int x) { return x ? absent() + 1 : 3; }"
    assert returned(daemon, source=source, call="f(0)", compiler=need("gcc")) == 3
    assert "absent" in daemon.error(source=source, call="f(1)", compiler="gcc")["detail"]


def test_parameters_are_macros_and_only_those_compile_again(daemon: Daemon) -> None:
    source = "int f(int n) { return K + n; }"
    request = {"source": source, "call": "f(n)", "compiler": need("gcc")}
    assert returned(daemon, **request, parameters={"K": 10, "n": 1}) == 11
    assert returned(daemon, **request, parameters={"K": 20, "n": 1}) == 21
    folder = daemon.folder / "state" / "compiling"  # each compile and link changes it
    changed = folder.stat().st_mtime_ns
    assert returned(daemon, **request, parameters={"K": 20, "n": 2, "unused": 1}) == 22
    assert folder.stat().st_mtime_ns == changed and not list(folder.iterdir())


def test_the_compiler_reads_nothing_else(daemon: Daemon, compiler: str, folder: Path) -> None:
    secret, script = folder / "secret.h", folder / "cc1"
    secret.write_text(f"#error {SECRET}\n")
    (folder / "options").write_text(f"-f{SECRET}\n")
    script.write_text(f"#!/bin/sh\ntouch {daemon.folder}/ran\n")
    script.chmod(0o755)
    plugin = built(folder, "plugin.so", "", "-shared")
    attempts: list[tuple[str, list[str]]] = [
        (f'#include "{secret}"', []), ('#include "secret.h"', ["-iquote", str(folder)]),
        ('#include "../../uopd.db"', []), (f'asm(".incbin \\"{secret}\\"");', []),
        ("", ["-include", str(secret)]), ("", [f"@{folder}/options"]),
        ("", [f"-fplugin={plugin}"]), ("", ["-MD", "-MF", f"{daemon.folder}/ran"])]
    if compiler == "gcc":
        attempts += [("", [f"-specs={secret}"]), ("", ["-wrapper", str(script)])]
    for source, flags in attempts:
        error = daemon.error(source=f"{source}\n{SUM}", flags=flags, compiler=compiler)
        assert error["code"] == "compile_error" and SECRET not in error["detail"], (source, flags)
        assert "SQLite" not in error["detail"]
    daemon.job(source=SUM, flags=[f"-B{folder}"], compiler=compiler, **QUICK)
    assert not (daemon.folder / "ran").exists()


def test_a_compile_is_off_the_measuring_core_and_can_be_cancelled(daemon: Daemon) -> None:
    job = daemon.call("POST", "/v1/measurements?wait=0", {"source": SLOW, "compiler": need("gcc")})
    host = daemon.get("/v1/host")

    def compiling() -> Any:
        return [each for each in daemon.processes()
                if "<source>" in each.read("cmdline") and "cc1" in each.read("cmdline")]

    cores = wait_for(compiling)[0].cores()
    assert host["shares_core"] or not cores & set(host["cores"])
    daemon.call("POST", f"/v1/jobs/{job.json['id']}/cancel")
    assert daemon.get(f"/v1/jobs/{job.json['id']}?wait=30")["state"] == "cancelled"
    wait_for(lambda: not compiling())


def test_a_compile_is_made_again_after_a_restart(restart: Any) -> None:
    first = restart()
    job = first.call("POST", "/v1/measurements?wait=0", {"source": SLOW, "compiler": need("gcc")})
    wait_for(lambda: any("<source>" in each.read("cmdline") for each in first.processes()))
    assert restart().get(f"/v1/jobs/{job.json['id']}?wait=0")["state"] in ("queued", "running")


def test_code_without_an_obvious_part_needs_a_name(daemon: Daemon) -> None:
    request = {"source": "int f(int x) { return 3 * x; } int g(int x) { return x + 1; }",
               "compiler": need("gcc"), **QUICK}
    assert "name a function" in daemon.error(**request)["detail"]
    assert daemon.result(**request, region="g")["region"]["kind"] == "function"


def test_flags_must_give_an_object(daemon: Daemon, compiler: str) -> None:
    assert "one object file" in daemon.error(source=SUM, compiler=compiler, flags=["-E"])["detail"]


def test_output_is_limited(daemon: Daemon) -> None:
    error = daemon.error(source="char big[100 << 20] = {1};", compiler=need("gcc"))
    assert error["code"] == "compile_limit" and "wrote too much" in error["detail"]


def test_memory_is_limited(daemon: Daemon) -> None:
    error = daemon.error(source="char big[1L << 31] = {[(1L << 31) - 1] = 1};",
                         compiler=need("clang"))
    assert error["code"] == "compile_limit" and "ran out of memory" in error["detail"]


def test_one_users_compiles_leave_room_for_anothers(start: Any) -> None:
    daemon = start("--listen", "127.0.0.1:0")
    hog = Remote(daemon, new_token(daemon, user="hog")["token"])
    slow = [hog.call("POST", "/v1/measurements?wait=0",
                     {"source": f"{SLOW}int a{i};", "compiler": need("gcc")}).json["id"]
            for i in range(4)]
    compilers = wait_for(lambda: [each for each in daemon.processes()
                                  if "cc1" in each.read("cmdline")][1:])
    assert "Max cpu time              10 " in compilers[0].read("limits")
    assert returned(daemon, source="int f(void) { return 3; }", call="f()") == 3
    states = {hog.call("GET", f"/v1/jobs/{each}?wait=0").json["state"] for each in slow}
    assert states == {"running"}


def test_a_host_without_a_compiler_says_so(start: Any, folder: Path) -> None:
    bare = start(env={**os.environ, "PATH": str(folder)})
    assert bare.get("/v1/host")["compilers"] == []
    error = bare.error(source=SUM)
    assert error["code"] == "compiler_missing" and "install" in error["detail"]


@pytest.mark.parametrize("fields, code", [
    ({"source": SUM, "files": {"../a.h": ""}}, "invalid_field"),
    ({"source": SUM, "files": {"/a.h": ""}}, "invalid_field"),
    ({"source": SUM, "flags": "-O2"}, "invalid_field"),
    ({"source": SUM, "language": "rust"}, "invalid_field"),
    ({"source": SUM, "asm": "nop"}, "invalid_field"),
    ({"object": "%%"}, "invalid_field"),
    ({"object": "AAAA"}, "invalid_object"),
    ({"object": {"file": "0" * 64}}, "unknown_file"),
    ({"object": {"library": "../../../etc/libc.so"}}, "unknown_library")])
def test_bad_fields_are_refused(daemon: Daemon, fields: dict[str, Any], code: str) -> None:
    reply = daemon.call("POST", "/v1/measurements", fields)
    assert reply.status == 400 and code in json.dumps(reply.json), reply


@pytest.mark.parametrize("flags", [["-c"], ["-shared", "-fPIC", "-s"], ["-no-pie"]], ids=" ".join)
def test_a_binary_has_loops_and_calls(daemon: Daemon, folder: Path, flags: list[str]) -> None:
    binary = encoded(built(folder, "binary", TWO_LOOPS + "int main() {}", *flags))
    assert daemon.result(object=binary, region="mix", **QUICK)["region"]["function"] == "mix"
    choices = daemon.error(object=binary)["choices"]
    assert {"sum", "mix"} <= {each["function"] for each in choices}
    assert daemon.error(object=binary, region="absent")["code"] == "unknown_region"
    assert returned(daemon, object=binary, call="sum(i64[5]=3, 5)") == 15


def test_the_client_sends_local_headers(uop: Any, folder: Path) -> None:
    files = {"src/f.c": '#include "sub/a.h"\n#include <c.h>\nint f(void) { return A + B + C; }\n',
             "src/sub/a.h": '#include "../../common/b.h"\n#define A 1 // caf\xe9\n',
             "common/b.h": '#pragma once\n#include "../src/sub/../../common/b.h"\nenum { B=2 };\n',
             "include/c.h": "#define C 4\n"}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="latin-1")
    done = uop("measure", folder / "src/f.c", "--cc", f"{need('gcc')} -I '{folder}/include'",
               "--call", "f()", "--budget-ms", "10")
    assert "returned: 7\n" in done.stdout, done.stderr


def test_the_client_quotes_the_line_of_an_error(uop: Any, folder: Path) -> None:
    (folder / "bad.c").write_text("\nint f(void) { return x; }\n")
    done = uop("measure", "-f", folder / "bad.c", "--cc", need("gcc"))
    assert done.returncode == 1 and "bad.c, line 2: " in done.stderr and "2 | int f" in done.stderr


def test_one_file_is_compared_under_two_compilers(uop: Any, folder: Path) -> None:
    (folder / "sum.c").write_text(SUM)
    done = uop("compare", "-f", folder / "sum.c", "--cc", f"{need('gcc')} -O1", "--cc",
               need("clang"), "--call", "sum(i64[64], 64)", "--budget-ms", "20", "--json")
    job = json.loads(done.stdout)
    assert job["result"]["mismatches"] == []
    assert [job["request"][side]["flags"] for side in "ab"] == [["-O1"], None]


def test_a_batch_and_a_table_take_files(uop: Any, folder: Path) -> None:
    (folder / "sum.c").write_text(SUM)
    library = built(folder, "libtwo.so", TWO_LOOPS, "-shared", "-fPIC")
    done = uop("batch", folder / "sum.c", library, "--loop", "sum", "--budget-ms", "10")
    assert done.returncode == 0 and len(done.stdout.splitlines()) == 2, done.stderr
    done = uop("measure", library, "--loop", "all", "--budget-ms", "10")
    assert done.returncode == 0 and "sum" in done.stdout and "mix" in done.stdout, done.stderr
    done = uop("measure", "-f", "libm.so.6", "--call", "fabs(-2.0)", "--budget-ms", "10")
    assert done.returncode == 0, done.stderr


def test_source_is_predicted(daemon: Daemon) -> None:
    need("llvm-mca")
    reply = daemon.call("POST", "/v1/predictions", {
        "source": SUM, "compiler": need("gcc"), "flags": ["-O1"],
        "cpu": "skylake" if os.uname().machine == "x86_64" else "neoverse-n1"})
    assert reply.json["result"]["region"]["first_line"] == 4, reply
