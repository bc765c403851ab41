"""Instructions, history and the host; the keyboard, the themes and a narrow screen."""
import json
import re

import pytest
from selenium.webdriver.common.keys import Keys

from harness import wait_for
from steps import EDITOR, await_job, downloaded, measure, rows, save_downloads

QUICK = {"budget_ms": 30}


@pytest.mark.parametrize("words, answer", [
    ("vaddps ymm", "vaddps ymm, ymm, ymm"), ("vperm", "vpermq"), ("add r64", "add r64, r64"),
    ("vprmd", "Did you mean vpermd?"), ("vpperm", "this host lacks"), ("nosuch", "No instruction"),
    ("not xmm", "no form with those operands"),
])
def test_a_search_finds_forms_or_says_why_not(page, words, answer):
    page.go("Instructions")
    page.paste(".finder [type=search]", words)
    page.see(".finder", answer)
    page.driver.refresh()
    page.see(".finder", answer)


def test_the_cpus_with_models_stand_side_by_side(page):
    page.go("Instructions")
    page.paste(".finder [type=search]", "pdep r64, r64, r64")
    page.see(".tally", "1 form")
    cpus = page.texts(".forms [scope=colgroup]")
    latencies = dict(zip(cpus, rows(page, ".forms")[0][2::3]))
    assert latencies["znver3"] == "3" and int(latencies["znver2"].strip("?")) > 10
    assert page.texts(".forms .differs")
    page.click(".tick", "znver2")
    wait_for(lambda: "znver2" not in page.texts(".forms [scope=colgroup]"))
    page.click(".tick", "znver2")


def test_an_instruction_is_found_and_measured_by_keyboard(page):
    page.go("Instructions")
    page.see(".tally", "form")
    page.paste(".finder [type=search]", "not r64")
    page.press(Keys.ARROW_DOWN)
    page.press(Keys.ENTER)
    page.see(".study h2", "not r64")
    page.see(".headline", "cycles of latency")
    page.see(".headline", "cycles each")
    assert page.texts(".study .title") == ["Latency", "Throughput and ports"]
    assert "form=not+r64" in page.driver.current_url
    name, measured, predicted = rows(page, ".figures")[0]
    assert name.startswith("latency op1 → op1") and float(measured) > 0 and predicted == "1.00"


def test_a_link_brings_back_the_job_and_runs_nothing(page, daemon):
    job = measure(page, "imul rcx, rcx")
    link, headline = page.driver.current_url, page.see(".headline")
    assert link.endswith(f"/#/jobs/{job}")
    page.paste(EDITOR, "nop # edited")
    page.driver.refresh()
    assert page.value(EDITOR) == "nop # edited"
    page.open(link)
    assert (page.see(".headline"), page.value(EDITOR)) == (headline, "imul rcx, rcx")
    assert daemon.get("/v1/jobs?limit=1")["jobs"][0]["id"] == job
    page.choose(".examples", "What you last typed")
    assert page.value(EDITOR) == "nop # edited"
    page.driver.get(link.replace(job, "0" * 32))
    page.see(".notice.bad", "Not found")


def test_a_stored_request_runs_again_as_it_was(page, daemon, gateway):
    request = {"hex": "4801d8", "registers": {"rbx": "0x10"}, "mode": "uops", **QUICK}
    job = daemon.job(**request)["id"]
    page.driver.get(f"{gateway.url}/#/jobs/{job}")
    page.see(".permalink", job)
    again = daemon.get(f"/v1/jobs/{await_job(page, page.submit)}")
    assert again["request"] == {**request, "samples": True, "predict": True}


def test_a_batchs_bad_item_has_a_link_too(page, daemon, gateway):
    batch = daemon.call("POST", "/v1/batches", {"items": [7]}).json["id"]
    wait_for(lambda: daemon.get(f"/v1/batches/{batch}")["finished"])
    item = daemon.get(f"/v1/batches/{batch}/results")
    page.driver.get(f"{gateway.url}/#/jobs/{item['id']}")
    page.see(".notice.bad", item["error"]["detail"])


def test_history_is_paged_and_filtered(page, daemon):
    jobs = [daemon.job(asm=f"bad{i}", label="paged")["id"] for i in range(32)]
    daemon.job(asm="nop", label="other", **QUICK)
    page.go("History")
    page.see(".history tbody tr", "other")
    page.paste(".toolbar input", "paged")
    page.see(".history tbody tr:first-child", "bad31")
    page.click("button", "Older")
    wait_for(lambda: page.texts(".history a") == [f"bad{i}" for i in reversed(range(32))])
    page.press(Keys.ENTER)
    page.see(".permalink", jobs[1])
    assert page.value(EDITOR) == "bad1"
    page.driver.back()
    page.see(".history tbody tr:last-child", "bad0")
    page.paste(".toolbar input", "AGE")
    page.driver.refresh()
    page.see(".history tbody tr:first-child", "bad31")
    page.paste(".toolbar input", "absent")
    page.see(".placeholder", "Nothing matches")


def test_history_shows_new_work_by_itself(page, daemon):
    page.go("History")
    daemon.job(asm='.file "f.c"\n.text\n.globl f\nf: imul rdx, rdx', **QUICK)
    assert ".file" not in page.see(".history tbody tr:first-child", "imul rdx")
    daemon.job(instruction="nop", **QUICK)
    assert "trusted" not in page.see(".history tbody tr:first-child", "no latency")


def test_a_link_may_bring_punctuation_along(page, daemon, gateway):
    for mark in ".", ")", "?x=1":
        job = daemon.job(asm="nop", **QUICK)["id"]
        page.driver.get(f"{gateway.url}/#/jobs/{job}{mark}")
        page.see(".permalink", job)


def test_history_and_comparisons_keep_an_upper_bound(page, daemon):
    form = {"instruction": "pmovmskb r32, xmm", **QUICK}
    daemon.job(**form)
    page.go("History")
    page.see(".history tbody tr:first-child", "≤")
    daemon.call("POST", "/v1/comparisons?wait=60", {"a": form, "b": {**form, "label": "bounds"}})
    page.go("Host")
    page.go("History")
    page.see(".history tbody tr:first-child", "bounds")
    page.click(".history tbody tr:first-child a")
    page.see(".numbers tbody tr:first-child", "≤")


def test_the_host_shows_its_state_and_mapping_errors(page, daemon, add_mapping):
    add_mapping("version: 1\ncpus:\n  broken: {match: {}, <b>: 1}\n")
    host = daemon.get("/v1/host")
    page.go("Host")
    assert "<b>" in page.see(".notice.bad", "zz.yaml:3")
    assert page.see("main h2") == " ".join(host["cpu"].split())
    assert page.see(".presence a") == "1 mapping error"
    assert len(page.texts(".notice.warn")) == len(host["findings"])
    assert [int(row[0]) for row in rows(page, ".cores")] == host["cores"]


def test_tab_reaches_every_control_and_leaves_the_editor(new_page):
    page, reached = new_page, []
    assert page.driver.switch_to.active_element.accessible_name == "Snippet"
    for keys in [(Keys.TAB,)] * 4 + [(Keys.SHIFT, Keys.TAB)] * 8:
        page.press(*keys)
        reached.append(page.driver.switch_to.active_element.accessible_name.split()[0])
    assert reached == ["Call", "Parameters", "Elements", "Options", "Elements", "Parameters",
                       "Call", "Snippet", "Measure", "Predict", "Examples", "Language"]


def contrast(page, selector):
    """WCAG's ratio, of the element's text to a card."""
    def luminance(colour):
        parts = [int(each) / 255 for each in re.findall(r"\d+", colour)]
        return sum(weight * ((part + 0.055) / 1.055) ** 2.4
                   for weight, part in zip((0.2126, 0.7152, 0.0722), parts))

    text = luminance(page.find(selector).value_of_css_property("color"))
    card = luminance(page.find(".card").value_of_css_property("background-color"))
    return (text + 0.05) / (card + 0.05)


def test_the_theme_is_the_systems_until_one_is_chosen(page):
    kinds = ["body", ".muted", ".cm-asm-mnemonic", ".cm-asm-register", ".cm-asm-comment"]
    assert max(contrast(page, kind) for kind in kinds) < 1 / 4.5
    page.prefer("dark")
    wait_for(lambda: contrast(page, "body") > 1)
    assert min(contrast(page, kind) for kind in kinds) > 4.5
    page.click(".theme")
    page.driver.refresh()
    assert contrast(page, ".muted") < 1 / 4.5
    page.click(".theme")
    assert contrast(page, ".muted") > 4.5


def test_no_view_is_wider_than_the_screen(page):
    measure(page, "vfmadd231ps ymm0, ymm1, ymmword ptr [rsi + 8*rcx + 4096] # " + "long " * 40)
    for view, part in [("Measure", ".timeline"), ("Compare", ".editor"), ("History", ".history"),
                       ("Instructions", ".forms button"), ("Host", ".facts")]:
        page.go(view)
        page.see(part)
        for width in 900, 340:
            page.resize(width, 700)
            assert page.run("const {scrollWidth, clientWidth} = document.documentElement;"
                            "return scrollWidth - clientWidth") == 0, (view, width)


def test_on_a_phone_the_result_comes_into_view(page):
    page.resize(340, 500)
    measure(page, "nop")
    assert 0 <= page.run("return arguments[0].getBoundingClientRect().top",
                         page.find(".headline")) < 400


def test_a_job_is_saved_as_the_api_gives_it(page, daemon, tmp_path):
    save_downloads(page, tmp_path)
    job = measure(page, "nop")
    page.click("button", "Save JSON")
    assert json.loads(downloaded(tmp_path / f"{job}.json")) == daemon.get(f"/v1/jobs/{job}")
