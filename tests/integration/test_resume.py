"""An interrupted `uop batch` resumes, and shards merge."""
import csv
import json
import os
import signal
import subprocess

import pytest

from harness import BUILD, Process, wait_for
from support import x86_only

pytestmark = x86_only

COUNT = 12
LABELS = [f"item {i}" for i in range(COUNT)]
# Each takes its whole budget, so that there is time to interrupt.
SLOW = {"hex": "ebfe", "budget_ms": 20}


def write_items(path, request, labels=LABELS):
    path.write_text("".join(json.dumps({**request, "label": label}) + "\n" for label in labels))
    return path


@pytest.fixture
def quick(folder):
    return write_items(folder / "quick", {"hex": "90", "budget_ms": 2})


@pytest.fixture
def slow(folder):
    return write_items(folder / "slow", SLOW)


def rows_in(path):
    """Either format's lines, as (index, label, state)."""
    lines = path.read_text().splitlines()
    if path.suffix == ".csv":
        return [(int(row["index"]), row["label"], row["state"]) for row in csv.DictReader(lines)]
    return [(job["index"], job["request"]["label"], job["state"]) for job in map(json.loads, lines)]


def assert_whole(path):
    rows = rows_in(path)
    assert [row[:2] for row in rows] == list(enumerate(LABELS))
    assert all(state != "cancelled" for _, _, state in rows)
    assert not os.path.exists(f"{path}.resume")


def batches_in(path):
    return {json.loads(line)["batch"] for line in path.read_text().splitlines()}


def under_way(arguments, output, **environment):
    """A client that has written its first result."""
    process = subprocess.Popen([BUILD / "uop", *arguments], env={**os.environ, **environment})
    wait_for(lambda: output.exists() and "timeout" in output.read_text())
    return process


def lengthen(items):
    """Holds the batch up in the middle, for as long as a test needs to act."""
    lines = items.read_text().splitlines()
    lines[3] = json.dumps({**SLOW, "label": LABELS[3], "budget_ms": 700})
    items.write_text("\n".join(lines))


@pytest.mark.parametrize("ending, name", [
    (signal.SIGKILL, "out.jsonl"), (signal.SIGHUP, "out.jsonl"), (signal.SIGINT, "out.csv")])
def test_an_interrupted_run_resumes(uop, daemon, folder, slow, ending, name):
    lengthen(slow)
    output = folder / name
    command = ["batch", slow, "-o", output, "-H", daemon.socket]
    with under_way(command, output) as process:
        process.send_signal(ending)
    before = [line for line in output.read_text().splitlines() if "timeout" in line]
    assert process.returncode == -ending and 0 < len(before) < COUNT
    done = uop(*command)
    assert "resuming" in done.stderr and f"{COUNT} failed" in done.stderr
    assert_whole(output)
    assert set(before) <= set(output.read_text().splitlines())
    assert ending == signal.SIGINT or len(batches_in(output)) == 1


def test_a_private_daemon_resumes_from_its_store(uop, folder, slow):
    lengthen(slow)
    output = folder / "out"
    command = ["batch", "--local", "--resume", slow, "-o", output]
    with under_way(command, output, TMPDIR=str(folder)) as process:
        process.kill()
    uop(*command, TMPDIR=str(folder))
    assert_whole(output)
    assert len(batches_in(output)) == 1 and sorted(os.listdir(folder)) == ["out", "slow"]


def test_the_client_rides_out_its_daemons_death(folder, slow):
    lengthen(slow)
    output = folder / "out"
    with under_way(["batch", "--local", slow, "-o", output], output) as process:
        os.kill(Process(process.pid).family()[1].pid, signal.SIGKILL)
    assert_whole(output)
    assert len(batches_in(output)) == 1


def test_a_batch_whose_answer_was_lost_is_found_by_its_key(uop, daemon, folder, slow):
    lengthen(slow)
    output, journal = folder / "out", folder / "out.resume"
    command = ["batch", slow, "-o", output, "-H", daemon.socket]
    with under_way(command, output) as process:
        process.send_signal(signal.SIGSTOP)  # so that it cannot finish meanwhile
        try:
            assert "another uop is writing" in uop(*command).stderr
        finally:
            process.kill()
    head = json.loads(journal.read_text())
    batch = head.pop("batch")
    journal.write_text(json.dumps(head) + "\n")
    output.write_text("")
    uop(*command)
    assert_whole(output)
    assert batches_in(output) == {batch}


@pytest.mark.parametrize("name", ["out.jsonl", "out.csv"])
@pytest.mark.parametrize("cut, tail, kept", [(9, b"", 4), (1, b"", 5), (0, b"\0" * 99, 5)])
def test_a_torn_last_line_is_replaced(uop, folder, quick, name, cut, tail, kept):
    output = folder / name
    uop("batch", quick, "-o", output)
    lines = output.read_bytes().splitlines(keepends=True)[:5]
    text = b"".join(lines)
    output.write_bytes(text[:len(text) - cut] + tail)
    uop("batch", quick, "-o", output)
    assert_whole(output)
    assert output.read_bytes().splitlines()[:kept] == text.splitlines()[:kept]


def test_results_beyond_a_gap_are_not_measured_again(uop, folder, quick):
    output = folder / "out"
    uop("batch", quick, "-o", output)
    before = output.read_text().splitlines()
    gaps = (0, 4, 5, 11)
    output.write_text("".join(
        (json.dumps({**json.loads(line), "state": "cancelled"}) if i in gaps else line) + "\n"
        for i, line in enumerate(before)))
    uop("batch", quick, "-o", output)
    assert_whole(output)
    after = output.read_text().splitlines()
    assert tuple(i for i in range(COUNT) if after[i] != before[i]) == gaps


def test_a_finished_output_is_kept_only_with_resume(uop, folder, quick):
    output = folder / "out"
    uop("batch", quick, "-o", output)
    before = output.read_text()
    assert f"{COUNT} items" in uop("batch", quick, "-o", output, "--resume").stderr
    assert output.read_text() == before
    uop("batch", quick, "-o", output)
    assert_whole(output)
    assert output.read_text() != before


def test_partial_results_are_never_overwritten(uop, daemon, folder, quick, slow):
    output = folder / "out"
    uop("batch", quick, "-o", output)
    lines = output.read_text().splitlines(keepends=True)
    part = "".join(lines[:5])
    elsewhere = part.replace(daemon.get("/v1/host")["cpu"], "Another CPU")
    for text, arguments, words in [
        (part, [slow], "other inputs or options"),
        (part, [quick, "--unroll", "4"], "other inputs or options"),
        (part, [quick, "--shard", "1/2"], "holds shard 0/1"),
        (part, [quick, "--format", "csv"], "--format jsonl"),
        (lines[0] + lines[2] + lines[3], [quick], "line 2"),
        (lines[0] + "damage\n" + lines[2], [quick], "line 2"),
        *((text, [quick, "--resume"], "no results to resume")
          for text in ("my\nnotes\n", "<p>my\nnotes\n", '{\n"my": "notes"\n}')),
        (elsewhere, [quick], "--mix-cpus"),
    ]:
        output.write_text(text)
        done = uop("batch", "-o", output, *arguments)
        assert (done.returncode, output.read_text()) == (2, text) and words in done.stderr
    uop("batch", "-o", output, quick, "--mix-cpus")
    assert_whole(output)


def run_shards(uop, items, suffix, count=3):
    paths = [items.with_name(f"shard-{i}{suffix}") for i in range(count)]
    for i, path in enumerate(paths):
        uop("batch", items, "--shard", f"{i}/{count}", "-o", path)
    return paths


def drop_newer_columns(path):
    """As the first release wrote it."""
    rows = list(csv.reader(path.read_text().splitlines()))
    with path.open("w") as file:
        csv.writer(file).writerows(row[:rows[0].index("digest") + 1] for row in rows)


def widths_in(path):
    return {len(row) for row in csv.reader(path.read_text().splitlines())}


@pytest.mark.parametrize("older", [[0], [1], [0, 1]])
def test_shards_with_fewer_columns_merge(uop, folder, quick, older):
    shards = run_shards(uop, quick, ".csv", 2)
    for i in older:
        drop_newer_columns(shards[i])
    assert uop("merge", *shards, "-o", folder / "all.csv").returncode == 0
    assert_whole(folder / "all.csv")
    assert widths_in(folder / "all.csv") == {max(max(widths_in(each)) for each in shards)}


def test_a_file_with_fewer_columns_resumes_with_those(uop, folder, quick):
    output = folder / "out.csv"
    uop("batch", quick, "-o", output)
    drop_newer_columns(output)
    widths = widths_in(output)
    output.write_bytes(b"".join(output.read_bytes().splitlines(True)[:4]))
    assert uop("batch", quick, "-o", output).returncode == 0
    assert_whole(output)
    assert widths_in(output) == widths


@pytest.mark.parametrize("suffix, merged", [
    (".jsonl", "all.jsonl"), (".csv", "all.csv"), (".jsonl", "all.csv")])
def test_shards_merge_in_input_order(uop, folder, quick, suffix, merged):
    shards = run_shards(uop, quick, suffix, 5)
    assert [row[0] for row in rows_in(shards[1])] == [1, 6, 11]
    resaved = b"\xef\xbb\xbf" + b" \r\n".join(shards[2].read_bytes().splitlines())
    shards[2].write_bytes(resaved)
    done = uop("merge", *reversed(shards), "-o", folder / merged)
    assert (done.returncode, done.stderr) == (0, "")
    assert_whole(folder / merged)


def test_a_shard_may_be_empty(uop, folder):
    items = write_items(folder / "in", {"hex": "90", "budget_ms": 2}, ["only"])
    done = uop("merge", *run_shards(uop, items, ".csv", 2))
    assert (done.returncode, len(done.stdout.splitlines())) == (0, 2)


@pytest.mark.parametrize("suffix", [".jsonl", ".csv"])
def test_merge_names_what_is_wrong(uop, daemon, folder, quick, suffix):
    a, b, c = run_shards(uop, quick, suffix)
    torn, moved, other = folder / "torn", folder / "moved", folder / f"other{suffix}"
    torn.write_bytes(c.read_bytes()[:-9])
    moved.write_text(c.read_text().replace(daemon.get("/v1/host")["cpu"], "Another CPU"))
    uop("batch", quick, "--shard", "2/3", "--unroll", "4", "-o", other)
    for files, status, words in [
        ([a, c], 1, "4 of 12 items are missing, from shard 1 of 3: items 1, 4, 7, 10"),
        ([a], 1, "shards 1-2 of 3: items 1-2, 4-5,"),
        ([a, b, torn], 1, "missing, from shard 2 of 3: item 11"),
        ([a, b, c, a], 1, "doubled, from shard 0 of 3: items 0, 3, 6, 9"),
        ([a, b, moved], 1, "Another CPU"),
        ([a, b, other], 1, "differ in their inputs or options"),
        ([a, quick], 2, "line 1: this is not a result"),
        ([a, b, c, "-o", a], 2, "is an input too"),
    ]:
        done = uop("merge", *files)
        assert (done.returncode, done.stdout) == (status, "") and words in done.stderr
    assert uop("merge", a, b, moved, "--mix-cpus").stdout.count("Another CPU") == 4
    assert uop("merge", a, c, "--allow-missing").stdout.count("item ") == 8
