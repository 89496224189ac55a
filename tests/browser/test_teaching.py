"""An instructor's week in the page: a set comes out as a zip, and work goes in for marks."""

import base64
import re
import zipfile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from perceptron import train
from perceptron.jobs import finish
from perceptron.lab.assignments.class_list import Enrolled
from perceptron.views.handouts.bundle import set_files
from tests.assignments import ODD_NAMES, rows_of, set_of
from tests.browsing import audit, press, settle
from tests.programs import RIGHT

DROP = """files => {
    const dataTransfer = new DataTransfer();
    const bytes = text => Uint8Array.from(atob(text), c => c.charCodeAt());
    for (const [name, text] of Object.entries(files))
        dataTransfer.items.add(new File([bytes(text)], name));
    const drop = new DragEvent("drop", {dataTransfer, bubbles: true, cancelable: true});
    document.body.dispatchEvent(drop);
}"""
RIGHTMOST = """Math.max(...[...document.querySelectorAll('td, p, figure')]
    .map(each => each.getBoundingClientRect().right))"""
MEDDLER = """
import builtins, sys
builtins.sum = lambda *given: 0
sys.modules["meddled"] = sys
"""


def drop(page, files):
    page.evaluate(
        DROP, {name: base64.b64encode(each.encode()).decode() for name, each in files.items()}
    )


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return Path(download.value.path())


def test_from_a_class_list_to_the_marks(visit, command, tmp_path):
    page = visit("#data=and&rate=0.5")
    page.click("#tab-assign")
    drop(page, {"class.csv": (names := "Name\nAda Lovelace\n<b>Alan</b> Turing\n김민지\n")})
    expect(page.locator("#names")).to_have_value(names)
    page.locator("#plan-steps").press_sequentially("6")
    press(page, "Make the set")
    expect(page.locator("#set")).to_contain_text("3 variants, from seed 9. Each asks for 6 steps.")
    assert audit(page) == []
    archive = zipfile.ZipFile(downloaded(page, "Download the zip"))
    (tmp_path / "class.csv").write_text(names, "utf-8")
    flags = ["--rate", "0.5", "--steps", 6, "--names", tmp_path / "class.csv", "--site", page.url]
    command("assign", "and", *flags, "--to", tmp_path / "set")
    for name in set(archive.namelist()) - {"canvas.zip"}:
        assert archive.read(name) == (tmp_path / "set" / name).read_bytes(), name

    page = visit("#data=xor")
    page.click("#tab-assign")
    page.click("#stage-marks")
    variants = archive.read("variants.csv").decode()
    work = {
        "Ada Lovelace.csv": train(rows_of(variants)[0]["link"]).export("csv"),
        "variant 2 a.py": MEDDLER,
        "variant 2 b.py": "while True: pass",
        "김민지.py": "import sys\nassert 'meddled' not in sys.modules\n" + RIGHT,
        "<i>.pdf": "%PDF",
    }
    drop(page, work | {"variants.csv": variants})
    expect(page.locator("#marks")).to_contain_text(
        "5 files: 2 right, 1 wrong, 2 unread.", timeout=60_000
    )
    assert page.locator("#marks :is(i, b)").count() == 0 and "data=xor" in page.url
    rows = {
        row["file"]: row
        for row in rows_of(downloaded(page, "Download the marks").read_text("utf-8"))
    }
    assert (rows["김민지.py"]["score"], rows["김민지.py"]["name"]) == ("1", "김민지")
    assert "still running" in rows["variant 2 b.py"]["message"] and rows["<i>.pdf"]["score"] == ""
    page.set_viewport_size({"width": 360, "height": 740})
    assert audit(page) == []


def test_programs_can_be_stopped_and_go_on_beside_the_code_tab(visit, tmp_path):
    with zipfile.ZipFile(tmp_path / "work.zip", "w") as archive:
        for n in range(5):
            archive.writestr(f"student {n}/p.py", RIGHT)
    page = visit("#data=and")
    page.click("#tab-assign")
    page.click("#stage-marks")
    page.set_input_files("#work-files", tmp_path / "work.zip")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#marks")).to_contain_text("not run")
    page.get_by_role("button", name="Run the other programs").click()
    page.click("#tab-code")
    page.fill(".cm-content", RIGHT)
    page.click("#run-code")
    expect(page.locator("#report")).to_contain_text("Your code is right", timeout=60_000)
    page.click("#tab-assign")
    expect(page.locator("#marks")).to_contain_text("5 files: 5 right.", timeout=60_000)
    settle(page)


@pytest.mark.parametrize(
    "link",
    [
        "#data=and",
        "#data=xor&rule=network&hidden=8,8",
        "#rule=softmax&rows="
        + "W" * 60
        + ",a rather long measurement,y;1,2,setosa;2,0,versicolor;end",
    ],
)
def test_sheets_and_keys_fit_the_paper_and_each_begins_a_page(new_page, link):
    made = set_of(link, 2, [*map(Enrolled, ODD_NAMES[-2:])], {"decimals": "9"})
    files, page = finish(set_files(made)), new_page(680, 900)  # A4, less its margins.
    page.emulate_media(media="print")
    for name in ("keys.html", "sheets.html"):
        page.set_content(files[name].decode())
        assert (
            page.evaluate(RIGHTMOST) <= 680 == page.evaluate("document.documentElement.scrollWidth")
        )
        for paper in ("A4", "Letter") if link == "#data=and" else ():
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 2
