"""The page is ready without the rest of the package, and loses nothing while it waits for that."""

import pytest
from playwright.sync_api import expect

from tests.browsing import PASTE, READY, WHOLE, follow, press, settle


class HeldBack:
    """A page whose request for the rest gets no answer until the test says so."""

    def __init__(self, page):
        self.page, self._requests = page, []
        page.route("**/rest.bin", lambda route: self._requests.append(route))

    def release(self):
        expect(self.page.locator("html")).to_have_attribute("data-rest", "awaited")
        while not self._requests:
            self.page.wait_for_timeout(10)
        self._requests.pop().continue_()
        self.page.wait_for_selector(WHOLE)
        settle(self.page)


@pytest.fixture
def held(new_page):
    return HeldBack(new_page())


def test_the_lab_works_without_it_and_what_needs_it_is_done_later_in_order(held, site):
    page = held.page
    page.goto(site + "#data=and")
    page.wait_for_selector(READY)
    press(page, "Back")
    for fragment in ("#", "#lesson=1", "#lesson=5", "#lesson=9", "#data=xor"):
        follow(page, site + fragment)

    page.get_by_role("button", name="Export").click()
    expect(page.locator("#waiting")).to_contain_text("Loading the rest")
    expect(page.locator("#run-tab")).to_be_visible()  # Nothing is half drawn.
    page.select_option("#source", "or")
    page.fill("#set-rate", "")
    page.keyboard.type("0.25")
    page.get_by_role("button", name="한국어").click()
    held.release()
    expect(page.locator("#exported")).to_be_visible()
    expect(page.locator("#source")).to_have_value("or")
    expect(page.locator("#set-rate")).to_have_value("0.25")
    expect(page.locator("#to-lessons")).not_to_have_text("Lessons")
    expect(page.locator("#waiting")).to_be_empty()
    page.wait_for_url("**/#data=or&rate=0.25&lang=ko")


def test_a_job_starts_again_and_a_link_that_is_followed_meanwhile_wins(held, site):
    page = held.page
    page.goto(site + "#data=and")
    page.wait_for_selector(READY)
    page.evaluate(PASTE, "rain,wind,go\n0,0,1\n0,1,1\n1,0,1\n1,1,0")
    page.fill("#set-rate", "3")
    page.click("#to-lessons")
    held.release()
    assert "lesson=1" in page.url
    expect(page.locator("#lab h1")).to_have_text(page.title().split(" · ")[0])
    page.click("#to-lab")
    expect(page.locator("#set-rate")).to_have_value("3")
    expect(page.locator("#plot")).to_contain_text("rain")


def test_a_view_that_needs_it_is_not_ready_without_it_and_gets_its_stored_work(held, site):
    page = held.page
    page.goto(site + "#data=or&practice=1")
    expect(page.locator("html")).to_have_attribute("data-rest", "awaited")
    expect(page.locator("html")).to_have_attribute("data-state", "loading")
    expect(page.locator("#cards")).to_be_hidden()
    held.release()
    page.fill("#answer-1-0", "7")
    page.keyboard.press("Tab")
    page.reload()
    held.release()
    expect(page.locator("#answer-1-0")).to_have_value("7")

    follow(page, site + "#data=xor")
    follow(page, site + "#")
    page.reload()
    page.wait_for_selector(READY)
    page.click("#to-lab")
    held.release()
    expect(page.locator("#source")).to_have_value("xor")


def test_a_refusal_is_news_only_once_it_is_needed_and_reload_mends_it(new_page, site, errors):
    page = new_page(locale="ko")  # Its language does not wait for the rest.
    page.route("**/rest.bin", lambda route: route.fulfill(status=403))
    with page.expect_response("**/rest.bin"):
        page.goto(site + "#data=and")
    page.get_by_role("button", name="English").click()
    expect(page.locator("#to-lessons")).to_have_text("Lessons")
    expect(page.locator("#waiting")).to_be_empty()
    page.get_by_role("button", name="Export").click()
    expect(page.locator("#waiting").get_by_role("alert")).to_contain_text("could not be downloaded")
    page.unroute("**/rest.bin")
    with page.expect_event("load"):
        page.get_by_role("button", name="Reload").click()
    page.wait_for_selector(WHOLE)
    press(page, "Export")
    expect(page.locator("#exported")).to_be_visible()
    assert all("403" in each for each in errors)
    errors.clear()
