"""The worker that runs a student's code, what it can import, and the downloads that it needs."""

import json
import re

import pytest
from playwright.sync_api import expect

from perceptron.publish.bytecode import compiled
from tests.browsing import READY, in_pyodide, press, settle
from tests.programs import RIGHT, WITH_ARRAYS

# With this for a runner, a request is a program that can call `send`, and that sets `reply`.
RUNNER = b"""
def answer(request, send):
    exec(request, names := {"send": send, "__name__": "student"})
    return names["reply"]
"""
RUN = "async request => (window.last = (await importEditor()).runner()).run(request, () => {})"
STOP = "last.stop()"
IMPORT_ALL = """
import importlib, json, pathlib, site, sys, warnings, zipfile
warnings.simplefilter("ignore")
folder = pathlib.Path(site.getsitepackages()[0])
paths = zipfile.ZipFile(next(each for each in sys.path if each.endswith(".zip"))).namelist()
paths += [str(path.relative_to(folder)) for path in (folder / "numpy").rglob("*.*")]
failed = {}
for path in paths:
    name = path.partition(".")[0].removesuffix("/__init__").replace("/", ".")
    if path.endswith((".pyc", ".so")) and not name.endswith(("__main__", "antigravity")):
        try:
            importlib.import_module(name)
        except Exception as error:
            failed[name] = f"{type(error).__name__}: {error}"
reply = json.dumps(failed)
"""
STANDARD = '''
import argparse, difflib, doctest, io, logging.handlers, pdb, statistics, unittest

def double(n):
    """
    >>> double(2)
    4
    >>> double(3)
    7
    """
    assert n > 0
    return 2 * n

class Doubling(unittest.TestCase):
    def test_zero(self):
        self.assertRaises(AssertionError, double, 0)

[examples] = doctest.DocTestFinder().find(double, module=False, globs=globals())
tests = unittest.defaultTestLoader.loadTestsFromTestCase(Doubling)
parser = argparse.ArgumentParser()
parser.add_argument("--rate", type=float)
debugger = pdb.Pdb(stdin=io.StringIO("p 6 * 7\\ncontinue\\n"), stdout=(said := io.StringIO()))
debugger.use_rawinput = False
debugger.runcall(double, 1)
reply = repr([
    tuple(doctest.DocTestRunner().run(examples)),
    unittest.TextTestRunner().run(tests).wasSuccessful(),
    parser.parse_args(["--rate", "0.5"]).rate,
    "42" in said.getvalue(),
    statistics.median([1, 2, 9]),
    difflib.get_close_matches("wieght", ["weight", "bias"]),
    "가".encode("euc_kr") + "é".encode("iso8859_15"),
])
'''
NUMPY = """
import numpy as np
from numpy import *
np.random.seed(1)
np.testing.assert_allclose(np.fft.ifft(np.fft.fft([1, 2, 3])), [1, 2, 3])
np.testing.assert_raises(AssertionError, np.testing.assert_array_equal, [1], [2])
reply = repr([each.round(6).tolist() for each in [
    np.random.randn(2),
    np.random.default_rng(1).permutation(5),
    np.unique([3, 1, 3]),
    median([1, 2, 9]),
    np.ma.masked_less([1, 2, 4], 2).mean(),
    np.linalg.solve([[2, 0], [1, 1]], [2, 3]),
    np.polynomial.Polynomial.fit([0, 1, 2], [1, 3, 5], 1).convert().coef,
]])
"""
POST = """
import pyodide_js, sys
post = pyodide_js.runPython.constructor("text", "postMessage(JSON.parse(text))")
for message in ('"started"', '"a"', '{"kind": "final", "text": "b"}', '{"kind": "failed"}'):
    post(message)
    print(message, file=sys.__stdout__)
    print(message, file=sys.__stderr__)
"""


@pytest.fixture(scope="module")
def plain_runner():
    """The worker's archive, with RUNNER in it."""
    files = {"perceptron/marking/programs/running/runner.py": RUNNER}
    return compiled({"worker": files})["worker.bin"]


@pytest.fixture
def page(visit, plain_runner):
    page = visit("#data=and")
    page.route("**/worker.bin", lambda route: route.fulfill(body=plain_runner))
    return page


@pytest.mark.parametrize("program", [STANDARD, NUMPY], ids=["standard", "numpy"])
def test_the_libraries_do_what_they_do_in_cpython(page, program):
    exec(program, here := {"__name__": "student"})
    assert page.evaluate(RUN, program) == here["reply"]


def test_every_module_can_be_imported_unless_pyodide_lacks_what_it_needs(page):
    failed = json.loads(page.evaluate(RUN, IMPORT_ALL))
    lacking = r"No module named '(_\w+|msvcrt)'|win32 only|Windows|from '(codecs|js)'"
    assert {name: why for name, why in failed.items() if not re.search(lacking, why)} == {}


def test_replies_are_only_what_the_runner_sends_and_returns(page):
    assert page.evaluate(RUN, POST + "send('so far'); reply = 'all'") == "all"
    page.evaluate(RUN, POST + "reply = ''")
    assert page.evaluate(STOP) == ""


def test_stopping_gives_the_last_interim_reply(page):
    watch = """() => {
        window.MessageChannel = class extends MessageChannel {
            constructor() {
                super();
                this.port1.addEventListener("message", ({data}) => (window.heard = data.text));
            }
        };
    }"""
    page.evaluate(watch)
    endless = "send('first'); send('second')\n" + POST + "while True: pass"
    page.evaluate(f"request => {{ window.running = ({RUN})(request) }}", endless)
    page.wait_for_function("window.heard === 'second'")
    assert page.evaluate(STOP) == "second"
    assert page.evaluate("running") == ""
    assert page.evaluate(RUN, "reply = 'again'") == "again"


def test_a_worker_that_dies_gives_no_reply_and_the_next_works(page, errors):
    assert page.evaluate(RUN, "import os; send('so far'); os.abort()") == ""
    assert page.evaluate(STOP) == "so far"
    assert page.evaluate(RUN, "reply = 'again'") == "again"
    errors.clear()


def run(page, source):
    page.get_by_label("Your code", exact=True).fill(source)
    page.click("#run-code")
    settle(page)


def test_archives_are_fetched_when_they_are_first_needed(new_page, site):
    page, asked = new_page(), set()
    page.on("request", lambda request: asked.add(request.url.rpartition("/")[2]))

    def for_the_worker():
        return {name for name in asked if name.startswith("worker") and name.endswith(".bin")}

    page.goto(site + "#data=moons&size=300&rule=adaline&rounds=1")
    page.wait_for_selector(READY)
    settle(page)
    assert "numpy.bin" in asked and not for_the_worker()
    page.goto(site + "#data=and&code=1")
    run(page, "import statistics\n" + RIGHT)
    expect(page.locator("#report")).to_contain_text("Your code is right.")
    assert for_the_worker() == {"worker.bin", "worker_stdlib.bin"}
    run(page, WITH_ARRAYS + "\nimport numpy.random")
    expect(page.locator("#report")).to_contain_text("Your code is right.")
    assert "worker_numpy.bin" in asked


@pytest.mark.parametrize(
    ("file", "instead"),
    [
        pytest.param("worker_stdlib.bin", None, marks=pytest.mark.slow),
        ("worker_numpy.bin", None),
        pytest.param("code.js", None, marks=pytest.mark.slow),
        ("index-*.js", None),  # The editor's other files import it.
        pytest.param("worker.js", "This is no script.", marks=pytest.mark.slow),
        ("pyodide.asm.wasm", "This is no WebAssembly."),
    ],
)
def test_a_failed_download_is_not_their_fault_and_run_tries_again(visit, errors, file, instead):
    page = visit("#data=and")
    page.route(f"**/{file}", lambda r: r.fulfill(body=instead) if instead else r.abort())
    press(page, "Code")
    has_editor = file not in ("code.js", "index-*.js")
    if has_editor:
        run(page, WITH_ARRAYS)
    expect(page.locator("#error-code")).to_contain_text("could not be downloaded")
    expect(page.locator("#run-code")).to_have_text("Run")
    expect(page.locator("#report")).to_be_empty()
    page.unroute(f"**/{file}")
    page.click("#run-code")
    expect(page.locator("#report")).to_contain_text(
        "Your code is right." if has_editor else "update returned nothing"
    )
    expect(page.locator("#error-code")).to_be_empty()
    expect(page.get_by_label("Your code", exact=True)).to_be_visible()
    errors.clear()


LONG = "\n".join(f"x{number} = {number}" for number in range(1, 201))
EDITOR = """
import gc, js
from app.code import Code
[code] = [each for each in gc.get_objects() if type(each) is Code]
[js.window.editorOnShow] = code._editors.values()
result = None
"""
PLACE = "[scrollY, document.activeElement.id, getSelection().toString()]"
IS_IN_THE_EDITORS_VIEW = """() => {
    const box = selector => document.querySelector(selector)?.getBoundingClientRect();
    const [line, around] = [box(".pointed"), box(".cm-scroller")];
    return line?.top >= around.top && line.bottom <= around.bottom;
}"""
DROP = """(element, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "mine.py"));
    return ["dragover", "drop"].map(kind => element.dispatchEvent(
        new DragEvent(kind, {dataTransfer, bubbles: true, cancelable: true})));
}"""


@pytest.fixture
def editing(visit):
    """A page with a long program in its editor, which scripts know as `editorOnShow`."""
    page = visit("#data=and&code=1", height=500)
    page.get_by_label("Your code", exact=True).fill(LONG)
    expect(page.locator(".cm-line span").last).to_have_text("200")  # It has been coloured.
    in_pyodide(page, EDITOR)
    return page


def test_a_line_is_marked_until_an_edit_and_only_the_editor_scrolls(editing):
    page = editing
    assert page.locator(".cm-editor").bounding_box()["height"] < 0.56 * 500
    page.focus("#run-code")
    page.evaluate("scrollTo(0, 0)")
    place = page.evaluate(PLACE)
    for line in (100, 1, 200):
        page.evaluate("line => editorOnShow.point(line)", line)
        page.wait_for_function(IS_IN_THE_EDITORS_VIEW)
        expect(page.locator(".pointed")).to_have_text(f"x{line} = {line}")
        assert page.evaluate(PLACE) == place
    expect(page.locator(".pointed")).to_have_css("border-left-width", "4px")
    for line in (0, 201):
        page.evaluate("line => { editorOnShow.point(200); editorOnShow.point(line) }", line)
        expect(page.locator(".pointed")).to_have_count(0)
    page.evaluate("editorOnShow.point(199)")
    page.keyboard.press("Shift+Tab")
    expect(page.locator(".pointed")).to_have_count(1)
    page.keyboard.type("0")
    expect(page.locator(".pointed")).to_have_count(0)
    assert page.evaluate("editorOnShow.text()") == LONG + "0"  # The caret has not moved.


def test_a_line_is_shown_with_the_caret_on_it(editing):
    page = editing
    page.focus("#run-code")
    page.evaluate("scrollTo(0, 0); editorOnShow.show(120)")
    expect(page.locator(".cm-line", has_text="x120 =")).to_be_in_viewport()
    page.keyboard.type("y")
    assert page.evaluate("editorOnShow.text()") == LONG.replace("x120", "yx120")


@pytest.mark.parametrize("part", [".cm-content", ".cm-gutters"])
def test_a_dropped_file_replaces_the_program_and_is_not_data(editing, part):
    page, address = editing, editing.url
    assert page.locator(part).evaluate(DROP, "1, 2, 3\r\n4, 5, 6") == [False, False]
    page.wait_for_function(r"editorOnShow.text() === '1, 2, 3\n4, 5, 6'")
    settle(page)
    assert page.url == address
    press(page, "Undo")
    assert page.evaluate("editorOnShow.text()") == LONG
    page.locator(part).evaluate(DROP, "\0")
    expect(page.locator("#error-code")).to_contain_text("not a Python file")
