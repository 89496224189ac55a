"""Why a run ended as it did, with the evidence, and what to try next."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from perceptron.arithmetic import SMALL
from perceptron.inequalities import SEARCHING, Contradiction
from perceptron.jobs import Job, within
from perceptron.numerals import written
from perceptron.run import Run
from perceptron.screening import counting_wrong
from perceptron.separability import Line, bounding, separating, separating_with
from perceptron.training import training

PROOF_SECONDS = 10.0
_POCKET_UPDATES = 2_000
_POCKET_CELLS = 20_000_000


class Pocket(NamedTuple):
    """The first step whose weights got the fewest rows wrong."""

    step: int
    errors: int
    every_update: bool  # In a long run, only the ends of rounds are compared.


@dataclass(frozen=True)
class Verdict:
    """`kind` is one of:

    trained      the run learned every row
    inseparable  no line can do it; `conflict` is the proof
    threshold    `line` can, but none with this fixed threshold; `conflict` is the proof
    unfinished   `line` can, but the run stalled, cycled or hit its limit
    undecided    the search for a proof ran out of time
    empty        there are no rows
    """

    kind: str
    separable: bool | None
    line: tuple[Fraction, ...] | None = None
    conflict: dict[int, int] = field(default_factory=dict)  # row: its multiple
    bound: int | None = None
    pocket: Pocket | None = None
    smaller_rate: Fraction | None = None


def judging(run: Run, seconds: float = PROOF_SECONDS) -> Job[Verdict]:
    """The verdict on a run, spending at most this long on each proof."""
    data, rule = run.data, run.rule
    if not len(data):
        return Verdict("empty", True)
    if run.outcome == "trained" and rule.numbers == "exact":  # The run is its own proof.
        bound = (yield from within(seconds / 5, bounding(data))) if theorem_applies(run) else None
        return Verdict("trained", True, bound=bound)

    answer = yield from within(seconds, separating(data))
    separable = None if answer is None else isinstance(answer, Line)
    if run.outcome == "trained":
        return Verdict("trained", separable)
    if not isinstance(answer, Line):
        pocket = yield from pocketing(run)
        if answer is None:
            return Verdict("undecided", None, pocket=pocket)
        return Verdict("inseparable", False, conflict=answer.multiples, pocket=pocket)

    if rule.learn == "no":
        bias = run.start[0] if rule.numbers == "exact" else _as_printed(run)
        fixed = yield from within(seconds, separating_with(data, rule, bias))
        if fixed is None:
            return Verdict("undecided", True, answer.weights)
        if isinstance(fixed, Contradiction):
            return Verdict("threshold", True, answer.weights, fixed.multiples)
        answer = fixed
    return Verdict("unfinished", True, answer.weights, smaller_rate=(yield from _better_rate(run)))


def theorem_applies(run: Run) -> bool:
    """Whether the run meets the conditions of the perceptron convergence theorem."""
    rule = run.rule
    constant = run.history[-1].rate == rule.rate
    return rule.learn == "yes" and constant and not rule.margin and not any(run.start)


def pocketing(run: Run) -> Job[Pocket]:
    """The best weights that the run passed through."""
    rows, updates = len(run.data), sum(run.updates)
    thorough = updates <= _POCKET_UPDATES and updates * run.data.whole.size <= _POCKET_CELLS
    best = (run.start_errors, 0)
    for index, record in enumerate(run.history):
        best = min(best, (record.errors, (index + 1) * rows))
        if thorough:
            numbers, w = record.numbers, record.before
            steps, mistakes = run.updates_in(index)
            for step, row in zip(steps.tolist(), mistakes.tolist(), strict=True):
                error = run.rule.stride * int(run.data.signs[row])
                w = run.rule.updated(w, numbers.row(row), numbers.rate, error)
                best = min(best, ((yield from counting_wrong(numbers, w)), step))
            yield SEARCHING
    return Pocket(best[1], best[0], thorough)


def _as_printed(run: Run) -> Fraction:
    """A rounded bias as the decimal that the user sees."""
    return Fraction(written(run.start[0]))


def _better_rate(run: Run) -> Job[Fraction | None]:
    """A smaller rate worth trying. On small data, one that is known to work."""
    rates = [run.rule.rate / each for each in (2, 5, 10, 100, 1000) if run.rule.rate > 1e-30]
    if run.rule.learn == "yes" or not rates:
        return None
    if len(run.data) <= SMALL:
        for rate in rates:
            rule = replace(run.rule, rate=rate)
            settings = replace(run.settings, rule=rule, rounds=min(run.settings.rounds, 1000))
            if (yield from training(run.data, settings)).outcome == "trained":
                return rate
    return None if run.outcome == "limit" else rates[2]
