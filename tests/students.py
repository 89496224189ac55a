"""Simulated students: a layout, headings, a rounding habit, and one slip or none.

They share no arithmetic with the package. Of a run, they read the rule, the start and the rows.
"""

import math
from fractions import Fraction
from random import Random
from typing import NamedTuple

SQUASHING = {
    "linear": (lambda net: net, lambda o: 1),
    "sigmoid": (lambda net: 1 / (1 + math.exp(-net)), lambda o: o * (1 - o)),
    "bipolar-sigmoid": (lambda net: math.tanh(net / 2), lambda o: (1 - o * o) / 2),
    "tanh": (math.tanh, lambda o: 1 - o * o),
    "relu": (lambda net: max(net, 0), lambda o: o > 0),
}
# Each slip, and some words of the cause that is the true one. None is a slip that has no name.
SLIPS = {
    "reversed": "sign is reversed",
    "twice": "factor of two",
    "still": "should have changed",
    "no rate": "rate was left out.",
    "bias still": "was not updated",
    "no input": "input was left out",
    "no bias in net": "left out of net",
    "other tie": "tie went the other way",
    "no slope": "was left out of δ",
    "no hidden slope": "hidden unit's slope",
    "updated weights": "already updated",
    "class for net": "class was used",
    "miscopied": None,
}


class Row(NamedTuple):
    """One step's numbers. A unit is its bias and then its weights."""

    step: object
    hidden: list
    nets: list
    outputs: list
    deltas: list
    before: list
    after: list


def slips_for(run):
    rule, model = run.rule, run.model
    if not rule.applies("rate"):
        return ["no bias in net"]
    names = ["reversed", "twice", "still", "no rate", "bias still", "no input", "miscopied"]
    if not rule.method.has_loss:
        return names + ["no bias in net"] + ["other tie"] * (rule.method.name == "standard")
    if model.hidden:
        names += ["no hidden slope"] + ["updated weights"] * (rule.deltas == "old")
    has_slope = rule.output != "linear" and rule.loss != "cross-entropy"
    return names + ["no slope"] * has_slope + ["class for net"] * (rule.method.name == "adaline")


def _step_output(rule, net, slip):
    if rule.method.name == "deadband":
        return (net > rule.margin) - (net < -rule.margin)
    if net:
        return 1 if net > 0 else rule.low
    if slip == "other tie":
        return rule.low if rule.tie == "positive" else 1
    return {"positive": 1, "negative": rule.low, "mistake": None}[rule.tie]


def _step_delta(rule, net, o, t):
    is_mistake = o != t or (rule.margin and abs(net) <= rule.margin) or rule.method.name == "hebb"
    size = 1 if rule.update == "target" else 1 - rule.low
    return (size if t == 1 else -size) if is_mistake else 0


def _last_layer(run, nets, targets, slip, keep):
    """The outputs and their δs."""
    rule = run.rule
    if run.model.per_class and not rule.method.has_loss:
        outputs = [int(i == nets.index(max(nets))) for i in range(len(nets))]
        return outputs, [t - o for t, o in zip(targets, outputs)]
    if not rule.method.has_loss:
        outputs = [_step_output(rule, net, slip) for net in nets]
        return outputs, [_step_delta(rule, *each) for each in zip(nets, outputs, targets)]
    if rule.output == "softmax":
        outputs = [keep(1 / sum(math.exp(other - net) for other in nets)) for net in nets]
        return outputs, [keep(t - o) for t, o in zip(targets, outputs)]
    squash, slope = SQUASHING[rule.output]
    outputs, deltas = [keep(squash(net)) for net in nets], []
    for t, o in zip(targets, outputs):
        if slip == "class for net":
            deltas.append(t - (1 if o >= (0 if rule.low else 0.5) else rule.low))
        elif rule.loss == "cross-entropy" or slip == "no slope":
            deltas.append(keep(t - o))
        else:
            deltas.append(keep((t - o) * slope(o) * (2 if rule.loss == "full-squared" else 1)))
    return outputs, deltas


def _row(run, step, layers, slip, keep):
    """The row's numbers, and what it would add to each weight."""
    rule, rate = run.rule, Fraction(str(step.rate))
    inputs = [[1, *(Fraction(str(each)) for each in step.x[1:])]]

    def nets_of(layer):
        first = slip == "no bias in net"
        return [keep(sum(w * x for w, x in [*zip(unit, inputs[-1])][first:])) for unit in layer]

    for layer in layers[:-1]:
        if rule.activation == "step":
            inputs.append(
                [1, *(int(n > 0 or (not n and rule.tie == "positive")) for n in nets_of(layer))]
            )
        else:
            inputs.append([1, *(keep(SQUASHING[rule.activation][0](n)) for n in nets_of(layer))])
    nets = nets_of(layers[-1])
    outputs, deltas = _last_layer(run, nets, step.targets, slip, keep)
    every, changes = [], []
    for index in reversed(range(len(layers))) if rule.applies("rate") else ():
        every += deltas
        size = {"reversed": -rate, "twice": 2 * rate, "still": 0, "no rate": 1}.get(slip, rate)
        own = [[size * d * (1 if slip == "no input" else x) for x in inputs[index]] for d in deltas]
        changes = own + changes
        onward = layers[index]
        if rule.deltas == "updated" or slip == "updated weights":
            onward = [[w + c for w, c in zip(*pair)] for pair in zip(onward, own)]
        if index:
            slope = SQUASHING["linear" if slip == "no hidden slope" else rule.activation][1]
            deltas = [
                keep(slope(h) * sum(unit[j] * d for unit, d in zip(onward, deltas)))
                for j, h in enumerate(inputs[index][1:], 1)
            ]
    if slip == "bias still" or not rule.learn:
        changes = [[0, *unit[1:]] for unit in changes]
    hidden = [h for layer in inputs[1:] for h in layer[1:]]
    return hidden, nets, outputs, every, [keep(c) for unit in changes for c in unit]


def work_through(run, steps, *, carried=None, slip=None, at=None):
    """A row for each step. The slip is made at one step, or always. `carried` is some decimals."""
    rule = run.rule

    def keep(value):
        return value if carried is None else round(value, carried)

    w = [Fraction(str(each)) for each in run.start]
    is_weight = [place > 0 for unit in run.model.shape.units(w) for place in range(len(unit))]
    waiting, last, held, rows = [0] * len(w), [0] * len(w), 0, []
    for step in steps:
        now = slip if at in (None, step.number) else None
        *numbers, changes = _row(run, step, run.model.shape.layers(w), now, keep)
        waiting, held = [a + b for a, b in zip(waiting, changes or waiting)], held + 1
        before, size = w, {"no": 1}.get(rule.batch, rule.batch)
        if held == size or run.ends_round(step.number):
            share = 1 if rule.batch == "yes" else Fraction(1, held)
            pull = Fraction(str(step.rate)) * rule.penalty
            last = [
                keep(share * change + rule.momentum * old - pull * weight * counts)
                for change, old, weight, counts in zip(waiting, last, w, is_weight)
            ]
            w, waiting, held = [keep(a + b) for a, b in zip(w, last)], [0] * len(w), 0
        if now == "miscopied":
            w = [w[0], w[1] + Fraction("3.7"), *w[2:]]
        rows.append(Row(step, *numbers, before, w))
    return rows


def _columns(run, source, number):
    """A table's headings, and how to write each cell."""
    model, rule, pick = run.model, run.rule, source.choice
    is_timed_before, dash = source.random() < 0.2, pick([None, None, "-", ""])
    columns = [(pick(["Step", "#", "Iteration"]), lambda r: r.step.number)] * pick([0, 1])
    columns += [(pick(["Epoch", "Round"]), lambda r: r.step.round)] * pick([0, 0, 1])
    has_constant = model.is_one_unit and source.random() < 0.15
    if has_constant or source.random() < 0.8:
        columns += [("Bias", lambda r: 1)] * has_constant
        columns += [(f"x{i}", lambda r, i=i: f"{float(r.step.x[i]):g}") for i in (1, 2)]
        if model.outputs == 1:
            columns += [(pick(["t", "Target", "Desired", "d"]), lambda r: r.step.targets[0])]
    columns += [(f"h{j + 1}", lambda r, j=j: number(r.hidden[j])) for j in range(sum(model.hidden))]
    if model.outputs == 1:
        if model.is_one_unit and source.random() < 0.15:
            columns += [("Sum", lambda r: number(r.nets[0] - r.before[0]))]
            columns += [("Sum - θ", lambda r: number(r.nets[0]))]
        elif source.random() < 0.8 or not rule.applies("rate"):
            columns += [(pick(["net", "Net", "y_in", "Sum"]), lambda r: number(r.nets[0]))]
        write = number if rule.method.has_loss else lambda o: o or 0
        columns += [(pick(["output", "o", "y", "Actual"]), lambda r: write(r.outputs[0]))]
        if model.hidden and rule.method.has_loss and pick([0, 1]):
            columns += [("δ", lambda r: number(r.deltas[0]))]
    elif not rule.applies("rate"):
        return None
    if not rule.applies("rate"):
        return columns

    names = {each.place: each.symbol for each in weights_of(run)}
    sign = -1 if rule.write == "threshold" and not has_constant else 1
    biases = {unit[0] for unit in model.shape.units(range(model.size))}
    if model.is_one_unit:
        style = pick(
            ["w{}", "W{}", "w{}_new", "Weight {}", "w_{} (new)"][: 2 if is_timed_before else 5]
        )
        offset = pick(["θ", "Threshold"]) if sign < 0 else pick(["b", "bias", "w0"])
        names = {1: style.format(1), 2: style.format(2), 0: "w0" if has_constant else offset}
        names = dict(sorted(names.items())) if pick([0, 0, 1]) else names
    names = {place: name for place, name in names.items() if rule.learn or place not in biases}

    def weight(row, place):
        value = (row.before if is_timed_before else row.after)[place]
        is_still = dash is not None and not is_timed_before and row.before == row.after
        return (
            dash
            if is_still and len(columns) > 3
            else number(value * (sign if place in biases else 1))
        )

    def change(row, place):
        return number((row.after[place] - row.before[place]) * (sign if place in biases else 1))

    changes = [(f"Δ{name}", lambda r, p=p: change(r, p)) for p, name in names.items()]
    changes *= source.random() < 0.2 and "new" not in str(names)
    weights = [(name, lambda r, p=p: weight(r, p)) for p, name in names.items()]
    return columns + changes + weights


def weights_of(run):
    from perceptron.explaining import explain

    return explain(run).weights


def has_weights_before(seed):
    """Whether the table of this seed gives the weights before each step."""
    source = Random(seed)
    source.choice(range(3))
    return source.random() < 0.2


def table(run, rows, seed, decimals):
    """Its text, and for each row the cells that are worked out."""
    source = Random(seed)
    style = source.choice(["{:.{}f}", "{:.{}f}", "strip"])

    def number(value):
        if decimals is None:
            return f"{float(value) + 0:.10g}"
        text = f"{float(value):.{decimals}f}"
        return text.rstrip("0").rstrip(".") if style == "strip" else text

    if (columns := _columns(run, source, number)) is None:
        return None, None
    cells = [[str(write(row)) for _name, write in columns] for row in rows]
    names = [name for name, _write in columns]
    form = source.choice(["csv", "tsv", "markdown", "tsv with a title"])
    if form == "markdown":
        lines = ["| " + " | ".join(each) + " |" for each in (names, ["---"] * len(names), *cells)]
    else:
        lines = [("," if form == "csv" else "\t").join(each) for each in (names, *cells)]
    has_headings = (
        not run.model.is_one_unit or source.random() < 0.85 or any("" in row for row in cells)
    )
    has_headings |= "Δ" in str(names)
    lines = lines if has_headings or form == "markdown" else lines[1:]
    title = ["Homework 3, question 2", ""] if form.endswith("title") else []
    return "\n".join(title + lines), cells


ROUND_LINES = [
    "Epoch {n}/100: weights = [{w}], bias = {b}, 3 errors",
    "epoch {zero}: w1={w1} w2={w2} b={b}",
    "[Round {n:03}]\tweight: {w1} {w2}\tbias: {b}\tError: 1",
    "Epoch {n}\nweights: [{w}]\nbias: {b}\n",
    "pass {n}\n[{w}]\n{b}",
    "{b} {w1} {w2}",
    "{n}, {w1}, {w2}, {b}",
    "Iteration {n}: W = [{b} {w1} {w2}]",
    "After epoch {n}, the weights are [{w}] and the bias is {b}.",
]
STEP_LINES = [
    "{x1} {x2} {t} {o} {w1} {w2} {b}",
    "Input: [{x1} {x2}] Target: {t} Prediction: {o} -> Weights: [{w}] Bias: {b}",
    "x=({x1}, {x2}) t={t} net={net}\n  updated weights: {w1}, {w2}, bias: {b}",
]


def log(run, rows, seed, decimals):
    """A one-unit program's log, whether it is by round, and the cells that it prints."""
    source = Random(seed)
    form = source.choice(ROUND_LINES + STEP_LINES)
    lines, cells = ["Perceptron with 2 inputs, 100 epochs"] * source.choice([0, 1]), []

    def number(value):
        return repr(float(value)) if decimals is None else f"{float(value):.{decimals}f}"

    for row in rows:
        step, (b, w1, w2) = row.step, map(number, row.after)
        o = number(row.outputs[0]) if run.loss else row.outputs[0] or 0
        values = {"n": step.round, "zero": step.round - 1, "w": f"{w1}, {w2}", "o": o}
        values |= {"x1": f"{float(step.x[1]):g}", "x2": f"{float(step.x[2]):g}"}
        values |= {"t": step.targets[0], "net": number(row.nets[0]), "w1": w1, "w2": w2, "b": b}
        is_printed = form in STEP_LINES or run.ends_round(step.number)
        if form in STEP_LINES and (step.number - 1) % len(run.data) == 0:
            lines.append(f"Epoch {step.round}")
        lines += [form.format(**values)] * is_printed
        shown = [str(values[name]) for name in ("net", "o") if f"{{{name}}}" in form]
        cells.append([*shown, w1, w2, b] * is_printed)
    if source.random() < 0.3:
        lines.append(f"Final weights: [{w1}, {w2}], bias: {b}")
    if source.random() < 0.3:
        data = run.data
        lines += ["Testing:"] + [
            f"{data.floats(i)[1:]} -> {data.targets[i]}" for i in range(len(data))
        ]
    return "\n".join(lines), form in ROUND_LINES, cells
