"""Each diagram is read back from its SVG, and compared with backpropagation in NumPy."""

import re
from itertools import chain, combinations
from xml.etree import ElementTree

import numpy as np
import pytest

from perceptron import InputError, train
from perceptron.explaining import explain
from perceptron.explaining.moments import Focus, focus_named, moment_at, numbers_of, phases_of
from perceptron.views.figures.gallery import LOW, NARROW, TALL, diagram_for
from perceptron.views.figures.plots import plot_for
from perceptron.views.text.working import working
from tests.pictures import SVG, images_in, number_in, outlines, signed_shades, texts_in

ROWS = [[1, -2, 0], [0.5, 3, 1], [-1, 1, 0], [2, 0.25, 1]]
# Each unit's weights and then its bias.
W, V = np.array([[0.5, -0.4, 0.8], [-0.9, 0.3, -0.2]]), np.array([[1.2, -0.7, 0.3]])
SMALL = {"rule": "network", "weights": [*W.tolist(), *V.tolist()], "rate": 2, "rounds": 1}
LETTERS = [[1, 1, 1, 0, 1, 0, "T"], [1, 0, 0, 1, 1, 1, "L"], [0, 1, 0, 0, 1, 0, "I"]]


def sigmoid(net):
    return 1 / (1 + np.exp(-net))


X = np.array([1, -2, 1])
H = sigmoid(W @ X)
OUT = sigmoid(V @ [*H, 1])
DELTA = (0 - OUT) * OUT * (1 - OUT)
CHANGE_V = 2 * np.outer(DELTA, [*H, 1])
HIDDEN_DELTAS = H * (1 - H) * V[0, :2] * DELTA
CHANGE_W = 2 * np.outer(HIDDEN_DELTAS, X)


def diagram(run, size=TALL, grid=None):
    return diagram_for(explain(run), plot_for(run), grid, size)


def wires_in(svg):
    paths = ElementTree.fromstring(svg).iter(f"{SVG}path")
    return [each for each in paths if each.get("class") in ("excites", "inhibits")]


def numbers_on_wires(run, **moment):
    """Each number that stands on a wire, by that wire's unit and input."""
    drawn, found = diagram(run), {}
    svg = ElementTree.fromstring(drawn.svg(moment_at(run, 1, **moment)))
    for text in svg.iter(f"{SVG}text"):
        if text.get("font-size") == "11.5" and re.fullmatch(r"[−+\d.e]+", text.text):
            place = float(text.get("x")), float(text.get("y")) - 4
            found[numbers_of(run.model, drawn.part_at(place))] = number_in(text.text)
    return found


def by_wire(matrix, first_unit):
    return {
        (unit, (place + 1) % len(row)): pytest.approx(value, rel=0.05)
        for unit, row in enumerate(matrix, first_unit)
        for place, value in enumerate(row)
    }


def arithmetic(run, *moment, **more):
    lines = re.findall(
        r'<p class="formula">(.*?)</p>', working(explain(run), moment_at(run, *moment, **more))
    )
    texts = [re.sub("<.*?>", "", line) for line in lines]
    return {re.split(" [=←≈] ", text)[0]: number_in(text.split()[-1]) for text in texts}


def test_each_phase_has_its_own_numbers_on_the_wires():
    run = train(ROWS, **SMALL)
    backward = {wire: value for wire, value in by_wire(V, 3).items() if wire[1]}
    expected = [
        by_wire(W, 1),
        by_wire(V, 3),
        {},
        backward,
        by_wire(CHANGE_V, 3),
        by_wire(CHANGE_W, 1),
    ]
    assert [numbers_on_wires(run, phase=phase) for phase in range(1, 7)] == expected
    assert numbers_on_wires(run) == by_wire(W + CHANGE_W, 1) | by_wire(V + CHANGE_V, 3)


def test_a_chosen_unit_in_an_update_has_changes_alone_on_its_wires():
    shown = numbers_on_wires(train(ROWS, **SMALL), phase=5, focus=[1])
    assert shown == {(3, 1): pytest.approx(CHANGE_V[0, 0], rel=0.05)}
    assert "elsewhere" in train(ROWS, **SMALL).export(
        "svg", show="neuron", step=1, phase=5, focus="1,1"
    )


def test_what_is_left_out_or_differs_from_the_plot_is_said():
    run = train([[*range(9), 0], [*range(1, 10), 1]], rounds=1)
    said = [
        "Only the first weights" in working(explain(run), moment_at(run, 1, n))
        for n in (1, 3, None)
    ]
    assert said == [False, True, True]
    run = train("ring", rule="network", rounds=2, rate=9, keep="average")
    assert [
        "not those that are kept" in run.export("svg", show="neuron", step=n) for n in (119, 120)
    ] == [0, 1]


def test_a_wired_unit_is_judged_by_its_own_output():
    weights = "1,1,-0.5;1,-0.5;1,-0.5"
    run = train(
        [[0, 1, 1, 0], [0, 0, 0, 1]],
        label="3,4",
        rule="network",
        activation="step",
        weights=weights,
    )
    texts = [working(explain(run), moment_at(run, 1, focus=[unit])) for unit in (2, 3)]
    assert "That is right" in texts[0] and "That is wrong" in texts[1]


def test_in_a_batch_the_wires_show_the_changes_that_wait():
    run = train(ROWS, **SMALL, batch=2)
    assert numbers_on_wires(run, phase=6) == by_wire(CHANGE_W, 1)
    assert ["wait for the end" in run.figure(show="neuron", step=n, phase=6) for n in (1, 2)] == [
        1,
        0,
    ]


def test_updated_weights_carry_the_error_back_if_the_book_says_so():
    shown = numbers_on_wires(train(ROWS, **SMALL, deltas="updated"), phase=4)
    assert shown == {wire: value for wire, value in by_wire(V + CHANGE_V, 3).items() if wire[1]}


def test_a_unit_shows_no_number_before_the_step_has_come_to_it():
    run = train(ROWS, **SMALL)
    known = [[*H], [*H, *OUT], [*H, *OUT, *DELTA]]
    known += [[H[0], HIDDEN_DELTAS[0], H[1], HIDDEN_DELTAS[1], *OUT, *DELTA]] * 3
    for phase, values in enumerate(known, 1):
        texts = texts_in(run.export("svg", show="neuron", step=1, phase=phase))
        shown = [number_in(text.split()[-1]) for text in texts if re.match("[hoδ].?: ", text)]
        assert shown == pytest.approx(values, rel=0.05)


def test_a_phase_a_unit_and_a_wire_each_have_only_their_own_arithmetic():
    run = train(ROWS, **SMALL)
    names = [list(arithmetic(run, 1, phase)) for phase in range(1, 7)]
    assert names[:5] == [["h1", "h2"], ["net", "o"], ["δ"], ["δ1", "δ2"], ["v1", "v2", "c"]]
    assert sorted(chain(*names)) == sorted(arithmetic(run, 1))
    unit = dict(zip(["h2", "δ2", "w21", "w22", "b2"], [H[1], HIDDEN_DELTAS[1], *(W + CHANGE_W)[1]]))
    assert arithmetic(run, 1, focus=[2]) == pytest.approx(unit, rel=1e-3)
    assert list(arithmetic(run, 1, 3, [2])) == ["h2"]
    wire = {"v2×h2": V[0, 1] * H[1], "v2×δ": V[0, 1] * DELTA[0], "v2": (V + CHANGE_V)[0, 1]}
    assert arithmetic(run, 1, focus=[3, 2]) == pytest.approx(wire, rel=1e-3)
    assert arithmetic(run, 0, focus=[1, 0]) == {"b1": 0.8}


def test_the_plot_moves_with_the_last_phase_only():
    run = train(ROWS, **SMALL)
    described = [
        re.search("with (.*?): \\d+ wrong", run.export("svg", step=1, phase=n))[1]
        for n in range(1, 7)
    ]
    assert described[:5] == [explain(run).describe(run.start)] * 5
    assert described[5] == explain(run).describe(run.weights_at(1)) != described[0]


def test_phases_go_layer_by_layer_and_a_wired_network_has_no_update():
    def phases(**more):
        return [f"{stage[0]}{layer}" for stage, layer in phases_of(train("xor", **more).model)]

    assert phases() == ["f0", "e0", "u0"]
    assert phases(rule="network", hidden="2,2", rounds=1) == [
        "f0",
        "f1",
        "f2",
        "e2",
        "b1",
        "b0",
        "u2",
        "u1",
        "u0",
    ]
    assert phases(rule="network", activation="step") == ["f0", "f1", "e1"]


def test_a_focus_is_found_by_its_numbers_and_one_that_is_not_there_is_none():
    model = train("xor", rule="network", hidden="3,2", rounds=1).model
    assert focus_named(model, [5, 3]) == Focus(1, 1, 3) and numbers_of(model, Focus(2, 0)) == (6,)
    assert not any(focus_named(model, each) for each in ([], [0], [7], [1, 3], [6, 3], [1, 1, 1]))


@pytest.mark.parametrize(
    "more", [{"rule": "network", "hidden": "3,2"}, {"rule": "multiclass"}, {"threshold": 2}]
)
def test_a_wire_is_as_wide_as_its_weight_and_dashed_below_0(more):
    run = train(ROWS, rounds=1, start="random", **more)
    drawn, weights = diagram(run), {each[2:5]: each for each in explain(run).weights}
    sizes = []
    for path in wires_in(drawn.svg(moment_at(run, 3))):
        start, end, *_bend = outlines(path)[0]
        on_it = start + 0.37 * (end - start)
        value = weights.pop(drawn.part_at((on_it.real, on_it.imag))).of(run.weights_at(3))
        assert ("stroke-dasharray" in path.attrib) == (value < 0)
        sizes.append((abs(value), float(path.get("stroke-width"))))
    widths = [width for _size, width in sorted(sizes)]
    assert not weights and widths == sorted(widths) and widths[0] < widths[-1]


@pytest.mark.parametrize("write", ["bias", "threshold"])
def test_a_neurons_inputs_times_its_wires_add_up_to_its_net(write):
    run = train(ROWS, weights="0.5,-1", bias=0.75, write=write, rate=0.5, rounds=1)
    for step in run.steps():
        texts = texts_in(run.export("svg", show="neuron", step=step.number))
        inputs = list(map(number_in, texts[0:6:2]))
        wires = [list(map(number_in, re.split(" [=→] ", text)[1:])) for text in texts[1:6:2]]
        assert np.dot(inputs, [wire[0] for wire in wires]) == step.net
        assert (texts[7], number_in(texts[8])) == (
            f"net = {float(step.net):g}".replace("-", "−"),
            step.output,
        )
        after = run.model.forward(step.after, step.x)[0].nets[0]
        assert np.dot(inputs, [wire[-1] for wire in wires]) == after
        assert "→" not in run.export("svg", show="neuron", step=step.number, phase=2)


@pytest.mark.parametrize("activation", ["sigmoid", "tanh"])
def test_a_units_map_is_its_output_over_the_plots_plane(activation):
    run = train(ROWS, **SMALL, activation=activation)
    frame = plot_for(run).frame
    maps = list(map(signed_shades, images_in(run.export("svg", show="neuron", step=0))))
    shares = np.linspace(0, 1, len(maps[0]))
    x, y = np.meshgrid(
        frame.left + frame.width * shares, frame.bottom + frame.height * shares[::-1]
    )
    nets = [w[0] * x + w[1] * y + w[2] for w in W]
    hidden = np.tanh(nets) if activation == "tanh" else sigmoid(np.array(nets))
    output = sigmoid(V[0, 0] * hidden[0] + V[0, 1] * hidden[1] + V[0, 2])
    expected = [*(hidden if activation == "tanh" else 2 * hidden - 1), 2 * output - 1]
    assert np.allclose(maps, expected, atol=0.03)


@pytest.mark.parametrize("size", [TALL, LOW, NARROW])
@pytest.mark.parametrize("hidden", ["2", "4", "8", "20,5"])
def test_no_numbers_on_wires_overlap_and_every_working_phase_has_some(hidden, size):
    run = train(ROWS, rule="network", hidden=hidden, rounds=1)
    for number, phase in enumerate(phases_of(run.model), 1):
        svg = ElementTree.fromstring(diagram(run, size).svg(moment_at(run, 1, number)))
        backing = [each for each in svg.iter(f"{SVG}path") if each.get("class") == "ticket"]
        boxes = [corners for each in backing for corners in outlines(each)]
        assert bool(boxes) == (phase.stage != "error")
        for (a, _, b, _), (c, _, d, _) in combinations(boxes, 2):
            across, down = (
                min(b.real, d.real) - max(a.real, c.real),
                min(b.imag, d.imag) - max(a.imag, c.imag),
            )
            assert across < 1 or down < 1


def test_a_wide_layer_says_how_many_units_it_leaves_out():
    texts = texts_in(train(ROWS, rule="network", hidden=20, rounds=1).export("svg", show="neuron"))
    assert "⋮ 12 more" in texts and len([each for each in texts if each.startswith("h")]) == 8


def test_diverged_weights_still_give_every_figure():
    run = train("iris", rule="network", output="linear", activation="relu", rate=1e6, rounds=9)
    assert run.outcome == "diverged"
    svg = run.export("svg", show="plot,neuron,chart")
    assert ElementTree.fromstring(svg) is not None and not re.search(
        r'="[^"]*\b(nan|inf)\b[^"]*"', re.sub('aria-label="[^"]*"', "", svg)
    )


def test_an_update_is_the_weights_picture_plus_the_rows():
    run = train(LETTERS, rule="multiclass", rounds=2, rate=0.5)
    for step in run.steps():
        for unit in range(3):
            svg = run.export("svg", show="neuron", grid="3x2", step=step.number, focus=unit + 1)
            before, row, after, *tiles = map(signed_shades, images_in(svg))
            old, new = (np.array(w, float).reshape(3, 7)[:, 1:] for w in (step.before, step.after))
            reach = max(abs(old[unit]).max(), abs(new[unit]).max()) or 1
            factor = number_in(
                next(each for each in texts_in(svg) if "×" in each)[:-1].replace(" ", "")
            )
            assert row.shape == (2, 3) and row.ravel().tolist() == LETTERS[step.row][:6]
            assert np.allclose(before.ravel() * reach, old[unit], atol=0.03)
            assert np.allclose((before + factor * row / reach), after, atol=0.03)
            assert np.allclose(np.reshape(tiles, (3, 6)) * abs(new).max(), new, atol=0.03)


def test_an_update_with_momentum_is_not_called_a_sum_and_a_grid_must_fit():
    run = train(LETTERS, rule="softmax", momentum=0.5, rounds=1)
    assert not {"=", "×"} & {*"".join(texts_in(run.export("svg", show="neuron", grid="3x2")))}
    with pytest.raises(InputError, match="5 × 7 needs 35 inputs, and this data has 6"):
        run.export("svg", show="neuron", grid="5x7")
