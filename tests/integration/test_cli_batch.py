"""`uop batch`: what it reads, and what it writes."""
import csv
import io
import json
import os
import pty
import signal
import subprocess
import time

import pytest

from batching import FOREVER, NOP, endings, jobs_in
from harness import BUILD, wait_for
from support import code_of, x86_only

pytestmark = x86_only

QUICK = {"budget_ms": 8}
BRIEFLY = ("--budget-ms", "8")


@pytest.mark.parametrize("text", [
    "90,25.0\n6690,50.5",
    "\ufeff90,25.0\r\n\r\n,\r\n6690,50.5\r\n",
    '"Hex","Throughput"\r"90","25.0"\r "6690" , "50.5"\r',
    "sep=;\nmachine code;cost\n90;25,0;\n6690;50,5;\n",
    "id\tcycles\thex\n1\t25.0\t90\n2\t50.5\t'6690\n",
    "90 25.0\n66 90   50.5\n",
    "Hex  Cycles\n90 25,0\n \"66 90\"\t50.5\n",
    "hex,cycles\n90 25.0\n6690 50.5\n",
    "note;hex;cycles\nsay, a nop;90;25.0\n;6690;50.5\n",
    'hex,"my\r\nnote",cycles\r\n90,"a ""b""\r\n\r\n# c,\r\n",25.0\r\n"66\n90",,50.5\r\n',
    '"my\nnote";hex;cycles\n"a\nb";90;25.0\n;6690;50.5',
    "hex,cycles,,\n90,25.0,,a note\n6690,50.5,,\n",
])
def test_a_csv_reads_the_same_however_it_was_saved(uop, text):
    done = uop("batch", *BRIEFLY, stdin=text.encode())
    assert done.returncode == 0 and done.stderr.startswith("2 items in ")
    assert [(code_of(job["result"]), job["request"]["label"], job["input"]["published"])
            for job in jobs_in(done.stdout)] == [("90", "25.0", 25), ("6690", "50.5", 50.5)]


def test_a_bad_row_fails_alone_with_its_line(uop):
    done = uop("batch", *BRIEFLY, stdin=b'"90,1\n90,1\n\nzz,1\n90,x\n48,90,1\n90;1,234\n90\n,0\n')
    assert done.returncode == 1 and "6 failed" in done.stderr
    jobs = jobs_in(done.stdout)
    assert endings(jobs) == ["invalid_row", "done", "invalid_field", *["invalid_row"] * 3, "done",
                             "invalid_row"]
    assert [job["input"]["line"] for job in jobs] == [1, 2, 4, 5, 6, 7, 8, 9]
    assert [job["index"] for job in jobs] == list(range(8))


def read_one(uop, text):
    [job] = jobs_in(uop("batch", *BRIEFLY, stdin=text).stdout)
    return job


@pytest.mark.parametrize("text, code, published", [
    (b"4801d8 100", "4801d8", 100), (b"hex cycles\n4801d8 50", "4801d8", 50),
    (b"48 01 d8 90", "4801d890", None), (b"4801d8 6690\t", "4801d86690", None),
    (b"hex\n4801d8 90", "4801d890", None), (b'"4801d8 90"', "4801d890", None),
    (b"66 90,25", "6690", 25), (b"hex,cycles\n4801d8 90,25", "4801d890", 25),
    (b"hex,caf\xe9\n90,\xe9", "90", None),
])
def test_a_row_that_can_mean_one_thing_is_read(uop, text, code, published):
    job = read_one(uop, text)
    assert (code_of(job["result"]), job["input"].get("published")) == (code, published)


@pytest.mark.parametrize("text, words", [
    *((text, '"50" could be code or a published value') for text in [
        b"4801d8 50", b"90 50", b"4801d8 90 50", b"4801d8 50,5", b"hex,cycles\n4801d8 50"]),
    (b"hex,throughput\n480fafc0,1,025", "3 columns, where the header has 2"),
    (b"hex,throughput,\n480fafc0,1,025,", "4 columns, where the header has 3"),
    (b"hex,cycles,label\n480fafc0,1,025,", "4 columns, where the header has 3"),
    (b"hex,label\n90,a, b", "3 columns, where the header has 2"),
    (b"hex cycles\n48 01 50", "3 columns, where the header has 2"),
    (b"hex,label\n90,caf\xe9", '"caf?" is not UTF-8'),
])
def test_a_row_that_could_be_misread_is_refused(uop, text, words):
    error = read_one(uop, text)["error"]
    assert error["code"] == "invalid_row" and words in error["detail"]


def test_a_row_of_several_lines_is_numbered_by_its_first(uop):
    text = b'hex,label\r90,"a\rb"\r90,"open\r90,"c"\r90,"open\r90,d'
    jobs = jobs_in(uop("batch", *BRIEFLY, stdin=text).stdout)
    assert [(job["input"]["line"], job["request"].get("label")) for job in jobs] == [
        (2, "a b"), (4, None), (5, "c"), (6, None), (7, "d")]


def test_json_in_another_encoding_is_named(uop):
    error = read_one(uop, b'{"hex": "90", "label": "caf\xe9"}')["error"]
    assert error["code"] == "invalid_json" and "not UTF-8" in error["detail"]


def test_json_lines_may_have_comments(uop):
    job = read_one(uop, b'# caf\xe9\n{"defaults": {"label": "a"}}\n  # {\n{"hex": "90"}\n# end')
    assert (job["state"], job["request"]["label"], job["input"]["line"]) == ("done", "a", 4)


@pytest.mark.parametrize("text, is_read", [
    (b"\xef\xbb\xbfnop # caf\xe9\r\n", True), (b"/* \xe9\n\xe9 */ nop // \0\n", True),
    (b'.ident "a\\"" # \xe9\nnop', True), (b'.ascii "# \xe9"', False),
    ("nop".encode("utf-16"), False),
])
def test_a_source_file_is_read_as_measure_reads_it(uop, folder, text, is_read):
    (folder / "a.s").write_bytes(text)
    for command in "measure", "batch":
        done = uop(command, "--json", *BRIEFLY, folder / "a.s")
        if is_read:
            assert code_of(json.loads(done.stdout)["result"]) == "90"
        else:
            assert "not UTF-8" in done.stdout + done.stderr


def test_a_files_name_in_another_encoding_is_named(uop, folder):
    (folder / os.fsdecode(b"caf\xe9.s")).write_text("nop")
    done = uop("batch", folder, *BRIEFLY)
    assert done.returncode == 0 and "caf?.s is not UTF-8" in done.stderr


def test_a_saved_batch_may_gain_notes_of_several_lines(uop, folder):
    saved = uop("batch", "--format", "csv", *BRIEFLY, stdin=b"hex,label\n90,one\n90,two\n").stdout
    (folder / "noted.csv").write_text(saved.replace(",one,", ',"o\nne",'))
    merged = uop("merge", folder / "noted.csv").stdout
    assert [row["label"] for row in csv.DictReader(io.StringIO(merged))] == ["o ne", "two"]
    (folder / "noted.csv").write_text(saved.replace(",one,", ",caf\xe9,"), "latin-1")
    assert "not UTF-8" in uop("merge", folder / "noted.csv").stderr


def test_a_damaged_first_row_is_not_taken_for_a_header(uop):
    jobs = jobs_in(uop("batch", *BRIEFLY, stdin=b"<b>90</b>,n/a\n90,1\n").stdout)
    assert endings(jobs) == ["invalid_row", "done"]


def test_assembly_under_another_name_is_not_lost(uop, folder):
    for name in "a.asm", "b.txt":
        (folder / name).write_text("imul rax, rax\nadd rax, rbx\nsub rcx, rdx\n")
    done = uop("batch", folder / "a.asm", folder / "b.txt", *BRIEFLY)
    assert done.returncode == 1
    assert endings(jobs_in(done.stdout)) == ["done", "invalid_row", "invalid_row"]


@pytest.mark.parametrize("text", ["hex,comment\n90,my nop\n", "id,bytes\n7,90\n"])
def test_an_unknown_column_is_no_published_value(uop, text):
    [job] = jobs_in(uop("batch", *BRIEFLY, stdin=text.encode()).stdout)
    assert code_of(job["result"]) == "90" and "published" not in job["input"]


def test_options_override_a_files_defaults(uop):
    text = '\ufeff{"defaults": {"unroll": 3, "label": "a"}}\r\n\r\n{"hex": "90"}\n{"hex"\n'
    jobs = jobs_in(uop("batch", "--json", "--unroll", "4", *BRIEFLY, stdin=text.encode()).stdout)
    assert jobs[0]["request"] == {"hex": "90", "unroll": 4, "label": "a", **QUICK}
    assert endings(jobs) == ["done", "invalid_json"] and jobs[1]["input"]["line"] == 4


def test_a_folder_is_read_in_name_order(uop, folder):
    (folder / "d.s").write_text("nop\n")
    (folder / "a.s").write_bytes(b"\xef\xbb\xbfnop\r\nnop\r\n")
    (folder / "b.s").symlink_to("absent")
    (folder / "c.s").write_bytes(b"\xff")
    (folder / "notes.txt").write_text("ud2")
    done = uop("batch", folder, *BRIEFLY, "-o", folder / "out.csv")
    assert (done.returncode, done.stdout) == (1, "")
    rows = csv.DictReader(io.StringIO((folder / "out.csv").read_text()))
    assert [(row["label"], row["hex"], row["error"], bool(row["cycles"])) for row in rows] == [
        ("a.s", "'9090", "", True), ("b.s", "", "unreadable_file", False),
        ("c.s", "", "unreadable_file", False), ("d.s", "'90", "", True)]


def test_text_stays_text_in_a_spreadsheet(uop):
    cells = {"=1+1": "'=1+1", " @x": "' @x", "-x": "'-x", "0090": "'0090", "1e10": "'1e10",
             "1/2": "'1/2", "TRUE": "'TRUE", 'a,"b"': 'a,"b"', "a\n\x1b[0m": "a ?[0m", "é": "é"}
    text = "".join(json.dumps({**NOP, "label": label}) + "\n" for label in cells)
    done = uop("batch", "--format", "csv", *BRIEFLY, stdin=text.encode())
    assert [row["label"] for row in csv.DictReader(io.StringIO(done.stdout))] == [*cells.values()]


@pytest.mark.parametrize("arguments, stdin, status, words", [
    ([], b"\n", 2, "no items"),
    ([], b"imul rax, rax\n", 2, "assembly goes in a .s file"),
    (["-o", "/nonexistent/out.html"], b"90", 2, "writes .csv or .jsonl"),
    (["-H", "/nonexistent/a", "-H", "/nonexistent/b"], b"90", 2, "join hosts with commas"),
    (["--predict", "--cpu", "skylake", "--cpu", "znver3"], b"90", 2, "--cpu was given twice"),
    (["/nonexistent.csv"], b"", 2, "cannot read /nonexistent.csv"),
    ([], "90,1".encode("utf-16"), 2, "not UTF-8"),
    ([], b'{"defaults": 5}', 2, "line 1"),
    (["--format", "xml"], b"90", 2, "csv or jsonl"),
    (["/dev/zero"], b"", 2, "not UTF-8"),
    (["--resume"], b"90", 2, "needs -o FILE"),
    *((["--shard", text], b"90", 2, "from 0 to N-1") for text in ("4/4", "0/0", "-1/4", "1", "/")),
    (["--hex"], b"90", 2, "goes with 'uop measure'"),
    (["-o", "/nonexistent/out"], b"90", 2, "cannot write /nonexistent/out"),
    (["-o", "/dev/full", *BRIEFLY], b"90", 1, "cannot write /dev/full"),
    (["--mode", "fast"], b"90", 3, "defaults: --mode must be"),
])
def test_a_mistake_is_named(uop, arguments, stdin, status, words):
    done = uop("batch", *arguments, stdin=stdin)
    assert (done.returncode, done.stdout) == (status, "") and words in done.stderr


def test_a_refused_batch_leaves_the_output_as_it_was(uop, folder):
    (folder / "old").write_text("notes\n")
    for name in "old", "new":
        assert uop("batch", "--mode", "fast", "-o", folder / name, stdin=b"90").returncode == 3
    assert os.listdir(folder) == ["old"] and (folder / "old").read_text() == "notes\n"


def test_the_output_never_replaces_an_input(uop, folder):
    (folder / "a.csv").write_text("90")
    assert uop("batch", folder / "a.csv", "-o", folder / "a.csv").returncode == 2
    assert (folder / "a.csv").read_text() == "90"


def test_a_dumb_terminal_gets_no_escape_codes(daemon):
    screen, terminal = pty.openpty()
    subprocess.run([BUILD / "uop", "batch", "-H", daemon.socket, "--budget-ms", "1"], check=True,
                   input=json.dumps(NOP), text=True, stdout=subprocess.DEVNULL, stderr=terminal,
                   env={**os.environ, "TERM": "dumb"}, timeout=60)
    assert os.read(screen, 4096).startswith(b"1 item in ")
    os.close(terminal)
    os.close(screen)


@pytest.mark.parametrize("local", [False, True])
def test_a_terminal_shows_progress_and_ctrl_c_keeps_results(daemon, folder, local):
    items = [{**NOP, "budget_ms": 1}] + [{**FOREVER, "budget_ms": 50}] * 500
    (folder / "in").write_text("".join(json.dumps(item) + "\n" for item in items))
    screen, terminal = pty.openpty()
    process = subprocess.Popen(
        [BUILD / "uop", "batch", folder / "in", "-o", folder / "out",
         *(["--local"] if local else ["-H", daemon.socket])], stderr=terminal,
        env={**os.environ, "TERM": "xterm"})
    os.close(terminal)
    shown, deadline = b"", time.monotonic() + 60
    while b" left" not in shown and time.monotonic() < deadline:
        shown += os.read(screen, 4096)
    wait_for((folder / "out").read_text)
    process.send_signal(signal.SIGINT)
    assert process.wait(60) == -signal.SIGINT
    os.close(screen)
    assert b"/501, " in shown and b" left" in shown
    states = endings(jobs_in((folder / "out").read_text()))
    assert (len(states), states[0], states[-1]) == (501, "done", "cancelled")
