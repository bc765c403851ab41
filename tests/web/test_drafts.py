"""Typed text is never lost, and a result stays tied to the input that made it."""
import pytest
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

from harness import wait_for
from steps import EDITOR, ENDED, SIDES, SPIN, await_job, latest_job, measure, set_option


def start_spinning(page, daemon):
    set_option(page, "budget_ms", str(SPIN["budget_ms"]))
    page.paste(EDITOR, SPIN["asm"])
    page.submit()
    page.see(".waiting button", "Cancel")
    return latest_job(daemon)["id"]


def test_text_typed_while_a_job_runs_outlasts_a_reload(page, daemon):
    job = start_spinning(page, daemon)
    page.paste(EDITOR, "nop # meanwhile")
    daemon.call("POST", f"/v1/jobs/{job}/cancel")
    page.see(f"{ENDED} .permalink", job)
    page.driver.refresh()
    assert page.value(EDITOR) == "nop # meanwhile"


def test_undo_brings_back_what_an_example_replaced(page):
    set_option(page, "label", "mine")
    page.paste(EDITOR, "nop # mine")
    page.choose(".examples", "A function in C")
    page.choose(".examples", "A sweep of sizes")
    page.choose(".examples", "A fault")
    page.click(EDITOR)
    page.press(Keys.CONTROL, "z")
    assert page.value("[name=parameters]") == "n=4..16K"
    page.press(Keys.CONTROL, "z")
    assert [page.value(each) for each in (EDITOR, ".language", "[name=label]")] == [
        "nop # mine", "asm", "mine"]


def test_every_replaced_draft_outlasts_a_reload(page):
    measure(page, "nop # measured")
    page.paste(EDITOR, "add rax, 1 # mine")
    page.choose(".examples", "A function in C")
    set_option(page, "flags", "-O3")
    page.driver.refresh()
    assert page.value("[name=flags]") == "-O3"
    page.choose(".examples", "A hash step")
    page.driver.refresh()
    assert "hash" in page.value(EDITOR)
    page.choose(".examples", "Earlier: add rax, 1")
    assert page.value(EDITOR) == "add rax, 1 # mine"
    page.choose(".examples", "What you last typed")
    assert page.value("[name=flags]") == "-O3"


def test_back_shows_the_job_and_forward_the_edit(page):
    job = measure(page, "nop # measured")
    page.paste(EDITOR, "nop # edited")
    page.driver.back()
    wait_for(lambda: page.value(EDITOR) == "nop # measured")
    assert page.driver.current_url.endswith(job)
    page.driver.forward()
    wait_for(lambda: page.value(EDITOR) == "nop # edited")


def test_both_sides_outlast_a_reload(page):
    page.go("Compare")
    page.choose(".examples", "Divide or multiply")
    page.paste(f"{SIDES[1]} {EDITOR}", "nop")
    page.driver.refresh()
    assert [page.value(f"{side} {EDITOR}") for side in SIDES] == ["divsd xmm0, xmm1\n", "nop"]


def test_a_result_of_earlier_input_says_so(page):
    measure(page, "nop")
    assert not page.texts(".is-stale")
    page.press("x")
    page.see(".is-stale .stale", "earlier input")
    page.press(Keys.BACKSPACE)
    assert not page.texts(".is-stale")
    page.choose(".examples", "A fault")
    page.see(".is-stale .stale", "earlier input")


@pytest.mark.parametrize("reloads", [False, True])
def test_measuring_again_cancels_the_job_that_it_replaces(page, daemon, reloads):
    job = start_spinning(page, daemon)
    if reloads:
        page.driver.refresh()
        page.see(".waiting button", "Cancel")
    measure(page, "nop")
    assert daemon.get(f"/v1/jobs/{job}")["state"] == "cancelled"


def test_a_double_click_sends_one_job(page, daemon):
    before = measure(page, "nop")
    page.paste(EDITOR, "mov ecx, 4500000\n1: imul rax, rax\ndec ecx\njnz 1b\nnop")
    set_option(page, "budget_ms", "500")
    button = page.find("button.primary")
    job = await_job(page, ActionChains(page.driver, duration=0).double_click(button).perform)
    assert [each["id"] for each in daemon.get("/v1/jobs?limit=2")["jobs"]] == [job, before]


def test_a_large_paste_draws_only_what_is_seen(page):
    page.run("""const clipboardData = new DataTransfer(), mirror = arguments[0].CodeMirror;
        clipboardData.setData('text/plain', 'add rax, rbx\\n'.repeat(150000));
        mirror.execCommand('selectAll');
        mirror.getInputField().dispatchEvent(new ClipboardEvent('paste', {clipboardData}))
    """, page.find(EDITOR))
    assert page.value(EDITOR).count("\n") == 150000 and len(page.texts(".CodeMirror-line")) < 200
    page.run("arguments[0].CodeMirror.setValue('nop')", page.find(EDITOR))


def test_an_error_in_an_option_names_its_side(page):
    page.go("Compare")
    page.choose(".examples", "Times nine")
    set_option(page, "parameters", "n=", SIDES[1])
    page.submit()
    page.see(".notice.bad", "B: Parameters takes")
