import platform
import shutil
import tempfile
from pathlib import Path

import pytest

from browser import DESKTOP, Browser
from gateway import Gateway
from harness import SOURCE, Daemon

# The same on any CPU: no counters, and a model that every LLVM has.
MAPPING = "version: 1\ncpus:\n  anything:\n    match: {}\n    llvm_model: skylake\n"


@pytest.fixture(scope="session")
def browser():
    if platform.machine() != "x86_64":
        pytest.skip("the snippets are x86-64")
    started = Browser()
    yield started
    started.close()


@pytest.fixture(scope="session")
def conf_dir():
    """Unlike tmp_path, it can be read after the daemon has dropped root."""
    path = Path(tempfile.mkdtemp(prefix="uopd-web-", dir="/tmp"))
    path.chmod(0o755)
    (path / "test.yaml").write_text(MAPPING)
    for name in "znver2.model.yaml", "znver3.model.yaml":  # as models of no host
        text = (SOURCE / "conf.d" / name).read_text()
        (path / name).write_text(text.replace("AuthenticAMD", "Nobody"))
    yield path
    shutil.rmtree(path)


@pytest.fixture(scope="session")
def daemon(conf_dir):
    with Daemon("--conf-dir", conf_dir) as started:
        yield started


@pytest.fixture
def add_mapping(daemon, conf_dir):
    """Its file is read last, and is gone after the test."""
    path = conf_dir / "zz.yaml"

    def add(text):
        path.write_text(text)
        daemon.call("POST", "/v1/reload")

    yield add
    path.unlink(missing_ok=True)
    daemon.call("POST", "/v1/reload")


@pytest.fixture(scope="session")
def gateway(daemon):
    with Gateway("-H", daemon.socket) as started:
        yield started


@pytest.fixture
def tab(browser):
    """Any error of a script, or breach of the security policy, fails the test."""
    yield browser
    complaints = browser.complaints()
    browser.resize(*DESKTOP)
    browser.prefer("light")
    assert not complaints


@pytest.fixture
def new_page(tab, gateway):
    """Just opened by a new link from `uop web`."""
    tab.run("try { sessionStorage.clear(); localStorage.clear(); } catch {}")
    tab.open(gateway.press_enter())
    tab.see(".editor")
    return tab


@pytest.fixture
def page(request, tab, gateway):
    """At Measure, with the first example. Loading is slow, so an open page is used again."""
    if not (tab.driver.current_url.startswith(gateway.url) and tab.texts("nav")):
        return request.getfixturevalue("new_page")
    tab.run("location.hash = '#/'")
    tab.see("nav a[aria-current=page]", "Measure")
    tab.until("""shown('.workbench .examples').some(
        menu => (menu.selectedIndex = 1) && menu.dispatchEvent(new Event('change')))""")
    return tab
