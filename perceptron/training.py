"""The training loop. There is only this one; the rule says how each book's version differs."""

from collections.abc import Sequence
from fractions import Fraction

from perceptron.arithmetic import Arithmetic, arithmetic, number
from perceptron.chance import random_start
from perceptron.dataset import Dataset
from perceptron.errors import InputError
from perceptron.i18n import N_, _, ngettext
from perceptron.jobs import Job, Progress, slices
from perceptron.numerals import Number
from perceptron.rule import net_input
from perceptron.run import Round, Run, packed, row_order
from perceptron.screening import Screen, counting_wrong
from perceptron.settings import MOST_ROUNDS, Settings

MOST_CUTS = 150  # An exact rate never reaches 0, so it is spent after this many cuts.
RECORD_BYTES = 128_000_000
LARGEST_ROUNDED = 10**9  # Below this, no sum in a run can overflow a 32-bit float.


def learning(
    numbers: Arithmetic, w: list[Number], rows: Sequence[int], screen: Screen
) -> list[int]:
    """Visit the rows in turn, correcting `w` after each mistake. Returns the rows that erred."""
    rule, targets = numbers.rule, numbers.data.positive
    mistakes: list[int] = []
    for row in screen.suspects(numbers, rows, w, mistakes):
        x = numbers.row(row)
        error = rule.error(targets[row], net_input(w, x), numbers.margin)
        if error:
            w[:] = rule.updated(w, x, numbers.rate, error)
            mistakes.append(row)
    return mistakes


def training(data: Dataset, settings: Settings) -> Job[Run]:
    """Repeat rounds until the perceptron is trained, or it is clear that it will not be."""
    _check(data, settings)
    rule = settings.rule
    start = starting_weights(data, settings)
    numbers = arithmetic(data, rule, start, number(rule, rule.rate))
    w = numbers.working(start)
    start_errors = yield from counting_wrong(numbers, w)

    history: list[Round] = []
    outcome = "limit" if len(data) else "stalled"
    after, seen, cuts, screen = tuple(w), {tuple(w)}, 0, Screen()
    stretches = list(slices(len(data), len(w)))
    while len(data) and len(history) < settings.rounds:
        order = row_order(settings, len(history), len(data))
        mistakes = []
        for stretch in stretches:
            mistakes += learning(numbers, w, order[stretch], screen)
            yield Progress(N_("Training"), len(history), settings.rounds)
        errors = (yield from counting_wrong(numbers, w)) if mistakes else 0
        before, after = after, tuple(w)
        history.append(Round(numbers, before, after, packed(mistakes), len(mistakes), errors))

        if not (mistakes if rule.stop == "clean" else errors):
            outcome = "trained"
            break
        if after not in seen:
            seen.add(after)
        elif rule.decay < 1:
            rate = numbers.true_rate * number(rule, rule.decay)
            if rate == 0 or (rule.numbers == "exact" and cuts == MOST_CUTS):
                outcome = "stalled"
                break
            weights = numbers.true(w)
            numbers = arithmetic(data, rule, weights, rate)
            w = numbers.working(weights)
            after, seen, cuts = tuple(w), {tuple(w)}, cuts + 1
        elif rule.order == "given":  # After a shuffle, the same weights may lead elsewhere.
            outcome = "cycle"
            if rule.repeat == "stop":
                break
    return Run(data, settings, start, start_errors, tuple(history), outcome)


def starting_weights(data: Dataset, settings: Settings) -> tuple[Number, ...]:
    """The bias and weights to start from: typed ones, and otherwise zero or random ones."""
    if settings.rule.start == "random":
        start = random_start(settings.seed, data.inputs)
    else:
        start = [Fraction(0)] * (data.inputs + 1)
    if settings.bias is not None:
        start[0] = settings.bias
    if (typed := settings.weights) is not None:
        if len(typed) not in (data.inputs, data.given_inputs):
            message = ngettext(
                "The data has {n} input, so it needs {n} weight, not {count}.",
                "The data has {n} inputs, so it needs {n} weights, not {count}.",
                data.inputs,
                count=len(typed),
            )
            raise InputError(message, "weights")
        start[1:] = [*typed, Fraction(0)][: data.inputs]  # The product's weight may be left out.
    return tuple(number(settings.rule, each) for each in start)


def most_rounds(data: Dataset) -> int:
    """The longest run on this data whose record fits in memory."""
    return min(MOST_ROUNDS, RECORD_BYTES // (len(data) // 8 + 64 * data.inputs + 400))


def _check(data: Dataset, settings: Settings) -> None:
    rule = settings.rule
    if settings.rounds > most_rounds(data):
        limit = f"{most_rounds(data):,}"
        raise InputError(_("Data of this size allows at most {n} rounds.", n=limit), "rounds")
    if rule.numbers == "exact":
        return
    sizes: dict[str, Sequence[Number]] = {
        "numbers": [data.reach.max()],
        "rate": [rule.rate],
        "margin": [rule.margin],
        "weights": settings.weights or [],
        rule.write: [settings.bias or 0],
    }
    for name, values in sizes.items():
        if any(abs(each) > LARGEST_ROUNDED for each in values):
            raise InputError(_("With floats, no number may be larger than 1e9."), name)
    if number(rule, rule.rate) == 0:
        raise InputError(_("This rate is so small that it rounds to 0."), "rate")
