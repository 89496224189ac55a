"""Time to ready, beside a stock PyScript page that only imports NumPy."""

import gzip
import io
import json
import tempfile
from collections import defaultdict
from functools import cache
from pathlib import Path
from statistics import median

from perceptron.publish.bytecode import write_all
from perceptron.publish.downloads import archive, component
from perceptron.publish.serve import Handler
from tests.bench.common import report
from tests.browsing import READY, serving

VISITS = 5
CONFIG = {"interpreter": "./pyodide.mjs", "files": {"numpy.zip": "/lib/python3.14/site-packages/*"}}
STOCK = f"""<!doctype html><script type="module" src="dist/core.js"></script>
<script type="py" config='{json.dumps(CONFIG)}'>
import js, numpy
js.document.documentElement.dataset.state = "ready"
</script>"""
CLOCK = """new MutationObserver(() => {
    if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, {subtree: true, attributeFilter: ["data-state"]})"""


@cache
def gzipped(path):
    return gzip.compress(path.read_bytes(), 6)


class LikePages(Handler):
    """Gzip and a ten-minute cache, as on GitHub Pages. It notes the size of each answer."""

    sent = {}  # noqa: RUF012

    def send_head(self):
        path = Path(self.translate_path(self.path))
        if not (path := path / "index.html" if path.is_dir() else path).is_file():
            return self.send_error(404)
        self.sent[path] = len(body := gzipped(path))
        self.send_response(200)
        self.send_header("Content-Type", self.guess_type(path))
        self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=600")
        self.end_headers()
        return io.BytesIO(body)


def visit(chromium, options, address):
    """Milliseconds to ready on a first visit and on a reload, and the first visit's downloads."""
    LikePages.sent.clear()
    with (
        tempfile.TemporaryDirectory() as profile,
        chromium.launch_persistent_context(profile, **options) as browser,
    ):
        page = browser.new_page()
        page.add_init_script(CLOCK)
        page.wait_for_timeout(1000)  # The browser has its own starting up to do.
        page.goto(address)
        page.wait_for_selector(READY, state="attached")
        first, sent = page.evaluate("readyAt"), dict(LikePages.sent)
        page.wait_for_timeout(1000)
        page.reload()
        page.wait_for_selector(READY, state="attached")
        return first, page.evaluate("readyAt"), sent


def measure(folder, chromium, options):
    stock = component("pyodide") | component("@pyscript/core")
    stock |= {"numpy.zip": archive("numpy").read_bytes(), "index.html": STOCK.encode()}
    write_all(folder / "stock", stock)
    pages = {"stock": "stock/", "three gates": "lab/", "lab": "lab/#data=and"}
    visits = defaultdict(list)
    with serving(folder, LikePages) as address:
        for _each in range(VISITS + 1):  # The first round only warms the server.
            for name, path in pages.items():
                visits[name].append(visit(chromium, options, address + path))
    for name in ("three gates", "lab"):
        for index, (kind, target) in enumerate([("first visit", "0.6x"), ("reload", "0.5x")]):
            ours, theirs = (median(v[index] for v in visits[n][1:]) for n in (name, "stock"))
            report(
                f"{name}, {kind}",
                f"{ours / theirs:.2f}x ({ours:.0f} ms, stock {theirs:.0f} ms)",
                target,
            )
    ours, theirs = (visits[name][-1][2] for name in ("three gates", "stock"))
    sizes = [sum(sent.values()) / 1e6 for sent in (ours, theirs)]
    report("transferred", "{:.2f} MB (stock {:.2f} MB)".format(*sizes), "8.5 MB")
    early = sum(size for path, size in ours.items() if path.suffix in (".html", ".css"))
    report("before the first view", f"{early / 1e3:.1f} kB", "60 kB")
