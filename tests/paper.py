"""A student with pencil and paper, who knows nothing but the lines on show."""

import math
import re
from fractions import Fraction

NAMES = {
    "F": Fraction,
    "exp": math.exp,
    "sigmoid": lambda net: 1 / (1 + math.exp(-net)),
    "bipolar_sigmoid": lambda net: math.tanh(net / 2),
    "tanh": math.tanh,
    "relu": lambda net: max(net, 0),
    "step": lambda net: int(net >= 0),
}
SIGNS = str.maketrans(
    {"−": "-", "×": "*", "·": "*", "≥": ">=", "≤": "<=", "≈": "", "²": "**2", "[": "(", "]": ")"}
)


def evaluate(text, **values):
    text = text.translate(SIGNS).replace("bipolar-", "bipolar_").replace("2t", "2*t")
    text = text.replace("|net|", "abs(net)")
    exact = re.sub(r"(?<![\w.])\d+(\.\d+)?(e[-+]\d+)?", r'F("\g<0>")', text)
    return eval(exact, NAMES | values)


def dot(a, b):
    return sum(ai * bi for ai, bi in zip(a, b, strict=True))


def softmax(nets):
    return [math.exp(net) / sum(map(math.exp, nets)) for net in nets]


class Formula:
    """A rule's lines, followed to the letter. A unit is its bias and then its weights."""

    def __init__(self, lines):
        self.text = re.sub(r", (?=b ←)", "\n", "\n".join(lines))

    def find(self, pattern):
        """What a line has in the pattern's group, or the whole line if there is no group."""
        found = re.search(f"(?m)^{pattern}$", self.text)
        return found and found[found.lastindex or 0]

    def step(self, net):
        return int(evaluate(self.find(r"step\(net\) = 1 if (.*), else 0"), net=net))

    def output(self, net):
        """One unit's. None is a tie that is a mistake."""
        line = self.find("o = (.*)")
        if " if " not in line:
            return evaluate(line, net=net)
        for value, test in re.findall(r"(-?\d) if (net . [^,;]+)", line):
            if evaluate(test, net=net):
                return int(value)
        return None if line.endswith("a tie is a mistake") else int(line.split("else ")[1])

    def forward(self, layers, x):
        """Each layer's inputs, and the last one's nets and outputs."""
        inputs = [x]
        for layer in layers[:-1]:
            line = self.find("h = (.*)").replace("w·x", "wx")
            inputs.append(
                [evaluate(line, wx=dot(w, inputs[-1]), b=b, step=self.step) for b, *w in layer]
            )
        line = self.find("net = ([^,\n]*).*") or self.find(r"o = .*(v·h \+ c).*")
        line = re.sub("w·x|v·h", "wx", line)
        nets = [evaluate(line, wx=dot(w, inputs[-1]), b=b, c=b, θ=-b) for b, *w in layers[-1]]
        return inputs, nets, self.outputs(nets)

    def outputs(self, nets):
        line = self.find("o = (.*)")
        if line == "the class with the highest net":
            return [int(place == nets.index(max(nets))) for place in range(len(nets))]
        if line in ("exp(net) / Σ exp(net)", "softmax(v·h + c)"):
            return softmax(nets)
        if "v·h + c" not in line:
            return list(map(self.output, nets))
        line, has_ties = line.replace("v·h + c", "net"), self.find(".*, a tie is a mistake")
        return [
            None if has_ties and net == 0 else evaluate(line, net=net, step=self.step)
            for net in nets
        ]

    def unit_changes(self, unit, inputs, weight="w", bias="b", **values):
        """What the lines with an arrow add to a unit."""
        b, *w = unit
        if line := self.find(f"{bias} ← (.*)"):
            changes = [evaluate(line, b=b, c=b, **values) - b]
        elif line := self.find("θ ← (.*)"):
            changes = [-evaluate(line, θ=-b, **values) - b]
        else:
            assert self.find(".* stays? fixed")
            changes = [0]
        line = self.find(f"{weight} ← (.*)")
        for wi, xi in zip(w, inputs, strict=True):
            changes.append(evaluate(line, w=wi, v=wi, x=xi, h=xi, **values) - wi)
        return changes

    def changes(self, layers, x, targets, rate):
        """What a row calls for, weight by weight."""
        inputs, nets, outputs = self.forward(layers, x)
        if self.find("the weights are set by hand"):
            return [0 for layer in layers for unit in layer for _weight in unit]
        if len(layers) > 1:
            return self.backpropagated(layers, inputs, outputs, targets, rate)
        if self.find(r"w\[t\] ← .*"):
            return self.between_classes(layers[0], x, outputs.index(1), targets.index(1), rate)
        changes, margin = [], self.find("(.*) counts as a mistake")
        for unit, net, o, t in zip(layers[0], nets, outputs, targets, strict=True):
            is_mistake = o != t or (margin and evaluate(margin, net=net))
            if self.find("after a mistake:") and not is_mistake:
                changes += [0] * len(unit)
            else:
                δ = evaluate(self.find("δ = (.*)") or "0", t=t, o=o)
                changes += self.unit_changes(unit, x, t=t, o=o, δ=δ, rate=rate)
        return changes

    def between_classes(self, units, x, o, t, rate):
        changes = [[0] * len(unit) for unit in units]
        constant = 1 if self.find("b likewise, with x = 1") else 0
        for name, place in (("t", t), ("o", o)) if o != t else ():
            line = self.find(rf"w\[{name}\] ← w\[{name}\] (.*)")
            changes[place] = [evaluate(line, rate=rate, x=xi) for xi in (constant, *x)]
        return [change for unit in changes for change in unit]

    def backpropagated(self, layers, inputs, outputs, targets, rate):
        deltas = [evaluate(self.find("δ = (.*)"), t=t, o=o) for t, o in zip(targets, outputs)]
        changes = []
        for unit, δ in zip(layers[-1], deltas):
            changes += self.unit_changes(unit, inputs[-1], "v", "c", δ=δ, rate=rate)
        line = self.find("δh = (.*)")
        for index in reversed(range(len(layers) - 1)):
            after = list(zip(layers[index + 1], deltas))
            assert len(after) == 1 or "Σ" in line
            term = line.replace("Σ ", "")
            deltas = [
                sum(evaluate(term, h=h, v=unit[j], δ=δ, rate=rate) for unit, δ in after)
                for j, h in enumerate(inputs[index + 1], 1)
            ]
            own = []
            for unit, δh in zip(layers[index], deltas):
                own += self.unit_changes(unit, inputs[index], δh=δh, rate=rate)
            changes = own + changes
        return changes
