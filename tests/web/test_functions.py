"""Source, binaries and calls; sweeps and batches."""
import csv
import io
import subprocess

import pytest
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

from harness import wait_for
from steps import (EDITOR, SIDES, SPIN, await_job, call, downloaded, marked_lines, rows,
                   save_downloads, set_option)

POWER = """long power(long x, long n)
{
    long product = 1;
    while (n--)
        product *= x;
    return product;
}
"""


def items_of(daemon, batch):
    count = daemon.get(f"/v1/batches/{batch}")["total"]
    return [daemon.get(f"/v1/batches/{batch}/results?from={i}&limit=1") for i in range(count)]


def test_source_and_assembly_light_each_other_up(page, daemon):
    call(page, POWER, "power(3, n)", parameters="n=20", elements="n", flags="-O1 '-DA=b c'")
    page.choose("[name=compiler]", "gcc")
    job = daemon.get(f"/v1/jobs/{await_job(page, page.submit)}")
    assert (job["request"]["compiler"], job["request"]["flags"]) == ("gcc", ["-O1", "-DA=b c"])
    assert f"returned {3 ** 20}" in page.see(".headline", "cycles per element")
    ActionChains(page.driver).move_to_element(page.find(".listing tr", "imul")).perform()
    page.see(f"{EDITOR} .lit", "product *= x")
    page.click(".CodeMirror-line", "while")
    assert {row.split()[0] for row in page.texts(".listing .lit")} == {"4"}


def test_predict_takes_the_loop_of_the_function_that_is_called(page):
    call(page, POWER.replace("power", "other").replace("*=", "/=") + POWER, "power(3, n)",
         parameters="n=20", elements="n")
    await_job(page, lambda: page.click("button", "Predict"))
    assert page.see(".headline .value") == "3.00"


def test_cxx_is_compiled_as_such(page):
    call(page, "namespace n { int twice(int x) { return 2 * x; } }", "n::twice(21)", "C++")
    await_job(page, page.submit)
    page.see(".headline", "returned 42")


def test_a_binary_is_uploaded_and_its_link_runs_it_again(page, tmp_path):
    library = tmp_path / "<b>.so"
    subprocess.run(["gcc", "-O1", "-shared", "-fPIC", "-xc", "-", "-o", library], input=POWER,
                   text=True, check=True)
    page.choose(".language", "Binary")
    page.submit()
    page.see(".notice.bad", "Choose a file")
    page.driver.find_element(By.CSS_SELECTOR, ".binary [type=file]").send_keys(str(library))
    page.see(".binary strong", "<b>.so")
    set_option(page, "call", "power(2, 10)")
    set_option(page, "budget_ms", "60")
    job = await_job(page, page.submit)
    page.driver.refresh()
    page.see(".permalink", job)
    page.see(".binary strong", "<b>.so")
    await_job(page, page.submit)
    page.see(".headline", "returned 0x400 in the integer register")


def test_a_sweep_is_a_plot_a_table_and_a_file(page, daemon, tmp_path):
    save_downloads(page, tmp_path)
    call(page, POWER, "power(3, n)", parameters="n=256..1K", label="=sum")
    batch = await_job(page, page.submit)
    cycles = [item["result"]["cycles"]["value"] for item in items_of(daemon, batch)]
    assert [(row[0], float(row[1].split()[-1])) for row in rows(page, ".points")] == [
        (n, pytest.approx(value, rel=0.002)) for n, value in zip(("256", "512", "1K"), cycles)]
    heights = page.run("return [...document.querySelectorAll('.plot circle')]"
                       ".map(each => each.cy.baseVal.value)")
    assert (heights[0] - heights[1]) / (heights[0] - heights[2]) == pytest.approx(
        (cycles[1] - cycles[0]) / (cycles[2] - cycles[0]), rel=0.01)
    page.click("button", "Save CSV")
    saved = csv.DictReader(io.StringIO(downloaded(tmp_path / f"{batch}.csv")))
    assert [float(row["cycles"]) for row in saved] == cycles


def test_a_sweep_of_a_beside_b_has_a_link(page):
    page.go("Compare")
    page.choose(".examples", "Times nine")
    for side, count, fields in zip(SIDES, ("k", "2000"), ({"parameters": "k=100,20000"}, {})):
        call(page, POWER, f"power(3, {count})", within=side, **fields)
    await_job(page, page.submit)
    table = rows(page, ".points")
    assert [float(a.split()[-1]) < float(b.split()[-1]) for _, a, b in table] == [True, False]
    page.click(".permalink")
    page.see(".sheet .points")
    assert rows(page, ".points") == table and len(page.texts(".plot polyline")) == 2


def test_a_sweep_comes_back_with_its_input(page):
    call(page, POWER, "power(3, n)", parameters="n=8..16")
    batch = await_job(page, page.submit)
    await_job(page, lambda: page.click(".points a"))
    assert page.value("[name=parameters]") == "n=8"
    for step in page.driver.back, page.driver.refresh:
        step()
        page.see(".permalink", batch)
        assert page.value("[name=parameters]") == "n=8..16" and not page.texts(".is-stale")


def test_a_sweep_takes_the_main_loop_and_tells_what_is_amiss(page):
    page.choose(".examples", "A loop from a compiler")
    set_option(page, "budget_ms", "40")
    set_option(page, "parameters", "k=1,2")
    await_job(page, page.submit)
    assert len(rows(page, ".points")) == 2 and page.see(".notice.warn", "Unused parameter at every")
    page.paste(EDITOR, "nop\nbad k")
    await_job(page, page.submit)
    assert marked_lines(page, "error") == [2]


def test_a_sweep_says_where_a_and_b_return_different_values(page):
    page.go("Compare")
    page.choose(".examples", "Times nine")
    for side, source in zip(SIDES, (POWER, POWER.replace("n--", "n-- & 7"))):
        call(page, source, "power(3, n)", within=side, parameters="n=2..8")
    await_job(page, page.submit)
    assert "6561, and B returns 1" in page.see(".notice.warn", "different results at n=8")
    set_option(page, "parameters", "n=4", SIDES[1])
    page.submit()
    page.see(".notice.bad", "the same range")


def test_a_crossover_is_named_from_trusted_points(page):
    """A busy host has no trusted points, so these are made up."""
    assert page.run("""return import('./page/plot.js').then(({crossovers}) => {
        const line = (name, values) => ({name, points: values.map((value, i) => ({
            x: 1024 << i, isNoisy: value < 0, figure: {low: value - 0.1, high: value + 0.1}}))});
        return crossovers(line('A', [1, 2, 3, 4]), line('B', [2, -1, 3, 2]), 'n');
    })""") == "A is faster at first, B from n=8K."


def test_history_follows_a_batch_and_cancels_it(page, daemon, tmp_path):
    save_downloads(page, tmp_path)
    batch = daemon.call("POST", "/v1/batches", {
        "defaults": {"label": "spinning"}, "items": [{"asm": "=bad"}, SPIN]}).json["id"]
    page.go("Host")
    page.see(".facts div", "1 unfinished job")
    page.go("History")
    page.choose("[aria-label=Kind]", "Batches")
    page.see(".history tbody tr:first-child", "1 of 2 items")
    page.click(".history button", "Cancel")
    wait_for(lambda: daemon.get(f"/v1/batches/{batch}")["state"] == "cancelled")
    page.see(".history tbody tr:first-child", "1 cancelled")
    page.click(".history a", "spinning")
    page.see(".permalink", batch)
    assert [row[2] for row in rows(page, ".history")] == ["failed", "cancelled"]
    page.click("button", "Save CSV")
    assert '"\'=bad"' in downloaded(tmp_path / f"{batch}.csv")
