"""The pruned runtime can do all that the package does."""

import runpy
from pathlib import Path

from tests.browsing import fetch_libraries, in_pyodide

TOUR = Path(__file__).parent / "tour.py"
WITHOUT_LIBRARIES = """
import importlib, pkgutil, sys, traceback, perceptron
for module in pkgutil.walk_packages(perceptron.__path__, "perceptron."):
    if not any(part in module.name for part in (".fast.", ".estimator")):
        importlib.import_module(module.name)
for rule in perceptron.RULES:
    run = perceptron.train("xor", rule=rule, rounds=3)
    texts = [run.export(form) for form in ("text", "csv", "latex", "json", "svg", "html", "python")]
try:
    perceptron.train("and", rate=str(10**5000 // 10**4990) + "x")
except perceptron.InputError:
    result = ["numpy" in sys.modules, traceback.format_exc().splitlines()[-1][:28]]
"""


def test_hand_sized_work_needs_no_library(visit):
    assert in_pyodide(visit("#data=and"), WITHOUT_LIBRARIES) == [
        False,
        "perceptron.errors.InputError",
    ]


def test_the_whole_package_gives_the_same_results_in_the_browser(visit):
    page = visit("#data=and")
    fetch_libraries(page)
    there, here = in_pyodide(page, TOUR.read_text("utf-8")), runpy.run_path(TOUR)["result"]
    assert there.keys() == here.keys()
    for name in here:
        assert there[name] == here[name], name
