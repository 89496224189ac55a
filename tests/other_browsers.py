"""A smoke test in Firefox and WebKitGTK: xvfb-run .venv/bin/python -m tests.other_browsers

On Debian it needs firefox-esr, webkit2gtk-driver and xvfb, and geckodriver on the PATH.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from perceptron.publish.build import build
from tests.browser.test_offline import Host
from tests.browsing import READY, serving
from tests.oracles import as_csv, cloud
from tests.programs import RIGHT, WITH_ARRAYS

DROP = """const dataTransfer = new DataTransfer();
dataTransfer.items.add(new File([arguments[0]], arguments[1]));
const drop = new Event("drop", {bubbles: true});
document.body.dispatchEvent(Object.assign(drop, {dataTransfer}));"""
MIDDLE = """arguments[0].scrollIntoView({block: "nearest"});
const {x, y, width, height} = arguments[0].getBoundingClientRect();
return [x + width / 2, y + height / 2];"""


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    return webdriver.Firefox(options, webdriver.FirefoxService(shutil.which("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(shutil.which("WebKitWebDriver")))


class Page:
    """What a visitor does and sees. Selenium does not wait by itself, so these do."""

    def __init__(self, browser, host):
        self.browser, self.host, self.run = browser, host, browser.execute_script

    def until(self, script, *given):
        wait = WebDriverWait(self.browser, 60, 0.1)
        return wait.until(lambda _: self.run(f"return {script}", *given), f"waited for {given}")

    def find(self, selector):
        return self.until("document.querySelector(arguments[0])", selector)

    def expect(self, selector, text):
        script = "document.querySelector(arguments[0])?.textContent.includes(arguments[1])"
        self.until(script, selector, text)

    def expect_address(self, text):
        self.until("location.href.includes(arguments[0])", text)

    def load(self, path):
        self.browser.get("about:blank")
        self.browser.get(self.host.address + path)

    def follow(self, link):
        self.run("document.getElementById('lab')?.setAttribute('data-work', 'leaving')")
        self.run("location.hash = arguments[0]", link)
        self.settle()

    def settle(self):
        self.find("#lab[data-work=done], #cards")

    def click(self, name):
        self.run("arguments[0].click()", self.find(f"#{name}"))

    def press(self, label):
        self.settle()
        buttons = "[...document.querySelectorAll('button')]"
        button = self.until(f"{buttons}.find(each => each.textContent === arguments[0])", label)
        self.run("arguments[0].click()", button)

    def drag(self, selector, across, down):
        """From the middle of an element. WebKit's driver cannot find that of some SVG shapes."""
        x, y = self.run(MIDDLE, self.find(selector))
        actions = ActionChains(self.browser)
        actions.w3c_actions.pointer_action.move_to_location(x, y)
        actions.click_and_hold().move_by_offset(across, down).release().perform()

    def drag_the_start(self, selector, across):
        start = "['set-weights', 'set-bias'].map(id => document.getElementById(id)?.value).join()"
        before = self.run(f"return {start}")
        self.drag(selector, across, 0)
        self.until(f"{start} !== arguments[0]", before)

    def type(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()


def three_gates(page):
    page.expect("#card-xor", "No line can do it")
    page.press("한국어")
    page.expect("footer", "출처와 라이선스")
    page.press("English")
    page.expect("footer", "Credits")


def a_remedy(page):
    page.follow("data=xor")
    page.expect("#verdict", "Add a hidden layer")
    page.click("offer-1")
    page.expect("#verdict h2", "Trained")
    page.click("move--1")
    page.expect("#lines [aria-current]", "1599")


def practice(page):
    page.follow("data=or&practice=1")
    page.expect("#score", "Steps right")
    page.click("reveal-1")
    page.expect("#score", "Revealed: 1")


def a_network_and_its_diagram(page):
    page.follow("data=xor&rule=network&hidden=2&rounds=2&step=2")
    page.drag("#neuron image", 0, 0)
    page.expect_address("focus=")
    page.type(Keys.ESCAPE)
    page.until("!location.hash.includes(arguments[0])", "focus=")
    page.press("All the arithmetic")
    page.expect("#working", "δ2")


def several_classes(page):
    page.follow("data=iris&rule=multiclass&rounds=3")
    page.expect("#plot", "versicolor")
    page.expect("#neuron", "virginica")
    page.expect("#headings", "net[setosa]")


def a_curve(page):
    page.follow("data=sine&rule=network&rounds=5")
    page.find("#plot svg path")
    page.find("#loss svg path")


def the_digits_pad(page):
    page.follow("data=digits&rule=softmax&rounds=1")
    page.press("Draw")
    page.drag("#pad", 0, 40)
    page.expect("#pad-answer", "It is taken for")


def dragging_the_boundary(page):
    page.follow("data=and&weights=1,0&bias=-0.5&step=0")
    page.drag_the_start("#plot .grip", 60)


def a_lesson_with_a_surface(page):
    page.follow("lesson=12")
    page.drag_the_start("#weight-space svg svg", 0)


def presenting(page):
    page.follow("data=and&present=1")
    page.type(Keys.PAGE_DOWN)
    page.expect("#position", "Step 1 of 24")
    page.type(Keys.ESCAPE)
    page.find("html:not([data-presenting])")


def many_starts_export_and_share(page):
    page.follow("data=and&rule=classic")
    page.click("tab-starts")
    page.press("Run 1,000 starts")
    page.expect("#batches", "average")
    page.click("tab-export")
    page.expect("#exported", "x1")
    page.click("tab-share")
    page.expect("#share-frame", "<iframe")


def teaching(page):
    page.follow("data=and&rate=0.5")
    page.click("tab-assign")
    page.run(DROP, "Name\nAda\nAlan\n김민지\n", "class.csv")
    page.until("document.getElementById('names').value.includes(arguments[0])", "김민지")
    page.press("Make the set")
    page.expect("#set", "3 variants")
    page.click("stage-marks")
    page.run(DROP, RIGHT, "Ada.py")
    page.expect("#marks", "1 right")


def code(page):
    page.run("localStorage['perceptron-lab:code'] = arguments[0]", WITH_ARRAYS)
    page.follow("data=and&code=1")
    page.expect(".cm-content", "import numpy")
    page.click("run-code")
    page.expect("#report", "Your code is right.")


def a_dropped_file(page):
    page.follow("data=or")
    page.run(DROP, as_csv(cloud(500, 3, 0)), "rows.csv")
    page.expect("#understood", "500 rows, 3 inputs")


def typing_and_history(page):
    page.follow("rows=a,y;1,0;2,1;end")
    page.click("tab-run")
    page.expect("#verdict", "Trained")
    page.click("tab-data")
    for row, text in enumerate(["8,5", "9"]):
        page.find(f"#cell-{row}-0").send_keys(Keys.END, Keys.BACKSPACE, text, Keys.ENTER)
    page.expect_address("8.5,0;9,1")
    page.click("undo-any")
    page.expect_address("8.5,0;2,1")
    page.browser.back()
    page.expect_address("1,0;2,1")
    page.browser.refresh()
    page.expect("#understood", "2 rows")
    page.browser.forward()
    page.expect_address("8.5,0;2,1")
    page.click("redo-any")
    page.expect_address("8.5,0;9,1")


def offline(page):
    page.find("html[data-kept]")
    page.host.is_up = False
    page.load("docs/hosting")
    page.expect("h1", "Hosting")
    page.load("")
    page.find(READY)
    page.find("html[data-kept]")
    code(page)


CHECKS = [
    three_gates, a_remedy, practice, a_network_and_its_diagram, several_classes, a_curve,
    the_digits_pad, dragging_the_boundary, a_lesson_with_a_surface, presenting,
    many_starts_export_and_share, teaching, code, a_dropped_file, typing_and_history, offline,
]  # fmt: skip


def smoke(start, folder):
    """Try every check in one browser, and return how many failed."""
    host, failures = Host(folder / "lab"), 0
    with serving(folder, host.handler) as address, start() as browser:
        print(start.__name__, browser.capabilities["browserVersion"])
        browser.set_window_size(1280, 900)
        host.address = address + "lab/"
        page = Page(browser, host)
        page.load("")
        page.find(READY)
        for check in CHECKS:
            try:
                check(page)
                print(f"  {check.__name__}: passed", flush=True)
            except WebDriverException as error:
                print(f"  {check.__name__}: FAILED, {error.msg}", flush=True)
                failures += 1
    return failures


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        build(Path(folder, "lab"))
        sys.exit(sum(smoke(start, Path(folder)) for start in (firefox, webkit)))
