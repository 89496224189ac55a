"""Stepping, settings, verdicts, the address and exports."""

import re
from pathlib import Path

from playwright.sync_api import expect

from perceptron import train
from tests.browsing import READY, follow, settle

HOMEWORK = "#data=and&rule=fixed&weights=0.3,-0.1&threshold=0.2&rate=0.1"
RUN = train("and", rule="fixed", weights="0.3,-0.1", threshold="0.2", rate="0.1")


def press(page, name):
    settle(page)
    page.get_by_role("button", name=name, exact=True).click()


def expect_step(page, number):
    expect(page.locator("#position")).to_contain_text(f"Step {number} of")


def test_every_view_shows_the_same_step(visit):
    page = visit(HOMEWORK + "&step=2")
    press(page, "Next")
    expect(page.locator("#working")).to_contain_text("net = 0.3×1 + (-0.1)×0 − 0.2 = 0.1")
    expect(page.locator("#working")).to_contain_text("w1 ← 0.3 + 0.1×(0 − 1)×1 = 0.2")
    expect(page.locator("#neuron")).to_contain_text("w1 = 0.3 → 0.2")
    line = page.locator("#table tr[aria-current] td")
    assert line.all_inner_texts() == RUN.export("csv").splitlines()[3].split(",")
    assert "w = (0.2, -0.1)" in page.get_attribute("#plot svg", "aria-label")
    for pen in ("old", "boundary", "current", "vector"):
        expect(page.locator(f"#plot svg svg .{pen}")).to_have_count(1)
    expect(page.locator("#log")).not_to_contain_text("Round 001")
    press(page, "Next")
    expect(page.locator("#log")).to_contain_text("Round 001")
    expect(page.locator("#chart")).to_contain_text("updates made: 2")
    expect(page.locator("#announcer")).to_contain_text("Round 1, row 4")


def test_moving_playing_and_scrubbing(visit):
    page = visit(HOMEWORK + "&step=0")
    page.get_by_label("Step size").select_option("update")
    press(page, "Next")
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
    expect_step(page, 6)
    page.get_by_label("Step size").select_option("row")
    page.get_by_label("Speed").select_option(label="slow")
    press(page, "Play")
    press(page, "Pause")
    expect(page.locator("#play")).to_have_text("Play")
    page.get_by_label("Speed").select_option(label="fastest")
    press(page, "Play")
    expect_step(page, 20)
    expect(page.locator("#play")).to_have_text("Play")


def test_typing_the_homework_in_gives_its_numbers(visit):
    page = visit("#data=and")
    page.get_by_text("Move the line by hand").click()  # Its redrawing must not disturb typing.
    page.get_by_label("Rule", exact=True).select_option("fixed")
    for label, text in [
        ("Starting weights", "0.3, -0.1"),
        ("Threshold", "0.2"),
        ("Learning rate", "0.1"),
    ]:
        page.get_by_label(label, exact=True).press_sequentially(text)
    expect(page.locator("#log")).to_have_text(RUN.export("log"))
    page.get_by_text("Conventions and more").click()
    page.get_by_label("When net is exactly 0").select_option("negative")
    expect(page.get_by_label("The rule")).to_contain_text("o = 1 if net > 0")
    page.get_by_label("Written as").select_option("bias")
    expect(page.get_by_label("Bias", exact=True)).to_have_value("-0.2")


def test_the_address_reproduces_run_and_step_and_back_undoes_a_change(visit):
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


def test_each_verdict_offers_its_next_step(visit, site):
    page = visit()
    fixed = "#data=and&rule=fixed&threshold=0.2&rate=0.5"
    for link, headline, pen, offer in [
        ("#data=xor", "No line can do it", "conflict", "Add the input x1·x2"),
        (
            "#data=nand&rule=classic",
            "not with this fixed threshold",
            "solution",
            "Learn the threshold",
        ),
        (fixed, "did not finish", "solution", "Try rate 0.1"),
        ("#data=and&rounds=2", "did not finish", "solution", "Allow 20 rounds"),
    ]:
        follow(page, site + link)
        expect(page.locator("#verdict h2")).to_contain_text(headline)
        expect(page.locator(f"#plot svg svg .{pen}")).to_have_count(1)
        press(page, offer)
        expect(page.locator("#verdict h2")).to_have_text("Trained")
    expect(page.locator("#verdict")).to_contain_text("theorem allows at most 51 updates")
    follow(page, site + "#data=outlier")
    press(page, "Show the best weights seen")
    expect(page.locator("#plot svg.plot")).to_have_attribute("aria-label", re.compile(": 1 wrong"))


def test_weights_by_hand_and_a_new_row(visit):
    page = visit(HOMEWORK)
    page.get_by_text("Move the line by hand").click()
    page.get_by_label("A new row's inputs").fill("1/2, 2")
    expect(page.locator("#prediction")).to_have_text("net = 0.05, so the output is 1.")
    before = page.get_attribute("#plot .boundary", "d")
    page.get_by_role("slider", name="w2").fill("-1")
    expect(page.locator("#plot .boundary")).not_to_have_attribute("d", before)
    expect(page.get_by_label("Starting weights")).to_have_value("0.1,-1")
    expect(page.locator("#prediction")).to_have_text("net = -2.15, so the output is 0.")
    page.get_by_label("A new row's inputs").fill("1e40, 0")
    page.get_by_label("A new row's inputs").fill("1")
    expect(page.locator("#error-probe")).to_contain_text("needs 2 numbers")


def test_a_truth_table_of_six_inputs_is_drawn_along_net(visit):
    page = visit("#data=and")
    page.get_by_label("Outputs, row by row").fill("0" * 63 + "1")
    expect(page.locator("#plot")).to_contain_text("net input")
    expect(page.locator("#verdict h2")).to_have_text("Trained")


def test_bad_input_is_named_at_its_field_and_loses_nothing(visit):
    page = visit(HOMEWORK)
    for name, text, message in [
        ("rate", "abc", "not a number"),
        ("rate", "nan", "not a number"),
        ("rate", "0", "greater than 0"),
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
        expect(page.locator("#log")).to_have_text(RUN.export("log"))
        box.fill(good)
        expect(page.locator(f"#error-{name}")).to_be_empty()


def test_a_mangled_link_is_named(visit, site):
    page = visit("#data=or&rate=x&tie=maybe")
    expect(page.locator("#error-rate")).to_contain_text("“x”")
    expect(page.locator("#error-tie")).to_be_visible()
    expect(page.locator("#plot svg")).to_have_count(0)
    for tab in ("Your data", "Many starts", "Export", "Share", "Steps", "Play", "Next"):
        press(page, tab)
    follow(page, site + HOMEWORK)
    expect_step(page, 20)
    for link, message in [
        ("#data=and&rat=2", "no setting called “rat”"),
        ("#data=own&rows=a,y;1,0;2", "cut short"),
        ("#data=and&rate=%E0%A4&embed=1", "Learning rate: "),
    ]:
        follow(page, site + link)
        expect(page.locator("#notice")).to_contain_text(message)
        assert "w = (0.1, 0.1)" in page.get_attribute("#plot svg", "aria-label")


def test_exports_equal_the_packages(visit):
    page = visit(HOMEWORK)
    press(page, "Export")
    for name in ("csv", "markdown", "latex", "svg", "json", "python", "log"):
        page.click(f"#format-{name}")
        expect(page.locator("#export-text")).to_have_value(RUN.export(name))
        with page.expect_download() as download:
            press(page, "Download")
        assert Path(download.value.path()).read_text("utf-8") == RUN.export(name)
