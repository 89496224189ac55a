"""The screen: what is in view together, and the pictures under the pointer and the keys."""

import contextlib
import re
import struct
from pathlib import Path

import playwright.sync_api
from playwright.sync_api import expect

from perceptron import RULES
from tests.browsing import follow, press, settle

# Whether an element is in the window, and nothing covers its middle.
IS_SEEN = """element => {
    const {left, right, top, bottom} = element.getBoundingClientRect();
    const found = [top + 3, bottom - 3].map(y => document.elementFromPoint((left + right) / 2, y));
    return found.every(each => element.contains(each));
}"""
LINES_IN_VIEW = """box => {
    const edges = each => each.getBoundingClientRect(), {top, bottom} = edges(box);
    return [...box.querySelectorAll("tbody tr")]
        .filter(line => edges(line).bottom > top && edges(line).top < bottom)
        .map(line => +line.cells[0].textContent);
}"""
CUT_COLUMNS = """box => {
    const headings = [...box.querySelectorAll("th")], edges = each => each.getBoundingClientRect();
    const cut = side => parseFloat(box.style.getPropertyValue(`--cut-${side}`));
    const left = edges(headings[0]).right + cut("left");
    const right = edges(box.querySelector(".pin")).left - cut("right");
    const crosses = (each, x) => edges(each).left + 5 < x && x < edges(each).right - 5;
    const loose = headings.filter(each => !each.matches(".pin"));
    return loose.filter(each => crosses(each, left) || crosses(each, right)).length;
}"""


def middle_of(page, selector, across=0.5, down=0.5):
    box = page.locator(selector).first.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=5)


def expect_seen(page, *selectors):
    for selector in selectors:
        element = page.locator(selector).first.element_handle()
        with contextlib.suppress(playwright.sync_api.TimeoutError):
            page.wait_for_function(IS_SEEN, arg=element, timeout=5000)
        assert element.evaluate(IS_SEEN), (page.url, selector)


def test_on_a_laptop_what_changes_together_is_in_view(visit, site):
    page = visit(width=1366, height=650)
    links = [f"data=iris&rule={rule}&rounds=3&step=59" for rule in RULES]
    links += ["data=clouds&rule=adaline", "data=and&rule=sklearn&step=20", "data=xor"]
    for link in [*links, "data=narrow&table=updates&step=300", "data=ring&rule=network&by=phase"]:
        follow(page, f"{site}#{link}")
        press(page, "Back")
        page.evaluate("document.querySelectorAll('#verdict details').forEach(d => d.open = true)")
        line = "#lines [aria-current] td"
        expect_seen(page, "#plot", "#move-1", "#neuron", "#working p >> nth=1", line, f"{line}.pin")
        if re.search("adaline|sigmoid|softmax|network", link):
            expect_seen(page, "#loss svg")
        assert page.evaluate("[scrollY, document.documentElement.scrollHeight]") == [0, 650], link


def test_the_three_gates_are_in_view_and_can_be_played(visit):
    page = visit(width=1366, height=650)
    for gate in ("and", "or", "xor"):
        expect_seen(page, *(f"#card-{gate} {part}" for part in ("svg", ".outcome", ".scroll")))
    page.click("#play-or")
    expect(page.locator("#card-or .outcome")).to_contain_text("Step 2 of 16")
    page.click("#play-or")
    expect(page.locator("#card-or pre").first).not_to_contain_text("Trained")
    page.locator("#scrub-or").fill("15")
    page.click("#play-or")
    expect(page.locator("#card-or .outcome")).to_contain_text("Trained")
    page.locator("#scrub-xor").fill("600")
    page.locator("#seed").fill("3")
    expect(page.locator("#card-xor .outcome")).to_contain_text("No line")
    page.click("#play-xor")
    page.get_by_role("link", name="Lab", exact=True).click()
    expect(page.locator("#verdict h2")).to_have_text("Trained")


def test_the_table_scrolls_through_a_run_too_long_for_any_box(visit):
    page = visit("#data=xor&rule=adaline&rounds=30000", width=1366, height=650)
    lines = page.locator("#lines")

    def wait_for(test):
        page.wait_for_function(
            f"box => ({test})(({LINES_IN_VIEW})(box))", arg=lines.element_handle()
        )
        return lines.evaluate(LINES_IN_VIEW)

    lines.evaluate("box => box.scrollTop = 0")
    wait_for("steps => steps[0] === 1")
    lines.evaluate("box => box.scrollTop = box.scrollHeight / 2")
    before = wait_for("steps => steps.length > 3 && Math.abs(steps[0] - 60000) < 50")
    for turn in range(1, 4):
        lines.evaluate("box => box.scrollTop += 42")
        wait_for(f"steps => steps[0] === {before[0] + 2 * turn} && steps.length > 3")
    page.locator(f"#line-{before[0] + 9}").click()
    expect(page.locator("#position")).to_contain_text(f"Step {before[0] + 9:,} of")
    lines.press("ArrowUp")
    expect(page.locator("#position")).to_contain_text(f"Step {before[0] + 8:,} of")
    lines.evaluate("box => box.scrollTop = box.scrollHeight / 4")
    wait_for("steps => Math.abs(steps[0] - 30000) < 50")
    press(page, "Log")
    press(page, "Steps")
    wait_for("steps => steps.length > 3 && Math.abs(steps[0] - 30000) < 50")
    page.click("#jump-end")
    wait_for("steps => steps.at(-1) === 120000")
    for left in (0, 37, 80):
        lines.evaluate(f"box => box.scrollLeft = {left}")
        page.wait_for_function(f"box => !({CUT_COLUMNS})(box)", arg=lines.element_handle())


def test_a_unit_or_a_wire_is_chosen_by_pointer_or_by_keyboard(visit):
    page = visit("#data=xor&rule=network&hidden=2&rounds=2&step=2")
    page.mouse.click(*middle_of(page, "#neuron image >> nth=1"))
    expect(page.locator("#working .formula")).to_have_text(
        [re.compile(f"^{each}") for each in ("h2", "δ2", "w21", "w22", "b2")]
    )
    for key in ("ArrowDown", "ArrowLeft"):
        page.keyboard.press(key)
    expect(page.locator("#working .tag")).to_have_text("c")
    expect(page).to_have_url(re.compile("focus=3,0"))
    page.keyboard.press("Escape")
    expect(page.locator("#working .tag")).to_have_count(0)
    press(page, "All the arithmetic")
    expect(page.locator("#working .formula")).to_have_count(16)
    press(page, "Diagram")
    maps = page.locator("#neuron image").last
    before = maps.get_attribute("href")
    press(page, "Next")
    expect(maps).not_to_have_attribute("href", before)
    press(page, "Export")
    page.get_by_label("Format").select_option("png")
    page.get_by_label("Figure", exact=True).select_option("neuron")
    with page.expect_download() as download:
        press(page, "Download")
    content = Path(download.value.path()).read_bytes()
    width = page.locator("#export-picture").evaluate("img => img.naturalWidth")
    assert download.value.suggested_filename == "xor-network-neuron.png"
    assert struct.unpack(">I", content[16:20]) == (4 * width,) and len(content) > 30_000


def test_the_boundary_is_dragged_and_a_click_on_the_surface_starts_there(visit, site):
    page = visit("#data=and&weights=1,0&bias=-0.5&step=0")
    drag(page, middle_of(page, "#plot .hold"), middle_of(page, "#plot svg svg .rests", 0.9))
    expect(page.locator("#plot")).to_contain_text("Rows wrong: 1")
    page.mouse.up()
    expect(page.locator("#set-weights")).to_have_value("1,0")
    assert -1.3 < float(page.input_value("#set-bias")) < -1.1
    x, y = middle_of(page, "#plot .grip", down=0.02)
    drag(page, (x, y), (x - 100, y))
    page.mouse.up()
    expect(page.locator("#set-weights")).to_have_value(re.compile(r"0\.\d+,0\.\d+"))
    press(page, "Undo")
    expect(page.locator("#set-weights")).to_have_value("1,0")
    assert "w = (1, 0)" in page.get_attribute("#plot svg", "aria-label")

    follow(page, f"{site}#lesson=12")
    place = middle_of(page, "#weight-space .paper >> nth=1", 0.8, 0.3)
    page.mouse.click(*place)
    expect(page.locator("#set-weights")).not_to_have_value("-1")
    settle(page)
    start = """path => {
        const {x, y} = path.getPointAtLength(0).matrixTransform(path.getScreenCTM());
        return [x, y];
    }"""
    found = page.locator("#weight-space svg svg .updates").evaluate(start)
    assert abs(complex(*found) - complex(*place)) < 4


def test_a_finger_drags_the_line_and_not_the_page(visit):
    page = visit("#lesson=1", width=390, height=750, has_touch=True)
    page.locator("#plot").scroll_into_view_if_needed()
    (x, y), scrolled = middle_of(page, "#plot .hold"), page.evaluate("scrollY")
    touch = page.context.new_cdp_session(page)
    for kind, way in [("touchStart", 0), *(("touchMove", 8 * i) for i in range(1, 8))]:
        points = [{"x": x + way, "y": y - way}]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(page.locator("#lesson-end")).to_contain_text("You did it")
    assert page.evaluate("scrollY") == scrolled


def test_a_picture_is_drawn_by_pointer_or_by_keyboard(visit):
    page = visit(
        "#rule=multiclass&rows=a,b,c,d,e,f,y;1,1,1,0,1,0,T;1,0,0,1,1,1,L;0,1,0,0,1,0,I;end"
    )
    press(page, "Your data")
    page.get_by_label("The rows as pictures").select_option("3x2")
    press(page, "Draw")
    drag(page, *(middle_of(page, "#pad image", 0.5, down) for down in (0.2, 0.8)))
    page.mouse.up()
    expect(page.locator("#pad-answer")).to_contain_text("It is taken for I")
    for key in ("Enter", "ArrowRight", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#pad-answer")).to_contain_text("It is taken for T")
    drag(page, *(middle_of(page, "#pad image", across, 0.2) for across in (0.1, 0.2)))
    page.mouse.up()
    page.mouse.click(*middle_of(page, "#pad image", 0.9, 0.2))
    expect(page.locator("#pad-answer")).to_contain_text("It is taken for I")


def test_in_the_hall_it_is_large_and_the_keys_work_at_once(visit, site):
    page = visit("#data=and", width=1920, height=1080)
    size = "parseFloat(getComputedStyle(document.getElementById('working')).fontSize)"
    assert page.evaluate(size) >= 18 and page.locator("#plot").bounding_box()["width"] > 600
    press(page, "Present")
    assert page.evaluate(size) >= 25 and page.locator("#plot").bounding_box()["width"] > 780
    for key in ("PageDown", "ArrowRight", "ArrowDown", "PageUp"):
        page.keyboard.press(key)
    expect(page.locator("#position")).to_have_text("Step 2 of 24")
    press(page, "Back")
    page.keyboard.press("Space")
    expect(page.locator("#play")).to_have_text("Pause")
    page.keyboard.press("Escape")
    expect(page.locator("#source")).to_be_visible()
    follow(page, f"{site}#data=xor&rule=network&rounds=9&present=1&theme=dark")
    page.keyboard.press("PageDown")
    expect(page.locator("#position")).to_have_text("Step 1 of 36")
    page.get_by_text("Parts").click()
    page.get_by_role("checkbox", name="Step table").check()
    page.locator("#lines").press("ArrowDown")
    expect(page.locator("#position")).to_have_text("Step 2 of 36")
    page.locator("#lines").press("End")
    expect(page.locator("#position")).to_have_text("Step 36 of 36")
    assert page.evaluate("document.documentElement.scrollHeight") == 1080
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 24, 31)")
