"""Waiting, signed out and daemon gone; and what users' text and other sites cannot do."""
import json
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from selenium.webdriver.common.keys import Keys

from access import make_certificate, new_token
from browser import OTHER_SITE
from gateway import Gateway
from harness import BUILD, SOURCE, Daemon, wait_for
from steps import EDITOR, ENDED, SPIN, measure, set_option

MARKUP = "<img src=x onerror=alert(1)></textarea><b>&amp;"


def test_a_waiting_job_says_so_and_can_be_cancelled(page, daemon):
    cores = daemon.get("/v1/host")["cores"]
    ahead = [daemon.call("POST", "/v1/measurements?wait=0", SPIN).json["id"] for _ in cores * 4]
    page.submit()
    page.see(".waiting", f"Waiting in the queue, with {len(ahead)} other job")
    page.see(".presence", f"{len(ahead) + 1} queued")
    page.click(".waiting button", "Cancel")
    page.see(ENDED, "Cancelled")
    assert daemon.get(f"/v1/jobs/{page.see('.permalink')}")["state"] == "cancelled"
    for job in ahead:
        daemon.call("POST", f"/v1/jobs/{job}/cancel")


def test_a_job_outlasts_a_daemon_that_is_gone(tab, conf_dir):
    socket = conf_dir / "current"
    with Daemon() as first, Daemon() as second:
        socket.symlink_to(first.socket)
        with Gateway("-H", socket) as gateway:
            tab.open(gateway.link)
            set_option(tab, "budget_ms", "30")
            first.process.terminate()
            first.process.wait()
            tab.submit()
            tab.see(".outage", "cannot reach the daemon")
            socket.unlink()
            socket.symlink_to(second.socket)
            job = tab.see(f"{ENDED} .permalink")
            assert [each["id"] for each in second.get("/v1/jobs")["jobs"]] == [job]
            assert not tab.texts(".outage")[0]
        tab.submit()
        tab.see(".outage", "uop web, it may have ended")


def test_a_used_link_signs_nobody_in(page, gateway):
    assert "key" not in page.driver.current_url
    page.click("button", "Sign out")
    page.see_after_loading(".gate", "Signed out")
    page.open(gateway.link)
    page.see(".gate", "works once")
    page.driver.get(gateway.press_enter())
    page.see(".editor")


def test_a_token_signs_in_over_https_until_it_is_revoked(tab, conf_dir):
    certificate, key = make_certificate(conf_dir)
    with Daemon("--listen", "127.0.0.1:0", "--tls-cert", certificate, "--tls-key", key) as daemon:
        def sign_in(secret):
            tab.paste(".gate input", secret)
            tab.press(Keys.ENTER)

        tab.open(daemon.url)
        sign_in("wrong")
        tab.see(".gate", "That token was refused")
        token = new_token(daemon, user="<i>ann")
        sign_in(f" {token['token']} ")
        tab.see(".presence", "<i>ann on ")
        measure(tab, "nop")
        daemon.call("DELETE", f"/v1/tokens/{token['id']}")
        tab.paste(EDITOR, "nop # kept")
        tab.submit()
        tab.see(".gate", "Signed out")
        sign_in(new_token(daemon, user="<i>ann")["token"])
        tab.see(ENDED)
        assert daemon.get("/v1/jobs")["jobs"][0]["request"]["asm"] == "nop # kept"
        assert not tab.driver.get_cookies()


def test_users_text_stays_text(page):
    def assert_plain(*selectors):
        for selector in selectors:
            page.see(selector, MARKUP)
        assert not page.run("return document.querySelector('main img, main b:not([class])')")

    set_option(page, "label", MARKUP)
    measure(page, f'.error "{MARKUP}"')
    assert_plain(".CodeMirror-line", ".remark", ".notice", ".options summary")
    measure(page, "".join(f"# LLVM-MCA-BEGIN {MARKUP}{i}\nnop\n# LLVM-MCA-END\n" for i in "12"))
    assert_plain(".notice button")
    page.go("History")
    assert_plain(".history a", ".history small")


def test_users_text_cannot_reorder_the_page(page):
    text, shown = "a\u202eb\u2067c\u200fd", "a?b?c?d"
    set_option(page, "label", text)
    measure(page, f"nop # {text}")
    page.see(".CodeMirror-line", shown.replace("?", "•"))
    page.see(".options summary", shown)
    assert page.value(EDITOR) == f"nop # {text}"
    page.go("History")
    page.see(".history small", shown)


def test_a_stored_requests_set_up_code_cannot_be_disguised(page, daemon, gateway):
    job = daemon.job(asm="nop", setup="nop # \u202e", budget_ms=20)["id"]
    page.driver.get(f"{gateway.url}/#/jobs/{job}")
    page.see(".options summary", r'{"setup":"nop # \u202e"}')


def test_users_text_cannot_reorder_a_saved_table(tab, tmp_path):
    saved = (SOURCE / "tests/data/saved-1/table.jsonl").read_text()
    rows = [{**json.loads(line), "form": f"a\u202eb{i}"}
            for i, line in enumerate(saved.splitlines())]
    (tmp_path / "in.jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))
    subprocess.run([BUILD / "uop", "table", "--from", tmp_path / "in.jsonl",
                    "-o", tmp_path / "out.html"], capture_output=True)
    tab.open((tmp_path / "out.html").as_uri())
    assert "\u202e" not in tab.see("tbody", "a?")


def test_the_browser_enforces_the_policy(page):
    assert page.run("""try { document.body.innerHTML = '<b>'; }
                       catch (error) { return error.name; }""") == "TypeError"
    assert page.run(f"""return new Promise(resolve => {{
        addEventListener('securitypolicyviolation',
                         event => event.effectiveDirective === 'connect-src' && resolve(true));
        fetch(`http://{OTHER_SITE}:${{location.port}}/`).catch(() => null);
    }})""")
    assert page.complaints()


@pytest.fixture
def other_site():
    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<!doctype html><body>")

    with ThreadingHTTPServer(("127.0.0.1", 0), Blank) as server:
        threading.Thread(target=server.serve_forever, args=[0.02]).start()
        yield server.server_port
        server.shutdown()


def test_another_sites_page_cannot_drive_the_api(page, gateway, daemon, other_site):
    newest = daemon.get("/v1/jobs?limit=1")
    token = page.run("return localStorage.getItem('uopd.token')")
    page.open(f"http://{OTHER_SITE}:{other_site}/")
    assert page.run("""const [url, token] = arguments,
            post = {method: 'POST', body: '{"asm": "nop"}'};
        const frame = Object.assign(document.createElement('iframe'), {src: url});
        const framed = new Promise(resolve => { frame.onload = resolve; });
        document.body.append(frame);
        return framed.then(() => Promise.all([
            fetch(`${url}/v1/measurements`, {...post, mode: 'no-cors', credentials: 'include'}),
            fetch(`${url}/v1/measurements`, {...post, headers: {Authorization: `Bearer ${token}`}}),
            fetch(`${url}/v1/jobs`),
        ].map(call => call.then(reply => reply.status, () => 0))))
    """, gateway.url, token) == [0] * 3
    wait_for(lambda: any("frame-ancestors" in each for each in page.complaints()))
    assert daemon.get("/v1/jobs?limit=1") == newest
    page.open(f"http://{OTHER_SITE}:{gateway.port}/")
    page.see("body", "answers only its own page")
    assert all("Cross-Origin-Opener-Policy" in each for each in page.complaints())
