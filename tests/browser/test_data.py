"""Own data: files, pasting, editing, size, and many starts."""

import io
import re
from pathlib import Path

import openpyxl
from playwright.sync_api import expect

from perceptron import train
from tests.browsing import PASTE, press, settle
from tests.oracles import as_csv, cloud

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "rows.txt"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def data_tab(visit, link="#data=and"):
    page = visit(link)
    press(page, "Your data")
    return page


def choose(page, content):
    content = content if isinstance(content, bytes) else content.encode()
    page.set_input_files("#file", {"name": "data", "mimeType": "text/plain", "buffer": content})


def paste(page, text):
    page.fill("#pasted", text)
    press(page, "Use these rows")


def expect_rows(page, rows):
    expect(page).to_have_url(re.compile(f"rows=x1,x2,y;{re.escape(rows)};?end$"))


def place(page, x, y):
    """Where a gate's plot, which runs from -0.4 to 1.4, puts a point on the screen."""
    box = page.locator("#plot .rests").bounding_box()
    return box["x"] + (x + 0.4) / 1.8 * box["width"], box["y"] + (1.4 - y) / 1.8 * box["height"]


def test_points_are_added_dragged_relabelled_and_deleted(visit):
    page = visit("#data=and")
    press(page, "Edit points")
    page.mouse.click(*place(page, 0.5, 0.25))
    expect_rows(page, "0,0,0;0,1,0;1,0,0;1,1,1;0.5,0.25,1")
    expect(page.locator("#verdict h2")).to_have_text("No line can do it")
    page.mouse.move(*place(page, 0.5, 0.25))
    page.mouse.down()
    page.mouse.move(*place(page, 1.2, 0.8), steps=5)
    page.mouse.up()
    settle(page)
    expect(page.locator("#verdict h2")).to_have_text("Trained")
    page.mouse.click(*place(page, 0, 1))
    press(page, "Erase")
    page.mouse.click(*place(page, 0, 0))
    expect_rows(page, "0,1,1;1,0,0;1,1,1;1.2,0.8,1")
    for _each in range(3):
        press(page, "Undo")
    expect_rows(page, "0,0,0;0,1,0;1,0,0;1,1,1;0.5,0.25,1")
    press(page, "Redo")
    expect_rows(page, "0,0,0;0,1,0;1,0,0;1,1,1;1.2,0.8,1")
    press(page, "Clear")
    expect(page.locator("#verdict h2")).to_have_text("There are no rows yet")
    press(page, "■ 0")
    page.mouse.click(*place(page, 1, 1))
    expect_rows(page, "1,1,0")


def test_points_by_keyboard_and_by_touch(visit):
    page = visit("#data=and", width=360, height=740, has_touch=True)
    page.get_by_role("button", name="Edit points").press("Enter")
    for key in ["ArrowUp", "Enter", "Shift+ArrowRight", "n", "Enter", "n", "Delete"]:
        page.get_by_role("application", name="Edit points").press(key)
        settle(page)
    expect_rows(page, "0,0,1;1,0,0;1,1,1;0.6,0.6,1")
    settle(page)
    page.keyboard.press("ArrowDown")
    expect(page.locator("#announcer")).to_have_text("(0, 0.9): no point")
    page.keyboard.press("Control+z")
    settle(page)
    page.touchscreen.tap(*place(page, 1, 0))
    expect_rows(page, "0,0,1;0,1,0;1,0,1;1,1,1;0.6,0.6,1")


def test_editing_ends_when_new_data_lies_outside_its_frame(visit):
    page = data_tab(visit)
    press(page, "Edit points")
    page.get_by_label("Learning rate").fill("2")
    expect(page.get_by_role("application", name="Edit points")).to_be_visible()
    paste(page, "x1,x2,y\n100,200,0\n300,400,1")
    expect(page.locator("#plot")).to_contain_text("300")
    expect(page.get_by_role("application", name="Edit points")).to_have_count(0)


def test_the_table_can_be_edited(visit):
    page = data_tab(visit)
    cell = page.get_by_label("Row 2, column 1 (x1)")
    cell.fill("")
    cell.blur()
    expect(page.locator("#data-news")).to_contain_text("missing cell: 2")
    expect(cell).to_have_attribute("aria-invalid", "true")
    cell.press_sequentially("-1/2")
    press(page, "Add a row")
    page.keyboard.type("3")
    press(page, "Delete row 1")
    expect_rows(page, "-1/2,1,0;1,0,0;1,1,1;3,0,1")
    page.get_by_label("Row 4, column 2").click()
    page.evaluate(PASTE, "8\t0\n")
    expect_rows(page, "-1/2,1,0;1,0,0;1,1,1;3,8,0")
    expect(page.get_by_label("Row 4, column 2")).to_have_value("8")


def test_files_are_read_with_libraries_fetched_only_then(visit):
    page = data_tab(visit)
    fetched = "performance.getEntriesByType('resource').map(each => each.name).join()"
    assert not re.search("charset|openpyxl|numpy|codemirror", page.evaluate(fetched))
    choose(page, "번호;신장;몸무게;결과\r\n1;1,5;60;합격\r\n2;1,7;80;불합격\r\n".encode("cp949"))
    expect(page.locator("#understood")).to_contain_text("2 rows, 2 inputs: “신장”, “몸무게”")
    expect(page.locator("#understood")).to_contain_text("number or id: “번호”")
    assert "openpyxl" not in page.evaluate(fetched)

    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [["p", "q", "y"], [0.1, 2, "no"], [3, 4, "yes"], [5, 6, "yes"]]:
        book.active.append(row)
    book.save(content)
    choose(page, content.getvalue())
    expect(page.locator("#understood")).to_contain_text("3 rows, 2 inputs: “p”, “q”")
    page.evaluate(DROP, "1 1\n-2 0\n")
    expect(page.locator("#understood")).to_contain_text("2 rows, 1 input")


def test_three_classes_are_asked_about_and_choices_can_be_changed(visit):
    page = data_tab(visit)
    paste(page, "a\tb\tkind\n1\t5\tcat\n2\t3\tdog\n7\t1\towl\n8\t2\towl")
    expect(page.locator("#data-news")).to_contain_text("3 classes")
    expect(page).to_have_url(re.compile("#data=and$"))
    press(page, "“cat” against the others")
    page.get_by_label("Positive class").select_option("owl")
    expect(page.locator("#understood")).to_contain_text("Negative class: the others")
    page.get_by_label("Negative class").select_option("cat")
    expect(page.locator("#understood")).to_contain_text("left out: 1")
    page.get_by_role("checkbox", name="b", exact=True).uncheck()
    expect(page.locator("#understood")).to_contain_text("3 rows, 1 input: “a”")


def test_a_failed_import_keeps_the_data_and_can_be_mended(visit):
    page = data_tab(visit, "#data=xor")
    choose(page, b"5" * 30_000_001)
    expect(page.locator("#data-news")).to_contain_text("30 MB")
    paste(page, "x1,x2,y\n1,2,0\n3,oops,1")
    expect(page.locator("#data-news")).to_contain_text("Row 2 (line 3), column 2 (x2): “oops”")
    expect(page).to_have_url(re.compile("#data=xor$"))
    page.get_by_label("Row 2 (line 3), column 2").fill("4")
    page.keyboard.type("5\n")
    expect_rows(page, "1,2,0;3,45,1")
    paste(page, "a\ty\n1,234\t1\n5\t0")
    page.get_by_text("Read it differently").click()
    page.get_by_label("Decimal mark").select_option("comma")
    expect(page).to_have_url(re.compile("1.234,1;5,0"))


def test_a_bad_cell_far_down_is_scrolled_to_with_its_message_in_view(visit):
    page = visit("#data=and", width=1366, height=650)
    press(page, "Your data")
    paste(page, as_csv([*cloud(59, 2, 0), [1, "oops", 0]]))
    for part in ("#rows [aria-invalid]", "#data-news .error"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.9)


def test_names_and_labels_stay_text(visit):
    name = "<img src=x onerror=alert(1)>"
    page = data_tab(visit, f"#data=and&title={name}&note=</p>{name}")
    paste(page, f"{name},=1+1,y\n1,2,{name}\n3,4,</textarea>{name}")
    expect(page.locator("#plot")).to_contain_text(name)
    expect(page.locator("h1")).to_have_text(name)
    for tab in ("Run", "Export", "Share", "Edit points"):
        press(page, tab)
    page.get_by_label("Practice").check()
    expect(page.locator("img")).to_have_count(0)


def test_data_too_big_for_a_link_is_saved_and_opens_again(visit):
    rows = cloud(3000, 2, 0)
    page = data_tab(visit, "#data=and&rate=1/3&rounds=7")
    choose(page, as_csv(rows))
    expect(page.locator("#notice")).to_contain_text("too big for a link")
    expect(page.locator("#plot")).to_contain_text("Showing 1,000 of 3,000 rows")
    page.get_by_label("Data", exact=True).select_option("or")
    settle(page)
    page.go_back()
    settle(page)
    with page.expect_download() as download:
        press(page, "Save")
    page = visit("#" + page.url.partition("#")[2])
    expect(page.locator("#notice")).to_contain_text("Open its saved file")
    page.get_by_label("Learning rate").fill("5")
    press(page, "Your data")
    choose(page, Path(download.value.path()).read_bytes())
    expect(page.get_by_label("Learning rate")).to_have_value("1/3")
    press(page, "Run")
    press(page, "Log")
    expect(page.locator("#log")).to_have_text(train(rows, rate="1/3", rounds=7).export("log"))


def test_long_work_shows_progress_and_can_be_cancelled(visit):
    page = data_tab(visit, "#data=and&rounds=20000")
    choose(page, as_csv(cloud(20_000, 4, 0.2)))
    expect(page.locator("#busy")).to_contain_text(re.compile("Training… [1-9]"))
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#notice")).to_contain_text("cancelled")
    press(page, "Run")
    expect(page.locator("#verdict")).to_contain_text("11 updates in 6 rounds")
    page.get_by_text("More settings").click()
    page.get_by_label("Round limit", exact=True).fill("2")
    expect(page.locator("#verdict h2")).to_have_text("No line can do it")


def test_a_reader_whose_download_stalls_can_be_cancelled_and_never_lands(visit):
    page, held = data_tab(visit), []
    page.route("**/charset_normalizer.bin", lambda route: held.append(route))
    choose(page, "a,y\n1,0\n2,1")
    expect(page.locator("#busy")).to_contain_text("Fetching the file reader")
    page.get_by_role("button", name="Cancel").click()
    paste(page, "x1,x2,y\n1,2,0\n3,4,1")
    with page.expect_response("**/charset_normalizer.bin"):
        held[0].continue_()
    page.get_by_label("Learning rate").fill("2")
    expect_rows(page, "1,2,0;3,4,1")


def test_many_starts_side_by_side_and_a_bar_opens_a_run(visit, command):
    page = visit("#data=and&rule=classic")
    press(page, "Many starts")
    press(page, "Run 1,000 starts")
    text = command("starts", "and", "--rule", "classic", "--versus", "decay=1")
    expect(page.locator("#batches p")).to_contain_text(re.findall(r": (.*average\.)", text))
    page.get_by_role("button", name="not trained").last.click()
    press(page, "Run")
    expect(page.locator("#verdict h2")).to_contain_text("did not finish")
    press(page, "Many starts")
    page.get_by_role("button", name=re.compile(r"^9\b")).first.click()
    press(page, "Run")
    expect(page.locator("#verdict")).to_contain_text("in 9 rounds")
