"""uop audit. Most tests give it saved results of known value, so the host's noise is no matter."""
import csv
import io
import json
import os
import re
import shutil
import subprocess
from urllib.parse import unquote

import pytest

from harness import BUILD, SOURCE
from made_results import HOST, figure, row, save
from predicting import needs_llvm, needs_tables
from support import x86_only

pytestmark = [x86_only, needs_llvm]
QUICK = ("--budget-ms", "20")
HOSTILE = "=1+1 </script><img src=x onerror=alert(1)> \x1b[2J, \"é\""

# Skylake's model gives these 3, 3, 1 and 1 cycles.
IMUL, BSF, ADD, NEG = "480fafc0", "480fbcc0", "4801d8", "48f7d8"


def job(code, cycles, quality="trusted", request=None, **more):
    return {"state": "done", "request": request or {"hex": code},
            "result": {"cycles": figure(cycles), "quality": quality, "listing": [{"hex": code}],
                       "host": HOST, **more}}


JOBS = [
    job(ADD, 1), job(NEG, 1.08), job(ADD + NEG, 2),
    job(IMUL + ADD, 6), job(IMUL, 9, request={"hex": IMUL, "label": HOSTILE}), job(BSF, 1.5),
    job(NEG, 50, "noisy"), job("f048ff00", 18),
    {"state": "failed", "error": {"code": "fault"}}, {"state": "cancelled"},
]


@pytest.fixture
def audit(uop, folder):
    def run(documents, *arguments):
        done = uop("audit", save(folder / "saved.jsonl", documents), "--json", *arguments)
        assert done.returncode == 0, done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()], done.stderr

    return run


def gist(findings):
    return [(each["cluster"], each["opcode"], each["figure"], each["measured"]["value"],
             each["predicted"]["value"]) for each in findings]


def test_blocks_are_ranked_and_grouped_by_their_suspect(audit):
    findings, summary = audit(JOBS)
    assert gist(findings) == [(1, "IMUL64rr", "cycles", 9, 3), (1, "IMUL64rr", "cycles", 6, 4),
                              (2, "BSF64rr", "cycles", 1.5, 3)]
    assert findings[1]["opcodes"] == ["ADD64rr", "IMUL64rr"]
    assert findings[1]["note"] == "too low for 2 of 2 blocks with IMUL64rr"
    assert "compared 6 of 10, in 6 figures: 3 disagreements, in 2 clusters" in summary
    assert "mean 34.6%, median 20.4%; 50.0% are within 10%" in summary
    for reason in ("1 failed (fault)", "1 cancelled", "1 noisy", "1 with a lock or rep prefix"):
        assert reason in summary


def test_a_rare_opcode_that_errs_far_is_suspected_before_a_common_one(audit):
    findings, _ = audit([*4 * [job(ADD, 1.3)], job(BSF + ADD, 40)])
    assert [each["opcode"] for each in findings] == ["BSF64rr", *4 * ["ADD64rr"]]


def test_forms_are_compared_figure_by_figure(audit):
    table = [
        row("imul r64, r64", 5, 1, "1*p1", pairs=[
            ("op1", "op1", figure(5)), ("op2", "op1", figure(5)), ("op1", "flags", figure(3)),
            ("op2", "flags", figure(30, "noisy"))]),
        row("imul r32, r32", 5.1, figure(9, "noisy"), quality="noisy"),
        row("neg r64", figure(4, upper_bound=True), ports="1*p1"),
        row("bsf r64, r64", figure(1, upper_bound=True), uops=figure(2)),
        row("not r64", figure(1, upper_bound=True)), row("hlt", state="skipped"),
        row("div r64", 9, note="value_dependent")]
    findings, summary = audit(table, "--ports")
    assert gist(findings) == [
        (1, "IMUL64rr", "latency", 5, 3), (1, "IMUL32rr", "latency", 5.1, 3),
        (2, "NEG64r", "uops on p1", 1, 0.25), (3, "BSF64rr", "uops", 2, 1)]
    assert findings[0]["pairs"] == "op1->op1 op2->op1"
    assert findings[0]["command"] == (
        "uop measure --predict --engine llvm --mode latency --instruction 'imul r64, r64'")
    assert "1 whose time depends on their values" in summary
    assert "1 skipped" in summary and "1 with only upper bounds" in summary


def test_a_chain_through_memory_is_not_held_against_the_model(audit):
    findings, _ = audit([row("inc [m32]", 20, 1, pairs=[("memory", "memory", figure(55))])])
    assert findings == []


@needs_tables
def test_forms_are_grouped_by_their_class_in_llvm(audit):
    forms = "imul r64, r64", "popcnt r64, r64", "vaddps xmm, xmm, xmm", "imul r64, r64, imm8"
    findings, _ = audit([row(form, 9) for form in forms], "--cpu", "haswell")
    assert {each["predicted"]["value"] for each in findings} == {3}
    assert len({each["cluster"] for each in findings}) == 1, "all have one uop on port 1"
    findings, _ = audit([row(form, 9) for form in ("imul r64, r64", "vpermps ymm, ymm, ymm")])
    assert [(each["cluster"], each["predicted"]["value"]) for each in findings] == [(1, 3), (2, 3)]


def test_a_corpus_puts_what_it_holds_first(audit, folder):
    table = [row("bsf r64, r64", 9), row("neg r64", 1.5)]
    (folder / "corpus.csv").write_text(f"{NEG}\n{ADD}{NEG}\n")
    assert [each["opcode"] for each in audit(table)[0]] == ["BSF64rr", "NEG64r"]
    assert [each["opcode"] for each in audit(table, "--corpus", folder / "corpus.csv")[0]] == [
        "NEG64r", "BSF64rr"]


@needs_tables
def test_a_model_is_audited_as_a_table_is(uop):
    done = uop("audit", SOURCE / "tests/data/toy.model.yaml", "crc32", "imul", "--cpu", "skylake",
               "--json")
    assert gist(map(json.loads, done.stdout.splitlines())) == [
        (1, "CRC32r64r64", "latency", 4, 3), (2, "CRC32r64r64", "uops", 2, 1)]


@needs_tables
def test_an_extension_selects_forms_of_a_model(uop):
    done = uop("audit", SOURCE / "conf.d/znver2.model.yaml", "sha", "--json")
    assert {json.loads(line)["opcode"][:3] for line in done.stdout.splitlines()} == {"SHA"}


def test_uopds_model_tells_memory_from_a_wrong_entry(audit):
    update, host = "0006", {**HOST, "mapping": "znver2"}  # add [rsi], al
    findings, summary = audit([job(update, 7, host=host), job("c5fb7cc1", 6, host=host),
                               job(ADD, 50, host=host)])
    causes = {each["hex"]: each["cause"] for each in findings}
    assert causes == {update: "memory", "c5fb7cc1": "table", ADD: None}
    assert findings[-1]["cause"] == "memory" and "1 in LLVM's tables, 1 in memory" in summary


def test_a_pair_with_no_dependency_is_no_finding(audit):
    findings, _ = audit([row("imul [m16]", 20, pairs=[("dx", "ax", figure(0, upper_bound=True)),
                                                      ("ax", "ax", figure(20))])])
    assert [each["pairs"] for each in findings] == ["ax->ax"]


def test_a_stand_in_and_a_failure_are_explained(audit):
    failed = {"state": "failed", "error": {"code": "fault", "detail": "it divides by zero"}}
    pair = {"from": "rsi", "to": "al", "cycles": figure(6), "quality": "trusted"}
    findings, summary = audit([failed, job("ac", 6, instruction="lodsb", measures="latency",
                                           latencies=[pair])])
    assert [(each["predicted"]["value"], each["note"]) for each in findings] == [
        (100, "the model's latency is only a stand-in")]
    assert "the first that failed: it divides by zero" in summary


def test_one_form_from_two_cpus_is_two_results(uop, folder):
    jobs = [job(IMUL, 9, instruction="imul r64, r64", measures=mode, host={**HOST, "mapping": cpu})
            for mode, cpu in (("latency", "haswell"), ("inverse_throughput", "skylake"))]
    done = uop("audit", save(folder / "s.jsonl", jobs))
    assert done.returncode == 2 and "of haswell and skylake" in done.stderr


def test_a_pattern_need_not_match_in_every_shard(uop, folder):
    shards = [save(folder / f"{name}.jsonl", [row(f"{name} r64", 2)]) for name in ("neg", "not")]
    assert "compared 1 of 1" in uop("audit", *shards, "not").stdout
    done = uop("audit", *shards, "mul")
    assert done.returncode == 2 and 'matches "mul"' in done.stderr


def test_a_fused_count_is_not_held_against_a_model_of_the_parts(audit):
    add_from_memory = "480306"
    assert audit([job(add_from_memory, 1, uops=figure(1))])[0] == []
    findings, _ = audit([job(add_from_memory, 1, uops=figure(4))])
    assert [each["figure"] for each in findings] == ["uops"]


def test_counts_and_another_model(audit):
    counted = job(IMUL, 3, uops=figure(2), resources={"SKXPort1": figure(1), "SKXPort5": figure(1),
                                                      "SKXPort0": None})
    findings, _ = audit([counted])
    assert [each["figure"] for each in findings] == ["SKXPort5", "uops"]
    assert findings[1]["command"] == f"uop measure --predict --engine llvm --mode uops --hex {IMUL}"
    findings, summary = audit([job(IMUL, 3)], "--cpu", "btver2")
    assert gist(findings) == [(1, "IMUL64rr", "cycles", 3, 6)] and "for btver2" in summary
    assert "--cpu btver2" in findings[0]["command"]


def test_noise_alone_proves_nothing(uop, folder):
    done = uop("audit", save(folder / "s.jsonl", [job(NEG, 50, "noisy")]))
    assert done.returncode == 1 and "nothing could be compared" in done.stderr
    assert "0 disagreements" in done.stdout and "left out: 1 noisy" in done.stdout


def test_commands_reproduce_the_request_and_run_nothing_else(audit, daemon, folder):
    text = "imul rax, rax # it's $(touch a) `touch b`; \\n %s é \x1b[2J\n\tnop"
    requests = [{"asm": text, "setup": "mov eax, 1\nnop", "repetition": "duplicate", "unroll": 50,
                 "loop_body": False},
                {"asm": text, "registers": {"xmm1": {"f32": 1.5}}}]
    findings, _ = audit([job(IMUL, 9 - i, request=each) for i, each in enumerate(requests)])
    assert len(findings) == len(requests)
    for finding, request in zip(findings, requests):
        assert re.fullmatch("[ -~]+", finding["command"])
        done = subprocess.run(
            ["sh", "-c", f"{finding['command']} --json --budget-ms 20"], cwd=folder, text=True,
            capture_output=True, timeout=100,
            env={**os.environ, "UOP_HOST": str(daemon.socket), "PATH": f"{BUILD}:/usr/bin:/bin"})
        ran = json.loads(done.stdout)
        assert ran["request"].items() >= request.items() and "differences" in ran["result"]
    assert os.listdir(folder) == ["saved.jsonl"]


def test_text_and_csv_keep_text_as_text(uop, folder):
    saved = save(folder / "s.jsonl", JOBS)
    text = uop("audit", saved, "--limit", "1").stdout
    assert "IMUL64rr  measured 9.00, predicted 3.00  imul rax, rax\n" in text
    assert f"     uop measure --predict --engine llvm --hex {IMUL}\n" in text
    assert "BSF64rr" not in text and "These are the worst 2" in text
    lines = list(csv.DictReader(io.StringIO(uop("audit", saved, "--format", "csv").stdout)))
    assert [(line["cluster"], line["measured"], line["predicted"]) for line in lines] == [
        ("1", "9", "3"), ("1", "6", "4"), ("2", "1.5", "3")]
    assert lines[0]["label"] == "'" + HOSTILE.replace("\x1b", "?")


def test_a_batchs_csv_is_read_after_a_spreadsheet(uop):
    text = ("\ufeffMy results\r\n\r\nState;Hex;Cycles;Low;High;Quality;Mapping;Instruction\r\n"
            f"done;'{IMUL};4,5;4,4;4,6;trusted;skylake\r\ndone;{ADD};7;7;7;noisy;skylake\r\n"
            f"done;{ADD}{ADD};0,25;0,25;0,25;trusted;skylake;\"add r64, r64\"\r\n")
    done = uop("audit", "-", "--json", stdin=text.encode())
    assert gist(map(json.loads, done.stdout.splitlines())) == [(1, "IMUL64rr", "cycles", 4.5, 3)]
    assert "1 of forms in a batch's CSV" in done.stderr


def test_it_takes_what_the_other_commands_write(uop, folder):
    (folder / "in.csv").write_text(f"{IMUL},300\n{ADD},100\n0f0b,1\n")
    uop("batch", folder / "in.csv", "-o", folder / "out.jsonl", *QUICK)
    jobs = [json.loads(line) for line in (folder / "out.jsonl").read_text().splitlines()]
    uop("show", jobs[0]["batch"], "-o", folder / "out.csv")
    trusted = sum(each["result"]["quality"] == "trusted" for each in jobs[:2])
    reports = [uop("audit", source, "--cpu", "skylake").stdout
               for source in (folder / "out.jsonl", folder / "out.csv", jobs[0]["batch"])]
    for report in reports:
        assert f"compared {trusted} of 3" in report and "1 failed (fault)" in report
    table = save(folder / "t.jsonl", [row("neg r64", 2), row("not r64", 3)])
    for name in ("t.csv", "t.html"):
        uop("table", "--from", table, "-o", folder / name)
        report = uop("audit", "--from", folder / name, "neg").stdout
        assert "NEG64r  measured 2.00, predicted 1.00" in report and "compared 1 of 1" in report


@pytest.mark.parametrize("words, total", [(["-"], 2), (["--opcode-name", "NOT64r"], 1)])
def test_it_measures_blocks_or_forms_first(uop, words, total):
    done = uop("audit", *words, "--cpu", "skylake", *QUICK, stdin=f"{IMUL}\n{ADD}\n".encode())
    compared = int(re.search(rf"compared (\d) of {total},", done.stdout)[1])
    assert done.returncode == (0 if compared else 1)
    assert compared == total or f"left out: {total - compared} noisy\n" in done.stdout


def test_predictions_are_no_evidence(uop):
    predicted = uop("batch", "--predict-only", "--cpu", "skylake", stdin=IMUL.encode()).stdout
    done = uop("audit", "-", stdin=predicted.encode())
    assert done.returncode == 1 and "1 predicted, and not measured" in done.stdout


def test_mistakes_are_named(uop, folder):
    saved = save(folder / "s.jsonl", JOBS[:1])
    other = save(folder / "o.jsonl", [job(ADD, 1, host={**HOST, "mapping": "znver3"})])
    (folder / "torn.jsonl").write_text(saved.read_text() + '{"state": "do')
    (folder / "in.csv").write_text(ADD)
    for words, complaint in [
            ([], "give a table, a batch, blocks or forms"),
            ([folder / "absent.jsonl"], "No such file"),
            (["/dev/zero"], "cannot read"),
            ([folder / "torn.jsonl"], "line 2: this is not a whole line"),
            (["--from", folder / "in.csv"], "neither a saved table nor"),
            ([saved, folder / "in.csv"], "give one kind"),
            ([saved, "--unroll", "3"], "measured already"),
            ([saved, "-o", saved], "is an input too"),
            ([saved, "-o", folder / "absent" / "a.html"], "cannot write"),
            ([saved, other], "add --mix-cpus"),
            (["nosuchform"], "no form of this CPU matches")]:
        done = uop("audit", *words)
        assert done.returncode == 2 and complaint in done.stderr, (words, done.stderr)
    assert json.loads(saved.read_text()) == JOBS[0]


def test_without_llvm_nothing_is_measured(uop, start, folder):
    (folder / "as").symlink_to(shutil.which("as"))
    bare = start(wrapper=["env", f"PATH={folder}"])
    for words in (["audit", "-"], ["measure", "--opcode-name", "IMUL64rr"],
                  ["table", "neg", "--format", "exegesis"]):
        done = uop(*words, host=bare, stdin=ADD.encode())
        assert done.returncode == 3 and "install the package llvm" in done.stderr
    assert bare.get("/v1/batches")["batches"] == []


DRIVER = """<script>
const all = selector => [...document.querySelectorAll(selector)];
const seen = {images: document.images.length, rows: all("tbody .opcode").map(td => td.textContent)};
seen.above = all("circle").map(dot => Math.sign(Math.round(
  (yOf(0) - dot.getAttribute("cy")) - (dot.getAttribute("cx") - xOf(0)))));
all("tbody tr")[0].click();
seen.details = document.querySelector(".details").textContent;
all("circle.disagrees").at(-1).dispatchEvent(new Event("click"));
seen.picked = all("tbody .opcode").map(td => td.textContent);
document.body.textContent = encodeURIComponent(JSON.stringify(seen));
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_page_plots_measured_against_predicted(uop, folder):
    page = uop("audit", save(folder / "s.jsonl", JOBS), "--format", "html").stdout
    assert not re.search(r"(src|href)=[\"']|url\(", page)
    (folder / "a.html").write_text(page + DRIVER)
    shown = subprocess.run(
        ["chromium", "--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND",
         f"--user-data-dir={folder}/profile", "--dump-dom", f"file://{folder}/a.html"],
        capture_output=True, text=True, timeout=100).stdout
    seen = json.loads(unquote(re.search("<body>(.*)</body>", shown, re.S)[1]))
    assert (seen["rows"], seen["images"]) == (["IMUL64rr", "IMUL64rr", "BSF64rr"], 0)
    assert sorted(seen["above"]) == [-1, 0, 0, 1, 1, 1]
    assert HOSTILE.replace("\x1b", "?") in seen["details"] and f"--hex {IMUL}" in seen["details"]
    assert len(seen["picked"]) < 3
