"""A real browser and a static server, for the browser tests and the benchmarks."""

import threading
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import expect, sync_playwright

from perceptron.publish.downloads import component
from perceptron.publish.serve import Handler, Server
from tests.run import installed_chromium

READY = "html[data-state=ready]"
WHOLE = "html[data-state=ready][data-rest=here]"  # The rest of the package has come too.
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    const paste = new ClipboardEvent("paste", {clipboardData, bubbles: true});
    document.activeElement.dispatchEvent(paste);
}"""
AXE = """async () => (await axe.run({rules: {"target-size": {enabled: true}}})).violations
    .flatMap(each => each.nodes.map(node => `${each.id}: ${node.html.slice(0, 120)}`))"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage", "indexedDB"])
    Object.defineProperty(window, name, {configurable: true,
        get() { throw new DOMException("Blocked", "SecurityError") },
        set(value) { Object.defineProperty(window, name, {value}) }})"""
UNFOLD = "document.querySelectorAll('details').forEach(each => each.open = true)"
_QUIET = ["--disable-background-networking", "--disable-component-update", "--no-proxy-server"]
_RUN = """code => new Promise(resolve => {
    window.answer = resolve;
    const script = Object.assign(document.createElement("script"), {type: "py", textContent: code});
    document.body.append(script);
})"""
_FETCH = """
import js
from app import dom, libraries
async def fetch():
    for name in ("numpy", "charset_normalizer", "openpyxl"):
        await libraries.install(name)
    js.window.fetched = True
result = dom.spawn(fetch())
"""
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
    """Wait until the view says that all its work is done. Even a small run may take a while."""
    done = "html:not([data-rest=awaited]) :is(#lab[data-work=done], #cards)"
    expect(page.locator(done)).to_be_attached()


def follow(page, address):
    """Go to another link within the running page."""
    page.evaluate("document.getElementById('lab')?.setAttribute('data-work', 'leaving')")
    page.goto(address)
    settle(page)


def press(page, name):
    """Press a button, once the page has stopped changing, and wait for what follows."""
    settle(page)
    page.get_by_role("button", name=name, exact=True).first.click()
    settle(page)


def in_pyodide(page, code):
    """Run Python in the page's own interpreter, and return the `result` that it sets."""
    answer = page.evaluate(f"code => ({_RUN})(code).then(JSON.parse)", _REPORT.format(code=code))
    assert "error" not in answer, answer["error"]
    return answer["result"]


def fetch_libraries(page):
    """Have the page fetch all that it leaves until it is needed."""
    in_pyodide(page, _FETCH)
    page.wait_for_function("() => window.fetched")


def audit(page):
    """What axe-core finds, with everything unfolded, and whether the page is too wide."""
    if not page.evaluate("!!window.axe"):
        page.add_script_tag(content=component("axe-core")["axe.min.js"].decode())
    page.evaluate(UNFOLD)
    sideways = page.evaluate("document.documentElement.scrollWidth > innerWidth")
    return [f"{page.url}: {text}" for text in page.evaluate(AXE) + ["too wide"] * sideways]
