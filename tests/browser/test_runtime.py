"""The pruned runtime can do all that the package does."""

import runpy
from pathlib import Path

from playwright.sync_api import expect

from tests.browsing import in_pyodide

TOUR = Path(__file__).parent / "tour.py"


def test_the_whole_package_gives_the_same_results_in_the_browser(visit):
    page = visit("#data=and")
    page.click("#tab-data")
    page.set_input_files("#file", {"name": "a", "mimeType": "text/csv", "buffer": b"1,1\n-1,0"})
    expect(page.locator("#understood")).to_contain_text("2 rows")  # So the decoder is there.
    there, here = in_pyodide(page, TOUR.read_text("utf-8")), runpy.run_path(TOUR)["result"]
    assert there.keys() == here.keys()
    for name in here:
        assert there[name] == here[name], name
