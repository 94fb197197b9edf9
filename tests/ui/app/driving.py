"""Driving the app: with AppTest, and in a real browser against a real server."""

import contextlib
import html
import os
import re
import shutil
import socket
import subprocess
import sys
import time
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect
from streamlit.testing.v1 import AppTest

import rulewright.ui.app

MAIN = Path(rulewright.ui.app.__file__).with_name("main.py")
PROGRAM = (sys.executable, "-c", "from rulewright.ui.cli import main; main()")
PHONE, DESKTOP = {"width": 390, "height": 844}, {"width": 1280, "height": 900}
BROWSER_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=60_000)


def open_page(page="ruling", **parameters):
    """An AppTest that has run `page` with these parameters in its link."""
    app = AppTest.from_file(MAIN, default_timeout=120)
    if page != "ruling":
        app.query_params["book"] = "-"
        app.run().switch_page(f"views/{page}.py")
    app.query_params = {name: value if isinstance(value, str) else list(value) for name, value in parameters.items()}
    return sound(app.run())


def sound(app):
    """The app, once it is known not to have failed. The shell catches failures, so `app.exception` misses them."""
    assert not app.exception
    assert "Rulewright failed here" not in words(app)
    return app


def words(app):
    """All the text that `draw` put on the page."""
    bodies = [each.proto.body for each in app.main.get("html")]
    return " ".join(
        html.unescape(re.sub(r"</?(?:b|mark)>", "", re.sub(r"<(?!/?(?:b|mark)>)[^>]*>", " ", " ".join(bodies)))).split()
    )


def label_of(widget):
    return re.sub(r"\\(.)", r"\1", widget.label).replace("\u2060", "")


def tap(app, label):
    """Press the first button with this label."""
    found = [each for each in app.button if label_of(each) == label]
    assert found, f"no {label!r} among {[label_of(each) for each in app.button]}"
    return sound(found[0].click().run())


def in_link(app, name):
    value = app.query_params.get(name, [])
    return [value] if isinstance(value, str) else list(value)


def find_browser():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome", "chrome"))), None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium or Chrome on PATH for the browser tests")
    return found


def unused_port():
    with socket.socket() as trial:
        trial.bind(("127.0.0.1", 0))
        return trial.getsockname()[1]


@contextlib.contextmanager
def served(*arguments, program=PROGRAM):
    """Run `rulewright ui` with these arguments, and give its address once it answers."""
    port = unused_port()
    command = [*program, "ui", "--port", str(port)]
    with subprocess.Popen([*command, *map(str, arguments)], stdout=subprocess.DEVNULL) as process:
        try:
            _wait_for(process, port)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


@contextlib.contextmanager
def hosted(*arguments):
    """Run `rulewright ui --host`, and give the addresses that it prints, this machine's first."""
    port = unused_port()
    command = [*PROGRAM, "ui", "--host", "--port", str(port), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
        try:
            printed = "".join(process.stdout.readline() for _ in range(3))
            _wait_for(process, port)
            yield re.findall(r"http://\S+", printed)
        finally:
            process.kill()


def _wait_for(process, port):
    deadline = time.monotonic() + 120
    while not _answers(port):
        assert time.monotonic() < deadline, "the server did not start"
        with contextlib.suppress(subprocess.TimeoutExpired):
            pytest.fail(f"the server ended with status {process.wait(0.1)}")


def _answers(port):
    with socket.socket() as trial:
        return trial.connect_ex(("127.0.0.1", port)) == 0


class Visitor:
    """A browser of one's own. Any request that is not for the server is stopped, and listed in `outside`."""

    def __init__(self, browser, address, viewport=PHONE, scheme="light"):
        self.address, self.outside = address, []
        self.context = browser.new_context(viewport=viewport, color_scheme=scheme)
        self.context.set_default_timeout(60_000)
        self.context.route(lambda url: urlsplit(url).netloc != urlsplit(address).netloc, self._stop)
        self.page = self.context.new_page()

    def _stop(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def open(self, page="ruling", **parameters):
        self.page.goto(f"{self.address}/{'' if page == 'ruling' else page}?{urlencode(parameters, doseq=True)}")
        expect(self.page.locator(".rw, .st-key-bar").first).to_be_visible()
        return self.settled()

    def settled(self):
        """The Playwright page, once the script has run to its end."""
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        expect(self.page.get_by_test_id("stSkeleton")).to_have_count(0)
        expect(self.page.locator(".st-key-failure")).to_have_count(0)
        return self.page
