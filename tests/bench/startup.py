"""Time to ready, beside a stock PyScript page that only imports NumPy."""

import gzip
import io
import json
import tempfile
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from statistics import median

from perceptron.publish.bytecode import write_all
from perceptron.publish.downloads import archive, component
from perceptron.publish.serve import Handler
from tests.bench.common import report
from tests.browsing import READY, serving

VISITS = 5
SLOW = {"offline": False, "latency": 40, "downloadThroughput": 1.25e6, "uploadThroughput": 1.25e6}
CONFIG = {"interpreter": "./pyodide.mjs", "files": {"numpy.zip": "/lib/python3.14/site-packages/*"}}
STOCK = f"""<!doctype html><script type="module" src="dist/core.js"></script>
<script type="py" config='{json.dumps(CONFIG)}'>
import js, numpy
js.document.documentElement.dataset.state = "ready"
</script>"""
CLOCK = """new MutationObserver(() => {
    if (document.documentElement.dataset.state !== "ready") return;
    window.readyAt ??= performance.now();
    window.sentByThen ??= performance.getEntries().reduce((n, e) => n + (e.transferSize ?? 0), 0);
}).observe(document, {subtree: true, attributeFilter: ["data-state"]})"""


PREVIEW_CLOCK = """new MutationObserver(() => {
    if (document.querySelector("[data-linked=drawn] #plot svg"))
        requestAnimationFrame(() => window.drawnAt ??= performance.now());
}).observe(document, {subtree: true, attributeFilter: ["data-linked"]})"""


@cache
def gzipped(path):
    return gzip.compress(path.read_bytes(), 6)


class LikePages(Handler):
    """Gzip and a ten-minute cache, as on GitHub Pages."""

    def send_head(self):
        path = Path(self.translate_path(self.path))
        if not (path := path / "index.html" if path.is_dir() else path).is_file():
            return self.send_error(404)
        body = gzipped(path)
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        return io.BytesIO(body)


@contextmanager
def new_browser(chromium, options, clock, slow):
    """A page in a browser that has nothing in its caches."""
    with (
        tempfile.TemporaryDirectory() as profile,
        chromium.launch_persistent_context(profile, **options) as browser,
    ):
        page = browser.new_page()
        page.add_init_script(clock)
        page.set_default_timeout(60_000)
        if slow:
            tools = browser.new_cdp_session(page)
            tools.send("Network.enable")
            tools.send("Network.emulateNetworkConditions", SLOW)
        page.wait_for_timeout(1000)  # The browser has its own starting up to do.
        yield page


def read_lesson(chromium, options, address):
    """Milliseconds until a lesson's text and plot are there, on the slow line."""
    with new_browser(chromium, options, PREVIEW_CLOCK, slow=True) as page:
        page.goto(address)
        return page.wait_for_function("() => window.drawnAt").json_value()


def visit(chromium, options, address, slow):
    """Milliseconds to ready on a first visit and on a reload, and the first visit's downloads."""
    with new_browser(chromium, options, CLOCK, slow) as page:
        page.goto(address)
        page.wait_for_selector(READY, state="attached")
        first, sent = page.evaluate("readyAt"), page.evaluate("sentByThen")
        page.wait_for_timeout(3000)  # The service worker fetches the rest.
        page.reload()
        page.wait_for_selector(READY, state="attached")
        return first, page.evaluate("readyAt"), sent


def measure(folder, chromium, options):
    stock = component("pyodide") | component("@pyscript/core")
    stock |= {"numpy.zip": archive("numpy").read_bytes(), "index.html": STOCK.encode()}
    write_all(folder / "stock", stock)
    with serving(folder, LikePages) as address:
        for slow, targets in [(False, ["", "0.3x"]), (True, ["0.42x", ""])]:
            ours, theirs = [], []
            for _each in range(VISITS + 1 - 2 * slow):  # The first only warms the server.
                ours.append(visit(chromium, options, address + "lab/#data=and", slow))
                theirs.append(visit(chromium, options, address + "stock/", slow))
            for index, kind in enumerate(["first visit", "reload"]):
                a, b = (median(each[index] for each in visits[1:]) for visits in (ours, theirs))
                title = f"the lab, {kind}{' at 10 Mbit/s and 40 ms' * slow}"
                report(title, f"{a / b:.2f}x ({a:.0f} ms, stock {b:.0f} ms)", targets[index])
        waits = [read_lesson(chromium, options, address + "lab/#lesson=9") for _each in range(3)]
    report("a lesson's text and plot at 10 Mbit/s and 40 ms", f"{median(waits):.0f} ms", "1000 ms")
    sizes = ours[-1][2] / 1e6, theirs[-1][2] / 1e6
    report("transferred before ready", "{:.2f} MB (stock {:.2f} MB)".format(*sizes), "5.25 MB")
