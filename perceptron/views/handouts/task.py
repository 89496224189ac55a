"""What an exercise tells the student, wherever it is shown."""

import math
from collections.abc import Iterator

from perceptron.core.numbers import shown
from perceptron.errors import some
from perceptron.explaining import Explainer
from perceptron.i18n import _, ngettext
from perceptron.learners.activations import ACTIVATIONS
from perceptron.learners.perceptron import Vector
from perceptron.marking.exercise import Exercise

_MOST_LISTED = 300  # Weights. No variant has more.
_DEFINITIONS = {name: ACTIVATIONS[name].formula for name in ("sigmoid", "relu")}
_DEFINITIONS["softmax"] = "exp(net) / Σ exp(net)"


def start_sentences(exercise: Exercise, most: int = _MOST_LISTED) -> Iterator[str]:
    """The weights before the first step, and what else a step further on must be told."""
    memory = exercise.reference.notes_after(exercise.numbers.start - 1).memory
    weights = exercise.explainer.weights

    def listed(values: Vector, prefix: str = "") -> str:
        texts = (f"{prefix}{each.symbol} = {exercise.text(each.of(values))}" for each in weights)
        return some(texts, most)

    rate = shown(exercise.steps[0].rate)
    if exercise.run.rule.applies("rate"):
        yield _("Start from {model} with rate {rate}.", model=listed(memory.weights), rate=rate)
    else:
        yield _("The weights are {model}.", model=listed(memory.weights))
    if memory.rows:
        yield ngettext(
            "This batch has had {n} row so far, whose changes add up to {changes}.",
            "This batch has had {n} rows so far, whose changes add up to {changes}.",
            memory.rows,
            changes=listed(memory.waiting, "Δ"),
        )
    if exercise.run.rule.momentum and any(memory.last_change):
        yield _("The last change was {changes}.", changes=listed(memory.last_change, "Δ"))


def filling_sentences(exercise: Exercise, asked: list[int]) -> Iterator[str]:
    """What is to be done with the table."""
    yield _("For each step, fill in the empty cells.")
    if any(exercise.columns[place].kind == "weight" for place in asked):
        yield _("The weights are those after the step.")


def rounding_sentence(decimals: int | None) -> str:
    """How exact the answers must be."""
    if not decimals:
        return _("Work exactly: nothing needs rounding.")
    return ngettext(
        "Round to {n} decimal, and go on from your rounded numbers if you wish.",
        "Round to {n} decimals, and go on from your rounded numbers if you wish.",
        decimals,
    )


def _symbols(explainer: Explainer) -> Iterator[str]:
    """By an example from each layer."""
    for layer, size in enumerate(explainer.model.shape.sizes[1:]):
        *weights, bias = explainer.weights_into(layer, size - 1)
        source = explainer.source_symbol(weights[0]) if layer else explainer.data.names[0]
        yield _(
            "{weight} is the weight from {source} to the unit {unit}, whose bias is {bias}.",
            weight=weights[0].symbol,
            source=source,
            unit=explainer.unit_name(layer, size - 1),
            bias=f"−{bias.symbol}" if bias.negated else bias.symbol,
        )


def convention_sentences(exercise: Exercise) -> Iterator[str]:
    """What the formulas leave unsaid, for a reader who does not have the lab at hand."""
    model, explainer, rows = exercise.run.model, exercise.explainer, len(exercise.run.data)
    if not model.is_one_unit:
        yield from _symbols(explainer)
    if model.per_class and model.rule.method.has_loss:
        yield _(
            "t is 1 for the unit of the row's class, and {low} for the others.", low=model.rule.low
        )
    elif model.per_class:
        yield _("Of equal nets, the first wins.")
    if model.hidden and model.rule.method.has_loss:
        for name in dict.fromkeys([model.rule.activation, model.rule.output]):
            if name in _DEFINITIONS:
                yield f"{name}(net) = {_DEFINITIONS[name]}."
    if model.rule.in_batches:
        yield ngettext("A round has {n} row.", "A round has {n} rows.", rows)
    if any(math.isnan(o) for step in exercise.steps for o in step.trace[-1].outputs):
        yield _("At a tie, write 0 as the output.")


def given_columns(exercise: Exercise) -> list[list[str]]:
    """The table's headings and rows, as far as they are filled in already."""
    run, steps, explainer = exercise.run, exercise.steps, exercise.explainer
    varies = steps[0].rate != steps[-1].rate
    rows = [[_("step"), *[_("rate")] * varies, *run.data.names, *explainer.target_headings()]]
    for step in steps:
        row = [str(step.number), *[shown(step.rate)] * varies, *map(exercise.text, step.x[1:])]
        rows.append(row + explainer.target_cells(step.row, exercise.text))
    return rows
