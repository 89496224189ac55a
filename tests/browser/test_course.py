"""Practice, lessons and Korean."""

import re

from playwright.sync_api import expect

from perceptron import train
from perceptron.data.lessons import lessons
from tests.browsing import READY, follow

HOMEWORK = "#data=and&rule=fixed&weights=0.3,-0.1&threshold=0.2&rate=0.1"


def answer(page, step, *cells):
    page.get_by_label(f"Step {step}: net").click()
    for cell in cells:
        page.keyboard.type(cell)
        page.keyboard.press("Tab")


def test_answers_are_marked_hinted_and_kept(visit):
    page = visit(HOMEWORK)
    page.get_by_label("Practice").check()
    expect(page).to_have_url(re.compile("practice=1"))
    expect(page.locator("#verdict, #table, #log, #working, #tab-export")).to_have_count(0)
    expect(page.get_by_text("not secure grading")).to_be_visible()
    answer(page, 1, "-.20", "0", "3/10", "-0.1")
    expect(page.locator("#mark-1")).to_have_text("✓ right")
    answer(page, 3, "0.1", "1", "0.4", "-0.1")
    expect(page.locator("#score")).to_have_text(
        "The first wrong step is step 3. The sign is reversed."
    )
    page.get_by_label("Step 2: net").fill("-0.1")
    page.get_by_role("button", name="Step 4: Hint").click()
    expect(page.locator("#remark-4")).to_have_text("net = 0.2×1 + (-0.1)×1 − 0.2")
    expect(page.locator("#remark-2")).to_contain_text("left out of net")

    page.reload()
    page.wait_for_selector(READY)
    expect(page.get_by_label("Step 1: w1")).to_have_value("3/10")
    for step in (2, 3):
        page.get_by_role("button", name=f"Step {step}: Reveal").click()
    expect(page.locator("#score")).to_have_text("Steps right: 3 of 20.")


def test_a_finished_table_and_another_exercise(visit):
    page = visit("#data=or&practice=1")
    page.get_by_text("Check a finished table").click()
    page.get_by_label("Paste it here").fill(train("or").export("csv").replace(",", "\t"))
    page.get_by_role("button", name="Check it").click()
    expect(page.locator("#score")).to_contain_text("Every step is right")
    page.get_by_role("button", name="Another like this").click()
    expect(page).to_have_url(re.compile("seed=10.*weights=.*practice=1"))
    expect(page.locator("#score")).to_contain_text("Steps right: 0 of")


def test_printing_gives_a_worksheet_or_its_key(visit):
    page = visit(HOMEWORK + "&practice=1")
    page.evaluate("() => { window.print = () => { window.printed = paper.textContent } }")
    page.get_by_role("button", name="Print the answer key").click()
    assert "answer key" in page.evaluate("printed")
    assert page.locator("#paper .asked").all_text_contents()[:4] == ["-0.2", "0", "0.3", "-0.1"]
    page.get_by_role("button", name="Print the worksheet").click()
    page.emulate_media(media="print")
    expect(page.locator("#paper table")).to_be_visible()
    expect(page.locator("button:visible, input:visible, svg:visible")).to_have_count(0)
    assert set(page.locator("#paper .asked").all_text_contents()) == {""}


def test_the_lessons_follow_each_other(visit):
    page = visit()
    page.get_by_role("link", name="Lessons").click()
    for lesson in lessons():
        expect(page.locator("h1")).to_have_text(lesson.title)
        expect(page.locator("#plot svg.plot")).to_be_visible()
        if lesson != lessons()[-1]:
            page.get_by_role("link", name="Next lesson").click()
    page.go_back()
    expect(page.locator("h1")).to_have_text(lessons()[-2].title)


def test_the_language_comes_from_the_browser_the_switch_or_the_link(visit, site):
    page = visit(locale="ko-KR")
    expect(page.locator("h1")).to_contain_text("퍼셉트론")
    expect(page.locator("#log-and")).to_contain_text("Trained successfully.")
    follow(page, site + "#data=xor&step=5")
    page.get_by_label("학습률").fill("0")
    expect(page.locator("#error-rate")).to_have_text("0보다 커야 합니다.")
    page.get_by_role("button", name="English").click()
    expect(page.locator("html")).to_have_attribute("lang", "en")
    expect(page.locator("#error-rate")).to_have_text("It must be greater than 0.")
    expect(page.locator("#position")).to_have_text("Step 5 of 12")
    page.get_by_role("link", name="Lessons").click()
    expect(page).to_have_url(re.compile("lang=en"))
    follow(page, site + "#lesson=5&lang=ko")
    expect(page.locator("h1")).to_have_text("XOR이 불가능한 이유")
    expect(page.locator("#verdict h2")).to_contain_text("직선")
