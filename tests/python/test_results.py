"""Requests, typed results and exceptions, and batches."""
import multiprocessing
import os
import pickle
import platform
import signal
import socket
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy
import pandas
import pytest

import uop
from harness import wait_for

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="the snippets are x86-64")
QUICK = {"budget_ms": 20}
BLOCKER = {"hex": "ebfe", "budget_ms": 60000}


def test_a_result_says_what_its_document_says(client):
    result = client.measure("imul rax, rax", mode="uops", events=["perf::task-clock"], **QUICK)
    assert vars(result.cycles) == result.document["cycles"]
    assert 0 <= result.cycles.low <= float(result.cycles) <= result.cycles.high > 0
    executed = result.document["listing"][0].get("executed")
    assert result.listing == [uop.Instruction(0, "480fafc0", "imul rax, rax", 1, executed)]
    assert (result.uops is None) == ("uops" in [item.what for item in result.unavailable])
    assert result.host.cpu == client.host().cpu and "event.perf::task-clock" in result.row()
    assert pickle.loads(pickle.dumps(result)) == result and result.quality in repr(result)


def test_a_file_is_utf8_outside_its_comments(client, tmp_path):
    path = tmp_path / "a.s"
    path.write_bytes(b'/* caf\xe9\n\xe9 */ nop\n.ident "#" // \xe9\0\n')
    assert [job.result.listing[0].hex for job in client.batch([path], **QUICK)] == ["90"]
    for content in b'.ascii "# caf\xe9"', "nop".encode("utf-16"):
        path.write_bytes(content)
        with pytest.raises(ValueError, match="a.s is not UTF-8"):
            client.measure(path)


def test_a_snippet_is_text_bytes_a_file_or_a_request(client, tmp_path):
    (tmp_path / "a.s").write_bytes(b"\xef\xbb\xbfIMUL rax, rax # caf\xe9\r\n")
    for snippet in "imul rax, rax", b"\x48\x0f\xaf\xc0", tmp_path / "a.s", {"hex": "480fafc0"}:
        assert client.measure(snippet, **QUICK).listing[0].hex == "480fafc0"
    with pytest.raises(TypeError, match="not list"):
        client.measure(["nop"])


def test_wide_and_numpy_values_arrive(client):
    registers = {"rax": 2**64 - 1, "rbx": numpy.int64(-2), "xmm0": {"f32": numpy.ones(2)},
                 "xmm1": {"f64": float("inf")}}
    result = client.measure("add rax, rbx", registers=registers, budget_ms=numpy.int32(20))
    used = result.document["initial_state"]["registers"]
    assert (used["rax"], used["rbx"]) == ("0xffffffffffffffff", "0xfffffffffffffffe")
    assert (used["xmm0"], used["xmm1"]) == ({"f32": [1, 1]}, {"f64": "inf"})


def test_a_form_has_latencies(client):
    assert "imul r64, r64" in [form.name for form in client.instructions("imul")]
    result = client.measure(instruction="imul r64, r64", mode="latency", **QUICK)
    assert len({pair.operands for pair in result.latencies if pair.cycles.value > 0}) >= 2
    store = client.measure(instruction="prefetcht0 m8", mode="latency", **QUICK)
    assert store.row()["cycles"] is None and "no latency" in repr(store)
    with pytest.raises(uop.Error, match="no latency"):
        store.cycles


def test_a_comparison_has_both_sides(client):
    compared = client.compare("imul rax, rax", "imul rax, rax;" * 20, budget_ms=40)
    assert (len(compared.a.listing), len(compared.b.listing)) == (1, 20)
    assert compared.ratio.value > 1 and compared.verdict in ("a_faster", "unsure")
    row = compared.row()
    assert (row["ratio"], row["b"]) == (compared.ratio.value, compared.b.cycles.value)
    assert f"{compared.ratio:.1f}" == f"{compared.ratio.value:.1f}"


def test_each_side_may_have_its_own_elements(client):
    loops = [f"again: {body}; dec ecx; jnz again" for body in ("add rax, rbx", "imul rax, rax")]
    unknown = client.compare(*loops, **QUICK)
    assert (unknown.verdict, unknown.per, unknown.no_verdict.code) == (None, None, "unknown_work")
    assert unknown.row()["no_verdict"] == "unknown_work" and "no verdict" in repr(unknown)
    known = client.compare(*loops, elements=1, for_b={"elements": 500}, **QUICK)
    assert (known.verdict, known.row()["per"], known.b.unit) == ("b_faster", "element", "iteration")
    assert known.b.row()["cycles_per_element"] == pytest.approx(known.b.cycles.value / 500, 0.001)


def test_each_loop_is_measured_even_if_one_fails(client):
    text = ("f: mov al, 1; .L1: imul rax, rax; dec rdi; jnz .L1; ret;"
            "g: mov al, 1; .L2: mov rax, [8]; dec rsi; jnz .L2; ret")
    first, second = client.measure_loops(text, **QUICK)
    assert first.result.region.function == "f" and second.state == "failed"
    assert (first.result.unit, len(first.result.trips)) == ("iteration", 2)
    only, = client.measure_loops("nop", **QUICK)
    assert only.result.unit == "pass"


def raised(kind, call, *arguments, **options):
    with pytest.raises(kind) as caught:
        call(*arguments, **options)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (kind, str(caught.value))
    return copy


def test_each_failure_has_its_exception(client):
    assert raised(uop.AssemblyError, client.measure, "nop\nnonsense").error.line == 2
    fault = raised(uop.Fault, client.measure, "nop; mov rax, [8]").error
    assert (fault.signal, fault.address, fault.offset) == ("SIGSEGV", "0x8", 1)
    assert raised(uop.JobFailed, client.measure, "1: jmp 1b", **QUICK).code == "timeout"
    assert raised(uop.Fault, client.compare, "nop", "ud2", **QUICK).error.side == "b"
    assert '"budget_ms"' in raised(uop.InvalidRequest, client.measure, "nop", budget_mss=1).detail
    assert raised(uop.InvalidRequest, client.measure, "nop\n" * 2**20).code == "too_large"
    assert raised(uop.NotFound, client.rejoin, "no such?").status == 404


def test_threads_and_forks_may_share_a_client(client):
    def echo(count):
        return len(client.measure(b"\x90" * count, **QUICK).listing)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(echo, range(1, 9))) == list(range(1, 9))
    child = multiprocessing.get_context("fork").Process(target=lambda: os._exit(echo(7)))
    child.start()
    assert echo(3) == 3
    child.join()
    assert child.exitcode == 7


def test_rows_go_into_a_data_frame(client, capsys):
    items = ["nop", "ud2", {"hex": "9090", "label": "two"}, {"asm": "nop", "unknown": 1}]
    frame = pandas.DataFrame(client.batch(iter(items), progress=True, **QUICK).rows())
    assert list(frame["state"]) == ["done", "failed", "done", "failed"]
    assert list(frame["error"].dropna()) == ["fault", "unknown_field"]
    assert frame["cycles"].dtype == float and list(frame["cycles"].isna()) == [False, True] * 2
    assert (frame["label"][2], frame["snippet"][2]) == ("two", "9090")
    assert capsys.readouterr().err.endswith("2 failed\n")
    with pytest.raises(TypeError, match="to_dict"):
        client.batch(frame)


@pytest.mark.parametrize("typed", [pandas.DataFrame, pandas.DataFrame.convert_dtypes])
def test_empty_cells_of_a_data_frame_are_absent_fields(client, typed):
    requests = typed(pandas.DataFrame([{"asm": "nop", "unroll": 64}, {"hex": "90", "label": "b"}]))
    first, second = client.batch(requests.to_dict("records"), **QUICK)
    assert (first.result.unroll, first.row()["label"]) == (64, None)
    assert second.request == {"hex": "90", "label": "b", **QUICK} and second.state == "done"


def test_an_empty_batch_yields_nothing(client):
    assert list(client.batch([])) == []


def test_results_come_before_the_end_and_leaving_cancels(client):
    seen = []
    with client.batch([{"asm": "ud2"}, BLOCKER], progress=seen.append) as batch:
        assert next(batch).error.code == "fault" and len(batch) == 2
    assert 1 in [progress.finished for progress in seen]
    assert [job.state for job in client.rejoin(batch.id, start=1)] == ["cancelled"]


def interrupt_once_it_waits(thread):
    wait_for(lambda: sys._current_frames()[thread].f_code.co_filename == socket.__file__)
    signal.pthread_kill(thread, signal.SIGINT)


def test_ctrl_c_cancels(client):
    signal.signal(signal.SIGINT, signal.default_int_handler)
    batch = client.batch([BLOCKER])
    threading.Thread(target=interrupt_once_it_waits, args=[threading.get_ident()]).start()
    with pytest.raises(KeyboardInterrupt):
        next(batch)
    assert client.get(f"/v1/batches/{batch.id}")["state"] == "cancelled"


def test_memory_does_not_grow_with_a_batch(client):
    """The daemon refuses each item at once, so none is measured."""
    def peak(count):
        tracemalloc.start()
        batch = client.batch({"padding": "x" * 2000} for _ in range(count))
        assert all(job.index == index for index, job in enumerate(batch))
        assert batch.progress.failed == count
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(1500) < 1.5 * peak(300)


def traps_unless(address, byte):
    return f"cmp byte ptr [{address}], {byte}; je 1f; ud2; 1:"


@pytest.mark.parametrize("length", [8, 2 << 20])
@pytest.mark.parametrize("as_path", [False, True])
def test_a_fill_may_be_bytes_or_a_path(client, tmp_path, length, as_path):
    fill = b"\x10" + bytes(length - 2) + b"\7"
    if as_path:
        (tmp_path / "data").write_bytes(fill)
        fill = tmp_path / "data"
    text = traps_unless(0x20000 + length - 1, 7)
    options = {"memory": [{"address": 0x20000, "fill": fill}], "budget_ms": 5}
    client.measure(text, **options)
    client.compare(text, text, **options)
    sized = [{"asm": traps_unless(0x20000 + size - 1, last),
              "memory": [{"address": 0x20000, "size": size, "fill": fill}]}
             for size, last in [(length + 1, 16), (length - 1, 0)]]
    jobs = client.batch([text, *sized, traps_unless(0x20000, 7)], **options)
    assert [job.state for job in jobs] == ["done", "done", "done", "failed"]


def test_an_empty_fill_is_an_error(client):
    with pytest.raises(ValueError, match="from 1 byte"):
        client.measure("nop", memory=[{"address": 0x20000, "size": 8, "fill": b""}])


def test_the_pipeline_is_probed(client):
    probe = client.probe("width", "store_queue", **QUICK)
    assert {*probe.pipeline, *(each.what for each in probe.unavailable)} == {"width", "store_queue"}
    assert (probe.width and probe.width.value) == probe.pipeline.get("width")
    assert list(probe.curves) == ["store_queue"] and probe.load_queue is None
    with pytest.raises(uop.InvalidRequest, match="reorder_buffer"):
        client.probe("rob")


def test_the_mapping_is_verified(client):
    if not client.host().mapping:
        pytest.skip("no mapping matches this host")
    verification = client.verify(**QUICK)
    assert "cycles" in {finding.counter for finding in verification.findings}
    assert verification.host.mapping == client.host().mapping
