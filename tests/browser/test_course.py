"""Practice, lessons and Korean."""

import re

from playwright.sync_api import expect

from perceptron import train
from perceptron.lab.lessons import lessons
from tests.browsing import PASTE, READY, follow, press
from tests.opening import cases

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
    expect(page.locator("#score")).to_have_text("The first wrong step is step 3.")
    expect(page.locator("#remark-3")).to_have_text("The sign is reversed.")
    page.get_by_label("Step 2: net").fill("-0.1")
    page.get_by_role("button", name="Step 4: Hint").click()
    expect(page.locator("#remark-4")).to_have_text("net = 0.2×1 + (−0.1)×1 − 0.2")
    expect(page.locator("#remark-2")).to_be_empty()  # No one slip gives both of the wrong steps.
    for column in range(4):
        page.fill(f"#answer-3-{column}", "")
    page.keyboard.press("Tab")
    expect(page.locator("#remark-2")).to_contain_text("left out of net")

    page.reload()
    page.wait_for_selector(READY)
    expect(page.get_by_label("Step 1: w1")).to_have_value("3/10")
    for step in (2, 3):
        page.get_by_role("button", name=f"Step {step}: Reveal").click()
    expect(page.locator("#score")).to_have_text("Steps right: 1 of 20. Revealed: 2.")


def test_keys_move_between_cells_and_a_pasted_block_or_a_clearing_can_be_undone(visit):
    page = visit(HOMEWORK + "&practice=1", width=360, height=740)
    page.get_by_label("Step 1: net").click()
    for key in ["Enter", "ArrowDown", "ArrowLeft"]:
        page.keyboard.press(key)
    expect(page.get_by_label("Step 2: net")).to_be_focused()
    page.keyboard.type("-0.46400001")
    assert page.evaluate("document.activeElement.scrollWidth <= document.activeElement.clientWidth")
    page.evaluate(PASTE, "-0.3\t0\t0.3\t-0.1\n0.1\t1\t0.2\t-0.1\n")
    expect(page.locator("#score")).to_have_text("Steps right: 2 of 20.")
    press(page, "Clear my answers")
    expect(page.get_by_label("Step 2: net")).to_have_value("")
    press(page, "Undo")
    expect(page.get_by_label("Step 3: w1")).to_have_value("0.2")
    page.keyboard.press("Control+z")
    expect(page.get_by_label("Step 2: net")).to_have_value("-0.46400001")


def test_released_answers_open_and_two_tabs_keep_each_others(visit, site):
    page = visit()
    *sheets, code = cases("released-answers.json")
    for case in [code, *reversed(sheets)]:
        page.evaluate("stored => Object.assign(localStorage, stored) && 0", case["localStorage"])
        follow(page, site + case["link"])
        if case is code:
            expect(page.locator(".cm-content")).to_have_text(case["code"])
        else:
            expect(page.locator("#answer-1-0")).to_have_value(case["first_cell"])
    other = page.context.new_page()
    other.goto(page.url)
    other.get_by_label("Step 2: net").fill("7")
    page.get_by_label("Step 3: net").fill("8")
    other.reload()
    for step, text in enumerate([case["first_cell"], "7", "8"], 1):
        expect(other.get_by_label(f"Step {step}: net")).to_have_value(text)


def test_a_finished_table_and_another_exercise(visit):
    page = visit("#data=or&practice=1")
    page.get_by_text("Check a finished table").click()
    page.get_by_label("Paste it here").fill(train("or").export("csv").replace(",", "\t"))
    page.get_by_role("button", name="Check it").click()
    expect(page.locator("#score")).to_have_text("It is right.")
    page.get_by_role("button", name="Another like this").click()
    expect(page).to_have_url(re.compile("seed=10.*weights=.*practice=1"))
    expect(page.locator("#score")).to_contain_text("Steps right: 0 of")


def test_printing_gives_a_worksheet_or_its_key(visit):
    page = visit(HOMEWORK + "&practice=1")
    page.evaluate("() => { window.print = () => { window.printed = paper.textContent } }")
    page.get_by_role("button", name="Print the answer key").click()
    assert "answer key" in page.evaluate("printed")
    assert page.locator("#paper .asked").all_text_contents()[:4] == ["−0.2", "0", "0.3", "−0.1"]
    page.get_by_role("button", name="Print the worksheet").click()
    page.emulate_media(media="print")
    expect(page.locator("#paper table")).to_be_visible()
    expect(page.locator("button:visible, input:visible, svg:visible")).to_have_count(0)
    assert set(page.locator("#paper .asked").all_text_contents()) == {""}


def test_a_sheet_with_four_long_names_fits_the_paper(visit):
    names = ",".join(f"a rather long measurement {n}" for n in range(4))
    page = visit(f"#practice=1&rows={names},y;1,2,3,4,0;4,3,2,1,1;end", width=680)
    page.emulate_media(media="print")
    assert page.evaluate("document.documentElement.scrollWidth") == 680
    assert page.locator("#paper .asked").first.bounding_box()["width"] > 45


def test_the_lessons_follow_each_other(visit):
    page = visit()
    page.get_by_role("link", name="Lessons").click()
    for lesson in lessons():
        expect(page.locator("h1")).to_have_text(lesson.title)
        expect(page.locator("#plot svg.plot, #pad svg")).to_be_visible()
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
    expect(page.get_by_label("Learning rate")).to_have_value("0")
    page.get_by_role("link", name="Lessons").click()
    expect(page).to_have_url(re.compile("lang=en"))
    follow(page, site + "#lesson=5&lang=ko")
    expect(page.locator("h1")).to_have_text("XOR이 불가능한 이유")
    expect(page.locator("#verdict h2")).to_contain_text("직선")
