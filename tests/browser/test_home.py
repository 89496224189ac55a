"""The three gates, and starting up."""

import re

import pytest
from playwright.sync_api import expect

from perceptron import train
from tests.browsing import READY, press

GATES = ["and", "or", "xor"]
# Reads the scale off the axis labels, as a person would, and asks which places are shaded.
SHADED = """(svg, places) => {
    const texts = [...svg.querySelectorAll("g > text")];
    const labels = text => texts.filter(each => each.textContent === text);
    const [x0, x1] = ["0", "1"].map(text => +labels(text)[0].getAttribute("x"));
    const [y0, y1] = ["0", "1"].map(text => +labels(text)[1].getAttribute("y") - 4);
    const region = svg.querySelector(".fires");
    return places.map(([x, y]) =>
        !!region?.isPointInFill(new DOMPoint(x0 + x * (x1 - x0), y0 + y * (y1 - y0))));
}"""


def expect_logs(page, command, *flags):
    for gate in GATES:
        log = command("train", gate, "--rule", "classic", "--format", "log", *flags)
        assert page.text_content(f"#log-{gate}") == log


def test_controls_retrain_as_the_command_line_does_and_survive_a_reload(visit, command):
    page = visit()
    expect_logs(page, command)
    page.get_by_label("Seed").fill("123")
    expect_logs(page, command, "--seed", 123)
    page.get_by_label("Learning rate").select_option(label="constant")
    expect_logs(page, command, "--seed", 123, "--decay", 1)
    page.get_by_role("button", name="New random starts").click()
    seed = page.get_by_label("Seed").input_value()
    assert seed != "123"
    page.reload()
    page.wait_for_selector(READY)
    expect_logs(page, command, "--seed", seed, "--decay", 1)

    page.get_by_label("Seed").fill("abc")
    expect(page.locator("#error-seed")).to_contain_text("“abc” is not a whole number")
    expect_logs(page, command, "--seed", seed, "--decay", 1)


def test_the_regions_drawn_agree_with_the_model(visit):
    page = visit(reduced_motion="reduce")  # Or a region could be caught while it glides.
    places = [(x / 4 + 0.003, y / 4) for x in range(-1, 6) for y in range(-1, 6)]
    for seed in range(6):
        page.get_by_label("Seed").fill(str(seed))
        for gate in GATES:
            bias, w1, w2 = map(float, train(gate, rule="classic", seed=seed).end)
            clear = [(x, y) for x, y in places if abs(bias + w1 * x + w2 * y) > 0.002]
            drawn = page.locator(f"#card-{gate} svg.plot").evaluate(SHADED, clear)
            assert drawn == [bias + w1 * x + w2 * y > 0 for x, y in clear]


def test_the_long_log_is_folded_and_can_be_copied(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    card = page.locator("#card-xor")
    expect(card.locator("pre").first).to_contain_text("more rounds")
    card.get_by_text("Full log").click()
    card.get_by_role("button", name="Copy").click()
    expect(card.get_by_role("status")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == train("xor", rule="classic").export(
        "log"
    )


def test_a_card_opens_its_run_in_the_lab_and_back_returns(visit):
    page = visit("#seed=4", width=360, height=740)
    page.locator("#card-or").get_by_role("link").click()
    expect(page.locator("#plot")).to_be_in_viewport(ratio=1)
    press(page, "Log")
    expect(page.locator("#log")).to_have_text(train("or", rule="classic", seed=4).export("log"))
    page.go_back()
    expect(page.get_by_label("Seed")).to_have_value("4")


def test_results_can_be_read_while_python_loads(new_page, site, command):
    page = new_page()
    page.route("**/*.wasm", lambda route: None)  # It never answers.
    page.goto(site)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("#card-xor")).to_contain_text("No line can do it")
    expect(page.get_by_role("button", name="New random starts")).to_be_disabled()
    expect_logs(page, command)


@pytest.mark.parametrize(
    "fragment", ["#seed=5", "#data=or", "#embed=1&data=and", "#lesson=2&rate=1"]
)
def test_a_link_never_shows_the_default_results_while_loading(new_page, site, fragment):
    page = new_page()
    page.route("**/*.wasm", lambda route: None)
    page.goto(site + fragment)
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator("svg:visible, pre:visible, nav [aria-current]")).to_have_count(0)
    title = "Learning AND, step by step" if "lesson" in fragment else "Lab"
    expect(page.locator("h1:visible")).to_have_text(title)


def test_an_old_browser_and_a_page_opened_from_disk_are_told_the_real_cause(
    new_page, site, site_folder, browser
):
    page = new_page()
    page.add_init_script("delete window.DecompressionStream")
    page.goto(site)
    expect(page.locator("#loading p:visible")).to_contain_text("too old")
    with browser.new_page() as page:
        page.goto((site_folder / "index.html").as_uri())
        expect(page.locator("#loading p:visible")).to_contain_text("opened from a file")


@pytest.mark.parametrize(
    ("pattern", "answer"),
    [
        ("**/*.wasm", lambda route: route.abort()),
        (
            "**/python_stdlib.bin",
            lambda route: route.fulfill(body="<h1>Sign in to the network</h1>"),
        ),
        ("**/app.bin", lambda route: route.fulfill(body=bytes(len(route.fetch().body())))),
        ("**/core.js", lambda route: route.fulfill(status=404)),
        ("**/pyodide.asm.js", lambda route: route.abort()),
    ],
    ids=["blocked", "replaced", "corrupt", "missing", "module"],
)
def test_a_broken_download_gives_a_message_and_a_retry(new_page, site, errors, pattern, answer):
    page = new_page()
    # Broken for all of the first visit. Mended sooner, the page may recover and drop its button.
    visits = []
    page.on("request", lambda request: request.is_navigation_request() and visits.append(request))
    page.route(pattern, lambda route: answer(route) if len(visits) < 2 else route.continue_())
    page.goto(site)
    expect(page.locator("html")).to_have_attribute("data-state", "failed")
    expect(page.get_by_role("alert").first).to_contain_text("could not be loaded")
    page.get_by_role("button", name="Try again").click()
    page.wait_for_selector(READY)
    errors.clear()


def test_a_download_that_hangs_is_given_up(new_page, site):
    page = new_page()
    page.clock.install()
    page.route(re.compile(r"\.(wasm|bin)$"), lambda route: None)
    page.goto(site)
    while (
        page.get_attribute("html", "data-state") == "loading"
        and page.evaluate("performance.now()") < 2e5
    ):
        page.clock.fast_forward(21_000)
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
