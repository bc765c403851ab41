"""Loops: the choice among them, what goes beside a figure, and comparisons of equal work."""
import pytest
from selenium.webdriver.common.keys import Keys

from steps import EDITOR, SIDES, await_job, marked_lines, measure, rows, set_option

SKIPS_A_DIVISION = """f: xor ecx, ecx
.L1: mov r8d, [rdi + 4*rcx]
    cmp r8b, 77
    jne .L2
    mov eax, 1000
    xor edx, edx
    div r8d
.L2: inc rcx
    cmp rcx, rsi
    jne .L1
    ret
"""


def summing(step):
    return f"f: mov al, 1\n.L1: add eax, [rdi]\nadd rdi, {step}\ncmp rdi, rsi\njne .L1\nret"


def compare(page, daemon, *texts, elements=("", "")):
    page.go("Compare")
    page.choose(".examples", "Times nine")
    for side, text, count in zip(SIDES, texts, elements):
        set_option(page, "budget_ms", "100", side)
        set_option(page, "elements", count or " ", side)
        page.paste(f"{side} {EDITOR}", text)
    return daemon.get(f"/v1/jobs/{await_job(page, page.submit)}")["result"]


def test_the_main_loop_is_taken_and_the_others_are_offered(page):
    page.choose(".examples", "A loop from a compiler")
    measure(page, page.value(EDITOR))
    headline = page.see(".headline")
    assert "cycles per iteration" in headline and ".L3 in saxpy; 16 bytes per iteration" in headline
    assert marked_lines(page, "region") == list(range(6, 14))
    page.see(".choices tbody tr:nth-child(2) .badge")
    assert [float(row[1]) > 0.5 for row in rows(page, ".choices")] == [True, True]
    await_job(page, lambda: page.click(".choices button", ".L5"))
    assert ".L5 in saxpy; 4 bytes per iteration" in page.see(".headline")
    assert page.see(".choices button", ".L3").endswith("(main)")
    assert page.run("return Boolean(document.activeElement.closest('.pane'))")
    page.driver.refresh()
    page.see(".permalink")
    await_job(page, lambda: page.click("button", "Measure every loop"))
    page.click(".choices button", ".L5")
    measure(page, "nop")
    assert "cycles per pass" in page.see(".headline") and not page.texts(".choices")


def test_skipped_code_is_named_with_options_that_make_it_run(page):
    measure(page, SKIPS_A_DIVISION)
    assert "3 of 9 instructions never ran on this data (mov, xor, div; from line 5)" in page.see(
        ".notice.warn", "Skipped code")
    assert [row[3] for row in rows(page, ".listing")] == ["1"] * 3 + ["never"] * 3 + ["1"] * 3
    page.see(".notice.warn", "set the register rdi")
    page.click("button", "Add memory")
    page.click("button", "Add a register")
    page.press("rdi", Keys.TAB, "0x20000")
    await_job(page, page.submit)
    assert 0 < float(rows(page, ".listing")[5][3]) < 0.1
    assert not any("Skipped" in each for each in page.texts(".notice"))


def test_elements_give_the_cycles_of_one(page, daemon):
    set_option(page, "elements", "2.5")
    result = daemon.get(f"/v1/jobs/{measure(page, 'imul rax, rax')}")["result"]
    shown = page.see(".headline p", "cycles per element")
    assert float(shown.split()[0]) == pytest.approx(result["cycles"]["value"] / 2.5, abs=0.0051)


def test_modes_are_listed(page):
    """No snippet has modes on every CPU, so these are made up."""
    modes = [{"cycles": 0.67, "share": 0.875, "cause": "cache_placement"},
             {"cycles": 1.13, "share": 0.125, "cause": "<b>"}]
    shown = page.run("""return import('./page/details.js').then(({detailNotices}) => detailNotices(
        {modes: arguments[0], listing: [], initial_state: {}}).map(each => each?.textContent))
    """, modes)
    assert "0.67 cycles (88%, by cache placement), 1.13 cycles (13%, by <b>)" in shown[1]


def test_a_comparison_says_its_unit(page, daemon):
    assert compare(page, daemon, summing(4), summing(16))["per"] == "byte"
    assert "of A's time per byte" in page.see(".headline")
    assert "B: .L1 in f; 16 bytes per iteration" in page.see(".headline")


def test_a_comparison_without_a_verdict_asks_for_elements(page, daemon):
    loops = [f"again: {body}; dec ecx; jnz again" for body in ("add rax, rbx", "imul rax, rax")]
    compare(page, daemon, *loops)
    assert page.see(".headline .value") == "No verdict" and "B takes" not in page.see(".headline")
    assert "set Elements" in page.see(".notice.warn", "no verdict")
    compare(page, daemon, *loops, elements=("1", "500"))
    assert page.see(".headline .value") == "B is faster"
    assert "of A's time per element" in page.see(".headline")


def test_a_ratio_with_a_bound_is_a_bound(page, daemon, gateway):
    sides = {"a": {"instruction": "pmovmskb r32, xmm", "budget_ms": 40},
             "b": {"asm": "imul rax, rax;" * 50, "budget_ms": 40}}
    job = daemon.call("POST", "/v1/comparisons", sides).json
    page.driver.get(f"{gateway.url}/#/jobs/{job['id']}")
    assert page.see(".headline", "A is faster").count("at least") == 2
