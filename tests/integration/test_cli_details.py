"""What the client says beside a figure. The results are made up, so that every case occurs."""
import csv
import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from made_results import comparison, loop_result, save


@pytest.fixture
def shown(uop):
    """Runs uop against a server whose every job has the result."""
    job = {"id": "0" * 32, "state": "done"}

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            body = json.dumps(job).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def run(result, *arguments):
        job["result"] = result
        return uop("-H", f"http://127.0.0.1:{server.server_port}", *arguments, UOP_TOKEN="made-up",
                   no_proxy="127.0.0.1")

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield run
        server.shutdown()


def test_the_figure_comes_with_its_work_its_modes_and_what_never_ran(shown):
    lines = shown(loop_result(), "measure", "nop").stdout.splitlines()
    figure = lines.index("2.00 cycles per iteration, trusted  (1.98 to 2.02, by timer)")
    assert lines[figure + 1:figure + 7] == [
        "0.25 cycles per element",
        "stride: 32 bytes per iteration, so 0.062 cycles per byte",
        "sizes: measured with rdi=64; use -r to set other values",
        "modes: 2.00 cycles (75%, by cache placement), 3.50 (25%, by cache placement)",
        "skipped: 1 of 5 instructions never ran on this data (idiv; from line 13)",
        "  for other data, try: -r rsi=0x20000 --memory 0x20000:16K:random"]
    assert lines[0].split() == ["runs", "per", "iteration"]
    assert [line.split()[2] for line in lines[1:6]] == ["1", "0.50", "0", "0", "12"]


@pytest.mark.parametrize("executed", [1, None])
def test_nothing_is_added_where_there_is_nothing_to_say(shown, executed):
    result = loop_result(stride=None, modes=None, cycles_per_element=None, loop_body=False,
                         listing=[{"offset": 0, "hex": "c3", "text": "ret", "executed": executed}])
    assert shown(result, "measure", "nop").stdout.splitlines()[:4] == [
        "     0  c3  ret", "", "2.00 cycles per call, trusted  (1.98 to 2.02, by timer)", ""]


@pytest.mark.parametrize("per, words", [
    ("element", "per element"), ("byte", "per byte"), ("pass", "per iteration")])
def test_a_comparison_and_its_gate_say_their_unit(shown, per, words):
    done = shown(comparison(1.5, "a_faster", per), "compare", "nop", "nop", "--fail-if-slower", "2")
    assert f"B/A  1.500 {words}, trusted" in done.stdout
    assert f"B is slower: it takes 50.0% more time {words} than A." in done.stdout
    assert done.stdout.count("skipped: 1 of 5") == 2
    assert done.returncode == 4 and f"more than 2% {words}" in done.stderr


def test_one_count_of_elements_for_two_strides_is_questioned(shown):
    result = comparison(1.5, "a_faster", "element", b=loop_result(stride=4))
    compare = "compare", "nop", "nop", "--elements", "1"
    assert "A's stride is 32 bytes and B's 4" in shown(result, *compare).stderr
    assert not shown(result, *compare, "--elements", "1").stderr


def test_a_batchs_csv_has_them_too(uop, tmp_path):
    run = {"shard": 0, "shards": 1, "items": 2, "digest": "0" * 16}
    jobs = [{"index": 0, "state": "done", "result": loop_result(), "run": run},
            {"index": 1, "state": "failed", "error": {"code": "fault"}, "run": run}]
    done = uop("merge", save(tmp_path / "all.jsonl", jobs), "--format", "csv")
    names = "unit", "stride", "cycles_per_element", "modes", "skipped"
    assert [[row[name] for name in names] for row in csv.DictReader(done.stdout.splitlines())] == [
        ["iteration", "32", "0.25", "cache_placement=2@0.75 cache_placement=3.5@0.25", "1"],
        [""] * 5]
