"""Stepping, settings, verdicts, the address and exports."""

import re
from pathlib import Path

from playwright.sync_api import expect

from perceptron import train
from tests.browsing import READY, follow, press, settle

HOMEWORK = "#data=and&rule=fixed&weights=0.3,-0.1&threshold=0.2&rate=0.1"
RUN = train(HOMEWORK)
REFUSE_HISTORY = """for (const name of ["pushState", "replaceState"]) {
    const real = history[name].bind(history);
    history[name] = (...given) => {
        if (window.refusing) throw new DOMException("Too many", "SecurityError");
        real(...given);
    };
}"""


def expect_step(page, number):
    expect(page.locator("#position")).to_contain_text(f"Step {number} of")


def test_every_view_shows_the_same_step(visit):
    page = visit(HOMEWORK + "&step=2&show=plot,controls,step,neuron,table,chart,log")
    press(page, "Next")
    expect(page.locator("#working")).to_contain_text("net = 0.3×1 + (−0.1)×0 − 0.2 = 0.1")
    expect(page.locator("#working")).to_contain_text("w1 ← 0.3 + 0.1×(0 − 1)×1 = 0.2")
    expect(page.locator("#neuron")).to_contain_text("w₁ = 0.3 → 0.2")
    line = page.locator("#table tr[aria-current] td")
    assert line.all_inner_texts() == RUN.export("csv").replace("-", "−").splitlines()[3].split(",")
    assert "w = (0.2, -0.1)" in page.get_attribute("#plot svg", "aria-label")
    for pen in ("old", "boundary", "current", "vector"):
        expect(page.locator(f"#plot svg svg .{pen}")).to_have_count(1)
    expect(page.locator("#log")).not_to_contain_text("Round 001")
    press(page, "Next")
    expect(page.locator("#log")).to_contain_text("Round 001")
    expect(page.locator("#chart")).to_contain_text("updates made: 2")
    expect(page.locator("#announcer")).to_contain_text("Round 1, row 4")


def test_on_a_phone_the_plot_stays_in_view_of_whatever_moves_it(visit):
    page = visit(HOMEWORK, width=360, height=740)
    for part in ("#source", "#set-rule", "#plot", "#move-1"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    press(page, "By hand")
    page.get_by_role("slider", name="θ").click()
    expect(page.locator("#plot")).to_be_in_viewport(ratio=1)


def test_beside_a_narrow_plot_the_step_menus_are_not_cut_off(visit):
    page = visit(HOMEWORK)
    lost = """menu => {
        const shown = menu.offsetWidth;
        menu.style.flex = "none";
        const whole = menu.offsetWidth;
        menu.style.flex = "";
        return whole - shown;
    }"""
    for width in (660, 700, 900, 1000, 1366):
        page.set_viewport_size({"width": width, "height": 650})
        assert [each.evaluate(lost) for each in page.locator("#controls select").all()] == [0, 0]


def test_moving_playing_scrubbing_and_gliding(visit):
    page = visit(HOMEWORK + "&step=0")
    page.get_by_label("Step size").select_option("update")
    assert page.evaluate(
        "document.getElementById('move-1').click(), document.getAnimations().length"
    )
    expect_step(page, 3)
    page.get_by_label("Step size").select_option("round")
    press(page, "Next")
    press(page, "Next")
    expect_step(page, 8)
    press(page, "Back")
    expect_step(page, 4)
    page.get_by_role("slider", name="Step").fill("13")
    expect_step(page, 13)
    page.locator("#table tbody tr").nth(5).click()
    page.locator("#lines").press("ArrowDown")
    expect_step(page, 7)
    page.get_by_label("Step size").select_option("row")
    press(page, "Play")
    press(page, "Export")
    press(page, "Pause")
    page.get_by_label("Speed").select_option(label="25×")
    press(page, "Play")
    expect_step(page, 20)
    expect(page.locator("#play")).to_have_text("Play")


def test_typing_the_homework_in_gives_its_numbers(visit):
    page = visit("#data=and")
    press(page, "Log")
    page.get_by_label("Convention", exact=True).select_option("fixed")
    for name, text in [("weights", "0.3, -0.1"), ("threshold", "0.2"), ("rate", "0.1")]:
        page.locator(f"#set-{name}").press_sequentially(text)
    expect(page.locator("#log")).to_have_text(RUN.export("log"))
    page.get_by_text("More settings").click()
    page.locator("#set-tie").select_option("negative")
    expect(page.get_by_label("The rule")).to_contain_text("o = 1 if net > 0")
    page.get_by_role("button", name="Remove When net is exactly 0").click()
    expect(page.locator("#set-tie")).to_have_value("positive")
    page.get_by_label("Written as").select_option("bias")
    expect(page.get_by_label("Bias", exact=True)).to_have_value("-0.2")


def test_a_book_sets_its_conventions_and_opens_its_example(visit):
    page = visit("#data=and")
    page.get_by_label("Book").select_option("li-hang")
    expect(page.locator("#verdict")).to_contain_text("w = (1, 1), b = −3")
    page.get_by_text("Table options").click()
    page.get_by_label("Updates only").check()
    expect(page.locator("#lines tbody tr")).to_have_count(7)
    page.get_by_label("Data", exact=True).select_option("or")
    expect(page.get_by_label("Book")).to_have_value("li-hang")


def test_the_address_reproduces_run_and_step_and_a_gesture_is_one_entry(visit):
    page = visit("#data=or")
    page.get_by_label("Learning rate").press_sequentially("0.25")
    press(page, "Back")
    expect(page).to_have_url(re.compile("#data=or&rate=0.25&step=15$"))
    page.get_by_label("Data", exact=True).select_option("xor")
    expect(page.locator("#verdict h2")).to_have_text("No line can do it")
    page.go_back()
    expect_step(page, 15)
    page.reload()
    page.wait_for_selector(READY)
    expect_step(page, 15)
    expect(page.get_by_label("Learning rate")).to_have_value("0.25")
    page.go_back()
    expect(page.get_by_label("Learning rate")).to_have_value("")


def test_a_refused_history_write_breaks_nothing_and_is_made_later(visit):
    page = visit("#data=or")
    page.evaluate(REFUSE_HISTORY + "; window.refusing = true")
    page.get_by_label("Data", exact=True).select_option("xor")
    expect(page.locator("#verdict h2")).to_have_text("No line can do it")
    page.evaluate("window.refusing = false")
    expect(page).to_have_url(re.compile("#data=xor$"))


def test_each_verdict_offers_its_next_step(visit, site):
    page = visit()
    for link, headline, offer in [
        ("#data=xor", "No line can do it", "Add a hidden layer"),
        ("#data=nand&rule=classic", "not with this fixed threshold", "Learn the threshold"),
        ("#data=and&rule=fixed&threshold=0.2&rate=0.5", "did not finish", "Try rate 0.1"),
        ("#lesson=7", "diverged", "Try rate 0.09"),
        ("#data=and&rounds=2", "did not finish", "Allow 20 rounds"),
    ]:
        follow(page, site + link)
        expect(page.locator("#verdict h2")).to_contain_text(headline)
        press(page, offer)
        expect(page.locator("#verdict h2")).to_have_text("Trained")
    follow(page, site + "#data=outlier")
    press(page, "Show the best weights seen")
    expect(page.locator("#plot svg.plot")).to_have_attribute("aria-label", re.compile(": 1 wrong"))


def test_weights_by_hand_and_a_new_row(visit):
    page = visit(HOMEWORK)
    press(page, "By hand")
    page.get_by_label("Try a new row").fill("1/2, 2")
    expect(page.locator("#prediction")).to_have_text("net = 0.05, so the output is 1.")
    page.get_by_role("slider", name="w2").fill("-1")
    expect(page.get_by_label("Starting weights")).to_have_value("0.1,-1")
    expect(page.locator("#prediction")).to_have_text("net = −2.15, so the output is 0.")
    page.get_by_label("Try a new row").fill("1e40, 0")
    page.get_by_label("Try a new row").fill("1")
    expect(page.locator("#error-probe")).to_contain_text("Give 2 numbers")


def test_bad_input_is_named_at_its_field_and_loses_nothing(visit):
    page = visit(HOMEWORK.replace("and", "0001"))
    for name, text, message in [
        ("rate", "1,5", "not a number"),
        ("threshold", "1e999999", "out of range"),
        ("weights", "1, 2, 3", "needs 2 weights"),
        ("data", "011", "truth table"),
    ]:
        box = page.locator(f"#set-{name}")
        good = box.input_value()
        box.fill(text)
        expect(page.locator(f"#error-{name}")).to_contain_text(message)
        expect(box).to_have_value(text)
        expect(page.get_by_text("Last good run")).to_be_visible()
        expect(page.locator("#verdict")).to_contain_text("6 updates in 5 rounds")
        box.fill(good)
        expect(page.locator(f"#error-{name}")).to_be_empty()


def test_a_mangled_link_is_named(visit, site):
    page = visit("#data=or&rate=x&tie=maybe")
    expect(page.locator("#error-rate")).to_contain_text("“x”")
    expect(page.locator("#error-tie")).to_be_visible()
    expect(page.locator("#plot svg")).to_have_count(0)
    for tab in ("Your data", "Many starts", "Code", "Export", "Share", "Run", "Play", "Next"):
        press(page, tab)
    follow(page, site + HOMEWORK)
    for link, message in [
        ("#data=and&rat=2", "no setting called “rat”"),
        ("#data=own&rows=a,y;1,0;2", "cut short"),
        ("#data=and&rate=%E0%A4&embed=1", "Learning rate: "),
    ]:
        follow(page, site + link)
        expect(page.locator("#notice")).to_contain_text(message)
        assert "w = (0.1, 0.1)" in page.get_attribute("#plot svg", "aria-label")


def test_exports_are_of_what_is_on_screen(visit):
    page = visit(f"{HOMEWORK}&step=7")
    press(page, "Export")
    for name in ("csv", "markdown", "latex", "json", "python", "log", "svg"):
        page.get_by_label("Format").select_option(name)
        settle(page)
        expect(page.locator("#export-text")).to_have_value(RUN.export(name, step=7))
        with page.expect_download() as download:
            press(page, "Download")
        assert download.value.suggested_filename.startswith("and-fixed.")
        assert Path(download.value.path()).read_text("utf-8") == RUN.export(name, step=7)
    assert (
        page.get_by_role("img", name="Plot", exact=True).evaluate("img => img.naturalWidth") == 400
    )
