"""The backpropagation week in the page: worked cases, regression files, δs and long runs."""

import re
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browsing import follow, press, settle
from tests.opening import assert_gives, cases, rows_as_text


def test_every_worked_case(visit, site):
    page = visit("#data=and")
    for case in cases("layers.json"):
        names = ",".join(f"c{n}" for n in range(len(case["data"][0])))
        rows = ";".join([names, *rows_as_text(case).splitlines(), "end"])
        follow(page, f"{site}#rows={rows}&{urlencode(case['settings'], safe=',;')}")
        page.click("#tab-export")
        page.select_option("#format", "json")
        settle(page)
        assert_gives(case, page.input_value("#export-text"))


def test_a_file_of_measurements_is_offered_adaline_and_gets_its_line(visit):
    page = visit("#data=and")
    page.click("#tab-data")
    page.fill("#pasted", "size,price\n1,2.5\n2,4.5\n3,6.5\n4,8.5")
    press(page, "Use these rows")
    expect(page.locator("#data-news")).to_contain_text("holds measurements")
    press(page, "Predict the numbers with Adaline")
    page.click("#tab-run")
    expect(page.locator("#verdict")).to_contain_text(
        re.compile(r"line is about w.=.\(2\), b.=.0.5")
    )
    expect(page.locator("#plot")).to_contain_text("least squares")


def test_a_book_its_decimals_and_a_sheet_of_deltas(visit):
    page = visit("#data=and")
    page.select_option("#book", "han-kamber")
    page.get_by_text("Table options").click()
    page.select_option("#decimals", "3")
    expect(page.locator("#lines tbody")).to_contain_text("0.131−0.009−0.007")
    page.get_by_label("No weights").check()
    page.get_by_label("Practice").check()
    page.get_by_label("Step 1: h1").click()
    for cell in ("0.332", "0.525", "-0.105", "0.474", "0.1311", "-0.0087", "-0.0065"):
        page.keyboard.type(cell)
        page.keyboard.press("Tab")
    expect(page.locator("#score")).to_contain_text("Every step is right")


def test_layers_can_be_typed_key_by_key_and_a_long_run_cancelled(visit):
    page = visit("#data=digits&rule=network&rounds=1")
    page.get_by_label("Hidden units").press_sequentially("64,65")
    expect(page.locator("#error-hidden")).to_contain_text("64")
    page.keyboard.press("Backspace")
    page.get_by_text("More settings").click()
    page.get_by_label("Round limit", exact=True).fill("300")
    expect(page.locator("#verdict")).to_have_css("opacity", "0.3")  # It is of the last run.
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#verdict")).to_have_css("opacity", "1")
    settle(page)
    expect(page.locator("#notice")).to_contain_text("ancelled")
    expect(page.get_by_label("Hidden units")).to_have_value("64,6")
