"""A figure file stores what repeats once, and each of its pages is still the whole drawing."""

import re
from decimal import Decimal
from html.parser import HTMLParser
from xml.etree.ElementTree import TreeBuilder

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron import train
from perceptron.explaining import explain
from perceptron.explaining.moments import moment_at, phases_of
from perceptron.views.figures.drawing import lines, stroke
from perceptron.views.figures.gallery import Gallery, figures_of
from perceptron.views.markup import h, join
from perceptron.views.page.overlay import overlay
from perceptron.views.page.short_paths import short_paths
from perceptron.views.text.working import working

EVERYTHING = "plot,controls,verdict,step,neuron,space,table,chart,log"
THREE = [[0, 0, "a"], [2, 0, "b"], [0, 2, "c"]]
WIRED = {"hidden": 2, "activation": "step", "weights": "1,1,-0.5;1,1,-1.5;1,-1,-0.5"}
ODD_NAMES = [[0, 1, "</g><svg>"], [1, 0, "M1.00 2.00L3.00 4.00"]]


class Reader(HTMLParser):
    def __init__(self):
        super().__init__()
        self.tree = TreeBuilder()

    def handle_starttag(self, tag, attributes):
        self.tree.start(tag, dict(attributes))
        if tag in ("input", "link", "meta"):
            self.tree.end(tag)

    def handle_endtag(self, tag):
        assert self.tree.end(tag).tag == tag

    def handle_data(self, text):
        self.tree.data(text)


def parsed(markup):
    reader = Reader()
    reader.feed(f"<root>{markup}</root>")
    return reader.tree.close()


def box(file, name):
    return file.find(f".//*[@id='{name}']")


def absolute(path):
    """Path data with each straight line as the place where it ends."""
    found, x, y = [], 0, 0
    for letter, text in re.findall("([A-Za-z])([^A-Za-z]*)", path):
        numbers = [Decimal(each) for each in re.findall(r"-?[\d.]+", text)]
        if letter in "ML":
            x, y = numbers
        elif letter in "hvl":
            x += 0 if letter == "v" else numbers[0]
            y += 0 if letter == "h" else numbers[-1]
        found.append(("L", x, y) if letter in "Lhvl" else (letter, *numbers))
    return found


def shown(parent, page=None):
    """What is inside an element on a page, without the wrappers that say so."""
    found = []
    for child in parent:
        classes = child.get("class", "").split()
        if "on" not in classes:
            attributes = child.attrib | {"d": absolute(child.get("d", ""))}
            found.append((child.tag, attributes, child.text, shown(child, page), child.tail))
        elif f"p{page}" in classes:
            assert child.tag == ("g" if parent.tag in ("svg", "g") else "div")
            found += shown(child, page)
    return found


def assert_pages_are(run, pages, grid=None, **view):
    file = parsed(run.figure(show=EVERYTHING, grid=grid and f"{grid[0]}x{grid[1]}", **view))
    assert len(file.findall(".//input[@type='radio']")) == len(pages) > 1
    gallery = Gallery(run, run.verdict, None, grid)
    gallery.has_low_chart = True
    for page, (step, phase) in enumerate(pages):
        moment = moment_at(run, step, phase)
        assert shown(box(file, "step"), page) == shown(parsed(working(explain(run), moment)))
        for name in figures_of(run):
            whole = parsed(gallery.svg(name, moment))
            description = whole[0].attrib.pop("aria-label")
            whole[0].set("aria-hidden", "true")
            spoken, drawing = shown(box(file, name), page)
            assert spoken[1]["aria-label"] == description
            assert [drawing] == shown(whole)


@pytest.mark.parametrize(
    ("data", "settings"),
    [
        ("and", {}),
        ("and", {"learn": "no", "threshold": 1}),
        ("and", {"rule": "deadband"}),
        ("and", {"rule": "hebb"}),
        ("and", {"rule": "sigmoid"}),
        ("xor", {"extra": "product"}),
        ("01101001", {}),
        (THREE, {"rule": "multiclass"}),
        (THREE, {"rule": "softmax"}),
        ([[0, 0, 0, 0], [0, 1, 0, 1], [1, 1, 1, 1]], {"label": "3,4"}),
        ([[0, 1], [1, 2.5], [2, 5]], {"rule": "adaline", "targets": "numbers"}),
        ("xor", {"rule": "network"}),
        (THREE, {"rule": "network", "hidden": "2,2"}),
        ("xor", {"rule": "network", **WIRED}),
        (ODD_NAMES, {}),
    ],
)
def test_each_page_is_the_whole_drawing_of_its_step(data, settings):
    run = train(data, rounds=2, **settings)
    assert_pages_are(run, [(step, None) for step in range(run.last_step + 1)])


def test_so_is_each_page_of_pictures():
    run = train([[1, 1, 0, 0, "a"], [1, 0, 1, 0, "b"]], rounds=1)
    assert_pages_are(run, [(0, None), (1, None), (2, None)], grid=(2, 2))


def test_so_is_each_phase():
    run = train([[0, 1, 0], [1, 0, 1]], rule="network", rounds=1)
    phases = range(1, len(phases_of(run.model)) + 1)
    pages = [(step, phase) for step in (1, 2) for phase in phases]
    assert_pages_are(run, [(0, None), *pages], by="phase")


def test_a_page_marks_its_own_steps_line_of_the_table():
    file = train("and", rounds=1).figure(show="plot,controls,table", by="phase")
    marked = re.findall(r'#page-(\d+):checked\) \[data-step="(\d+)"\]', file)
    steps = re.search(r'data-steps="([^"]*)"', file)[1].split()
    assert marked == [(str(page), step) for page, step in enumerate(steps)]
    assert len(steps) > 5 and steps[-1] == "4"


def test_what_every_page_has_is_written_once():
    text = train("xor", rule="network", rounds=2).figure()
    assert text.count('rotate(-90)">x₂<') == text.count('class="plot') == 1
    assert len(train("and").figure().encode()) < 42_000


LETTERS = st.sampled_from("abc").map(h.p)
GROUPS = st.recursive(LETTERS, lambda inner: st.lists(inner, max_size=4).map(h.div), max_leaves=6)


@given(st.lists(st.lists(GROUPS, max_size=4).map(join), min_size=1, max_size=4))
def test_pages_that_repeat_or_reorder_their_pieces_keep_their_own_order(pages):
    together = parsed(overlay(pages))
    for page, markup in enumerate(pages):
        assert shown(together, page) == shown(parsed(markup))


PLACES = st.sampled_from([0, -0.001, 0.05, -0.5, 10.5, 100, 346, -1234567.89])


@given(st.lists(st.lists(st.tuples(PLACES, PLACES), min_size=2, max_size=4), min_size=1))
def test_a_short_path_has_the_same_corners(polygons):
    path = stroke("fires", lines(polygons, "Z"))
    assert shown(parsed(short_paths(path))) == shown(parsed(path))
    assert "L" not in short_paths(path)


def test_back_and_next_are_labels_for_the_neighbouring_pages():
    file = parsed(train("and", rounds=1).figure(step=2))
    ids = [each.get("id") for each in file.iterfind(".//input[@type='radio']")]
    assert [each.get("id") for each in file.iter("input") if "checked" in each.attrib] == [ids[2]]
    for name, targets in (("back", [None, *ids[:-1]]), ("next", [*ids[1:], None])):
        labels = [label for page in range(5) for label in shown(box(file, name), page)]
        assert [label[1].get("for") for label in labels] == targets


def test_a_still_has_no_controls_and_no_script():
    file = parsed(train("and").figure(show="plot,step"))
    assert {each.tag for each in file.iter()}.isdisjoint({"input", "label", "script"})
    assert box(file, "plot")[0].get("aria-label").startswith("Plot of 4 rows with w = (2, 1)")
