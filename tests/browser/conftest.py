"""The real built site, under a sub-path. Any console error or outside request fails a test."""

import pytest
from playwright.sync_api import expect

from perceptron.publish.build import build
from tests.browsing import WHOLE, browser_type, serving, settle

expect.set_options(timeout=45_000)
# Chromium would draw its address bar's menus for every new profile, which takes a second.
NO_POPUPS = "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    build(folder := tmp_path_factory.mktemp("server") / "course/lab")
    return folder


@pytest.fixture(scope="session")
def site(site_folder):
    with serving(site_folder.parents[1]) as address:
        yield address + "course/lab/"


@pytest.fixture(scope="session")
def launch():
    """Starts a browser, with any further flags."""
    with browser_type() as (chromium, options):
        usual = [*options["args"], NO_POPUPS]
        yield lambda *flags: chromium.launch(**options | {"args": [*usual, *flags]})


@pytest.fixture(scope="session")
def browser(launch):
    """Its pages are too short-lived to gain from optimising their WebAssembly."""
    return launch("--disable-gpu", "--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering")


@pytest.fixture
def errors():
    """What went wrong in the browser. A test that expects errors clears them."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(browser, site, errors):
    contexts = []

    def check(request):
        is_host_page = request.url.startswith("http://localhost:")
        if (
            not (request.url.startswith((site, "data:", "blob:")) or is_host_page)
            or request.post_data
        ):
            errors.append(f"outside request: {request.url}")

    def make(width=1280, height=800, **options):
        options.setdefault("service_workers", "block")  # The offline tests allow them.
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        contexts[-1].on("request", check)
        contexts[-1].on("console", lambda m: m.type == "error" and errors.append(m.text))
        contexts[-1].on("weberror", lambda error: errors.append(str(error.error)))
        return contexts[-1].new_page()

    yield make
    for context in contexts:
        context.close()


@pytest.fixture
def visit(new_page, site):
    """Opens a link in a fresh browser profile, and waits for Python and its first run."""

    def go(fragment="", **options):
        page = new_page(**options)
        page.goto(site + fragment)
        page.wait_for_selector(WHOLE)
        settle(page)
        return page

    return go
