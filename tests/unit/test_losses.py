"""The pictures of what is minimised, and of a boundary that is moved, against NumPy."""

import math
from itertools import pairwise
from random import Random
from xml.etree import ElementTree

import numpy as np
import pytest

from perceptron import train
from perceptron.jobs import finish
from perceptron.views.figures.geometry import SIDE, distance_to, grid_of
from perceptron.views.figures.grips import grips_drawn, hold_at, moved
from perceptron.views.figures.losses import losses_on_test_rows
from perceptron.views.figures.plot import Plot
from perceptron.views.figures.surface import measure
from tests.pictures import (
    Picture,
    images_in,
    number_in,
    outlines,
    pixels_in,
    signed_shades,
    texts_in,
)

LINE = [[-1, -0.8], [0, 0.7], [0.5, 0.6], [1, 1.9], [1.5, 1.7], [2, 3.1]]
TWO = [[1, -2, 0], [0.5, 3, 1], [-1, 1, 0], [2, 0.25, 1], [-2, -1, 0], [3, -1.5, 1], [0, 2, 0]]
X, T = np.array(LINE).T


def grid_values(picture, image):
    """What the axes read at the middle of each of an image's pixels."""
    count = len(pixels_in(image))
    middles = float(image.get("x")) + (np.arange(count) + 0.5) * float(image.get("width")) / count
    return np.meshgrid(picture.across(middles), picture.up(middles))


@pytest.mark.parametrize(
    ("more", "shade"),
    [
        ({"rule": "sigmoid"}, lambda net: 2 / (1 + np.exp(-net)) - 1),
        ({"rule": "sigmoid", "output": "tanh"}, np.tanh),
        ({"rule": "adaline"}, lambda net: net.clip(-1, 1)),
        ({"rule": "adaline", "labels": "binary"}, lambda net: (2 * net - 1).clip(-1, 1)),
    ],
)
def test_a_smooth_unit_shades_the_plane_by_its_output(more, shade):
    run = train(TWO, rounds=5, **more)
    svg = run.export("svg")
    x, y = grid_values(Picture(svg), images_in(svg)[0])
    expected = shade(run.bias + run.weights[0] * x + run.weights[1] * y)
    assert np.allclose(signed_shades(images_in(svg)[0]), expected, atol=0.03)
    assert not images_in(train(TWO).export("svg"))


def test_several_classes_are_shaded_by_the_best_outputs_lead():
    run = train([[*row[:2], name] for row, name in zip(TWO, "abcbcab")], rule="softmax", rounds=30)
    svg = run.export("svg")
    x, y = grid_values(Picture(svg), images_in(svg)[0])
    powers = np.exp([w1 * x + w2 * y + b for w1, w2, b in run.units])
    *_rest, second, best = np.sort(powers / powers.sum(axis=0), axis=0)
    pixels = pixels_in(images_in(svg)[0])
    assert np.allclose(pixels[..., 3] / 255, best - second, atol=0.03)
    assert (pixels[..., :3].argmax(axis=2) == np.array([0, 2, 1])[powers.argmax(axis=0)]).all()


def test_a_residual_goes_from_its_row_to_the_curve():
    run = train(LINE, rule="adaline", rounds=3)
    picture = Picture(run.export("svg"))
    strokes = [[picture.value(end) for end in each] for each in picture.pieces("residual")]
    expected = [[(x, t), (x, run.weights[0] * x + run.bias)] for x, t in LINE]
    assert np.allclose(strokes, expected, atol=0.02)


def test_with_more_inputs_a_residual_goes_to_the_diagonal():
    picture = Picture(train([[x, x * x, t] for x, t in LINE], rule="adaline").export("svg"))
    ends = np.array([picture.value(each[1]) for each in picture.pieces("residual")])
    assert np.allclose(ends, np.c_[T, T], atol=0.02)


@pytest.mark.parametrize("more", [{}, {"penalty": 0.5, "batch": "yes"}, {"write": "threshold"}])
def test_the_error_surfaces_contours_are_level_and_the_path_is_the_runs(more):
    run = train(LINE, rule="adaline", weights=-1, bias=3, rate=0.05, rounds=4, **more)
    picture, sign = Picture(run.export("svg", show="space")), -1 if "write" in more else 1

    def loss(point):
        w, b = picture.value(point)
        return ((T - w * X - sign * b) ** 2).sum() / 2 + more.get("penalty", 0) * w * w / 2

    points = [complex(*each) for each in np.random.default_rng(0).uniform(1, SIDE - 1, (80, 2))]
    depths = [picture.count("level", point) for point in sorted(points, key=loss)]
    assert all(b >= a - 1 for a, b in pairwise(depths)) and depths[0] + 6 < depths[-1]
    path = [picture.value(each) for each in picture.pieces("updates")[0]]
    moves = [step.after for step in run.steps() if step.update]
    assert np.allclose(path, [(w, sign * b) for b, w in [run.start, *moves]], atol=0.03)
    said = next(each for each in picture.words if each.startswith("Loss here"))
    assert number_in(said.split()[-1]) == pytest.approx(
        loss(picture.centres("positive")[0]), rel=0.03
    )
    slope, offset = np.polyfit(X, T, 1)
    assert picture.value(picture.centres("vector")[0]) == pytest.approx(
        (slope, sign * offset), abs=0.03
    )


@pytest.mark.parametrize("rule", ["adaline", "sigmoid"])
def test_the_surface_is_the_loss_at_every_point_of_its_grid(rule):
    run = train(TWO, rule=rule, bias=0.3, learn=False, rounds=3)
    frame, losses = finish(measure(run, None, None))
    weights = np.array([frame.value(*place) for place in grid_of(math.isqrt(len(losses)) - 1)])
    net, t = weights @ np.array(TWO)[:, :2].T + 0.3, np.array(TWO)[:, 2]
    errors = 2 * t - 1 - net if rule == "adaline" else t - 1 / (1 + np.exp(-net))
    assert losses == pytest.approx((errors**2).sum(axis=1) / 2)


def test_a_path_that_runs_away_is_drawn_only_where_it_went():
    run = train(LINE, rule="adaline", weights=-1, bias=3, rate=1.5, batch="mean", rounds=25)
    picture = Picture(run.export("svg", show="space"))
    points = [each[::-1] for each in (run.start, *(each.weights for each in run.history))]
    stretches = [each for each in picture.pieces("updates") if abs(each[0] - each[1]) > 5]
    middles = [picture.value((a + b) / 2) for each in stretches for a, b in pairwise(each)]
    assert len(middles) == run.rounds and abs(points[-1][0]) > 1e5
    assert all(min(distance_to(at, *move) for move in pairwise(points)) < 0.02 for at in middles)


def test_a_long_path_goes_on_by_the_ends_of_rounds_and_says_so():
    run = train(LINE, rule="adaline", rate=0.001, rounds=100)
    picture = Picture(run.export("svg", show="space"))
    path = [picture.value(each) for each in picture.pieces("updates")[0]]
    assert np.allclose(path[-30:], [each.weights[::-1] for each in run.history[-30:]], atol=0.01)
    assert (
        len(path) == 402 + 34 and "After step 401, the path joins ends of rounds." in picture.words
    )
    assert "joins" not in run.export("svg", show="space", step=401)


@pytest.mark.parametrize("rule", ["adaline", "sigmoid"])
def test_the_test_loss_is_that_of_the_held_out_rows_at_each_rounds_end(rule):
    more = {"loss": "cross-entropy"} if rule == "sigmoid" else {}
    run = train(TWO[:4], test=TWO[4:], rule=rule, rounds=6, **more)
    x, t = np.array(TWO[4:])[:, :2], np.array(TWO[4:])[:, 2]
    expected = {}
    for number, each in enumerate(run.history, 1):
        net = x @ each.weights[1:] + each.weights[0]
        losses = np.log1p(np.exp(net)) - t * net if more else (2 * t - 1 - net) ** 2 / 2
        expected[number] = losses.mean()
    assert finish(losses_on_test_rows(run)) == pytest.approx(expected)
    texts = texts_in(run.export("svg", show="chart", step=9))
    assert texts[-3:] == [
        "Round 2:",
        f"training: {run.loss[1] / 4:.4g}",
        f"test: {expected[2]:.4g}",
    ]


def test_test_rows_with_numbers_as_targets_have_their_own_targets():
    run = train(LINE[:4], test=LINE[4:], rule="adaline", loss="full-squared", rounds=450)
    losses = finish(losses_on_test_rows(run))
    assert losses[450] == pytest.approx(run.kept.test_score) and 100 < len(losses) <= 201
    number = max(each for each in losses if each <= 9)
    assert number < 9 and f"Round {number}:" in texts_in(run.export("svg", show="chart", step=36))


@pytest.mark.parametrize("seed", range(12))
def test_a_boundary_follows_the_pointer(seed):
    source = Random(seed)
    stretch = source.choice([1, 300])
    more = source.choice([{}, {"rule": "adaline", "labels": "binary", "rate": 1e-9}])
    plot = Plot(train([[x * stretch, y, t] for x, y, t in TWO], rounds=1, **more))
    w = [source.uniform(-0.5, 0.5), source.uniform(-2, 2) / stretch, source.uniform(1, 2)]
    before, cut = plot.slope(w), plot.run.model.cut
    line, grips = map(outlines, ElementTree.fromstring(f"<g>{grips_drawn(before)}</g>"))
    middle, grip = np.mean(line[0]), np.mean(grips[seed % 2][:2])
    target = source.uniform(40, 300), source.uniform(40, 300)

    slid = moved(hold_at(before, (middle.real, middle.imag)), target, plot.frame, w, cut)
    assert slid[1:] == w[1:] and distance_to(target, *plot.slope(slid).cut()[1]) < 2
    turned = plot.slope(moved(hold_at(before, (grip.real, grip.imag)), target, plot.frame, w, cut))
    for point in (target, (middle.real, middle.imag)):
        assert distance_to(point, *turned.cut()[1]) < 3
    assert math.hypot(*turned[1:]) == pytest.approx(math.hypot(*before[1:]), rel=0.02)
    # The side that fires turns with the line.
    old, new = (grip - middle) * 1j, (complex(*target) - middle) * 1j
    sides = [
        slope.at(((middle + way).real, (middle + way).imag)) > 0
        for slope, way in ((before, old), (turned, new))
    ]
    assert sides[0] == sides[1]
    away = middle + 30 * old / abs(old)
    assert hold_at(before, (away.real, away.imag)) is None
