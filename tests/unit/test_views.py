"""Plots and exports."""

import csv
import gzip
import io
import json
import math
import re
from fractions import Fraction
from xml.etree import ElementTree

import markdown
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from perceptron import Perceptron, train
from perceptron.core.float32 import Float32
from perceptron.core.numbers import in_full, parse_number
from perceptron.views.figures.dots import Dots
from perceptron.views.figures.fit import FitPlot
from perceptron.views.figures.geometry import SIDE, Frame
from perceptron.views.figures.plot import Plot
from perceptron.views.figures.regions import Plane
from perceptron.views.figures.scene import Scene
from tests.oracles import cloud

HOSTILE = ["<img onerror=alert(1)>", "=1+1", "'\\\"]|&%$_{"]
FRAME = Frame(-1, -1, 3, 3)


def hostile_run():
    return train([[0, 1, "</svg><b>"], [1, 0, "@x"]], names=HOSTILE)


def paths(svg, pen):
    return "".join(e.get("d") for e in ElementTree.fromstring(svg).iter() if e.get("class") == pen)


def covers(polygon, x, y):
    edges = zip(polygon, polygon[1:] + polygon[:1], strict=True)
    return (
        sum(
            (y0 > y) != (y1 > y) and x < x0 + (y - y0) * (x1 - x0) / (y1 - y0)
            for (x0, y0), (x1, y1) in edges
        )
        % 2
    )


@given(st.tuples(*[st.integers(-4, 4)] * 4))
@example((-1, 2, 0, 0))  # Upright.
@example((-1, 0, 2, 0))  # Level.
@example((99, 1, 1, 0))  # Off the screen.
@example((0, 0, 0, 1))  # The axes themselves.
def test_the_shaded_region_is_where_net_is_positive(w):
    polygons = Plane(train("and", extra="product", tie="negative"), FRAME).regions(w).polygons[1]
    for x, y in np.random.default_rng(0).uniform(-1, 2, (60, 2)).tolist():
        if abs(net := w[0] + w[1] * x + w[2] * y + w[3] * x * y) > 0.03:
            assert any(covers(polygon, *FRAME.place(x, y)) for polygon in polygons) == (net > 0)


@pytest.mark.parametrize(
    ("tie", "wrong", "shaded"), [("positive", 3, True), ("negative", 1, False)]
)
def test_with_zero_weights_the_tie_decides_the_whole_plot(tie, wrong, shaded):
    svg = Plot(train("and", tie=tie)).svg(0, Scene())
    assert f"{wrong} wrong" in svg and "no boundary" in svg
    assert bool(paths(svg, "fires")) == shaded


@pytest.mark.parametrize(("tie", "wrong"), [("positive", 0), ("negative", 1)])
def test_a_point_exactly_on_the_line_follows_the_tie(tie, wrong):
    run = train("and", weights="0.1,0.2", threshold="0.3", tie=tie)
    assert f"{wrong} wrong" in Plot(run).svg(0, Scene())


@pytest.mark.parametrize("table", ["01", "00010111", "0" * 63 + "1"])
def test_other_numbers_of_inputs_put_each_class_on_its_own_side(table):
    run = train(table, margin="0.5")
    svg = Plot(run).svg(run.last_step, Scene())
    for pen, side in (("positive", 1), ("negative", -1)):
        *lefts, _legend = map(float, re.findall(r"M(-?[\d.]+)", paths(svg, pen)))
        assert len(lefts) == table.count("1" if side > 0 else "0")
        assert all(side * (left + Plot(run).radius - 173) > 0 for left in lefts)
    assert "net input" in svg


def test_a_thinned_plot_says_so():
    assert "Showing 1,000 of 50,000 rows" in train(cloud(50_000, 2, 0), rounds=1).export("svg")


def test_the_table_is_the_homework_table():
    run = train("and", rule="fixed", weights="0.3,-0.1", threshold="0.2", rate="0.1")
    lines = run.export("csv").splitlines()
    assert lines[0] == "step,round,x1,x2,target,net,output,error,w1,w2"
    assert lines[3] == "3,1,1,0,0,0.1,1,-1,0.2,-0.1"
    assert len(lines) == 21


def table_of(run, **view):
    return list(csv.DictReader(io.StringIO(run.export("csv", **view).lstrip("\ufeff"))))


def test_a_networks_table_has_the_books_deltas_and_can_leave_them_or_the_weights_out():
    run = train(book="han-kamber")
    [line] = table_of(run, decimals=4)
    assert [line[name] for name in ("δ", "δ1", "δ2")] == ["0.1312", "-0.0087", "-0.0065"]
    assert set(line) - set(*table_of(run, table="no-deltas")) == {"δ", "δ1", "δ2"}
    assert len(set(line) - set(*table_of(run, table="no-weights"))) == 11


@pytest.mark.parametrize("loss", ["squared", "full-squared"])
def test_the_squared_errors_add_up_at_the_end_of_each_round(loss):
    lines = table_of(train("or", rule="adaline", rate=0.1, rounds=2, loss=loss))
    squares = [(float(each["target"]) - float(each["output"])) ** 2 for each in lines]
    assert [float(each["squared error"]) for each in lines] == pytest.approx(squares)
    totals = [float(each["round total"] or 0) for each in lines]
    assert totals == pytest.approx([0, 0, 0, sum(squares[:4]), 0, 0, 0, sum(squares[4:])])


@pytest.mark.parametrize("form", ["text", "table", "markdown", "latex", "csv"])
def test_one_setting_rounds_every_float(form):
    run = train([[0.1, 0.3], [0.2, 0.7], [0.7, 0.2]], rule="network", rounds=3)
    assert not re.search(r"\.\d{3}", run.export(form, decimals=2))
    assert bool(re.search(r"\.\d{12}", run.export(form))) == (form == "csv")


def test_json_is_rounded_only_when_asked_and_its_exact_part_never():
    run = train([[1, 0.5]], rule="adaline", rate="1/3", rounds=1)
    whole, short = (json.loads(run.export("json", decimals=n)) for n in (None, 2))
    assert (whole["bias"], short["bias"], short["exact"]) == (1 / 6, 0.17, whole["exact"])


def test_exact_numbers_are_not_rounded_and_latex_writes_powers_of_ten():
    assert "1/3" in train("and", rate="1/3").export("table", decimals=2)
    latex = train([[1, 0.5]], rule="adaline", rate="3e-9", rounds=1).export("latex")
    assert r"$1.5 \times 10^{-9}$" in latex and "e-0" not in latex


@pytest.mark.parametrize("rule", ["adaline", "network"])
def test_the_fitted_curve_is_the_models_output(rule):
    model = Perceptron(rule=rule, scale="standard", rounds=30).fit([[1], [2], [4]], [0.5, 3, 2.5])
    plot = FitPlot(model.run_)
    drawn = paths(plot.svg(model.run_.last_step, Scene()), "boundary")
    points = np.array(re.findall(r"-?[\d.]+", drawn), dtype=float).reshape(-1, 2)[
        :-2
    ]  # Less the key.
    inputs = plot.frame.left + plot.frame.width * points[:, 0] / SIDE
    inputs = inputs * np.std([1, 2, 4]) + np.mean([1, 2, 4])
    heights = [plot.frame.place(0, y)[1] for y in model.predict(inputs[:, None])]
    assert len(points) > 50 and points[:, 1] == pytest.approx(heights, abs=0.3)


def test_with_several_inputs_a_rows_target_is_across_and_its_output_is_up():
    run = train([[1, 2, 0.5], [2, 1, 1.5]], rule="adaline", weights="0.2,0.3", rounds=1)
    plot = FitPlot(run)
    drawn = paths(plot.svg(0, Scene(step=next(run.steps()))), "current")
    left, top = map(float, re.findall(r"[\d.]+", drawn)[:2])
    half = plot.radius * 1.45 + 5
    assert (left + half, top + half) == pytest.approx(plot.frame.place(0.5, 0.8), abs=0.1)


def test_what_floats_leave_of_a_zero_is_not_shown():
    run = train([[1, 1, 0.5]], rule="adaline", weights="0.1,0.2", bias=-0.3, rounds=1)
    assert next(run.steps()).net != 0 and "e-" not in run.export("table")
    assert "1.6e-19" in train([[1.6e-19, 1]], rule="adaline", rounds=1).export("table")


def test_names_stay_text_in_svg_and_notebooks():
    run = hostile_run()
    picture = ElementTree.fromstring(run.export("svg"))
    assert HOSTILE[0] in picture.itertext() and not re.search("href|url\\(", run.export("svg"))
    assert "<img onerror" not in run._repr_html_() + run.export("html")
    assert (
        '<img src="data:image/svg+xml;base64,' in run._repr_html_()
    )  # Untrusted notebooks keep it.
    assert "Trained" in run._repr_html_()


def test_names_stay_text_in_tables():
    run = hostile_run()
    assert next(csv.reader(io.StringIO(run.export("csv"))))[2:4] == [HOSTILE[0], "'=1+1"]
    html = markdown.markdown(run.export("markdown"), extensions=["tables"])
    assert [cell.text for cell in ElementTree.fromstring(html).iter("th")][2:4] == HOSTILE[:2]
    latex = train([[1, 1]], names=["\\input{a}%&_", "y"]).export("latex")
    assert r"\textbackslash{}input\{a\}\%\&\_" in latex
    assert json.loads(run.export("json"))["inputs"] == HOSTILE[:2]


def test_the_svg_is_of_the_step_that_is_asked_for():
    run = train("and", rule="fixed", weights="0.3,-0.1", threshold="0.2", rate="0.1")
    assert "w = (0.2, 0)" in run.export("svg", step=7) and "w = (0.1, 0.1)" in run.export("svg")


def test_a_csv_opens_rightly_in_a_spreadsheet():
    text = train([[1, 2, 0], [3, 1, 1]], names=["키", "b", "y"], rate="1/3").export("csv")
    assert text.startswith("\ufeff") and "/" not in text and "-0.3333333333333333" in text


def test_korean_latex_says_what_it_needs():
    assert "kotex" in train([[1, 0], [3, 1]], names=["키", "y"]).export("latex")


def test_tables_can_show_only_updates_their_changes_and_the_start():
    lines = train("and").export("csv", table="updates,changes,start").splitlines()
    assert lines[0].endswith("Δw1,Δw2,Δb,w1,w2,b") and lines[1] == "0" + "," * 11 + "0,0,0"
    assert len(lines) == 2 + 11 and lines[3] == "4,1,1,1,1,-1,0,1,1,1,1,1,1,0"


def test_a_figure_file_is_small_and_asks_for_nothing():
    run = train("and", rule="fixed", weights="0.3,-0.1", threshold="0.2", rate="0.1")
    html = run.export("html", show="plot,controls,verdict,step,neuron,table,chart,log")
    assert len(gzip.compress(html.encode())) <= 30_000 and html.count('type="radio"') == 21
    assert re.findall(r'(?:src|href)="([^"]*)', html) == ["data:,"]
    assert 'href="https://a.example/#data=and' in run.export("html", site="https://a.example/")
    assert "Only the " in train("outlier").export("html")


def test_the_neuron_never_clips_a_number():
    run = train("and", numbers="float64", weights="0.1,0.2", threshold="0.30000000000000007")
    step = next(each for each in run.steps() if 0 < abs(each.net) < 1e-15)
    assert f"{step.net:.6g}".replace("-", "−") in run.export("svg", show="neuron", step=step.number)


@given(st.fractions(-(10**9), 10**9, max_denominator=10**9))
def test_a_written_number_reads_back_and_rounds_to_the_nearest_float32(value):
    assert parse_number(in_full(value)) == value
    near = np.float32(Float32.nearest(value))
    others = [np.nextafter(near, np.float32(way)) for way in (-math.inf, math.inf)]
    assert all(
        abs(Fraction(float(near)) - value) <= abs(Fraction(float(o)) - value) for o in others
    )


AND_OR = [[0, 0, 0, 0], [0, 1, 0, 1], [1, 0, 0, 1], [1, 1, 1, 1]]


def test_a_row_with_one_wrong_output_is_on_the_wrong_side():
    run = train(AND_OR, label="3,4")
    dots = Dots(run, run.data)
    always_0_and_1 = [-1, 0, 0, 2, 0, 0]
    assert dots.nets(always_0_and_1, dots.rows) == [-2, 1, 1, -1]


def test_the_net_axis_is_cut_where_the_class_changes():
    run = train("01", rule="adaline", labels="binary")
    svg = ElementTree.fromstring(Plot(run).svg(run.last_step, Scene()))
    line = next(each.get("d") for each in svg.iter() if each.get("class") == "boundary")
    across = [float(x) for x in re.findall(r"[ML](-?[\d.]+)", line)[:2]]
    assert across == pytest.approx([SIDE / 2] * 2)  # The frame is centred on 0.5.


def test_with_two_labels_each_row_lies_in_its_own_region():
    run, frame = train(AND_OR, label="3,4", margin="0.5"), Frame(-1, -1, 3, 3)
    polygons = Plane(run, frame).regions(run.end).polygons
    for row, own in zip(AND_OR, run.data.targets, strict=True):
        x, y = frame.place(*row[:2])
        [corners] = polygons[own]
        edges = zip(corners, corners[1:] + corners[:1], strict=True)
        sides = {(x1 - x0) * (y - y0) > (y1 - y0) * (x - x0) for (x0, y0), (x1, y1) in edges}
        assert len(sides) == 1
