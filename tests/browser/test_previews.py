"""The lessons and the lab's default can be read before Python has loaded."""

import pytest
from playwright.sync_api import expect

from perceptron.publish.previews import previewed
from tests.browsing import follow

DRAWN = "html[data-linked=drawn]"
# The step table is measured, the editor comes later, and #source has earlier links' data too.
LOOK = """() => {
    const content = document.getElementById("content").cloneNode(true);
    content.querySelectorAll("#lines, #editor, #source").forEach(each => each.remove());
    const landmarks = "#lab :is(h1, .lead, #canvas, #controls, #neuron)";
    const places = [...document.querySelectorAll(landmarks)]
        .map(each => each.getBoundingClientRect())
        .map(({x, y, width}) => [x + scrollX, y + scrollY, width].map(Math.round));
    return {text: content.textContent, places};
}"""


def without_python(page):
    page.route("**/*.wasm", lambda route: None)  # It never answers.
    return page


def open_preview(page, address):
    page.evaluate("document.documentElement.dataset.linked = 'leaving'")
    page.goto(address)
    page.wait_for_selector(DRAWN)


@pytest.mark.parametrize(
    ("links", "options"),
    [
        pytest.param(previewed(), {}, marks=pytest.mark.slow, id="all"),
        pytest.param(previewed(), {"locale": "ko", "width": 390}, marks=pytest.mark.slow, id="ko"),
        pytest.param(["data=and", "lesson=5", "lesson=9"], {"locale": "ko"}, id="some"),
    ],
)
def test_a_preview_has_the_live_text_in_the_same_places(new_page, visit, site, links, options):
    early, live = without_python(new_page(**options)), visit(**options)
    for link in links:
        open_preview(early, f"{site}#{link}")
        follow(live, f"{site}#{link}")
        assert early.evaluate(LOOK) == live.evaluate(LOOK), link
        if link.startswith("lesson"):  # The address that is copied, or reloaded, is a longer one.
            live.wait_for_url("**show=**")
            open_preview(early, live.url)
            assert early.evaluate(LOOK) == live.evaluate(LOOK), live.url


def test_a_preview_has_no_live_controls_and_is_for_its_own_link_alone(new_page, site):
    page = without_python(new_page())
    open_preview(page, site + "#lesson=2")
    expect(page.locator("#plot > svg")).to_be_visible()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#app :is(button, input, select):enabled:visible")).to_have_count(0)
    page.goto(site + "#lesson=2&rate=1&note=<b>Predict</b>")
    expect(page.get_by_text("<b>Predict</b>")).to_be_visible()
    expect(page.locator("svg:visible")).to_have_count(0)
    page.click("#to-home")
    expect(page.locator("#card-xor")).to_be_visible()


def test_a_preview_stays_until_python_has_done_its_work_and_then_wakes(new_page, site):
    page, held = new_page(), []
    page.route("**/numpy.bin", lambda route: held.append(route))
    page.goto(site + "#lesson=14")
    expect(page.locator("#busy")).to_contain_text("Loading NumPy")
    expect(page.locator("#neuron svg").first).to_be_visible()
    expect(page.locator("#play")).to_be_disabled()
    held.pop().continue_()
    expect(page.locator("#play")).to_be_enabled()
