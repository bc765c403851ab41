"""Drives Debian's Chromium, which can reach nothing but this machine's loopback address."""
import os
import shutil
from contextlib import suppress
from urllib.parse import urldefrag

from selenium import webdriver
from selenium.common import JavascriptException, TimeoutException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys

from harness import wait_for

# A stranger's name that leads to loopback, as after DNS rebinding.
OTHER_SITE = "other.test"
# Not the script in /usr/bin: the driver would end only that, and leave the browser running.
CHROMIUM = "/usr/lib/chromium/chromium-headless-shell"
DESKTOP = 1280, 800
SHOWN = """const textOf = each => each.innerText ?? each.textContent,
    shown = selector => [...document.querySelectorAll(selector)].filter(e => e.checkVisibility());
"""


def program(name, package):
    path = shutil.which(name)
    assert path, f"these tests need {name} (Debian: {package})"
    return path


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = program(CHROMIUM, "chromium-headless-shell")
        options.accept_insecure_certs = True  # the tests' own
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        for flag in ["--disable-gpu", "--disable-dev-shm-usage", "--no-proxy-server",
                     "--disable-component-update", "--force-prefers-reduced-motion",
                     f"--host-resolver-rules=MAP {OTHER_SITE} 127.0.0.1, MAP * ~NOTFOUND, "
                     "EXCLUDE 127.0.0.1"]:
            options.add_argument(flag)
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium has none for root
        self.driver = webdriver.Chrome(
            service=Service(program("chromedriver", "chromium-driver")), options=options)
        self.driver.set_script_timeout(60)
        self.resize(*DESKTOP)

    def run(self, script, *arguments):
        """A promise that the script returns is awaited."""
        return self.driver.execute_script(script, *arguments)

    def open(self, url):
        """Loads it afresh, even if only the fragment differs."""
        if urldefrag(self.driver.current_url).url == urldefrag(url).url:
            self.run("history.replaceState(null, '', arguments[0])", url)
            self.driver.refresh()
        else:
            self.driver.get(url)

    def resize(self, width, height):
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": 1, "mobile": False})

    def prefer(self, scheme):
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {
            "features": [{"name": "prefers-color-scheme", "value": scheme}]})

    def texts(self, selector):
        """Of the matching elements that are shown."""
        return self.run(f"{SHOWN} return shown(arguments[0]).map(textOf)", selector)

    def until(self, expression, *arguments):
        """Its first true value. The page polls, since a call to the driver is slow."""
        try:
            return self.run(f"""{SHOWN} return new Promise(resolve => {{
                const look = () => {{
                    const value = {expression};
                    value ? resolve(value) : setTimeout(look, 20);
                }};
                look();
            }})""", *arguments)
        except TimeoutException:
            raise AssertionError(f"no {arguments} in {self.texts('body')}") from None

    def see(self, selector, text=""):
        """Waits for such an element to show the text, and gives all that it shows."""
        return self.until("shown(arguments[0]).map(textOf).find(all => all.includes(arguments[1]))",
                          selector, text)

    def see_after_loading(self, selector, text=""):
        """For a page that may load itself afresh, which would end a script that waits in it."""
        def is_shown():
            with suppress(JavascriptException, TimeoutException):
                return any(text in each for each in self.texts(selector))

        wait_for(is_shown)

    def find(self, selector, text=""):
        return self.until("shown(arguments[0]).find(each => textOf(each).includes(arguments[1]))",
                          selector, text)

    def click(self, selector, text=""):
        self.find(selector, text).click()

    def go(self, view):
        self.click("nav a", view)
        self.see("nav a[aria-current=page]", view)

    def paste(self, selector, text):
        """Replaces a field's text."""
        self.until("""shown(arguments[0]).some(each => {
            (each.CodeMirror ?? each).focus();
            each.CodeMirror ? each.CodeMirror.execCommand('selectAll') : each.select();
            return true;
        })""", selector)
        self.driver.execute_cdp_cmd("Input.insertText", {"text": text})

    def value(self, selector):
        return self.run("return arguments[0].CodeMirror?.getValue() ?? arguments[0].value",
                        self.find(selector))

    def choose(self, selector, text):
        """The driver's own click on an option sends no input event, as a user's does."""
        self.until("""shown(arguments[0]).slice(0, 1).some(menu => {
            const option = [...menu.options].find(each => each.text === arguments[1]);
            return option && (menu.focus(), option.selected = true) && ['input', 'change'].every(
                kind => menu.dispatchEvent(new Event(kind, {bubbles: true})));
        })""", selector, text)

    def press(self, *keys):
        self.driver.switch_to.active_element.send_keys(*keys)

    def submit(self):
        self.press(Keys.CONTROL, Keys.ENTER)

    def complaints(self):
        """Errors of scripts and of the security policy since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["level"] == "SEVERE" and entry["source"] != "network"]

    def close(self):
        self.driver.quit()
