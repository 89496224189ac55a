"""A run as a Python program that stands alone. Only numbers go into it, never names.

Its learner is this package's own source, so it follows the very same rule.
"""

from collections.abc import Iterator, Sequence
from dataclasses import fields, is_dataclass, replace
from fractions import Fraction
from typing import Any

from perceptron.core.arithmetic import number, rows_of
from perceptron.core.float32 import Float32
from perceptron.core.kept import pocket_sees_every_update
from perceptron.core.numbers import in_full
from perceptron.core.orders import row_order
from perceptron.core.run import Run
from perceptron.core.trainer import updater_for
from perceptron.learners.adaline import GradientLayer
from perceptron.learners.layer import Layer, winner
from perceptron.learners.perceptron import Number
from perceptron.views.text.learner_source import source_of

_NUMBER = {
    "exact": ("from fractions import Fraction", "number = Fraction  # Exact, as on paper."),
    "float32": ("import numpy", "number = numpy.float32  # Every operation rounds to 32 bits."),
    "float64": ("", "number = float"),
}
_SHUFFLE = """\
def order(n):
    noise = hashlib.shake_128(f"{seed} {{n}}".encode()).digest(8 * len(rows))
    return sorted(range(len(rows)), key=lambda i: noise[8 * i : 8 * i + 8][::-1])

"""
_SCORE = """\
def score(w):
    total = 0
    for x, targets in rows:
        {forward}
        total += {cost}
    return total

"""


class _Program:
    """The lines that follow the learner's source, and the names that they need from it."""

    def __init__(self, run: Run) -> None:
        self.run, self.rule = run, run.rule
        self.needs: list[Any] = []
        model = run.model
        self.is_lone_unit = model.is_one_unit and type(model.learner) in (Layer, GradientLayer)

    def expression(self, value: Any) -> str:
        """The Python that makes a learner, or any of its parts."""
        if is_dataclass(value):
            self.needs.append(type(value))
            parts = [(each, getattr(value, each.name)) for each in fields(value)]
            given = [
                f"{each.name}={self.expression(part)}"
                for each, part in parts
                if part != each.default
            ]
            return f"{type(value).__name__}({', '.join(given)})"
        if isinstance(value, Fraction | Float32):
            return f'number("{in_full(value)}")'
        return repr(value) if value == value else 'float("nan")'

    def order(self) -> tuple[list[str], str]:
        """Whatever must be defined first, and the expression for one round's rows."""
        run, order = self.run, self.rule.order
        if order == "random-mistake":
            drawn = [list(each.drawn or ()) for each in run.history]
            return [f"drawn = {drawn}  # The wrong rows that this seed drew."], "drawn[n - 1]"
        first, rows = [], "range(len(rows))"
        if isinstance(order, tuple):
            rows = str(list(row_order(run.data, self.rule, 1)))
        elif order != "given":
            first = ["", _SHUFFLE.format(seed=self.rule.seed)]
            rows = "order(n)" if order == "shuffled" else "order(1)"
        is_cut = run.last_step < run.rounds * len(run.data)
        return first, f"{rows}[: {run.last_step} - (n - 1) * len(rows)]" if is_cut else rows

    def score(self) -> str:
        """The function by which the best weights are chosen."""
        model = self.run.model
        forward = "nets = learner.forward(shape.layers(w), x)[-1].nets"
        if self.is_lone_unit:
            forward = "nets = [unit.net(w, x)]"
        if not model.data.classes:
            unit = self.expression(model.output_layer.unit)
            cost = f"sum((t - {unit}.output(net)) ** 2 for t, net in zip(targets, nets))"
        elif model.per_class:
            self.needs.append(winner)
            cost = "winner(nets) != winner(targets)"
        else:
            net = f"net - {model.cut}" if model.cut else "net"
            cost = f"[{self.expression(model.step_unit)}.output({net}) for net in nets] != targets"
        return _SCORE.format(forward=forward, cost=cost)

    def learning(self) -> tuple[list[str], list[str]]:
        """The lines that make the learner, and those that find a row's changes."""
        model = self.run.model
        if self.is_lone_unit:
            made = [f"unit = {self.expression(model.learner.unit)}"]
            row = [
                "x, [t] = rows[row]",
                "net = unit.net(w, x)",
                "changes = unit.changes(unit.delta(net, unit.output(net), t), x, rate)",
            ]
        else:
            made = [
                f"learner = {self.expression(model.learner)}",
                f"shape = {self.expression(model.shape)}",
            ]
            row = [
                "trace = learner.trace(shape.layers(w), *rows[row], rate)",
                "changes = shape.changes(trace) or [0] * len(w)",
            ]
        if not self.rule.learn:
            biases = [unit[0] for unit in model.shape.units(range(model.size))]
            row += [f"for bias in {biases}:  # Not learned.", "    changes[bias] = 0"]
        return made, row

    def lines(self) -> list[str]:
        """The model, the rounds, and what is printed."""
        run, rule = self.run, self.rule
        (before, after_row), (ordering, rows) = self.learning(), self.order()
        after_round, at_end = [], []
        updater = replace(updater_for(run.model), learns_biases=True)
        if updater.is_direct:
            after_row.append("w = [wi + change for wi, change in zip(w, changes)]")
        else:
            before += [f"updater = {self.expression(updater)}", "memory = updater.start(w)"]
            after_row += [
                "memory = updater.after_row(memory, updater.moved(w, changes), rate)",
                "w = memory.weights",
            ]
        if updater.batch > 1:
            after_round += ["memory = updater.after_batch(memory, rate)", "w = memory.weights"]
        if rule.keep == "pocket":
            before += ["", "", self.score(), "best = w"]
            compare, is_each = ["best = min(best, w, key=score)"], pocket_sees_every_update(run)
            after_row += compare if is_each else []
            after_round += compare if rule.in_batches or not is_each else []
            at_end.append("w = best")
        if rule.keep == "average" and run.last_step:
            before.append("visited = []")
            after_row.append("visited.append(w)")
            after_round += ["visited[-1] = w"] if rule.in_batches else []
            at_end.append("w = [sum(column) / len(visited) for column in zip(*visited)]")
        if rule.decay < 1:
            before.append("seen = [w]")
            cut = f'    rate, seen = rate * number("{in_full(rule.decay)}"), []'
            after_round += ["if w in seen:", cut, "seen.append(w)"]
        note = "  # A bias is minus the threshold." if rule.write == "threshold" else ""
        return [
            f"w = {_numbers(run.start)}{note}",
            f'rate = number("{in_full(number(rule, rule.rate))}")',
            *before,
            *ordering,
            "",
            f"for n in range(1, {run.rounds} + 1):",
            f"    for row in {rows}:",
            *(f"        {line}" for line in after_row),
            *(f"    {line}" for line in after_round),
            *at_end,
            "",
            *self.printing(),
        ]

    def printing(self) -> list[str]:
        """The lines that print the kept weights, with a bias or a threshold as the run has it."""
        name = self.rule.write
        offset = "bias" if name == "bias" else "0 - bias"  # Unlike -bias, that is never -0.0.
        if self.run.model.is_one_unit:
            return [
                "bias, *weights = w",
                'print("weights:", [float(each) for each in weights])',
                f'print("{name}:", float({offset}))',
            ]
        return [
            "for bias, *weights in shape.units(w):",
            f'    print("weights and {name}:", [float(each) for each in [*weights, {offset}]])',
        ]


def _numbers(values: Sequence[Number]) -> str:
    return f'numbers("{" ".join(map(in_full, values))}")'


def script(run: Run) -> Iterator[str]:
    """The program, a piece at a time."""
    program, (library, kind) = _Program(run), _NUMBER[run.rule.numbers]
    main = "\n".join(program.lines())
    imports, definitions = source_of((each.__module__, each.__name__) for each in program.needs)
    imports |= {library, "import hashlib" if "hashlib." in main else ""}
    yield '"""A run from Perceptron Lab. Rows start with 1, and weights with the bias."""\n\n'
    yield "\n".join(sorted(imports - {""}, key=lambda line: (line[0] == "f", line))) + "\n\n"
    yield "".join(f"\n\n{each}\n" if "\n" in each else f"{each}\n" for each in definitions)
    yield f"\n\n{kind}\n\n\n"
    yield "def numbers(text):\n    return [number(each) for each in text.split()]\n"
    yield "\n\nrows = [\n"
    rows = rows_of(run.data, run.rule.numbers)
    for row, place in enumerate(run.data.targets):
        yield f"    ({_numbers(rows[row])}, {run.model.targets[place]}),\n"
    yield f"]\n{main}\n"
