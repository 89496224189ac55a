"""Marking the rows of a step table, and naming the likely slip."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.numerals import Number, exactly, parse_number, written
from perceptron.rule import UNDECIDED, Rule, Vector
from perceptron.run import Run, Step

MOST_STEPS = 60
_MOST_CELLS = 600


class Mark(NamedTuple):
    """`state` is blank, partial, right or wrong; `wrong` has the indices of the wrong cells."""

    state: str
    wrong: tuple[int, ...] = ()
    slip: str = ""


def exercise_steps(run: Run) -> list[Step]:
    """The steps that the student fills in: all of them, unless there are very many."""
    return list(run.steps(1, max(1, min(MOST_STEPS, _MOST_CELLS // (run.data.inputs + 3)))))


def answer_key(rule: Rule, step: Step) -> list[str]:
    """The cells of one step: net, output and the new weights."""
    weights = map(written, rule.as_written(step.after))
    return [written(step.net), rule.output(step.fires), *weights]


def _value(text: str) -> Fraction | None:
    try:
        return parse_number(text.replace(",", "."))
    except InputError:
        return None


def _equals(rule: Rule, text: str, expected: Number) -> bool:
    """Exact rules need the exact value; with floats, five decimals of it."""
    if (value := _value(text)) is None:
        return False
    truth = exactly(expected)
    return abs(value - truth) <= (
        0 if rule.numbers == "exact" else max(Fraction(1), abs(truth)) / 10**5
    )


def _is_output(rule: Rule, text: str, fires: bool | None) -> bool:
    if fires is None:  # Books write a tie's output as 0, or as the negative class.
        return text.strip() == UNDECIDED or _value(text) in (0, rule.label(False))
    return _value(text) == rule.label(fires)


def mark(rule: Rule, step: Step, cells: Sequence[str]) -> Mark:
    """Check the cells that have been filled in."""
    net, output, *weights = cells
    checks = [_equals(rule, net, step.net), _is_output(rule, output, step.fires)]
    expected = rule.as_written(step.after)
    checks += [_equals(rule, text, value) for text, value in zip(weights, expected, strict=True)]
    if wrong := tuple(i for i, right in enumerate(checks) if cells[i].strip() and not right):
        return Mark("wrong", wrong, next(_slips(rule, step, cells, wrong), ""))
    return Mark("right" if all(checks) else "partial" if any(checks) else "blank")


def mark_all(rule: Rule, steps: Sequence[Step], answers: Mapping[int, list[str]]) -> list[Mark]:
    """A mark for each step; `answers` is by step number."""
    return [
        mark(rule, step, answers[step.number]) if step.number in answers else Mark("blank")
        for step in steps
    ]


def _slips(rule: Rule, step: Step, cells: Sequence[str], wrong: Sequence[int]) -> Iterator[str]:
    """The slips that would give exactly these numbers, the likeliest first."""
    first = wrong[0]
    if _value(cells[first]) is None:
        yield _("That is not a number such as 2, -0.5 or 1/3.")
    if first == 0:
        bias = step.before[0]
        if _equals(rule, cells[0], step.net - bias):
            yield _("The bias or threshold was left out of net.")
        if _equals(rule, cells[0], step.net - 2 * bias):
            yield _("The bias or threshold went into net with the wrong sign.")
        if _equals(rule, cells[0], -step.net):
            yield _("The sign is reversed.")
    elif first == 1:
        if _value(cells[1]) not in (rule.label(False), rule.label(True)):
            yield _("The outputs here are {low} and 1.", low=rule.label(False))
        if step.net == 0:
            yield _("The tie went the other way: check what a net of exactly 0 outputs.")
    else:
        for slip, w in _slipped_updates(rule, step):
            pairs = zip(cells[2:], rule.as_written(w), strict=True)
            if all(_equals(rule, text, value) for text, value in pairs if text.strip()):
                yield slip
    value, truth = _value(cells[first]), _value(answer_key(rule, step)[first])
    if value and truth and "/" in written(truth) and abs(value / truth - 1) < 0.02:
        yield _("That is rounded. Type the exact fraction, such as 1/3.")


def _slipped_updates(rule: Rule, step: Step) -> Iterator[tuple[str, Vector]]:
    """Each common slip, with the weights that it leads to."""
    before, after, x, rate, error = step.before, step.after, step.x, step.rate, step.error
    as_mistake = rule.stride if step.positive else -rule.stride
    other_way = before if error else rule.updated(before, x, rate, as_mistake)
    if step.net == 0:
        yield _("The tie went the other way: check what a net of exactly 0 outputs."), other_way
    if not error:
        yield _("The output was right, so the weights should not change."), other_way
        return
    if rule.learn == "yes":
        yield _("The bias or threshold was not updated."), [before[0], *after[1:]]
    yield _("This row is a mistake, so the weights must change."), before
    yield _("The sign is reversed."), rule.updated(before, x, rate, -error)
    yield (
        _("The bias or threshold moved the wrong way: they move in opposite directions."),
        [2 * before[0] - after[0], *after[1:]],
    )
    left_out = rule.updated(before, x, 1, error)
    for scaled in (rate / 2, rate * 2):
        if scaled == 1:
            yield _("The rate was left out, or the step is off by a factor of two."), left_out
        yield (
            _(
                "The step is off by a factor of two: here it is {size} × rate × x.",
                size=rule.stride,
            ),
            rule.updated(before, x, scaled, error),
        )
    yield _("The rate was left out."), left_out
