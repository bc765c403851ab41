"""Predictions, alone and beside a measurement."""
import pickle
import platform

import pandas
import pytest

import uop

pytestmark = pytest.mark.skipif(platform.machine() != "x86_64", reason="the snippets are x86-64")
SKYLAKE = {"cpu": "skylake"}


def test_a_prediction_is_typed(client):
    predicted = client.predict("imul rax, rax", **SKYLAKE)
    assert predicted.cycles == uop.Figure(3, 3, 3, "model")
    assert type(predicted.cycles.value) is float
    assert (predicted.limit.kind, predicted.limit.names) == ("dependency", ["rax"])
    assert predicted.resources["SKLPort1"].value == predicted.pressure["SKLPort1"] == 1
    assert [(each.opcode, each.latency) for each in predicted.listing] == [("IMUL64rr", 3)]
    assert repr(predicted) == "<Prediction for skylake: cycles 3.00 (by model)>"
    assert pickle.loads(pickle.dumps(predicted)) == predicted


def test_a_prediction_takes_what_if(client):
    narrow = client.predict("nop; nop", pipeline={"width": 1}, timeline=0, **SKYLAKE)
    assert narrow.cycles.value == 2 and not narrow.document["timeline"]


def test_another_architecture_is_predicted(client):
    predicted = client.predict("mul x0, x0, x0", cpu="cortex-a57")
    assert predicted.cycles.value > 1 and predicted.listing[0].offset is None


def test_a_form_is_predicted(client):
    form = client.predict(instruction="imul r64, r64", **SKYLAKE)
    assert {pair.operands: pair.cycles.value for pair in form.latencies}["op2", "op1"] == 3
    store = client.predict(instruction="mov [m64], r64", **SKYLAKE)
    assert store.row()["cycles"] is None and "no latency" in repr(store)


def test_rows_keep_an_upper_bound(client):
    form = {"instruction": "pmovmskb r32, xmm"}
    predicted = client.predict(form, **SKYLAKE)
    assert predicted.row()["upper_bound"] and "an upper bound" in repr(predicted)
    result = client.measure(form, predict=True, budget_ms=20, **SKYLAKE)
    assert result.row()["upper_bound"] and result.row()["predicted_upper_bound"]
    assert result.differences[0].measured_upper_bound
    assert client.compare(form, form, budget_ms=20).row()["a_upper_bound"]


def test_a_file_may_have_nul_bytes_in_its_comments(client, tmp_path):
    (tmp_path / "f.s").write_bytes(b"imul rax, rax # \0\x80\n")
    assert client.predict(tmp_path / "f.s", **SKYLAKE).cycles.value == 3


def test_a_measurement_has_its_prediction_or_why_not(client):
    result = client.measure("imul rax, rax", predict=True, budget_ms=20, **SKYLAKE)
    cycles = next(each for each in result.differences if each.figure == "cycles")
    assert (cycles.measured, cycles.predicted) == (result.cycles.value, 3)
    assert result.explanation.explained == (not cycles.flagged if result.trusted else None)
    assert (result.row()["predicted"], result.prediction_error) == (3, None)
    lone = client.measure(instruction="prefetcht0 m8", predict=True, budget_ms=20, **SKYLAKE)
    assert (lone.prediction, lone.differences, lone.row()["predicted"]) == (None, [], None)
    assert lone.prediction_error.code == "no_latency"


def test_a_batch_may_only_predict(client):
    jobs = list(client.batch(["imul rax, rax", "nonsense"], predict="only", **SKYLAKE))
    assert (jobs[0].result, jobs[0].prediction.cycles.value, jobs[1].prediction) == (None, 3, None)
    frame = pandas.DataFrame(job.row() for job in jobs)
    assert list(frame.loc[0, ["cycles", "source", "limit"]]) == [3, "model", "dependency"]
    assert frame["error"][1] == "assembly_error"
    with pytest.raises(ValueError, match=r"call predict\(\)"):
        client.measure("nop", predict="only")


def test_uopds_engine_says_what_would_help(client):
    predicted = client.predict("imul rax, rax", cpu="znver3", engine="uopd")
    assert (predicted.model.engine, predicted.cycles.value) == ("uopd", 3)
    assert predicted.sensitivity[0].what == "latency of imul"


def test_learning_names_a_mnemonic_that_it_does_not_know(client):
    with pytest.raises(uop.JobFailed, match="imull"):
        client.learn_model("imull")
