"""After one visit the site works with no network, and a new release arrives whole."""

import io
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from urllib.parse import urlsplit

import openpyxl
import pytest
from playwright.sync_api import expect

from perceptron.publish import build
from perceptron.publish.offline import _ON_DEMAND
from perceptron.publish.serve import Handler
from tests.browsing import READY, press, serving, settle
from tests.programs import WITH_ARRAYS

KEPT = "footer [data-when=kept]"
REGISTER = """async () => {
    const worker = (await navigator.serviceWorker.register("../offline.js")).installing;
    while (!["activated", "redundant"].includes(worker.state))
        await new Promise(resolve => worker.onstatechange = resolve);
    return worker.state;
}"""
UNTIL_UNREGISTERED = """async () => {
    for (let tries = 0; await navigator.serviceWorker.getRegistration(); tries++) {
        if (tries > 600) throw new Error("The service worker is still there.");
        await new Promise(resolve => setTimeout(resolve, 50));
    }
}"""
CLEAR_CACHES = "async () => { for (const name of await caches.keys()) await caches.delete(name) }"
ADDED = "<script>window.added = true</script>"


class Host:
    """A copy of the site on a server that can go down, and that notes what it is asked for.

    As Cloudflare Pages can, it takes `.html` out of addresses and adds a script to each page.
    """

    def __init__(self, folder):
        self.folder, self.is_up, self.asked, self.address = folder, True, [], ""
        self.held = {}  # These paths are not answered until their events are set.
        self.missing = set()
        host = self

        class Noting(Handler):
            def do_GET(self):
                host.asked.append(self.path)
                if event := host.held.get(self.path):
                    event.wait()
                if not host.is_up:
                    return
                name = self.path.removeprefix("/lab/")
                page = folder / (f"{name}index.html" if self.path.endswith("/") else f"{name}.html")
                if self.path in host.missing:
                    self.answer(404, {"Content-Type": "text/html"}, b"<p>Not found</p>")
                elif name.endswith(".html"):
                    short = self.path.removesuffix(".html").removesuffix("index")
                    self.answer(308, {"Location": short}, b"")
                elif page.is_file():
                    content = page.read_bytes() + ADDED.encode()
                    self.answer(200, {"Content-Type": "text/html"}, content)
                else:
                    super().do_GET()

            def answer(self, status, headers, content):
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(content)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

            def end_headers(self):
                self.send_header("Cache-Control", "no-store")  # Only the service worker keeps any.
                super().end_headers()

        self.handler = Noting

    @contextmanager
    def holding_back(self, name):
        self.held[f"/lab/{name}"] = event = threading.Event()
        try:
            yield
        finally:
            event.set()

    def deploy(self, name, more_runtime=None):
        styles, runtime = build._styles(), build.runtime()
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(
                build, "_styles", lambda: styles + f":root {{ --release: {name} }}".encode()
            )
            patch.setattr(build, "runtime", lambda: runtime | (more_runtime or {}))
            build.build(self.folder)
        self.asked.clear()


@pytest.fixture
def host(site_folder, tmp_path):
    shutil.copytree(site_folder, tmp_path / "lab")
    made = Host(tmp_path / "lab")
    with serving(tmp_path, made.handler) as address:
        made.address = address + "lab/"
        yield made


def opened(browser, host, service_workers="allow"):
    page = browser.new_page(service_workers=service_workers)
    page.goto(host.address + "#data=and&rate=1/3")
    page.wait_for_selector(READY)
    return page


def wait_until_kept(page):
    """The page's own word is taken, so each test that then goes offline checks that it is true."""
    page.wait_for_selector("html[data-kept]")
    page.wait_for_function("navigator.serviceWorker.controller.state === 'activated'")


def import_workbook(page):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["p", "q", "y"], *([n / 7, n % 5, n > 99] for n in range(300))]:
        book.active.append(row)
    book.save(content)
    press(page, "Your data")
    page.set_input_files("#file", {"name": "a", "mimeType": "a/b", "buffer": content.getvalue()})


def release_of(page):
    return page.evaluate("getComputedStyle(document.documentElement).getPropertyValue('--release')")


def run_code(page):
    press(page, "Code")
    page.get_by_label("Your code", exact=True).fill(WITH_ARRAYS + "\nimport numpy.ma, statistics")
    page.click("#run-code")
    expect(page.locator("#report")).to_contain_text("Your code is right.")


def go_offline(page, host):
    host.is_up = False
    page.reload()
    page.wait_for_selector(READY)


@pytest.mark.slow
def test_code_that_ran_once_runs_with_no_network_even_after_a_release(browser, host):
    with opened(browser, host) as page:
        wait_until_kept(page)
        assert not [path for path in host.asked if path.endswith(_ON_DEMAND)]
        run_code(page)
        for name in ("second", "third"):  # The first release's cache is gone after these.
            host.deploy(name, {"changed": b""})
            page.reload()
            page.wait_for_selector(READY)
            wait_until_kept(page)
        go_offline(page, host)
        run_code(page)


def test_so_does_code_that_ran_before_the_service_worker_was_there(browser, host):
    with browser.new_page(viewport={"width": 900, "height": 800}) as page:  # It has a footer.
        with host.holding_back("offline.js"):
            page.goto(host.address + "#data=and")
            page.wait_for_selector(READY)
            run_code(page)
            expect(page.locator(KEPT)).to_be_hidden()
        expect(page.locator(KEPT)).to_be_visible()
        go_offline(page, host)
        run_code(page)


def test_all_else_works_with_a_network_that_hangs_or_with_none(browser, host):
    with opened(browser, host) as page:
        wait_until_kept(page)
        page.evaluate(CLEAR_CACHES)  # Another site on the origin can, and the next visit mends it.
        page.reload()
        wait_until_kept(page)
        assert page.evaluate("fetch('index.html').then(response => response.status)") == 200
        with host.holding_back(""):
            go_offline(page, host)
        wait_until_kept(page)
        press(page, "Code")
        page.get_by_label("Your code", exact=True).fill(WITH_ARRAYS)
        page.click("#run-code")
        expect(page.locator("#error-code")).to_contain_text("could not be downloaded")
        import_workbook(page)
        expect(page.locator("#understood")).to_contain_text("300 rows")
        for name in ("docs/data.html", "docs/data", "docs/", "index.html"):
            page.goto(host.address + name)
            assert page.title().endswith("Perceptron Lab") and page.evaluate("window.added"), name


def test_it_keeps_only_a_whole_release_and_gives_way_to_another_program(browser, host):
    index, styles = host.folder / "index.html", next(host.folder.glob("app/*/style.css"))
    with browser.new_page() as page:
        page.goto(host.address + "docs/")  # The manual needs no Python.
        for path, spoilt in [
            (index, index.read_bytes().replace(styles.parent.name.encode(), b"0123456789ab")),
            (styles, b"altered"),
            (next(host.folder.glob("runtime/*/pyodide.js")), b"altered"),
            (host.folder / "docs/data.html", None),
        ]:
            path.rename(host.folder / "aside")
            if spoilt:
                path.write_bytes(spoilt)
            assert page.evaluate(REGISTER) == "redundant", path
            page.evaluate(UNTIL_UNREGISTERED)
            page.evaluate(CLEAR_CACHES)
            (host.folder / "aside").replace(path)
        assert page.evaluate(REGISTER) == "activated"
        page.goto(host.address + "docs/data.html")
        assert page.url == host.address + "docs/data"

        page.evaluate("caches.open('another site').then(() => 0)")
        host.missing = {"/lab/"}  # An error, as during an upload, is not another program.
        assert page.goto(host.address).status == 404
        host.missing = set()
        page.goto(host.address + "docs/data")
        assert len(page.evaluate("caches.keys()")) == 2

        index.write_text("<title>Another program</title>")
        page.goto(host.address)
        page.evaluate(UNTIL_UNREGISTERED)
        assert page.title() == "Another program"
        assert page.evaluate("caches.keys()") == ["another site"]


def test_perceptron_serve_leaves_no_service_worker_and_removes_an_earlier_one(browser, site_folder):
    with browser.new_page() as page:
        with serving(site_folder) as address:
            page.goto(address + "docs/")
            assert page.evaluate(REGISTER) == "activated"
        serve = [sys.executable, "-m", "perceptron", "serve", "--port", str(urlsplit(address).port)]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert address in server.stdout.readline()
                page.goto(address)
                page.wait_for_selector(READY)
                page.evaluate(UNTIL_UNREGISTERED)
                assert page.evaluate("caches.keys()") == []
                expect(page.locator(KEPT)).to_be_hidden()
            finally:
                server.terminate()


def test_a_release_arrives_by_the_next_visit_and_an_unchanged_runtime_is_not_fetched(browser, host):
    with opened(browser, host) as page:
        wait_until_kept(page)
        page.evaluate("caches.open('another site').then(() => 0)")
        for name in ("second", "third"):
            host.deploy(name)
            page.reload()
            page.wait_for_selector(READY)
            assert release_of(page) == name
            wait_until_kept(page)
            assert not [path for path in host.asked if "/runtime/" in path]
        names = page.evaluate("caches.keys()")
        assert len(names) == 3 and "another site" in names
        assert (
            page.evaluate("navigator.serviceWorker.ready.then(each => each.scope)") == host.address
        )
        host.is_up = False
        page.reload()
        page.wait_for_selector(READY)
        assert release_of(page) == "third"


def test_a_page_left_open_across_a_release_goes_on(browser, host):
    with opened(browser, host) as page:
        wait_until_kept(page)
        host.deploy("second", {"changed": b""})
        import_workbook(page)
        expect(page.locator("#understood")).to_contain_text("300 rows")


def test_with_no_service_worker_it_offers_a_reload_that_keeps_its_work(browser, host):
    with opened(browser, host, "block") as page:
        host.deploy("second", {"changed": b""})
        import_workbook(page)
        expect(page.locator("#data-news")).to_contain_text("The site has been updated")
        with page.expect_navigation():
            page.get_by_role("button", name="Reload").click()
        page.wait_for_selector(READY)
        settle(page)
        assert release_of(page) == "second"
        expect(page.get_by_label("Learning rate")).to_have_value("1/3")


def test_the_editor_too_says_that_the_site_was_updated(browser, host):
    with opened(browser, host, "block") as page:
        host.deploy("second", {"changed": b""})
        press(page, "Code")
        expect(page.locator("#code-tab")).to_contain_text("The site has been updated")
