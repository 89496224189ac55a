"""The lab in a course page on another origin."""

import re

import pytest
from playwright.sync_api import expect

from perceptron import train
from perceptron.publish.places import SITE
from tests.browsing import NO_STORAGE, READY, audit, press, serving, settle
from tests.programs import RIGHT

LISTEN = "<script>heights = []; onmessage = event => heights.push(event.data)</script>"


@pytest.fixture
def host(new_page, tmp_path):
    """Opens a course page with this HTML in it."""
    with serving(tmp_path) as address:

        def go(html, before=None, **options):
            head = "<!doctype html><meta charset=utf-8><link rel=icon href=data:,>"
            (tmp_path / "index.html").write_text(head + LISTEN + html, "utf-8")
            page = new_page(**options)
            if before:
                page.add_init_script(before)
            page.goto(address.replace("127.0.0.1", "localhost"))
            return page

        yield go


@pytest.fixture
def iframe(site):
    def tag(link, more="", width=700):
        return f'<iframe src="{site}#embed=1&{link}" width={width} height=500 {more}></iframe>'

    return tag


def started(page, index=0):
    frame = page.locator("iframe").nth(index).element_handle().content_frame()
    frame.wait_for_selector(READY)
    settle(frame)
    return frame


def test_the_share_panels_snippet_shows_and_locks_what_was_chosen(visit, host):
    page = visit("#data=xor&rate=1/2")
    page.get_by_role("button", name="Share").click()
    page.get_by_role("checkbox", name="Settings").check()
    page.get_by_role("checkbox", name="Arithmetic").uncheck()
    page.get_by_role("checkbox", name="Data", exact=True).check()
    page.get_by_label("Title").fill('Week "3" & <more>')
    page.get_by_label("Practice").check()  # None of those choices is lost.
    page.go_back()
    press(page, "Share")
    assert "#data=xor&rate=1/2&" in page.input_value("#link")

    frame = started(host(page.input_value("#snippet")))
    expect(frame.locator("h1")).to_have_text('Week "3" & <more>')
    expect(frame.locator("header")).to_be_hidden()
    expect(frame.locator("#working")).to_have_count(0)
    expect(frame.get_by_label("Data", exact=True)).to_be_disabled()
    expect(frame.get_by_role("button", name="Add the input")).to_have_count(0)
    expect(frame.get_by_label("Learning rate")).to_be_enabled()


@pytest.mark.parametrize(
    "link", ["data=xor&rule=network", "data=nand&rule=classic&lang=ko", "data=xor"]
)
def test_it_fits_700_by_500(host, iframe, link):
    frame = started(host(iframe(link)))
    expect(frame.locator("#verdict button").first).to_be_visible()
    assert frame.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    ) == [700, 500]


def test_it_tells_its_height_and_leaves_its_host_alone(host, iframe):
    page = host("<input autofocus><div style=height:600px></div>" + iframe("data=xor", width=340))
    frame = started(page)
    height = frame.evaluate("Math.ceil(document.body.getBoundingClientRect().height)")
    page.wait_for_function("height => heights.at(-1)?.height === height", arg=height)
    assert page.evaluate("heights.at(-1).subject") == "lti.frameResize"
    assert frame.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "INPUT"]

    entries = page.evaluate("history.length")
    frame.get_by_role("button", name="Add the input").click()
    page.wait_for_function("height => heights.at(-1).height !== height", arg=height)
    assert page.evaluate("history.length") == entries
    with page.context.expect_page() as tab:
        frame.get_by_role("link", name="Open in a new tab").click()
    expect(tab.value).to_have_url(re.compile("#data=xor&extra=product$"))


def test_it_runs_in_the_strictest_sandbox_and_shows_text_to_select(host, iframe, errors):
    frame = started(
        host(iframe("data=and&show=plot,controls,export,data", "sandbox=allow-scripts"))
    )
    frame.get_by_role("button", name="Back").click()
    expect(frame.locator("#position")).to_have_text("Step 23 of 24")
    frame.set_input_files(
        "#file", {"name": "a.csv", "mimeType": "text/csv", "buffer": b"p,y\n1,1\n-1,0"}
    )
    expect(frame.locator("#understood")).to_contain_text("“p”")
    assert errors == []
    frame.get_by_role("button", name="Export").click()
    frame.get_by_role("button", name="Copy").click()
    expect(frame.locator("#copied-export-text")).to_contain_text("Selected")
    assert frame.evaluate("getSelection().toString()").startswith("step,round,p")
    frame.get_by_role("link", name="Open in a new tab").click()
    expect(frame.get_by_label("If no tab opened")).to_have_value(re.compile("#data=own"))
    errors[:] = [text for text in errors if not re.search("Clipboard|clipboard|allow-popups", text)]


@pytest.mark.parametrize(("sandbox", "script"), [("sandbox=allow-scripts", None), ("", NO_STORAGE)])
def test_practice_works_with_no_storage(host, iframe, sandbox, script):
    frame = started(host(iframe("data=and&practice=1", sandbox), script))
    frame.get_by_role("button", name="Step 1: Reveal").click()
    expect(frame.locator("#score")).to_have_text("Steps right: 0 of 24. Revealed: 1.")


def test_answers_typed_in_a_frame_are_in_its_new_tab_and_there_after_a_reload(host, iframe):
    page = host(
        iframe(
            "data=or&practice=1&lock=rate",
            "sandbox='allow-scripts allow-popups allow-popups-to-escape-sandbox'",
        )
    )
    frame = started(page)
    frame.get_by_label("Step 2: net").press_sequentially("-1/2", delay=70)
    with page.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in a new tab").click()
    tab = opened.value
    expect(tab.get_by_label("Step 2: net")).to_have_value("-1/2")
    expect(tab).to_have_url(re.compile("#data=or&lock=rate&practice=1$"))
    tab.reload()
    expect(tab.get_by_label("Step 2: net")).to_have_value("-1/2")


def test_each_frame_has_its_own_settings_again_when_its_host_is_reloaded(new_page, site, iframe):
    """The host is on the lab's own site, as a private window gives others' frames no storage."""
    frames = "".join(iframe(f"data={name}&show=setup", width=400) for name in ("and", "or"))
    page = new_page()
    html = f"<link rel=icon href=data:,>{frames}"
    page.route("**/week-3", lambda route: route.fulfill(body=html, content_type="text/html"))
    page.goto(site + "week-3")
    for index, text in enumerate("23"):
        started(page, index).fill("#set-rate", text)
    page.reload()
    assert [started(page, index).input_value("#set-rate") for index in (0, 1)] == ["2", "3"]


def test_the_default_frame_on_a_phone_shows_its_whole_verdict(host, iframe):
    frame = started(host(iframe("data=xor", width=340), width=360))
    assert frame.evaluate("verdict.getBoundingClientRect().bottom") <= 500


def test_code_runs_in_the_strictest_sandbox(host, iframe):
    frame = started(host(iframe("data=or&code=1", "sandbox=allow-scripts")))
    frame.get_by_label("Your code").fill(RIGHT)
    frame.click("#run-code")
    expect(frame.locator("#report h3")).to_have_text("Your code is right.")


def expect_page(figure, position):
    expect(figure.locator("#position")).to_have_text(position, use_inner_text=True)
    expect(figure.get_by_role("radio", checked=True)).to_have_accessible_name(position)


@pytest.fixture
def preview(host, tmp_path, errors):
    """Shows figure files as Canvas previews an upload: in frames that run no script."""

    def go(*files):
        tags = ""
        for index, text in enumerate(files):
            (tmp_path / f"{index}.html").write_text(text, "utf-8")
            tags += f"<iframe src={index}.html sandbox=allow-same-origin width=700 height=500>"
            tags += "</iframe><br>"
        page = host(tags, height=1100)
        return page, *(page.frame(url=f"**/{index}.html") for index in range(len(files)))

    yield go
    errors[:] = [text for text in errors if "Blocked script execution" not in text]


def test_a_figure_file_steps_with_no_script(preview):
    page, figure = preview(train("and").figure(show="plot,controls,step,table"))
    expect(figure.locator("#play")).to_be_hidden()
    expect(figure.locator("#scrub")).to_be_hidden()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect_page(figure, "Step 1 of 24")
    expect(figure.locator("#turner")).to_have_css("outline-style", "solid")
    for name in ("back", "back", "next", "next", "next", "back"):
        figure.click(f"#{name}")
    expect_page(figure, "Step 2 of 24")

    for _ in range(18):
        page.keyboard.press("ArrowRight")
    expect(figure.locator("#step b:visible").first).to_contain_text("Round 5, row 4")
    expect(figure.get_by_role("img")).to_have_accessible_name(re.compile(r"\(2, 1\), b = -3"))
    line = figure.locator("tr[data-step='20']")
    expect(line).to_be_in_viewport()
    expect(line).to_have_css("outline-style", "solid")
    expect(figure.locator("tr[data-step='19']")).to_have_css("outline-style", "none")


def test_a_page_of_a_figure_file_looks_like_a_still_of_its_step(preview):
    run = train("xor", rule="network", rounds=1, rate=5)
    _page, figure, still = preview(
        run.figure(show="plot,controls"), run.figure(show="plot", step=1)
    )
    wanted = still.locator("#plot").screenshot()
    assert figure.locator("#plot").screenshot() != wanted
    figure.click("#next")
    assert figure.locator("#plot").screenshot() == wanted


def test_a_figure_file_works_from_disk_and_in_a_sandbox(visit, host, browser, tmp_path):
    page = visit("#data=and&step=7")
    press(page, "Share")
    page.get_by_role("checkbox", name="Step table").check()
    page.get_by_label("Theme").select_option("dark")
    with page.expect_download() as download:
        press(page, "Download the figure file")
    download.value.save_as(path := tmp_path / download.value.suggested_filename)
    framed = host(f"<iframe src={path.name} sandbox=allow-scripts width=700 height=500></iframe>")
    with browser.new_page() as alone:
        requests = []
        alone.on("request", lambda request: requests.append(request.url))
        alone.goto(path.as_uri())
        for figure in (alone, framed.frames[1]):
            expect_page(figure, "Step 0 of 24")
            figure.click("#next")
            for key in ("ArrowRight", "PageDown", "PageDown", "PageUp", "ArrowDown", "PageDown"):
                figure.locator("body").press(key)
            expect(figure.locator("#step")).to_contain_text("Round 2, row 1", use_inner_text=True)
            expect(figure.get_by_role("radio", name="Step 5 of 24")).to_be_focused()
            expect(figure.get_by_role("slider")).to_have_value("5")
            expect(figure.locator("tr[aria-current=step] td").first).to_have_text("5")
        alone.evaluate("document.activeElement.blur()")
        alone.keyboard.press("Space")
        expect(alone.locator("#play")).to_have_text("Pause")
        alone.click("#back")
        expect(alone.locator("#play")).to_have_text("Play")
        alone.get_by_role("slider").fill("23")
        alone.click("#play")
        expect_page(alone, "Step 24 of 24")
        small = alone.locator("#plot").bounding_box()["width"]
        alone.set_viewport_size({"width": 1920, "height": 1080})
        assert alone.locator("#plot").bounding_box()["width"] > 1.4 * small
        assert alone.evaluate("getComputedStyle(document.body).colorScheme") == "dark"
        assert requests == [path.as_uri()] and audit(alone) == []
        expect(alone.get_by_role("link")).to_have_attribute(
            "href", page.url.partition("&")[0] + "&theme=dark"
        )


def test_the_manuals_code_embeds_a_figure_and_resizes_it(host, site):
    manual = (SITE / "docs/embedding.md").read_text("utf-8")
    code = "".join(re.findall("```html(.*?)```", manual, re.DOTALL))
    page = host(code.replace("https://example.org/lab/", site), width=360)
    frame = started(page)
    expect(frame.locator("#verdict h2")).to_have_text("No line can do it")
    frame.wait_for_function(
        "innerHeight > 500 && innerHeight === document.documentElement.scrollHeight"
    )


def test_frames_off_the_screen_do_not_start_python(host, iframe):
    page = host(
        "<div style=height:2000px></div>".join(iframe(f"data=and&seed={n}") for n in range(5))
    )
    started(page)
    fetched = "performance.getEntriesByType('resource').some(each => each.name.includes('runtime'))"
    assert sum(frame.evaluate(fetched) for frame in page.frames) == 1
    page.locator("iframe").last.scroll_into_view_if_needed()
    started(page, 4)
    assert sum(frame.evaluate(fetched) for frame in page.frames) == 2
