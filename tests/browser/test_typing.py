"""Typing into every kind of field, key by key and at a person's speed."""

import re

import pytest
from playwright.sync_api import expect

from tests.browsing import PASTE, UNFOLD, follow, press, settle
from tests.oracles import as_csv, cloud

KEY_MS = 70
FIELD = """field => [field.value, field === document.activeElement, field.selectionStart,
    ...["top", "left"].map(side => Math.round(field.getBoundingClientRect()[side]))]"""
HOLES = "a,b,y\n" + "\n".join(
    f"{i % 7}.5,{ {12: '', 25: '-', 26: ''}.get(i, f'{i % 5}.25') },{i % 2}" for i in range(30)
)
# A link, the button that shows a field, the field, and what is typed into it.
FIELDS = [
    ("#seed=123", None, "#seed", "72456"),
    ("#data=and&rate=2", None, "#set-rate", "0.25"),
    ("#data=and&weights=1,1", None, "#set-weights", " 0.3, -0.1"),
    ("#data=and&threshold=1", None, "#set-threshold", "-1/2"),
    ("#data=and&rule=multiclass&bias=1", None, "#set-bias", "2"),
    ("#data=and&seed=4", None, "#set-seed", "17"),
    ("#data=0001", None, "#set-data", "x10110"),
    ("#data=xor&rule=network&rounds=5", None, "#set-hidden", "4, 3"),
    ("#data=moons&rounds=5", None, "#set-size", "120"),
    ("#data=and&order=2,1,3,4", None, "#set-order-rows", "4,3,2,1"),
    ("#data=and&batch=2", None, "#set-batch-rows", "3"),
    ("#data=and", None, "#set-margin", "0.5"),
    ("#data=clouds", None, "#set-test", "30%"),
    ("#data=and", "By hand", "#probe", "0.5, 1"),
    ("#data=and", "Your data", "#cell-1-0", "-189,5"),
    ("#data=and", "Your data", "#pasted", "a,y\n1,0"),
    ("#data=iris&rule=multiclass&rounds=2", "Your data", "#choose-classes", "setosa,virginica"),
    ("#data=and&rule=classic", "Many starts", "#versus-value", "0.75"),
    ("#data=and&title=Old", "Share", "#share-title", "Week 3 "),
    ("#data=and", "Code", "#pasted-log", "0.1 0.2\n"),
    ("#data=or&practice=1", None, "#answer-1-0", "-0.25"),
    ("#data=or&practice=1", None, "#finished", "1 2\n3"),
]


def type_slowly(page, text):
    page.keyboard.type(text, delay=KEY_MS)
    settle(page)


@pytest.mark.parametrize(
    "size", [(1366, 650), pytest.param((360, 740), marks=pytest.mark.slow)], ids=["laptop", "phone"]
)
def test_nothing_rewrites_replaces_or_moves_the_field_that_has_the_focus(visit, site, size):
    page = visit(width=size[0], height=size[1])
    for link, button, name, text in FIELDS:
        follow(page, site + link)
        if button:
            press(page, button)
        if button == "Code":  # The editor is fetched apart from the lab's work, and takes room.
            page.wait_for_selector(".cm-content")
        page.evaluate(UNFOLD)
        page.click(name)
        page.keyboard.press("End")
        field = page.query_selector(name)  # This very element, and no successor.
        typed, *_focus, top, left = field.evaluate(FIELD)
        for key in ["Backspace"] * len(typed) + [*text]:
            typed = typed[:-1] if key == "Backspace" else typed + key
            page.keyboard.press(key, delay=KEY_MS)
            settle(page)
            *found, now_top, now_left = field.evaluate(FIELD)
            assert found == [typed, True, len(typed)], name
            is_cell = "cell" in name or "answer" in name  # Its column widens with its text.
            assert abs(now_top - top) <= 1 and (now_left == left or is_cell), (name, typed)


def test_what_is_typed_is_what_is_run(visit, site):
    page = visit("#seed=123")
    page.get_by_label("Seed").fill("")
    type_slowly(page, "72456")
    expect(page).to_have_url(re.compile("#seed=72456$"))
    follow(page, site + "#data=clouds&order=shuffled&step=7")
    page.get_by_text("More settings").click()
    page.click("#set-test")
    type_slowly(page, "30%")
    page.click("#set-rate")
    type_slowly(page, "0.05")
    expect(page).to_have_url(re.compile("test=30%25&rate=0.05&step=7$"))
    expect(page.locator("#verdict")).to_contain_text("12")
    expect(page.locator("#position")).to_contain_text("Step 7 of")


def test_a_cell_takes_effect_when_it_is_done_and_each_hole_leads_to_the_next(visit):
    page = visit("#data=and&rounds=5", width=1366, height=650)
    page.evaluate(PASTE, HOLES)
    page.click("#cell-12-1")
    type_slowly(page, "189.0")
    expect(page.locator("#data-news")).to_contain_text("3 rows have a missing cell")
    page.keyboard.press("Enter")
    expect(page.locator("#cell-25-1")).to_be_focused()
    type_slowly(page, "2,5")
    page.keyboard.press("Tab")
    expect(page.locator("#cell-26-1")).to_be_focused()
    type_slowly(page, "31")
    page.click("#cell-27-0")
    expect(page).to_have_url(re.compile(r";5\.5,189\.0,0;.*;4\.5,2\.5,1;5\.5,31,0;"))
    expect(page.locator("#cell-27-0")).to_be_focused()
    expect(page.locator("#cell-25-1")).to_have_value("2.5")

    type_slowly(page, "99")
    page.keyboard.press("Escape")
    expect(page.locator("#cell-27-0")).to_have_value("6.5")
    page.keyboard.press("Control+z")
    expect(page.locator("#cell-26-1")).to_have_value("")


def test_a_click_that_leaves_a_cell_still_lands(visit):
    page = visit("#data=and")
    press(page, "Your data")
    page.fill("#cell-3-0", "oops")
    page.get_by_role("button", name="Delete row 2").click(delay=200)
    expect(page).to_have_url(re.compile("rows=x1,x2,y;0,0,0;1,0,0;oops,1,1;end$"))


def test_on_a_phone_a_refusal_and_a_met_challenge_are_in_view(visit, site):
    on_top = """each => {
        const {left, top, height} = each.getBoundingClientRect();
        return each.contains(document.elementFromPoint(left + 5, top + Math.min(height / 2, 8)));
    }"""
    page = visit("#data=and", width=360, height=740)
    press(page, "Your data")
    for rows in ("no table here", as_csv([*cloud(59, 2, 0), [1, "oops", 0]])):
        page.fill("#pasted", rows)
        press(page, "Use these rows")
        assert page.locator("#data-news .error").first.evaluate(on_top)
    assert page.locator("#rows [aria-invalid]").evaluate(on_top)
    follow(page, site + "#lesson=3")
    page.click("#set-rate")
    page.keyboard.press("Backspace")
    type_slowly(page, "1")
    assert page.get_by_text("You did it").evaluate(on_top)
    page.get_by_role("link", name="Next lesson").click()
    expect(page.locator("h1")).to_be_focused()


def test_the_last_mend_of_a_test_file_leaves_no_caret_in_a_training_row(visit):
    page = visit("#data=and")
    press(page, "Your data")
    content = {"name": "t.csv", "mimeType": "text/csv", "buffer": b"x1,x2,y\n2,2,1\n-,1,0\n3,3,1"}
    page.set_input_files("#test-file", content)
    page.locator("#rows [aria-invalid]").fill("")
    type_slowly(page, "4\n8\n")
    expect(page).to_have_url(re.compile("0,1,0,0;0,1,1,1;1,2,2,1;1,4,1,0;1,3,3,1;end$"))


def test_a_tap_on_a_dash_never_makes_a_number_negative_and_a_failed_mend_stays(visit):
    page = visit("#data=and", width=360, height=740, has_touch=True)
    page.evaluate(PASTE, "a,b,y\n1,-,1\n2,?,0\n4,5,1\n3,6,0")
    cell = page.locator("#cell-0-1")
    cell.tap(position={"x": cell.bounding_box()["width"] - 3, "y": 10})
    type_slowly(page, "189\n")
    type_slowly(page, "5x\n")
    expect(page.locator("#cell-1-1")).to_be_focused()
    type_slowly(page, "5\n")
    expect(page).to_have_url(re.compile("rows=a,b,y;1,189,1;2,5,0;"))
