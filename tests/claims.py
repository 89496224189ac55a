"""An oracle for each sentence that a verdict can print. It reads the words, as a student would."""

import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from scipy.optimize import linprog, minimize
from scipy.special import expit, logsumexp

CHECKS = {}
SQUASHING = {
    "sigmoid": expit,
    "tanh": np.tanh,
    "bipolar-sigmoid": lambda net: 2 * expit(net) - 1,
    "relu": lambda net: np.maximum(net, 0),
    "linear": lambda net: net,
}


def number(text):
    return Fraction(text.replace(",", "").lstrip("≈"))


def near(text, value):
    return float(number(text)) == pytest.approx(float(value), rel=6e-4, abs=1e-9)


class Facts:
    """What is true of a run, worked out from its rows and its weights after each step."""

    def __init__(self, run):
        self.run, self.rule, data = run, run.rule, run.data
        self.steps = list(run.steps())
        self.path = [run.start, *(step.after for step in self.steps)]
        self.sizes = [data.inputs, *run.model.hidden, run.model.outputs]
        self.kind = object if run.rule.numbers == "exact" else float
        self.x, self.t = self.rows_of(data)
        self.updates = sum(self.is_update(step) for step in self.steps)
        self.losses = [
            sum(step.loss or 0 for step in self.steps[first : first + len(data)])
            for first in range(0, len(self.steps) - len(data) + 1, len(data))
        ]

    def is_update(self, step):
        """Whether a batch ends here that has a row with something to learn from."""
        size = {"no": 1, "yes": len(self.x), "mean": len(self.x)}.get(
            self.rule.batch, self.rule.batch
        )
        place = (step.number - 1) % len(self.x) + 1
        batch = self.steps[step.number - (place - 1) % size - 1 : step.number]
        ends = place % size == 0 or place == len(self.x) or step is self.steps[-1]
        return ends and any(each.updated for each in batch)

    def rows_of(self, data):
        x = np.array([data.row(i)[1:] for i in range(len(data))], dtype=self.kind)
        return x, np.array([self.run.model.targets[place] for place in data.targets])

    def layers(self, w):
        w = np.array(w, dtype=self.kind)
        for inputs, units in pairwise(self.sizes):
            layer, w = np.split(w, [units * (inputs + 1)])
            yield layer.reshape(units, -1)

    def nets(self, w, x):
        *hidden, last = self.layers(w)
        for layer in hidden:
            net = x @ layer[:, 1:].T + layer[:, 0]
            fires = (net >= 0 if self.rule.tie == "positive" else net > 0).astype(int)
            x = SQUASHING[self.rule.activation](net) if self.run.loss else fires
        return x @ last[:, 1:].T + last[:, 0]

    def wrong(self, w, data=None):
        """The numbers of wrong rows that are possible, as floats leave a near tie open."""
        (x, t), rule = self.rows_of(data) if data else (self.x, self.t), self.rule
        nets, slack = self.nets(w, x), 0 if self.kind is object else 1e-5
        if self.run.model.per_class:
            is_wrong = nets.argmax(axis=1) != t.argmax(axis=1)
            ordered = np.sort(nets, axis=1)
            is_open = ordered[:, -1] - ordered[:, -2] < slack
        else:
            nets = nets - Fraction(self.run.model.cut)
            lead = np.where(t == 1, nets, -nets) - rule.margin * (rule.method.name == "deadband")
            tie_is_right = (t == 1) * (rule.tie == "positive") | (t != 1) * (rule.tie == "negative")
            is_wrong = ~((lead > 0) | (lead == 0) & tie_is_right).all(axis=1)
            is_open = (abs(lead) < slack).any(axis=1)
        return range((is_wrong & ~is_open).sum(), (is_wrong | is_open).sum() + 1)

    def mse(self, w, data=None):
        x, t = self.rows_of(data) if data else (self.x, self.t)
        return np.mean((t - SQUASHING[self.rule.output](self.nets(w, x))) ** 2)

    def loss(self, w):
        nets, t, rule = self.nets(w, self.x), self.t, self.rule
        if rule.output == "softmax":
            return (logsumexp(nets, axis=1) - nets[t == 1]).sum()
        if rule.loss == "cross-entropy":
            return (np.logaddexp(0, nets) - t * nets).sum()
        squares = ((t - SQUASHING[rule.output](nets)) ** 2).sum()
        return squares if rule.loss == "full-squared" else squares / 2

    def still_loss(self, w):
        """With the penalty."""
        penalty = float(self.rule.penalty) * (1 if self.rule.batch == "yes" else len(self.x))
        return self.loss(w) + penalty * sum((each[:, 1:] ** 2).sum() for each in self.layers(w)) / 2

    def own_and_least_loss(self):
        """By SciPy."""
        last = np.array(self.path[-1], dtype=float)
        is_free = (np.arange(len(last)) % (self.sizes[0] + 1) > 0) | self.rule.learn

        def total(change):
            return self.still_loss(last + change * is_free)

        found = minimize(total, 0 * last, method="BFGS", jac="3-point", options={"gtol": 1e-10})
        return total(0 * last), found.fun

    def recent_change(self):
        """Of the rounds' losses; or with a penalty, which those leave out, of the weights' own."""
        if not self.rule.penalty:
            return self.lately[-1] - self.lately[0]
        earlier = self.path[(len(self.losses) - len(self.lately)) * len(self.x)]
        return self.still_loss(self.path[-1]) - self.still_loss(earlier)

    def whole_change(self):
        return self.still_loss(self.path[-1]) - self.still_loss(self.path[0])

    def has_lines(self, fixed=False):
        """By linear programming: the largest lead that every row can have, on a scale of s."""
        x, t, rule = np.insert(self.x, 0, 1, axis=1).astype(float), self.t, self.rule
        units, demands = np.eye(t.shape[1]), []  # Each is a row, its offset, and its strictness.
        for row, targets in zip(x, t):
            own = targets.argmax()
            for unit, target in enumerate(targets):
                sign = 1 if target == 1 else -1
                if not self.run.model.per_class:
                    is_strict = rule.margin or rule.tie != ("positive" if sign > 0 else "negative")
                    offset = -sign * self.run.model.cut - rule.margin
                    demands.append((sign * np.kron(units[unit], row), offset, bool(is_strict)))
                elif unit != own:
                    demands.append((np.kron(units[own] - units[unit], row), 0, unit < own))
        z, offsets, strict = (np.array(each, dtype=float) for each in zip(*demands))
        if not fixed:
            return linprog(0 * z[0], -z, -np.ones(len(z)), bounds=(None, None)).status == 0
        is_bias = np.arange(z.shape[1]) % x.shape[1] == 0
        known = z[:, is_bias] @ np.array(self.run.start, dtype=float)[is_bias] + offsets
        rest = np.column_stack([known, z[:, ~is_bias]])
        bounds = [(1, None)] + [(None, None)] * (rest.shape[1] - 1)
        return linprog(0 * rest[0], -rest, -strict, bounds=bounds).status == 0

    def scores(self, text, w):
        """Whether words such as "3 of 8 rows wrong" are true of some weights."""
        text = text.removesuffix(", with the kept weights")
        if found := re.fullmatch(r"(\S+) of (\S+) rows (wrong|right)", text):
            n, rows = map(number, found.groups()[:2])
            return rows == len(self.x) and (n if found[3] == "wrong" else rows - n) in self.wrong(w)
        return near(re.fullmatch(r"(?:a )?mean squared error (?:of )?(\S+)", text)[1], self.mse(w))

    def since(self, round_number):
        return self.losses[int(number(round_number)) - 1 :]

    @property
    def lately(self):
        return self.losses[len(self.losses) - max(len(self.losses) // 4, 1) - 1 :]


def unit_in(text):
    """The bias and weights in "w = (1, 2), θ = 3"."""
    text = text.removesuffix(", for the scaled inputs")
    weights, symbol, offset = re.fullmatch(r"w = \((.*)\), ([bθ]) = (\S+)", text).groups()
    return [number(offset) * (1 if symbol == "b" else -1), *map(number, weights.split(", "))]


def same(text, w):
    return list(map(float, unit_in(text))) == pytest.approx(list(map(float, w)), rel=1e-4, abs=1e-9)


def claim(*patterns):
    """In a pattern, # is a number and @ any text."""

    def add(check):
        for each in patterns:
            CHECKS[each.replace("#", r"([-≈\d][\d.,e+/-]*?)").replace("@", "(.+?)") + r"\."] = check

    return add


def check_sentences(facts, text):
    """Check every sentence. One that has no oracle fails."""
    while text:
        for pattern, check in CHECKS.items():
            if found := re.match(pattern + r"(?:\s+|$)", text):
                assert check(facts, *found.groups()), found[0]
                text = text[found.end() :]
                break
        else:
            pytest.fail(f"No oracle for: {text}")


# The headlines.

claim("Trained", "Every row is right", "No row is wrong")(lambda f: 0 in f.wrong(f.run.end))
claim("Some rows are wrong")(lambda f: max(f.wrong(f.run.end)) > 0)
claim("No lines? can do it", "No lines? gets? every row right")(lambda f: not f.has_lines())
claim(
    "A line exists, but not with this fixed threshold",
    "It can be done, but not with these fixed biases",
    "With this fixed threshold, no line gets every row right",
)(lambda f: f.has_lines() and not f.rule.learn and not f.has_lines(fixed=True))
claim(
    "A line exists, but this run did not (?:finish|find it)",
    "Lines exist, but this run did not find them",
)(lambda f: f.has_lines(not f.rule.learn) and max(f.wrong(f.run.end)) and max(f.wrong(f.path[-1])))
claim("The last weights are right, but their average is not")(
    lambda f: 0 in f.wrong(f.path[-1]) and max(f.wrong(np.mean(f.path[1:], axis=0)))
)
claim("The weights diverged")(
    lambda f: not max(map(abs, f.path[-1])) < 1e15 or f.losses[-1] > 10 * f.losses[0]
)
claim("Still improving: @")(
    lambda f, s: f.scores(s, f.run.end) and f.recent_change() < 0 and f.whole_change() < 0
)
claim("Levelled off: @")(
    lambda f, s: f.scores(s, f.run.end) and min(f.lately) >= 0.9 * max(f.lately)
)
claim("After # rounds?: @")(lambda f, n, s: number(n) == f.run.rounds and f.scores(s, f.run.end))
claim("After # updates?: @")(lambda f, n, s: number(n) == f.updates and f.scores(s, f.run.end))


@claim("The loss goes up and down: @")
def _(f, result):
    moves = [*np.diff(f.losses), f.whole_change()]
    if f.rule.in_batches:
        moves.append(f.loss(f.path[-1]) - f.losses[-1])
    if f.rule.penalty:
        moves.append(f.recent_change())
    return f.scores(result, f.run.end) and min(moves) < 0 <= max(moves)


@claim("The loss is rising: @")
def _(f, result):
    change = f.recent_change() if len(f.losses) > 1 else f.whole_change()
    return f.scores(result, f.run.end) and change >= 0


@claim("Converged: @")
def _(f, result):
    if not f.scores(result, f.run.end):
        return False
    if f.loss(f.path[-1]) < 1e-7 * len(f.t) * (f.t.var(axis=0).mean() or 1):
        return True
    own, least = f.own_and_least_loss()
    return not f.run.model.hidden and own <= 1.0011 * least


# How it ended.

claim("It ran for # rounds?", "The rate shrank to nothing in # rounds?")(
    lambda f, n: number(n) == f.steps[-1].round
)
claim("The run hit its limit of # rounds?")(lambda f, n: number(n) == f.rule.rounds == f.run.rounds)
claim("It was stopped after # updates?")(lambda f, n: number(n) == f.updates == f.rule.updates)
claim("The weights are set by hand")(lambda f: len(set(f.path)) == 1)
claim("It was stopped in round #, as a weight passed #")(
    lambda f, n, size: number(n) == f.run.rounds and not max(map(abs, f.path[-1])) <= float(size)
)
claim("The loss fell below the tolerance in # rounds?")(
    lambda f, n: f.losses[-1] < f.rule.tolerance and number(n) == len(f.losses)
)
claim("Every row is right after # updates? in # rounds?")(
    lambda f, a, b: 0 in f.wrong(f.run.end) and (number(a), number(b)) == (f.updates, f.run.rounds)
)
claim("# of # rows (?:is|are) wrong")(
    lambda f, n, of: f.scores(f"{n} of {of} rows wrong", f.run.end)
)
claim("The last weights have @")(lambda f, result: f.scores(result, f.path[-1]))
claim("The average weights are kept, and have @")(
    lambda f, result: f.scores(result, np.mean(f.path[1:], axis=0))
)


@claim("The weights repeat in a cycle; stopped after # rounds?")
def _(f, rounds):
    ends = f.path[:: len(f.x)]
    return len(set(ends)) < len(ends) and number(rounds) == f.run.rounds


@claim("The best weights, from step #, are kept, and have @")
def _(f, step, result):
    w = f.path[int(number(step))]
    if f.run.data.classes:
        is_best = min(f.wrong(w)) <= min(max(f.wrong(each)) for each in set(f.path))
    else:
        is_best = f.mse(w) <= min(map(f.mse, f.path)) * (1 + 1e-9)
    return w == f.run.end and is_best and f.scores(result, w)


# The loss.

claim("Summed over the rows as they were met, the loss was # in round 1 and # in round #")(
    lambda f, a, b, n: near(a, f.losses[0]) and near(b, f.losses[-1]) and number(n) == len(f.losses)
)
claim("In round # it was #")(lambda f, n, loss: near(loss, f.since(n)[0]))
claim("In rounds # to # it stayed at #")(
    lambda f, a, b, loss: number(b) == len(f.losses) and all(near(loss, x) for x in f.since(a))
)
claim("In rounds # to # it was between # and #")(
    lambda f, a, _b, low, high: near(low, min(f.since(a))) and near(high, max(f.since(a)))
)
claim("That line is without the penalty")(lambda f: f.rule.penalty)
claim("A level loss may be only a plateau, and need not be a minimum")(
    lambda f: (
        min(f.lately) >= 0.9 * max(f.lately) and (f.run.model.hidden or f.rule.output == "sigmoid")
    )
)
claim(
    "Held still(, and with the penalty)?, the starting weights have a loss of #, and the last of #"
)(
    lambda f, counted, first, last: (
        bool(counted) == bool(f.rule.penalty)
        and near(first, f.still_loss(f.path[0]))
        and near(last, f.still_loss(f.path[-1]))
    )
)
claim("The least loss is less than half of that")(lambda f: np.divide(*f.own_and_least_loss()) > 2)


@claim("That is within 0.1% of the least @")
def _(f, among):
    return (among == "possible") == f.rule.learn and np.divide(*f.own_and_least_loss()) <= 1.0011


@claim("That is above the least @, #")
def _(f, among, text):
    own, least = f.own_and_least_loss()
    return (among == "possible") == f.rule.learn and own > 1.001 * least and near(text, least)


@claim("The hidden units started with the same weights, and still have: [^.]*")
def _(f):
    layers = zip(list(f.layers(f.path[0]))[:-1], f.layers(f.path[-1]))
    return any(len(a) > 1 and np.allclose(a, a[0]) and np.allclose(b, b[0]) for a, b in layers)


# The errors and the weights.

claim("The mean squared error started at #")(lambda f, mse: near(mse, f.mse(f.path[0])))
claim("Training made it worse")(lambda f: f.mse(f.run.end) > f.mse(f.path[0]))
claim("Always answering the targets' mean would give #")(lambda f, v: near(v, f.t.var(0).mean()))
claim("On # test rows?, the mean squared error is #")(
    lambda f, n, mse: (
        number(n) == len(f.run.data.test) and near(mse, f.mse(f.run.end, f.run.data.test))
    )
)
claim("It ends with @")(lambda f, text: same(text, f.path[-1]) and same(text, f.run.end))
claim("It keeps @")(lambda f, text: same(text, f.run.end))
claim("No single line could do it")(lambda f: not f.has_lines())


@claim(r"Training error #%; test error #% \(# of # rows\)")
def _(f, training, test, wrong, rows):
    held_out, wrong, rows = f.run.data.test, number(wrong), number(rows)
    shares = [f"{100 * n / len(f.x):.1f}" for n in f.wrong(f.run.end)]
    is_counted = rows == len(held_out) and wrong in f.wrong(f.run.end, held_out)
    return is_counted and training in shares and abs(number(test) - 100 * wrong / rows) <= 0.05001


@claim("For the inputs in their original units, that is @")
def _(f, text):
    given = f.run.setup.reading.data
    rows = [given.floats(list(given.row_numbers).index(n))[1:] for n in f.run.data.row_numbers]
    x = np.array([[1, *f.run.data.features.extended(row)] for row in rows])
    w, nets = np.array(unit_in(text), dtype=float), f.nets(f.run.end, f.x)[:, 0].astype(float)
    return (abs(x @ w - nets) <= 1e-4 * (abs(x) @ abs(w)) + 1e-9).all()


@claim(r"The convergence theorem allows at most # updates: \(R/γ\)², with R ≈ # and γ ≈ #")
def _(f, most, radius, _margin):
    longest = np.sqrt(((f.x.astype(float) ** 2).sum(axis=1) + f.rule.learn).max())
    return f.updates <= number(most) and near(radius, longest)


@claim("(The|With the fixed bias, the) least-squares line is about @")
def _(f, opening, text):
    fixed = 0 if f.rule.learn else f.path[0][0]
    x = np.insert(f.x, 0, f.rule.learn, axis=1)
    best = np.linalg.lstsq(x, f.t[:, 0] - fixed, rcond=None)[0]
    return (opening == "The") == f.rule.learn and same(text, [best[0] + fixed, *best[1:]])


@claim("A line that works: @")
def _(f, text):
    return "≈" in text or 0 in f.wrong(unit_in(text))


@claim("The best weights seen had # wrong, at step #")
def _(f, wrong, step):
    f.best = f.path[int(number(step))]
    return number(wrong) in f.wrong(f.best) and all(
        number(wrong) <= max(f.wrong(w)) for w in set(f.path)
    )


@claim("Of the ends of rounds, the best was round #, with # wrong")
def _(f, round_number, wrong):
    ends = f.path[:: len(f.x)]
    f.best = ends[int(number(round_number))]
    return number(wrong) in f.wrong(f.best) and all(number(wrong) <= max(f.wrong(w)) for w in ends)


claim("Lines are sought for the training rows only")(lambda f: f.run.data.test)
claim("Those were @")(lambda f, text: same(text, f.best))
