"""Saved tables: their formats, differences and classes. None of this needs a daemon."""
import csv
import itertools
import json
import random
import re
import resource
import shutil
import subprocess
from urllib.parse import unquote

import pytest

from harness import BUILD

HOST = {"cpu": "Model", "mapping": "model", "microcode": "0x1"}
HOSTILE = "=1+1 </script><img src=x onerror=alert(1)> \x1b[2J, \"é\""


def figure(value, margin=0.01, **more):
    return {"value": value, "low": round(value * (1 - margin), 4), "source": "timer",
            "high": round(value * (1 + margin), 4), "quality": "trusted", **more}


def pair(source, value, **more):
    timing = figure(value, **more)
    del timing["source"]
    return {"from": source, "to": "op1", "upper_bound": False, **timing}


def ports(value, **more):
    sets = [{"uops": int(uops), "ports": list(names)}
            for uops, names in re.findall(r"(\d+)\*(?:p|FP)(\w+)", value)]
    return {"value": value, "sets": sets, "source": "inferred", "uncertain": False,
            "quality": "trusted", **more}


def row(form, latency=1, throughput=0.5, **more):
    latency, throughput = (figure(value) if isinstance(value, (int, float)) else value
                           for value in (latency, throughput))
    latency, throughput = (time and {"upper_bound": False, **time}
                           for time in (latency, throughput))
    return {"form": form, "mnemonic": form.split()[0], "extension": "BASE", "state": "done",
            "quality": "trusted", "latency": latency, "latencies": [], "uops": None, "ports": None,
            "inverse_throughput": throughput, "unavailable": {}, "note": None, "host": HOST, **more}


ROWS = [
    row("add r64, [m64]", latencies=[pair("op1", 1), pair("base", 5.5, upper_bound=True,
                                                          quality="noisy")]),
    row("div r64", figure(16, quality="noisy"), figure(9.5, upper_bound=True), quality="noisy"),
    row("hlt", None, None, state="skipped", quality=None, note="skipped: it is privileged"),
    row("nop", None, 0.125, unavailable={"latency": "it has no output"}),
    row("vpaddd ymm, ymm, ymm", 2, 0.25, extension="AVX2", ports=ports("1*p015")),
    row("vpaddq zmm, zmm, zmm", 2, extension="AVX512F_512", ports=ports("1*p05", uncertain=True)),
]


@pytest.fixture
def save(folder):
    def write(rows, name="t.jsonl"):
        (folder / name).write_text("".join(json.dumps(each) + "\n" for each in rows))
        return folder / name

    return write


@pytest.fixture
def table(uop):
    def run(*arguments, status=0):
        done = uop("table", *arguments, UOP_HOST="/nonexistent")
        assert done.returncode == status, done.stderr
        return done

    return run


def rows_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_text_marks_bounds_noise_and_doubt(table, save):
    assert table("--from", save(ROWS)).stdout == """\
form                  extension    latency  1/throughput  ports   note
add r64, [m64]        BASE            1.00          0.50
div r64               BASE           16.00~       <=9.50
hlt                   BASE                                        skipped: it is privileged
nop                   BASE                         0.125
vpaddd ymm, ymm, ymm  AVX2            2.00          0.25  1*p015
vpaddq zmm, zmm, zmm  AVX512F_512     2.00          0.50  1*p05?

Times are in cycles; <= is an upper bound; ~ is noisy; ? is uncertain.
Model (model), microcode 0x1
6 forms: 5 measured, 1 of them noisy; 0 failed; 1 skipped
"""


@pytest.mark.parametrize("name", ["t.CSV", "t.html", "t.any"])
def test_each_saved_format_reads_back(table, save, folder, name):
    table("--from", save(ROWS), "-o", folder / name)
    rows = rows_of(table("--from", folder / name, "--json"))
    assert [{key: each[key] for key in ROWS[0]} for each in rows] == ROWS


@pytest.mark.parametrize("name", ["2*p0156B+1*p23A", "1*FP01+3*FP2"])
def test_a_csv_gives_back_the_port_sets_that_it_only_names(table, save, folder, name):
    table("--from", save([row("x", ports=ports(name))]), "-o", folder / "t.csv")
    assert rows_of(table("--from", folder / "t.csv", "--json"))[0]["ports"] == ports(name)


def test_commas_need_no_quotes_between_semicolons(table, folder):
    (folder / "t.csv").write_text("form;state;latency\nadd r64, r64;Done;1,5\n")
    [only] = rows_of(table("--from", folder / "t.csv", "--json"))
    assert (only["form"], only["state"], only["latency"]["value"]) == ("add r64, r64", "done", 1.5)


def test_a_table_that_a_spreadsheet_saved_reads_the_same(table, save, folder):
    cells = list(csv.reader(table("--from", save(ROWS), "--format", "csv").stdout.splitlines()))
    with open(folder / "t.csv", "w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [["My CPU"], [], [name.upper().replace("_", " ") for name in reversed(cells[0])],
             *([re.sub(r"^(\d+)\.(\d+)$", r"\1,\2", cell) for cell in reversed(line)]
               for line in cells[:0:-1]), ["", ""]])
    assert table("--from", folder / "t.csv").stdout == table("--from", save(ROWS)).stdout


@pytest.mark.parametrize("pattern, found", [
    ("VPADD* ymm*", [4]), ("avx512f", [5]), ("div", [1]), ("add  r64,m64", [0]), ("*[m64]", [0])])
def test_a_pattern_picks_rows(table, save, pattern, found):
    assert rows_of(table("--from", save(ROWS), pattern, "--json")) == [ROWS[i] for i in found]


def test_text_stays_text(table, save):
    path = save([row(HOSTILE, note="@SUM(A1)", host={"cpu": HOSTILE})])
    assert "\x1b" not in table("--from", path).stdout
    cells, = csv.DictReader(table("--from", path, "--format", "csv").stdout.splitlines())
    assert (cells["form"], cells["note"]) == ("'" + HOSTILE.replace("\x1b", "?"), "'@SUM(A1)")
    assert "<img" not in table("--from", path, "--format", "html").stdout


@pytest.mark.parametrize("content, advice", [
    ("", "holds no rows"), ("form  latency\nnop   1.00\n", "jsonl, csv or html"),
    ('{"state": "done"}\n', "line 1: this is not a table"),
    (json.dumps(ROWS[0]) + '\n{"form": "n', "line 2: this is not a whole row"),
    (2 * (json.dumps(ROWS[3]) + "\n"), "line 2: nop has a row already"),
    ("form,state,latency\nnop,done,fast\n", 'line 2: latency cannot be "fast"'),
    ("form,state,latency_low\nnop,done,1\n", "lacks its value"),
    ("form,state,latencies\nnop,done,op1 3\n", "latencies cannot be")])
def test_a_bad_file_is_refused_by_line(table, folder, content, advice):
    (folder / "t").write_text(content)
    assert advice in table("--from", folder / "t", status=2).stderr


@pytest.mark.parametrize("arguments, advice", [
    ("--from T -o T", "an input too"), ("--diff T T -o T", "an input too"),
    ("--diff T", "two saved tables"), ("--from T --ports", "measures nothing"),
    ("--from T mul", 'matches "mul"'), ("--from T --format pdf", "csv, jsonl or html"),
    ("--shard 0/2 --clusters", "merge the shards"), ("--mode uops", "--ports"),
    ("--resume", "needs -o"), ("-o /tmp", "a folder"), ("--remeasure", "one saved table"),
    ("--from T --remeasure -o T", "an input too"), ("--from T --remeasure --ports", "its forms")])
def test_mistakes_are_named_and_lose_nothing(table, save, arguments, advice):
    path = save(ROWS)
    before = path.read_text()
    words = [path if word == "T" else word for word in arguments.split()]
    assert advice in table(*words, status=2).stderr
    assert path.read_text() == before


@pytest.mark.parametrize("a, b, finding", [
    (figure(3), figure(4), "different"), (figure(3), figure(3.1), "the same"),
    (figure(0), figure(1), "different"),
    (figure(3), {"value": 3, "quality": "trusted"}, "the same"),
    (figure(3, 0.2), figure(4, 0.2), "too uncertain"),
    (figure(3), figure(6, quality="noisy"), "too uncertain"),
    (figure(3), figure(6, upper_bound=True), "too uncertain"),
    (figure(3, upper_bound=True), figure(6), "different"),
    (figure(3, upper_bound=True), figure(6, upper_bound=True), "too uncertain")])
def test_a_time_differs_only_beyond_doubt(table, save, a, b, finding):
    paths = save([row("x", 1, a)], "a"), save([row("x", 1, b)], "b")
    for order in (paths, paths[::-1]):
        done = table("--diff", *order, "--json")
        assert f"1 {finding}" in done.stderr
        assert len(rows_of(done)) == (finding == "different")


def test_a_diff_names_pairs_ports_and_lone_forms(table, save, folder):
    a = save([row("gone"), row("load", latencies=[pair("op1", 1), pair("base", 5)]),
              row("mul", 3, latencies=[pair("op1", 3)]), row("p", ports=ports("1*p0")),
              row("q", ports=ports("1*p0"))], "a")
    b = save([row("load", latencies=[pair("base", 6), pair("op1", 1)]), row("new"),
              row("mul", 4, latencies=[pair("op1", 4)]), row("p", ports=ports("1*p01")),
              row("q", ports=ports("1*p5", uncertain=True), host={**HOST, "microcode": "0x2"})],
             "b")
    table("--from", b, "-o", folder / "b.csv")
    said = table("--diff", a, folder / "b.csv").stdout.splitlines()
    assert [line.split() for line in said[1:5]] == [
        ["load", "latency", "base->op1", "5.00", "6.00", "1.20"],
        ["mul", "latency", "3.00", "4.00", "1.33"], ["p", "ports", "1*p0", "1*p01"], []]
    assert "microcode 0x2" in said[-4]
    assert said[-3:] == ["4 in both: 3 different, 0 the same, 1 too uncertain to tell",
                         "1 only in A: gone", "1 only in B: new"]
    cells = csv.DictReader(table("--diff", a, b, "mul", "new", "--format", "csv").stdout.split())
    assert [(line["form"], line["a"], line["b"]) for line in cells] == [
        ("mul", "3", "4"), ("new", "absent", "present")]


def test_forms_that_behave_alike_share_a_class(table, save):
    crowd = [row(f"a{i}", 2.5 + (i - 2) / 50, 0.5 + (i - 2) / 300) for i in range(5)]
    others = [row("b0", 2.5, 0.33), row("b1", 2.5, 0.34), row("c", 2.5, ports=ports("1*p0")),
              row("d", 2.5, latencies=[pair("base", 7)]), row("e", None),
              row("noisy", 2.5, quality="noisy"), ROWS[2]]
    rows = rows_of(table("--from", save(others + crowd), "--clusters", "--json"))
    assert [(each["form"][0], each.get("class")) for each in rows] == [
        *[("a", 1)] * 5, ("b", 2), ("b", 2), ("c", 3), ("d", 4), ("e", 5), ("h", None), ("n", None)]


def test_small_steps_do_not_join_distant_forms(table, save):
    ladder = [row(f"f{i}", 20 * 1.02 ** i) for i in range(60)]
    classes = {}
    for each in rows_of(table("--from", save(ladder), "--clusters", "--json")):
        classes.setdefault(each["class"], []).append(each["latency"]["value"])
    assert all(max(times) < 1.11 * min(times) for times in classes.values())


def classes_by_the_documented_rule(speeds):
    def are_alike(a, b):
        return all(abs(x - y) <= max(slack, 0.05 * x, 0.05 * y)
                   for x, y, slack in zip(speeds[a], speeds[b], (0.3, 0.01)))

    left = {a: {b for b in range(len(speeds)) if are_alike(a, b)} for a in range(len(speeds))}
    while left:
        members = max(left.values(), key=len)
        left = {a: likes - members for a, likes in left.items() if a not in members}
        yield sorted(members)


def test_classes_follow_the_documented_rule(table, save):
    draw = random.Random(1)
    speeds = [(draw.uniform(1, 9), draw.choice([0.25, 0.5]) * draw.gauss(1, 0.05))
              for _ in range(500)]
    path = save([row(f"{i:03}", *speed) for i, speed in enumerate(speeds)])
    rows = rows_of(table("--from", path, "--clusters", "--json"))
    found = [[int(each["form"]) for each in members]
             for _, members in itertools.groupby(rows, lambda each: each["class"])]
    assert found == list(classes_by_the_documented_rule(speeds))


@pytest.mark.skipif(b"__asan_init" in (BUILD / "uop").read_bytes(),
                    reason="the sanitizer reserves terabytes")
def test_a_large_table_takes_little_memory_and_cpu_time(save):
    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))
        resource.setrlimit(resource.RLIMIT_CPU, (30, 30))

    pairs = [pair(f"op{i}", 1) for i in range(4)]
    path = save(row(f"f{i}", 1 + i % 2 * 2 + i / 1e6, latencies=pairs) for i in range(60000))
    done = subprocess.run([BUILD / "uop", "table", "--from", path, "--clusters"], preexec_fn=limit,
                          capture_output=True, text=True)
    assert done.stdout.endswith("2 classes, of the 60000 trusted\n"), done.stderr


DRIVER = """<script>
const forms = () => [...document.querySelectorAll("td.form")].map(cell => cell.textContent);
const seen = {opened: forms(), images: document.images.length};
const search = text => {
  byId("search").value = text;
  byId("search").dispatchEvent(new Event("input", {bubbles: true}));
  return forms();
};
seen.found = search("VPADD* -zmm");
seen.odd = search("[m64] (");
search("-onerror");
const heading = [...document.querySelectorAll("th button")].find(b => b.textContent == "latency");
heading.click();
seen.rising = forms();
heading.click();
seen.falling = forms();
document.querySelector("td.form").click();
seen.details = document.querySelector(".details").textContent;
document.body.textContent = encodeURIComponent(JSON.stringify(seen));
</script>"""


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_page_searches_and_sorts_in_a_browser(table, save, folder):
    page = table("--from", save([*ROWS, row(HOSTILE)]), "--format", "html").stdout
    assert not re.search(r"(src|href)=[\"']|url\(", page)
    (folder / "t.html").write_text(page + DRIVER)
    shown = subprocess.run(
        ["chromium", "--headless", "--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND",
         f"--user-data-dir={folder}/profile", "--dump-dom", f"file://{folder}/t.html"],
        capture_output=True, text=True, timeout=100).stdout
    seen = json.loads(unquote(re.search("<body>(.*)</body>", shown, re.S)[1]))
    names = [each["form"] for each in ROWS]
    assert (seen["opened"], seen["images"]) == ([HOSTILE.replace("\x1b", "?"), *names], 0)
    assert (seen["found"], seen["odd"]) == ([names[4]], [])
    assert seen["rising"] == [names[i] for i in (0, 4, 5, 1, 2, 3)]
    assert seen["falling"] == [names[i] for i in (1, 4, 5, 0, 2, 3)]
    assert "16.00 (15.84 to 16.16), timer, noisy" in seen["details"]
