"""What the benchmarks share."""

from contextlib import contextmanager

from tests.browsing import READY, serving


def report(title, figure, target=""):
    print(f"  {title:<52}{figure:<44}{target and 'target: ' + target}".rstrip(), flush=True)


@contextmanager
def lab(folder, chromium, options, fragment="#data=and"):
    """The lab, open in a new browser."""
    with serving(folder) as address, chromium.launch(**options) as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(600_000)
        page.goto(f"{address}lab/{fragment}")
        page.wait_for_selector(READY)
        yield page
