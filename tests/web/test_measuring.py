"""The editor and the result. Each figure shown is checked against the stored job."""
import pytest
from selenium.webdriver.common.keys import Keys

from steps import EDITOR, SIDES, await_job, latest_job, marked_lines, measure, rows, set_option

# A software event takes the same path as a port's counter.
COUNTING_MAPPING = """\
version: 1
counter_sets:
  software: {resources: {SKLPort1: perf::task-clock}}
cpus:
  anything: {match: {}, counters: software, llvm_model: skylake}
"""


def shown(value):
    return pytest.approx(value, abs=0.0051)


def bars(page, kind):
    """By unit: the figure, and the share of its track that the bar fills."""
    return page.run("""return Object.fromEntries(Array.from(
        document.querySelectorAll(`.bar i.${arguments[0]}`), bar => [
            bar.closest('li').firstChild.title,
            [Number(bar.closest('.bar').lastChild.textContent),
             bar.offsetWidth / bar.parentNode.offsetWidth]]))""", kind)


def test_a_result_is_shown_beside_its_prediction(page, daemon):
    job = measure(page, "# three cycles\nimul rax, rax\nadd rcx, rbx\n")
    result = daemon.get(f"/v1/jobs/{job}")["result"]
    cycles, prediction = result["cycles"], result["prediction"]
    assert page.texts(".CodeMirror-code .CodeMirror-linenumber") == ["1", "2", "3", "4"]
    assert float(page.see(".headline .value")) == shown(cycles["value"])
    assert f" to {cycles['high']:.2f}, by " in page.see(".headline")
    assert page.see(".headline .badge") == result["quality"]
    assert len(page.texts(".samples circle")) == sum(map(len, result["samples"].values())) > 0
    _, measured, predicted = rows(page, ".figures")[0]
    assert (float(measured), float(predicted)) == (shown(cycles["value"]), 3)
    figure, filled = bars(page, "predicted")["SKLPort1"]
    assert figure == shown(prediction["pressure"]["SKLPort1"])
    assert filled == pytest.approx(figure / max(figure, cycles["value"]), abs=0.02)
    assert page.texts(".flight code") == ["imul rax, rax", "add rcx, rbx"] * 3
    assert page.run("""const [first, , next] = document.querySelectorAll('.lane .executing');
        return (next.offsetLeft - first.offsetLeft) / first.offsetWidth
    """) == pytest.approx(1, 0.05)
    assert rows(page, ".listing")[0] == ["2", "480fafc0", "imul rax, rax", "1", "3"]
    assert "uops" in page.see(".notice", "Unavailable") and rows(page, ".figures")[1][1] == "–"


def test_counted_ports_stand_beside_predicted_ones(page, daemon, add_mapping):
    add_mapping(COUNTING_MAPPING)
    result = daemon.get(f"/v1/jobs/{measure(page, 'imul rax, rax')}")["result"]
    if not result["resources"]["SKLPort1"]:
        pytest.skip(f"no software events: {result['unavailable']}")
    assert bars(page, "measured")["SKLPort1"][0] == shown(result["resources"]["SKLPort1"]["value"])
    assert bars(page, "predicted")["SKLPort1"][0] == 1


def test_a_host_without_a_model_still_measures(page, add_mapping):
    add_mapping("version: 1\ncpus:\n  anything: {match: {}}\n")
    measure(page, "imul rax, rax")
    assert float(page.see(".headline .value")) > 0
    assert "anything" in page.see(".notice", "Unavailable: prediction")


def test_a_prediction_says_that_it_was_not_measured(page):
    page.paste(EDITOR, "imul rax, rax")
    await_job(page, lambda: page.click("button", "Predict"))
    assert page.see(".headline .value") == "3.00" and page.see(".headline .badge") == "predicted"
    assert not page.texts(".samples") and page.texts(".timeline")


def test_a_noisy_result_says_so_and_why(page, daemon):
    # A pass takes milliseconds, so the budget holds too few rounds.
    job = measure(page, "mov ecx, 4500000\n1: imul rax, rax\ndec ecx\njnz 1b\nnop", budget_ms=100)
    result = daemon.get(f"/v1/jobs/{job}")["result"]
    assert page.see(".headline .badge") == "noisy" and "Only an estimate" in page.see(".headline")
    assert len(page.texts(".notice.warn")) == len(result["warnings"]) > 0


def test_errors_and_faults_are_marked_on_their_line(page):
    measure(page, "nop\r\n" * 40 + "mull rax, rax, rax\r\nnop")
    assert marked_lines(page, "error") == [41] and page.see(".notice.bad", "Assembly error")
    page.click("button", "Go to line 41")
    assert page.run("return arguments[0].CodeMirror.getSelection()",
                    page.find(EDITOR)) == "mull rax, rax, rax"
    page.press("nop")
    assert not marked_lines(page, "error")
    measure(page, "\ufeff# é\n\nxor eax, eax\nmov rbx, [rax]\n")
    assert marked_lines(page, "error") == [4] and "null pointer" in page.see(".remark")
    assert "SIGSEGV at 0x0" in page.see(".notice.bad", "Fault")


@pytest.mark.parametrize("text, language, lines", [
    ("mull rax\nnop\nadd rax\n", "Assembly", [1, 3]),
    ("int f(void)\n{\n    return x;\n}\nint g(void) { return y; }", "C", [3, 5]),
    ("90\n90 9g\n90", "Hex", [2]),
])
def test_each_error_is_marked(page, text, language, lines):
    page.choose(".language", language)
    page.paste(EDITOR, text)
    page.submit()
    page.see(".remark")
    assert marked_lines(page, "error") == lines and len(page.texts(".remark")) == len(lines)


def test_every_example_does_what_it_says(page):
    failed = []
    for view in "Measure", "Compare":
        page.go(view)
        for name in page.run("return [...arguments[0].options].map(each => each.value)"
                             ".filter(isNaN)", page.find(".examples")):
            page.choose(".examples", name)
            for side in SIDES if view == "Compare" else ["main"]:
                set_option(page, "budget_ms", "30", side)
            await_job(page, page.submit)
            failed += [name] * len(page.texts(".notice.bad"))
    assert failed == ["A fault"]


def test_a_refusal_names_its_cause_and_keeps_the_text(page):
    page.paste(EDITOR, "nop # mine")
    set_option(page, "budget_ms", "soon")
    page.submit()
    assert "budget_ms" not in page.see(".notice.bad", "Budget in ms")
    page.paste("[name=more]", "{oops")
    page.submit()
    page.see(".notice.bad", "More fields")
    page.driver.refresh()
    assert page.value(EDITOR) == "nop # mine" and "{oops" in page.see(".options summary")


def test_a_against_b(page, daemon):
    page.go("Compare")
    page.choose(".examples", "Times nine")
    a, b = SIDES
    for side, text in (a, "imul rax, rax\n" * 4), (b, "add rax, rbx"):
        set_option(page, "budget_ms", "100", side)
        page.paste(f"{side} {EDITOR}", text)
    result = daemon.get(f"/v1/jobs/{await_job(page, page.submit)}")["result"]
    assert page.see(".headline .value") == {
        "b_faster": "B is faster", "unsure": "Too noisy to tell"}[result["verdict"]]
    assert [float(row[1]) for row in rows(page, ".numbers")] == [
        shown(result[side]["cycles"]["value"]) for side in "ab"]
    assert page.texts(".samples .name") == ["A", "B"]
    page.paste(f"{b} {EDITOR}", "nop\nud2")
    await_job(page, page.submit)
    assert (marked_lines(page, "error", a), marked_lines(page, "error", b)) == ([], [2])


def test_a_form_shows_the_figures_of_one_instruction(page, daemon, gateway):
    job = daemon.job(instruction="imul r64, r64", mode="inverse_throughput", predict=True,
                     budget_ms=60)
    page.driver.get(f"{gateway.url}/#/jobs/{job['id']}")
    page.see(".headline", "cycles each")
    assert job["result"]["copies"] > 1 and bars(page, "predicted")["SKLPort1"][0] == 1


def test_a_forms_pressure_leaves_out_its_helpers(page, daemon, gateway):
    job = daemon.job(instruction="adc r64, r64", mode="inverse_throughput", predict=True,
                     budget_ms=60)
    page.driver.get(f"{gateway.url}/#/jobs/{job['id']}")
    page.see(".permalink", job["id"])
    assert {name for name, (figure, _) in bars(page, "predicted").items() if figure} == {
        "SKLPort0", "SKLPort6"}


def test_an_outlier_leaves_the_axis_of_the_samples_alone(page):
    """No snippet has outliers on every run, so these are made up."""
    ticks = page.run("""return import('./page/samples.js').then(({samplesPart}) => Array.from(
        samplesPart([{cycles: {value: 3, low: 2.98, high: 3.02}, samples: arguments[0]}])
            .querySelectorAll('text'), each => parseFloat(each.textContent)).filter(isFinite))
    """, {"clean": [2.99, 3, 3, 3.01, 3.02], "disturbed": [-40, 900]})
    assert len(ticks) > 1 and all(2.5 < tick < 3.5 for tick in ticks)


def test_this_host_is_held_only_against_its_own_model(page, daemon):
    set_option(page, "label", "own")
    page.choose("[name=cpu]", "znver3")
    set_option(page, "pipeline", "width=1")
    await_job(page, lambda: page.click("button", "Predict"))
    page.see(".headline", "uopd's model of znver3")
    page.see(".notice", "The model has width=1")
    measure(page, "imul rax, rax")
    assert not {"cpu", "pipeline"} & set(latest_job(daemon)["request"])


def test_either_engine_explains_and_takes_a_what_if(page):
    set_option(page, "label", "engines")
    page.choose("[name=cpu]", "znver3")
    page.paste(EDITOR, "imul rax, rax\nadd rcx, rbx")
    await_job(page, lambda: page.click("button", "Predict"))
    assert page.see(".help tbody tr").split() == "latency of imul 1.00 67% less".split()
    assert page.texts(".lane .decoded") and page.see(".method", "The code comes from the")
    set_option(page, "pipeline", "width=1")
    page.paste(EDITOR, "add rax, rbx\nadd rcx, rbx\nadd rdx, rbx\nadd rsi, rbx")
    await_job(page, lambda: page.click("button", "Predict"))
    assert 4 <= float(page.see(".headline .value")) < 4.2
    page.choose("[name=cpu]", "this host")
    page.choose("[name=engine]", "LLVM's")
    await_job(page, lambda: page.click("button", "Predict"))
    assert "By LLVM" in page.see(".headline") and not page.texts(".lane .decoded")


def test_memory_and_registers_need_no_json(page, daemon):
    set_option(page, "label", "chain")
    page.click("button", "Add a pointer chain")
    page.click("button", "Add a register")
    page.press("rcx", Keys.TAB, "f32:1.5")
    page.paste("[aria-label=Register]", "xmm1")
    job = daemon.get(f"/v1/jobs/{measure(page, 'mov rax, [rax]')}")
    assert job["request"]["registers"] == {"xmm1": {"f32": ["1.5"]}}
    assert job["request"]["memory"] == [
        {"address": "0x100000000", "size": 1 << 18, "fill": "chain"}]
    assert job["result"]["cycles"]["value"] > 6  # beyond the first cache
