"""axe-core and reflow in every view, theme and language."""

import pytest
from playwright.sync_api import expect

from perceptron.publish.places import SITE
from tests.browsing import audit, follow, settle

VIEWS = [
    ("seed=3", []),
    ("data=xor", ["#edit"]),
    ("data=iris&step=7&rule=multiclass&rounds=3", ["#pane-dual"]),
    ("data=xor&rule=network&hidden=2&test=1", ["#figure-space", "#all-working"]),
    ("data=xor&rule=network&step=3&phase=4&focus=2", ["#present", "#hall-parts summary"]),
    ("data=00010111&grid=3x1", ["#tab-run", "#figure-draw"]),
    ("lesson=12", []),
    ("data=or&rule=adaline", ["#pane-hand"]),
    ("data=iris", ["#tab-data"]),
    ("data=and&rate=0", ["#use-pasted"]),
    ("data=and&rule=classic", ["#tab-starts", "#run-starts", ".bar:enabled >> nth=0"]),
    ("data=00010111", ["#tab-export"]),
    ("data=or", ["#tab-share"]),
    ("data=own&rows=a,b,y;end", ["#tab-run", "#pane-log"]),
    ("data=or&practice=1", ["#reveal-1", "#hint-2"]),
    ("lesson=10", [".cm-content", "#run-code"]),
    ("lesson=1", []),
    ("lesson=3", []),
    ("data=xor&embed=1", []),
]


@pytest.mark.parametrize(
    ("theme", "language"),
    [
        ("light", "en"),
        ("dark", "ko"),
        pytest.param("light", "ko", marks=pytest.mark.slow),
        pytest.param("dark", "en", marks=pytest.mark.slow),
    ],
)
def test_no_view_has_a_violation_at_any_width(visit, site, theme, language):
    page, found = visit(color_scheme=theme), []
    for link, clicks in VIEWS:
        follow(page, f"{site}#lang={language}&{link}")
        for control in clicks:
            page.click(control)
            settle(page)
        for width in (320, 1280):  # 320 is 1280 at 400% zoom.
            page.set_viewport_size({"width": width, "height": 800})
            found += audit(page)
    assert found == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_the_manual_and_the_failure_notice_have_none(new_page, site, theme, errors):
    page, found = new_page(width=320, color_scheme=theme), []
    for path in (SITE / "docs").glob("*.md"):
        page.goto(f"{site}docs/{path.stem}.html")
        found += audit(page)
    assert errors == []
    page.route("**/runtime/**", lambda route: route.abort())
    page.goto(site)
    expect(page.locator("#reload")).to_be_visible()
    assert found + audit(page) == []
    errors.clear()


def test_forced_colours_reach_the_plot_and_nothing_animates(visit):
    page = visit("#data=and", forced_colors="active", color_scheme="dark", reduced_motion="reduce")
    style = "(element, name) => getComputedStyle(element)[name]"
    ink = page.locator("body").evaluate(style, "color")
    assert page.locator("#plot .boundary").evaluate(style, "stroke") == ink == "rgb(255, 255, 255)"
    page.click("#move--1")
    assert page.evaluate("document.getAnimations().length") == 0


def test_playing_announces_nothing_until_it_stops_and_focus_survives_redraws(visit):
    page = visit("#data=xor&rule=classic&step=0")
    page.get_by_label("Speed").select_option(label="4×")
    page.get_by_role("button", name="Play").press("Enter")
    expect(page.locator("#working")).to_contain_text("Round 3")
    expect(page.locator("#announcer")).to_be_empty()
    page.keyboard.press("Enter")
    expect(page.locator("#announcer")).to_contain_text("target")
    page.get_by_label("Data", exact=True).press("ArrowUp")
    expect(page.locator("#announcer")).to_contain_text("Trained")
    expect(page.get_by_label("Data", exact=True)).to_be_focused()
