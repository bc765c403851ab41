"""One user's work never reaches the next user of the browser."""
import json

import pytest
from selenium.webdriver.common.keys import Keys

from access import new_token
from harness import Daemon, wait_for
from steps import EDITOR, ENDED, measure, set_option

SECRET = "secret-of-ann"


@pytest.fixture
def lab():
    """Its own port makes it a new site, with empty storage."""
    with Daemon("--listen", "127.0.0.1:0") as started:
        yield started


@pytest.fixture
def new_tab(tab):
    """Gives a function that opens an address in a further tab, and names that tab."""
    driver, first = tab.driver, tab.driver.current_window_handle

    def open_tab(url):
        driver.switch_to.new_window("tab")
        driver.get(url)
        return driver.current_window_handle

    yield open_tab
    for handle in set(driver.window_handles) - {first}:
        driver.switch_to.window(handle)
        driver.close()
    driver.switch_to.window(first)


def sign_in(tab, lab, user, lasting=False):
    token = new_token(lab, user=user)
    if lasting:
        tab.click(".gate [type=checkbox]")
    tab.paste(".gate input", token["token"])
    tab.press(Keys.ENTER)
    await_user(tab, user)
    return token


def await_user(tab, user):
    tab.see_after_loading(".presence", f"{user} on ")
    tab.see("main .card")


def revoke(lab, token):
    assert lab.call("DELETE", f"/v1/tokens/{token['id']}").status < 300


def leave_work(tab):
    """A result, a history, and a draft in each view."""
    job = measure(tab, f"nop # {SECRET}")
    tab.go("Compare")
    tab.paste(EDITOR, f"nop # {SECRET}")
    tab.go("History")
    tab.click(".history a")
    tab.see(".permalink", job)
    return job


def assert_nothing_is_left(tab, job):
    for view in "Measure", "Compare", "History":
        tab.go(view)
        kept = json.dumps(tab.run("""return [
            document.body.outerHTML, location.href, {...sessionStorage}, {...localStorage},
            [...document.querySelectorAll('textarea, input')].map(each => each.value),
            [...document.querySelectorAll('.CodeMirror')].map(
                each => [each.CodeMirror.getValue(), each.CodeMirror.getHistory()])]"""))
        assert SECRET not in kept and job not in kept and "Save JSON" not in kept
    tab.see(".placeholder", "Nothing yet")


def jobs_of(lab):
    return [(job["user"], job["request"]["asm"]) for job in lab.get("/v1/jobs")["jobs"]]


@pytest.mark.parametrize("ending", ["sign out", "revoke", "revoke and reload"])
def test_the_next_user_of_a_second_tab_finds_nothing(tab, new_tab, lab, ending):
    first = new_tab(lab.url)
    token = sign_in(tab, lab, "ann", lasting=True)
    second = new_tab(lab.url)
    job = leave_work(tab)
    if ending == "sign out":
        tab.driver.switch_to.window(first)
        tab.click("button", "Sign out")
        tab.driver.switch_to.window(second)
    else:
        revoke(lab, token)
        (tab.submit if ending == "revoke" else tab.driver.refresh)()
    tab.see_after_loading(".gate", "Signed out")
    sign_in(tab, lab, "bob")
    assert_nothing_is_left(tab, job)


def test_a_tab_is_emptied_when_another_tab_gives_it_a_new_user(tab, new_tab, lab):
    first = new_tab(lab.url)
    token = sign_in(tab, lab, "ann", lasting=True)
    job = leave_work(tab)
    revoke(lab, token)
    new_tab(lab.url)
    sign_in(tab, lab, "bob", lasting=True)
    tab.driver.switch_to.window(first)
    await_user(tab, "bob")
    assert_nothing_is_left(tab, job)


@pytest.mark.parametrize("is_away", [False, True])
def test_signing_out_reaches_a_tab_with_its_own_token(tab, new_tab, lab, gateway, is_away):
    first = new_tab(lab.url)
    sign_in(tab, lab, "ann")
    tab.paste(EDITOR, SECRET)
    if is_away:
        tab.driver.get(gateway.url)
    new_tab(lab.url)
    sign_in(tab, lab, "ann")
    tab.click("button", "Sign out")
    tab.see_after_loading(".gate", "Signed out")
    tab.driver.switch_to.window(first)
    if is_away:
        tab.driver.back()
    tab.see_after_loading(".gate", "Signed out")
    assert tab.run("return Object.keys(sessionStorage)") == ["uopd.generation"]


def test_a_held_request_does_not_run_as_the_next_user(tab, lab):
    tab.open(lab.url)
    revoke(lab, sign_in(tab, lab, "ann"))
    tab.paste(EDITOR, f"nop # {SECRET}")
    tab.submit()
    tab.see(".gate", "Signed out")
    sign_in(tab, lab, "bob")
    measure(tab, "nop")
    assert jobs_of(lab) == [("bob", "nop")]


@pytest.mark.parametrize("user", ["ann", "bob"])
def test_ctrl_enter_in_the_token_field_measures_nothing(tab, lab, user):
    tab.open(lab.url)
    token = sign_in(tab, lab, "ann")
    tab.paste(EDITOR, f"nop # {SECRET}")
    revoke(lab, token)
    tab.run("document.dispatchEvent(new Event('visibilitychange'))")
    tab.click(".gate input")
    tab.submit()
    sign_in(tab, lab, user)
    assert (SECRET in tab.value(EDITOR)) == (user == "ann")
    measure(tab, "nop")
    assert jobs_of(lab) == [(user, "nop")]


def test_signing_out_ends_the_session_of_uop_web(new_page, gateway):
    token = new_page.run("return localStorage.getItem('uopd.token')")
    assert gateway.call("GET", "/v1/host", token).status == 200
    new_page.click("button", "Sign out")
    new_page.see_after_loading(".gate", "Signed out")
    wait_for(lambda: gateway.call("GET", "/v1/host", token).status == 401)


@pytest.mark.parametrize("lasting", [(True, False), (False, True)])
def test_two_tabs_keep_their_own_users(tab, new_tab, lab, lasting):
    tabs = {"ann": new_tab(lab.url), "bob": new_tab(lab.url)}
    tab.see(".gate")
    for (user, handle), stays in zip(tabs.items(), lasting):
        tab.driver.switch_to.window(handle)
        sign_in(tab, lab, user, stays)
    for user, handle in tabs.items():
        tab.driver.switch_to.window(handle)
        set_option(tab, "budget_ms", "20")
        tab.paste(EDITOR, f"nop # {user}")
        tab.submit()
        tab.see(ENDED)
    assert jobs_of(lab) == [("bob", "nop # bob"), ("ann", "nop # ann")]
