"""Each picture is read back from its SVG, and compared with what the learner predicts."""

import numpy as np
import pytest

from perceptron import RULES, train
from perceptron.explaining.moments import moment_at
from perceptron.views.figures.plot import Plot
from perceptron.views.figures.scene import Scene
from perceptron.views.figures.spaces import space_for
from tests.pictures import Picture

TWO = [[1, -2, 0], [0.5, 3, 1], [-1, 1, 0], [2, 0.25, 1], [-2, -1, 0], [3, -1.5, 1], [0, 2, 0]]
THREE = [[*row[:2], name] for row, name in zip(TWO, "abcbcab")]
BOTH = [[*row, int(row[1] > 0)] for row in TWO]
SEPARATE = [[1, 0.5, 1], [0.5, 2, 1], [-1, 0.5, 0], [0.5, -2, 0]]
ON_A_LINE = [[-2, 0], [-1, 0], [1.5, 1], [3, 1]]
WIRED = {"rule": "network", "activation": "step", "weights": "1,0.2,-0.7;-0.3,1,0.4;-1,2,-0.5"}

ONE_UNIT = [
    *({"rule": rule} for rule in RULES if rule not in ("multiclass", "softmax", "network")),
    {"threshold": -0.5, "margin": 1},
    {"rule": "adaline", "labels": "binary", "rate": 0.05},
    {"rule": "sigmoid", "output": "tanh", "scale": "standard"},
]
IN_THE_PLANE = [
    *ONE_UNIT,
    {"extra": "quadratic"},
    {"extra": "product", "scale": "standard", "rule": "adaline", "labels": "binary"},
    *({"rule": rule, "rows": THREE} for rule in ("multiclass", "softmax")),
    {"rule": "multiclass"},
    {"rule": "multiclass", "rows": THREE, "extra": "product"},
    {"rule": "network", "activation": "tanh", "rate": 0.2, "rounds": 12},
    {"rule": "network", "activation": "tanh", "rows": THREE, "rounds": 12},
    {"rule": "network", "activation": "tanh", "output": "linear", "rate": 0.05, "rounds": 12},
    WIRED,
    {**WIRED, "rows": BOTH, "label": "3,4", "weights": WIRED["weights"] + ";1,1,-1.5"},
    {"rows": BOTH, "label": "3,4"},
    {"rule": "network", "activation": "tanh", "rows": BOTH, "label": "3,4", "rounds": 12},
]


def run_of(rows=TWO, rounds=3, **more):
    return train(rows, rounds=rounds, start="random", **more)


def name_of(more):
    return ",".join(f"{name}={value}" for name, value in more.items() if name != "rows")


def some_steps(run):
    return [next(run.steps(number, number)) for number in (3, run.last_step)]


def predicted(run, w, x):
    """The place of the class that the learner gives a row, if its answer is a class."""
    answer = run.model.answer(run.model.forward(w, x)[-1].nets)
    return run.model.targets.index(answer) if answer in run.model.targets else None


def row_at(run, across, up):
    """The row at a point of the plot. The axes are in standard deviations if the inputs are."""
    features = run.data.features
    if features.means:
        across, up = np.array([across, up]) * features.deviations[:2] + features.means[:2]
    return list(map(float, run.row_for([float(across), float(up)])))


def assert_at(found, expected):
    """The same points in any order, to a third of a pixel."""
    assert len(found) == len(expected)
    assert all(min(abs(point - other) for other in found) < 0.3 for point in expected)


@pytest.mark.parametrize("more", IN_THE_PLANE, ids=name_of)
def test_each_part_of_the_plane_has_the_colour_of_the_class_predicted_there(more):
    run, seen = run_of(**more), set()
    for step in some_steps(run):
        picture, w = Picture(Plot(run).svg(step.number, Scene())), list(map(float, step.after))

        def answer(across, up, w=w):
            return predicted(run, w, row_at(run, across, up))

        for point, expected in picture.samples(40, answer, within=6):
            if expected is not None or run.data.codes:  # A dead band has its edges drawn instead.
                assert picture.shade(point) == expected
                seen.add(expected)
    assert len(seen) > 1


@pytest.mark.parametrize("more", IN_THE_PLANE, ids=name_of)
def test_rows_are_where_their_inputs_say_and_the_wrong_ones_are_ringed(more):
    run = run_of(**more)
    data = run.data
    for step in some_steps(run):
        picture = Picture(Plot(run).svg(step.number, Scene(step=step)))
        places = [picture.place(*data.floats(row)[1:3]) for row in range(len(data))]
        for own, pen in enumerate(("negative", "positive")):
            assert_at(picture.centres(pen), [p for p, t in zip(places, data.targets) if t == own])
        answers = [predicted(run, step.after, data.row(row)) for row in range(len(data))]
        wrong = [p for p, answer, t in zip(places, answers, data.targets) if answer != t]
        assert_at(picture.centres("wrong"), wrong)
        assert f": {len(wrong)} wrong" in picture.description
        assert_at(picture.centres("current"), [places[step.row]])


@pytest.mark.parametrize("more", ONE_UNIT, ids=name_of)
def test_the_arrow_is_along_w_from_the_boundary_to_the_side_that_fires(more):
    run = run_of(**more)
    step = next(run.steps(run.last_step))
    picture = Picture(Plot(run).svg(step.number, Scene(vector=True)))
    [foot, tip], [barb, point, _other] = picture.pieces("vector")
    assert point == tip and abs(barb - foot) < abs(tip - foot)
    way, w = np.subtract(picture.value(tip), picture.value(foot)), np.array(step.after[1:], float)
    assert way / np.hypot(*way) == pytest.approx(w / np.hypot(*w), abs=0.01)
    assert predicted(run, step.after, row_at(run, *picture.value(tip))) == 1
    assert predicted(run, step.after, row_at(run, *picture.value(2 * foot - tip))) == 0


def test_the_lines_are_where_net_is_0_now_and_before_and_where_it_meets_the_margin():
    run = run_of(margin=1)
    step = [each for each in run.steps() if each.updated][-1]
    picture = Picture(Plot(run).svg(step.number, Scene(step=step)))

    def nets(pen, w):
        ends = [picture.value(end) for piece in picture.pieces(pen) for end in piece]
        return sorted(float(np.dot(w, [1, *end])) for end in ends)

    assert nets("boundary", step.after) == pytest.approx([0, 0], abs=0.03)
    assert nets("old", step.before) == pytest.approx([0, 0], abs=0.03)
    assert nets("guide", step.after) == pytest.approx([-1, -1, 1, 1], abs=0.03)


@pytest.mark.parametrize("rule", ["standard", "adaline", "network", "multiclass", "softmax"])
def test_with_three_inputs_a_row_is_at_its_net_or_at_its_classs_lead(rule):
    run = run_of([[x, y, x * y, t] for x, y, t in TWO], rule=rule, rate=0.05)
    picture = Picture(Plot(run).svg(5, Scene()))
    for own, pen in enumerate(("negative", "positive")):
        rows = [run.data.row(row) for row, t in enumerate(run.data.targets) if t == own]
        nets = [run.model.forward(run.weights_at(5), x)[-1].nets for x in rows]
        expected = [float(net[0] if len(net) == 1 else net[own] - net[1 - own]) for net in nets]
        found = [picture.across(centre.real) for centre in picture.centres(pen)]
        assert found == pytest.approx(expected, abs=picture.across[1] / 3)
        if run.model.outputs == 1:
            shades = [picture.shade(centre) for centre in picture.centres(pen)]
            assert shades == [predicted(run, run.weights_at(5), x) for x in rows]


WITH_TWO_WEIGHTS = [
    *({"rows": SEPARATE, "rule": "fixed", "threshold": each} for each in (0.5, 0, -0.25)),
    {"rows": SEPARATE, "rule": "classic"},
    {"rows": SEPARATE, "rule": "fixed", "threshold": 0.25, "margin": 0.5},
    {"rows": SEPARATE, "rule": "adaline", "labels": "binary", "learn": "no", "rate": 0.1},
    *({"rows": ON_A_LINE, "write": each} for each in ("bias", "threshold")),
    {"rows": ON_A_LINE, "rule": "deadband"},
    {"rows": ON_A_LINE, "rule": "sigmoid", "write": "threshold"},
]


def weights_for(run, across, up):
    """The weights at a point of weight space."""
    if not run.rule.learn:
        return [float(run.start[0]), across, up]
    return [up if run.rule.write == "bias" else -up, across]


def failing_rows(run, w):
    """Those that are wrong, or within the margin."""
    rows = [run.data.floats(row) for row in range(len(run.data))]
    return sum(
        predicted(run, w, x) != t or 0 < run.rule.margin >= abs(np.dot(w, x))
        for x, t in zip(rows, run.data.targets)
    )


@pytest.mark.parametrize("more", WITH_TWO_WEIGHTS, ids=name_of)
def test_weight_space_is_green_where_every_row_is_right_and_darker_for_each_that_is_not(more):
    run = run_of(**more)
    picture, seen = Picture(space_for(run).svg(moment_at(run, 0))), set()

    def failures(across, up):
        return failing_rows(run, weights_for(run, across, up))

    for point, count in picture.samples(120, failures, within=1):
        assert picture.count("works", point) == (count == 0)
        assert picture.count("shade", point) == count
        seen.add(count)
    assert 0 in seen and len(seen) > 1
    assert ("every row is right" in picture.words) == (not run.rule.margin)


@pytest.mark.parametrize("more", WITH_TWO_WEIGHTS, ids=name_of)
def test_the_path_through_weight_space_is_the_runs(more):
    run = run_of(**more)
    steps = list(run.steps(1, 4))
    picture = Picture(space_for(run).svg(moment_at(run, 4)))
    slack = abs(picture.across[1]) / 2 + abs(picture.up[1]) / 2
    visited = [run.start, *(step.after for step in steps if step.updated)]
    path = [*picture.pieces("updates")[0], *picture.centres("positive")]
    for point, w in zip(path, [*visited, steps[-1].after], strict=True):
        assert weights_for(run, *picture.value(point)) == pytest.approx(w, abs=slack)


def test_a_row_that_is_always_on_the_margin_leaves_no_area():
    run = train([[0, 0, 1], [1, 1, 0]], rule="fixed", threshold=-1, margin=1, rounds=3)
    picture = Picture(space_for(run).svg(moment_at(run, 0)))
    assert run.mistakes[0] == run.rounds and not picture.pieces("works")
    assert "No area in this view clears the margin." in picture.words


def test_weights_that_work_only_on_an_edge_are_not_denied():
    run = train([[1, 0, 1], [-1, 0, 1], [0, 1, 0]], rule="fixed")
    assert run.errors == 0
    assert "No area in this view has every row right." in space_for(run).svg(moment_at(run, 0))


@pytest.mark.parametrize(
    "more",
    [
        *({"activation": each, "rate": 0.3} for each in ("sigmoid", "tanh", "relu")),
        {"activation": "tanh", "output": "linear", "rate": 0.05},
        WIRED,
    ],
    ids=name_of,
)
def test_hidden_space_has_each_row_at_its_hidden_outputs_and_in_its_predicted_colour(more):
    run = run_of(**{"rule": "network", "hidden": 2, "rounds": 40} | more)
    picture, seen = Picture(space_for(run).svg(moment_at(run, None))), set()
    for own, pen in enumerate(("negative", "positive")):
        rows = [run.data.floats(row) for row, t in enumerate(run.data.targets) if t == own]
        places = [picture.place(*run.model.forward(run.end, x)[0].outputs) for x in rows]
        assert_at(picture.centres(pen), places)
        answers = [predicted(run, run.end, x) for x in rows]
        assert list(map(picture.shade, places)) == answers
        seen |= set(answers)
    assert seen == {0, 1}
