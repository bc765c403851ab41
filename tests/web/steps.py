"""What a user does in several tests."""
from harness import wait_for

SIDES = ".snippet:nth-child(1)", ".snippet:nth-child(2)"
EDITOR = ".CodeMirror"
ENDED = ".pane[data-state]:not([data-state=waiting])"
SPIN = {"asm": "1: jmp 1b", "budget_ms": 60000}


def set_option(page, name, text, within="main"):
    page.until("shown(arguments[0]).some(each => each.open = true)", f"{within} .options")
    page.paste(f"{within} [name={name}]", text)


def await_job(page, action):
    """Gives the id of the new job that the action makes, once its end is shown."""
    before = page.texts(".permalink")
    action()
    return page.until("shown(arguments[0]).map(textOf).find(id => !arguments[1].includes(id))",
                      f"{ENDED} .permalink", before)


def measure(page, text, budget_ms=60):
    """The small budget keeps a busy host from slowing the tests."""
    set_option(page, "budget_ms", str(budget_ms))
    page.paste(EDITOR, text)
    return await_job(page, page.submit)


def rows(page, table):
    return [row.split("\t") for row in page.texts(f"{table} tbody tr")]


def marked_lines(page, kind, within="main"):
    return [int(each) for each in page.texts(f"{within} .marked-{kind} .CodeMirror-linenumber")]


def call(page, source, text, language="C", within="main", **fields):
    """Fills in a snippet of source."""
    page.choose(f"{within} .language", language)
    for name, value in {"call": text, "budget_ms": "60", **fields}.items():
        set_option(page, name, value, within)
    page.paste(f"{within} {EDITOR}", source)


def latest_job(daemon):
    return daemon.get("/v1/jobs?limit=1")["jobs"][0]


def save_downloads(page, folder):
    page.driver.execute_cdp_cmd("Browser.setDownloadBehavior",
                                {"behavior": "allow", "downloadPath": str(folder)})


def downloaded(path):
    wait_for(lambda: path.exists() and path.stat().st_size)
    return path.read_text()
