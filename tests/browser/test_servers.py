"""The site asks no more of a server than the commonest file types."""

from playwright.sync_api import expect

from perceptron.publish.serve import Handler
from tests.browsing import NO_STORAGE, READY, serving
from tests.programs import RIGHT


class WithFewTypes(Handler):
    """Like Moodle's file store, and for .mjs like stock nginx."""

    def guess_type(self, path):
        is_known = path.endswith((".html", ".css", ".js"))
        return super().guess_type(path) if is_known else "application/octet-stream"


def test_the_page_and_its_worker_need_no_type_for_mjs_or_wasm(browser, site_folder):
    with (
        serving(site_folder, WithFewTypes) as address,
        browser.new_page(service_workers="block") as page,
    ):
        page.add_init_script(NO_STORAGE)  # So that the stand-in database is loaded too.
        page.goto(address + "#lesson=10")
        page.wait_for_selector(READY)
        page.get_by_label("Your code", exact=True).fill(RIGHT)
        page.click("#run-code")
        expect(page.locator("#report")).to_contain_text("Your code is right.")
