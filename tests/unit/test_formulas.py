"""The formula on show, followed to the letter, gives each step; and a step's sentences are true."""

import math
import re
from itertools import product

import pytest

from perceptron import RULES, train
from perceptron.explaining import explain, formulas
from perceptron.explaining.moments import Moment
from perceptron.views.text.working import spoken
from tests.paper import Formula, evaluate

# Small whole numbers, so that nets fall on 0 and on the margin.
TWO = [[1, -2, 0], [0, 0, 1], [-1, 1, 0], [2, 1, 1], [1, 1, 1]]
THREE = [[1, -2, "a"], [0, 0, "b"], [-1, 1, "c"], [2, 1, "b"], [1, 1, "a"]]
BOTH = [[1, -2, 0, 1], [0, 0, 1, 1], [-1, 1, 0, 0], [2, 1, 1, 0], [1, 1, 1, 1]]
TIES = ("positive", "negative", "mistake")


def every(**choices):
    return [dict(zip(choices, values)) for values in product(*choices.values())]


STEPPED = [
    *every(labels=["binary", "bipolar"], update=["error", "target"], tie=TIES, margin=[0, 1]),
    *every(rule=["sklearn", "fixed", "classic"], margin=[0, 1]),
    *every(rule=["standard", "deadband", "hebb"], threshold=[1], learn=["yes", "no"], rate=["1/3"]),
    *every(rule=["deadband"], margin=[0, 1]),
    *every(rule=["hebb"], tie=TIES),
    *every(rule=["standard", "bipolar"], batch=["yes", "mean", 2], margin=[0, 1]),
    *every(rows=[BOTH], label=["3,4"], margin=[0, 1], write=["bias", "threshold"]),
]
BY_CLASS = every(rows=[THREE], rule=["multiclass"], learn=["yes", "no"], batch=["no", "yes"])
WIRED = [
    *every(rule=["network"], activation=["step"], tie=TIES, weights=["1,0,-1;0,1,0;1,1,-1"]),
    {"rule": "network", "activation": "step", "hidden": "3,2"},
    {"rule": "network", "activation": "step", "tie": "mistake", "rows": BOTH, "label": "3,4"}
    | {"weights": "1,0,0;0,1,0;1,1,-1;1,0,0"},
]
SMOOTH = [
    *every(rule=["adaline"], loss=["squared", "full-squared"], labels=["binary", "bipolar"]),
    *every(rule=["sigmoid"], output=["sigmoid", "tanh", "bipolar-sigmoid"], threshold=[0.5]),
    {"rule": "sigmoid", "loss": "cross-entropy"},
    {"rule": "sigmoid", "rows": BOTH, "label": "3,4"},
    {"rule": "softmax", "rows": THREE},
    *every(
        rule=["network"],
        activation=["sigmoid", "tanh", "bipolar-sigmoid", "relu"],
        hidden=["2", "3,2"],
        rate=[0.5],
    ),
    *every(
        rule=["network"], hidden=[2], output=["tanh", "linear"], loss=["full-squared"], rate=[0.1]
    ),
    {"rule": "network", "hidden": 2, "rows": THREE},
    {"rule": "network", "hidden": 2, "rows": BOTH, "label": "3,4", "loss": "cross-entropy"},
]
VARIED = [
    *every(rule=["network"], deltas=["updated"], hidden=["2", "2,2"], activation=["tanh"]),
    *every(rule=["adaline", "softmax", "network"], learn=["no"]),
    *every(rule=["sigmoid"], batch=["no", "yes", "mean", 2], momentum=[0.5], penalty=[0, 0.1]),
    {"rule": "network", "hidden": 2, "momentum": 0.5, "penalty": 0.1},
]
SETUPS = [*STEPPED, *BY_CLASS, *WIRED, *SMOOTH, *VARIED]


def run_of(rows=TWO, rounds=3, **more):
    return train(rows, rounds=rounds, **more)


def formula_of(run):
    return Formula(formulas(run.rule, run.model.outputs))


def name_of(more):
    return ",".join(f"{name}={value}" for name, value in more.items() if name != "rows")


def test_every_rule_is_among_the_set_ups():
    assert {more.get("rule", "standard") for more in SETUPS} == set(RULES)


def batch_of(formula, rows):
    """How many rows' changes are held, and whether their mean is taken."""
    if formula.find("a round's changes are added at its end"):
        return rows, False
    if formula.find("the mean of a round's changes is added at its end"):
        return rows, True
    return int(
        formula.find(r"after every (\d+) rows, the mean of their changes is added") or 1
    ), True


@pytest.mark.parametrize("more", SETUPS, ids=name_of)
def test_the_formula_gives_each_steps_nets_outputs_and_new_weights(more):
    run = run_of(**more)
    formula, shape, rows = formula_of(run), run.model.shape, len(run.data)
    batch, takes_mean = batch_of(formula, rows)
    momentum = evaluate(formula.find("each change gains (.*)·the last change") or "0")
    loss = formula.find("at each change, a weight also loses (.*)") or "0"
    biases = {unit[0] for unit in shape.units(range(run.model.size))}
    slack = {"exact": 0, "float32": 1e-6, "float64": 1e-12}[run.rule.numbers]
    held, last = [], [0] * run.model.size
    for step in run.steps():
        layers, w = shape.layers(list(step.before)), list(step.before)
        _inputs, nets, outputs = formula.forward(layers, step.x[1:])
        assert nets == pytest.approx(step.trace[-1].nets, abs=slack)
        real = [None if math.isnan(o) else o for o in step.trace[-1].outputs]
        assert outputs == pytest.approx(real, abs=slack)

        held.append(formula.changes(layers, step.x[1:], step.targets, step.rate))
        if len(held) == batch or step.number % rows == 0:
            for i, column in enumerate(zip(*held)):
                last[i] = momentum * last[i] + sum(column) / evaluate(
                    str(takes_mean * len(held) or 1)
                )
                last[i] -= 0 if i in biases else evaluate(loss, rate=step.rate, itself=w[i])
                w[i] += last[i]
            held = []
        assert w == pytest.approx(step.after, abs=slack), step.number
    assert run.last_step >= rows


@pytest.mark.parametrize("more", SMOOTH, ids=name_of)
def test_the_formula_goes_down_the_slope_of_the_loss(more):
    run = run_of(**more, start="random", rounds=1)
    formula, shape, step = formula_of(run), run.model.shape, next(run.steps())

    def loss(place, nudge):
        w = [wi + nudge * (i == place) for i, wi in enumerate(step.before)]
        pairs = list(zip(step.targets, formula.forward(shape.layers(w), step.x[1:])[2]))
        if run.rule.output == "softmax":
            return -sum(t * math.log(o) for t, o in pairs)
        if run.rule.loss == "cross-entropy":
            return -sum(math.log(o if t else 1 - o) for t, o in pairs)
        return sum((t - o) ** 2 for t, o in pairs) / (2 if run.rule.loss == "squared" else 1)

    downhill = [(loss(i, -1e-6) - loss(i, 1e-6)) / 2e-6 for i in range(run.model.size)]
    changes = formula.changes(shape.layers(list(step.before)), step.x[1:], step.targets, 1)
    assert changes == pytest.approx(downhill, abs=1e-7) and any(changes)


def sentences_of(run, step):
    return [line.text for line in explain(run).decision(step) if not line.result]


def assert_what_follows(sentence, run, step, is_right, changes):
    """The end of a sentence says whether the output is right, and what is done about it."""
    ending = sentence.split(". ")[-1]
    claims = {
        "Right: nothing changes.": is_right and not any(changes) and not run.rule.in_batches,
        "Wrong: update the weights.": not is_right and step.updated and not run.rule.in_batches,
        "Right: this row calls for no update.": is_right and not any(changes),
        "Wrong: this row calls for an update.": not is_right and step.updated,
        "Right, but within the margin.": is_right and step.updated,
        "Right or wrong, the row is added.": step.updated,
    }
    assert claims[ending], sentence


@pytest.mark.parametrize("more", STEPPED, ids=name_of)
def test_a_step_units_sentence_is_true_of_its_numbers(more):
    run = run_of(**more)
    for step in run.steps():
        [layer], sentences = step.trace, sentences_of(run, step)
        changes = layer.changes or [[0]] * len(sentences)
        for sentence, net, o, t, own in zip(
            sentences, layer.nets, layer.outputs, step.targets, changes, strict=True
        ):
            sentence = re.sub(r"^\w+: ", "", sentence)
            if sentence == "net = 0, and a tie counts as a mistake.":
                assert net == 0 and o != t and step.updated
                continue
            test, output = re.match(r"(.*?)(?:, so the output is (-?\d))?\. ", sentence).groups()
            assert evaluate(test.replace(" = ", " == "), net=net), sentence
            assert int(output) == o if output else math.isnan(o), sentence
            assert_what_follows(sentence, run, step, o == t, own)
            assert "within" not in sentence or abs(net) <= run.rule.margin


@pytest.mark.parametrize("more", BY_CLASS, ids=name_of)
def test_the_class_that_is_said_to_win_has_the_first_highest_net(more):
    run = run_of(**more)
    for step in run.steps():
        [sentence], [layer] = sentences_of(run, step), step.trace
        winner = "abc"[layer.nets.index(max(layer.nets))]
        assert f"highest net is {winner}." in sentence
        assert_what_follows(sentence, run, step, winner == THREE[step.row][2], layer.changes)


@pytest.mark.parametrize("more", WIRED, ids=name_of)
def test_a_wired_network_calls_wrong_the_rows_that_it_counts_wrong(more):
    run = run_of(**more)
    formula, endings = formula_of(run), []
    for step in run.steps():
        *lines, ending = explain(run).decision(step)
        for line, net in zip(lines, step.trace[-1].nets, strict=True):
            if line.result:
                assert evaluate(line.text.split(" = ")[1], step=formula.step) == int(line.result)
            else:
                assert net == 0 and line.text.endswith("a tie counts as a mistake.")
        outputs = formula.forward(run.model.shape.layers(list(run.start)), step.x[1:])[2]
        assert ending.text == ("That is right." if outputs == step.targets else "That is wrong.")
        endings.append(ending.text)
    assert endings.count("That is wrong.") == run.errors > 0


def test_new_weights_are_spoken_at_the_step_that_changes_them():
    run = run_of(batch="yes")
    moved = [step.after != step.before for step in run.steps()]
    assert [
        "w = " in spoken(explain(run), Moment(step.number, step)) for step in run.steps()
    ] == moved
    assert any(moved)
