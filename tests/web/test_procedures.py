"""Probes and verifications, which the page can open but not start."""
from steps import rows

VERIFIED_MAPPING = """\
version: 1
counter_sets:
  software:
    uops: perf::page-faults
    verify: [{name: one nop, asm: nop, expect: {uops: 1}}]
cpus:
  verified:
    match: {}
    counters: software
"""


def run_and_open(page, daemon, route, request):
    """Gives the job's result, and its row in History."""
    job = daemon.call("POST", f"{route}?wait=60", request).json
    page.go("History")
    page.see(".history tbody tr:first-child a", job["kind"])
    row = rows(page, ".history")[0]
    page.click(".history tbody tr:first-child a")
    page.see(".permalink", job["id"])
    return job["result"], row


def test_a_probe_shows_each_size_or_why_it_has_none(page, daemon):
    result, row = run_and_open(page, daemon, "/v1/probes",
                               {"parts": ["width", "store_queue"], "budget_ms": 3})
    assert row[1] == f"{len(result['pipeline'])} of 2 sizes found"
    answers = {**result["pipeline"], **{each["what"]: each["reason"]
                                        for each in result["unavailable"]}}
    assert dict(zip(page.texts(".outcome dt"), page.texts(".outcome dd"))) == {
        "Width": str(answers["width"]), "Store queue": str(answers["store_queue"])}
    assert len(page.texts(".outcome .notice.warn")) == len(result["warnings"])
    page.see(".outcome", f"core {result['host']['core']}, mapping anything")


def test_a_verification_shows_each_finding(page, daemon, add_mapping):
    add_mapping(VERIFIED_MAPPING)
    result, row = run_and_open(page, daemon, "/v1/verifications", {"budget_ms": 20})
    [finding] = result["findings"]
    assert row[1] == f"1 of 1 checks {finding['verdict']}"
    [shown] = rows(page, ".outcome")
    assert shown[:2] == ["uops", finding["verdict"]]
    page.see(".outcome td", finding["detail"].replace("`", ""))
    page.see(".outcome", "mapping verified")
