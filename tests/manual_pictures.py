"""Takes the manual's pictures from the built page: `python -m tests.manual_pictures [NAME ...]`.

If Pillow is installed, each is reduced to a palette, which makes it much smaller.
"""

import base64
import importlib
import importlib.util
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

from perceptron.publish.build import build
from perceptron.publish.places import SITE
from tests.browsing import READY, browser_type, serving, settle

HOMEWORK = "data=and&rule=fixed&weights=0.3,-0.1&threshold=0.2&rate=0.1"
ANSWERS = ["-0.2 0 0.3 -0.1", "-0.3 0 0.3 -0.1", "0.1 1 0.4 -0.1"]
ROWS = "hours,sleep,result\n1,5,fail\n2,8,fail\n3,4,fail\n5,8,pass\n6,5,pass\n7,7,pass"
PROGRAM = """\
rows = [([0, 0], 0), ([0, 1], 0), ([1, 0], 0), ([1, 1], 1)]
w, b, rate = [0, 0], 0, 1
for epoch in range(10):
    for x, target in rows:
        net = w[0] * x[0] + w[1] * x[1] + b
        output = 1 if net >= 0 else 0
        w[0] += rate * (target - output) * x[0]
        w[1] += rate * (target - output) * x[1]
        b -= rate * (target - output)"""
MARGIN = 8
ROW = "display: inline-flex; font-family: system-ui; text-align: center"
ALONE = "body {{ visibility: hidden }} {} {{ visibility: visible }}"


class Picture(NamedTuple):
    link: str
    parts: tuple[str, ...] = ()  # It is cropped to these elements. With none, it is the window.
    actions: tuple[tuple[str, str | None], ...] = ()  # An element, and its text or None to click.
    height: int = 650  # Of the window.
    width: int = 1366


TYPED_ANSWERS = tuple(
    (f"#answer-{step}-{column}", text)
    for step, line in enumerate(ANSWERS, 1)
    for column, text in enumerate(line.split())
)
PICTURES = {
    "lab": Picture("data=ring&rule=network&step=423"),
    "steps": Picture(f"{HOMEWORK}&step=3", ("#verdict", "#line-5")),
    "practice": Picture(
        f"{HOMEWORK}&practice=1", ("#score", "#remark-3"), (*TYPED_ANSWERS, ("#score", None))
    ),
    "plot": Picture(f"{HOMEWORK}&step=3", ("#plot",)),
    "diagram": Picture("book=mazur&by=phase&step=1&phase=4", ("#step",), height=720),
    "surface": Picture("lesson=12", ("#space svg",), (("#set-rate", "0.3"),), height=768),
    "your-data": Picture(
        "data=and",
        ("#understood", "#rows table"),
        (("#tab-data", None), ("#pasted", ROWS), ("#use-pasted", None)),
        height=768,
    ),
    "code": Picture(
        "data=and&code=1",
        ("#editor", "#report"),
        (("[aria-label='Your code']", PROGRAM), ("#run-code", None)),
        height=768,
    ),
    "sheet": Picture(
        "data=and&rate=0.5",
        ("#first-sheet",),
        (("#tab-assign", None), ("#plan-count", "30"), ("#make-set", None)),
        height=1100,
    ),
}
PANEL = "show=plot,neuron"
SIDE_BY_SIDE = {
    "overview": {
        "One unit learns a line": Picture(f"data=clouds&{PANEL}", ("#lab",), height=800, width=500),
        "A network learns a curve": Picture(
            f"data=ring&rule=network&{PANEL}", ("#lab",), height=800, width=500
        ),
    }
}


def around(page, parts):
    """The smallest rectangle that holds some elements, with a margin."""
    boxes = [page.locator(part).first.bounding_box() for part in parts]
    x, y = (min(box[side] for box in boxes) - MARGIN for side in "xy")
    right = max(box["x"] + box["width"] for box in boxes) + MARGIN
    bottom = max(box["y"] + box["height"] for box in boxes)
    if len(parts) == 1:  # A margin under several would show the top of the next line.
        bottom += MARGIN
    return {"x": x, "y": y, "width": right - x, "height": bottom - y}


def take(browser, site, picture):
    page = browser.new_page(
        viewport={"width": picture.width, "height": picture.height},
        color_scheme="light",
        locale="en",
        service_workers="block",
    )
    page.goto(f"{site}#{picture.link}")
    page.wait_for_selector(READY, timeout=90_000)
    for element, text in picture.actions:
        settle(page)
        if text is None:
            page.click(element)
        else:
            page.fill(element, text)
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)  # What is typed takes effect after a pause.
    page.wait_for_selector("#lab[data-work=done]")
    clip = around(page, picture.parts) if picture.parts else None
    style = ALONE.format(*picture.parts) if len(picture.parts) == 1 else None
    with page:
        return page.screenshot(clip=clip, style=style)


def take_side_by_side(browser, site, pictures):
    """Several pictures in a row, each under its title."""
    panels = ""
    for title, picture in pictures.items():
        png = base64.b64encode(take(browser, site, picture)).decode()
        panels += f'<div><h3>{title}</h3><img src="data:image/png;base64,{png}"></div>'
    with browser.new_page() as page:
        page.set_content(f'<main style="{ROW}">{panels}</main>')
        return page.locator("main").screenshot()


def shrink(path):
    if importlib.util.find_spec("PIL"):
        image = importlib.import_module("PIL.Image")
        colours = image.open(path).convert("RGB")
        palette = colours.quantize(method=image.Quantize.MAXCOVERAGE, kmeans=1)
        palette.save(path, optimize=True)


def main(names):
    with tempfile.TemporaryDirectory() as folder, browser_type() as (chromium, options):
        build(Path(folder) / "site")
        browser = chromium.launch(**options | {"args": [*options["args"], "--disable-lcd-text"]})
        with serving(Path(folder) / "site") as site:
            for name in names:
                path = SITE / "docs" / f"{name}.png"
                if name in SIDE_BY_SIDE:
                    path.write_bytes(take_side_by_side(browser, site, SIDE_BY_SIDE[name]))
                else:
                    path.write_bytes(take(browser, site, PICTURES[name]))
                shrink(path)
                print(f"{path.name}: {path.stat().st_size // 1000} kB")


if __name__ == "__main__":
    main(sys.argv[1:] or [*PICTURES, *SIDE_BY_SIDE])
