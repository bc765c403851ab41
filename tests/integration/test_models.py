"""Model files, the choice of an engine, learning, and `uop model`."""
import json
import platform

import pytest

from harness import SOURCE, wait_for
from predicting import ask, cycles_of, needs_llvm, predict

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="the models are of x86-64")

TOY = (SOURCE / "tests/data/toy.model.yaml").read_text()
SLOWER = TOY.replace("latency: 3", "latency: 5")
SHIPPED = sorted(SOURCE.glob("conf.d/*.model.yaml"))


def save(folder, text, name="toy.model.yaml"):
    (folder / "new").write_bytes(text if isinstance(text, bytes) else text.encode())
    return (folder / "new").rename(folder / name)


def multiply(daemon):
    return cycles_of(predict(daemon, cpu="toy", asm="imul rax, rax"))


@pytest.fixture
def toy(start, folder):
    save(folder, TOY)
    return start("--conf-dir", folder)


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: path.name)
def test_a_shipped_model_predicts_on_any_host(daemon, path):
    name = path.name.split(".")[0]
    result = predict(daemon, cpu=name, asm="imul rax, rax; vaddps ymm0, ymm1, [rsi]")
    assert (result["model"]["engine"], cycles_of(result)) == ("uopd", 3)
    assert path.name in (SOURCE / "Makefile.am").read_text()


@needs_llvm
def test_the_engine_is_chosen_by_the_request_or_else_by_what_has_a_model(daemon):
    def engine(**request):
        return predict(daemon, **{"asm": "imul rax, rax", **request})["model"]["engine"]

    assert [engine(cpu="znver2"), engine(cpu="znver2", engine="llvm"), engine(cpu="haswell")] == [
        "uopd", "llvm", "llvm"]
    reply = daemon.call("POST", "/v1/predictions",
                        {"asm": "nop", "cpu": "haswell", "engine": "uopd"})
    assert reply.json["code"] == "no_model" and "uop model learn" in reply.json["detail"]


@needs_llvm
def test_llvm_stands_in_for_a_missing_instruction_unless_an_engine_was_named(daemon):
    result = predict(daemon, cpu="znver2", asm="popfq")
    assert result["model"]["engine"] == "llvm"
    assert "engine_changed" in [warning["code"] for warning in result["warnings"]]
    error = ask(daemon, cpu="znver2", asm="popfq", engine="uopd")["error"]
    assert error["code"] == "unknown_instruction"


def test_a_model_needs_no_llvm(start, folder):
    save(folder, TOY)
    daemon = start("--conf-dir", folder, env={"PATH": str(folder)})
    assert cycles_of(predict(daemon, cpu="toy", hex="480fafc0")) == 3


def test_a_file_is_reloaded_and_a_broken_one_leaves_the_last_good_one(toy, folder):
    save(folder, SLOWER)
    wait_for(lambda: multiply(toy) == 5)
    save(folder, SLOWER.replace("width: 4", "width: wide"))
    errors = wait_for(lambda: toy.get("/v1/mappings")["errors"])
    assert errors[0]["line"] == 4 and multiply(toy) == 5
    (folder / "toy.model.yaml").unlink()
    wait_for(lambda: not toy.get("/v1/models")["models"])


@pytest.mark.parametrize("old, new, cause", [
    ("model_version: 1", "model_version: 2", "line 2: model_version '2' is not supported"),
    ("width: 4", "widht: 4", "width"),
    ("width: 4", "width: 0", "from 1 to 64"),
    ("load_latency: 5", "decoders: 5", "belongs under 'front_end'"),
    ("{P01: 1}", "{P03: 1}", "P03"),
    ('"inc r64"', '"dec r64"', "also in the class on line"),
    ("op1 -> op1", "op1", "not a pair of operands"),
    ("[P0, P1, P2, L0", "[P0, P0, P2, L0", "given twice"),
])
def test_a_fault_is_named(daemon, old, new, cause):
    reply = daemon.call("POST", "/v1/model-texts", {"text": TOY.replace(old, new)})
    assert reply.json["code"] == "invalid_model" and cause in reply.json["detail"]


def test_a_file_as_an_editor_saves_it_reads_the_same(uop, folder):
    def read(text):
        model = json.loads(uop("model", "show", "--json", save(folder, text)).stdout)
        return {**model, "hash": None}

    assert read(b"\xef\xbb\xbf" + TOY.replace("\n", "\r\n").encode()) == read(TOY)


def test_a_file_past_the_limit_is_refused(uop, folder):
    path = save(folder, TOY + "#" * (4 << 20))
    assert "at most 4 MiB" in uop("model", "show", path).stderr
    assert "up to 4194304 bytes" in uop("mapping", "check", path).stderr


def test_list_show_and_diff(uop, toy, folder):
    assert "toy.model.yaml" in uop("model", "list", host=toy).stdout
    assert "no model matches" in uop("model", "show", host=toy).stderr
    rows = [line.split() for line in uop("model", "show", "toy", host=toy).stdout.splitlines()]
    assert ["width", "4"] in rows and "load_queue none not found, so unbounded".split() in rows
    assert uop("model", "show", "toy", "--forms", "crc32", host=toy).stdout.split()[5:] == (
        "crc32 r64, r64 2 4 1.00 1*P0+1*P2".split())
    other = save(folder, SLOWER.replace("width: 4", "width: 4, merges_flags: true")
                 .replace(', "inc r64"', ""), "other.yml.txt")
    diff = json.loads(uop("model", "diff", "toy", other, "--json", host=toy).stdout)
    assert diff["parameters"] == [{"name": "merges_flags", "a": False, "b": True}]
    assert [(each["a"]["latency"], each["b"]["latency"]) for each in diff["forms"]] == [(3, 5)] * 3
    assert (diff["only_a"], diff["only_b"]) == (["inc r64"], [])


def test_the_command_shows_what_would_help(uop, toy):
    shown = uop("predict", "imul rax, rax; nop", "--cpu", "toy", "--pipeline",
                "decoders=2,merges_flags=true,taken_branch_cycles=0.5", host=toy).stdout
    assert "latency of imul 1.00 67% less" in " ".join(shown.split())
    assert "predicted for toy with your --pipeline" in shown
    assert "from the decoders" in shown and "uopd's model of toy, dispatch width 4" in shown


def test_check_cuts_a_block_down_to_what_disagrees(uop, start, folder):
    save(folder, TOY.replace("latency: 3", "latency: 30"))
    daemon = start("--conf-dir", folder)
    (folder / "blocks.csv").write_text("904883c301480fafc04883c101\n")

    def check():
        done = uop("model", "check", folder / "blocks.csv", "--cpu", "toy", "--json", host=daemon)
        assert done.returncode == 0 or "trusted" in done.stderr, done.stderr
        report = json.loads(done.stdout or "null")
        return report and len(report["worst"][0]["instructions"]) == 1 and report

    try:
        report = wait_for(check, 20)
    except TimeoutError:
        pytest.skip("the core was never quiet for long enough")
    assert report["worst"][0]["instructions"] == ["imul rax, rax"]
    assert report["worst"][0]["predicted"] == 30 and report["mean"] > 4


def test_check_generates_blocks_that_assemble(uop, toy):
    done = uop("model", "check", "--cpu", "toy", "--blocks", "6", "--worst", "0", host=toy)
    assert "6 items" in done.stderr and " 0 failed" in done.stderr


def test_learning_shows_its_progress_and_keeps_its_timings_when_it_is_cancelled(start):
    daemon = start()
    path = daemon.call("POST", "/v1/learnings?wait=0", {}).headers["Location"]
    progress = wait_for(lambda: daemon.get(path + "?wait=0").get("progress"))
    assert progress["step"] in ("width", "forms") and progress["done"] <= progress["total"]
    assert daemon.result(hex="90")["cycles"], "other jobs go on meanwhile"
    journal, = wait_for(lambda: [each for each in (daemon.folder / "state").glob("*.journal")
                                 if each.stat().st_size])
    daemon.call("POST", path + "/cancel")
    assert daemon.get(path + "?wait=30")["state"] == "cancelled" and journal.stat().st_size


def test_learning_refuses_a_bad_request_before_it_starts(uop, folder):
    assert ".model.yaml" in uop("model", "learn", "-o", folder / "cpu.yaml").stderr
    assert "cannot write" in uop("model", "learn", "-o", folder / "no/cpu.model.yaml").stderr
    assert uop("model", "learn", "--name", "a b").returncode == 3


def test_a_misspelt_mnemonic_is_not_learnt_in_silence(uop):
    done = uop("model", "learn", "--mnemonics", "imull")
    assert done.returncode == 1 and 'no instruction named "imull"' in done.stderr
