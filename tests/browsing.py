"""A real browser and a static server, for the browser tests and the benchmarks."""

import threading
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import expect, sync_playwright

from perceptron.publish.serve import Handler, Server
from tests.run import installed_chromium

READY = "html[data-state=ready]"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
_RUN = """code => new Promise(resolve => {
    window.answer = resolve;
    const script = Object.assign(document.createElement("script"), {type: "py", textContent: code});
    document.body.append(script);
})"""
_REPORT = """
import js, json, traceback
try:
    exec({code!r}, scope := {{}})
    js.answer(json.dumps({{"result": scope["result"]}}))
except BaseException:
    js.answer(json.dumps({{"error": traceback.format_exc()}}))
"""


@contextmanager
def serving(folder, handler=Handler):
    """The address of a loopback server for a folder."""
    with Server(("127.0.0.1", 0), partial(handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


@contextmanager
def browser_type():
    """Playwright's Chromium launcher, and the options to launch it with."""
    with sync_playwright() as playwright:
        yield playwright.chromium, {"executable_path": installed_chromium(), "args": _QUIET}


def settle(page):
    """Wait for the work in hand. On a slow machine, even a small run takes several slices."""
    expect(page.locator("[data-working]")).to_have_count(0)


def follow(page, address):
    """Go to another link within the running page."""
    page.goto(address)
    settle(page)


def in_pyodide(page, code):
    """Run Python in the page's own interpreter, and return the `result` that it sets."""
    answer = page.evaluate(f"code => ({_RUN})(code).then(JSON.parse)", _REPORT.format(code=code))
    assert "error" not in answer, answer["error"]
    return answer["result"]
