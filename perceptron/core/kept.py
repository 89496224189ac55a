"""Which weights are a run's result: the last, the best, or their average."""

from dataclasses import replace

from perceptron.core.arithmetic import number
from perceptron.core.numbers import exactly
from perceptron.core.run import Kept, Run
from perceptron.core.speedups import HAND_ROWS
from perceptron.core.trainer import score_on
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress
from perceptron.learners.perceptron import Number

_REPLAYING = Progress(N_("Going through the run"))
POCKET_WORK = 20_000_000  # Updates times rows times weights.


def pocket_sees_every_update(run: Run) -> bool:
    """Gradient descent updates at every row, so in a large run only rounds' ends are compared."""
    work = sum(run.updates) * len(run.data) * run.model.size
    return not run.rule.method.has_loss or work <= POCKET_WORK


def keep_weights(run: Run) -> Job[Run]:
    """The run with its result, and that result's score on the rows that were held out."""
    rule, data = run.rule, run.data
    last_score = yield from run.score_after(run.rounds)
    if rule.keep == "pocket":
        kept = yield from (pocket(run) if pocket_sees_every_update(run) else best_round(run))
    elif rule.keep == "average" and run.last_step:
        weights = yield from _average(run)
        kept = Kept(weights, (yield from score_on(data, rule, weights)), None)
    else:
        kept = Kept(run.weights_at(run.last_step), last_score, run.last_step)
    if data.test:
        kept = kept._replace(test_score=(yield from score_on(data.test, rule, kept.weights)))
    return replace(run, kept=kept, last_score=last_score)


def pocket(run: Run) -> Job[Kept]:
    """The weights with the lowest score, from the start on; of equals, the earliest."""
    best, data = Kept(run.start, run.start_score, 0), run.data
    hardest = sorted(range(len(data)), key=lambda row: -run.mistakes[row])
    for step, trainer, memory in run.changes():
        if best.score == 0:
            break
        # Most weights get too many of the hardest rows wrong, and need not see the others.
        some = _first_look(hardest, int(best.score)) if data.classes else []
        rows_seen = len(some)
        if not some or len(trainer.wrong_among(memory.weights, some)) < best.score:
            score = yield from trainer.score(memory.weights)
            rows_seen += len(data)
            if score < best.score:
                best = Kept(trainer.weights(memory), score, step)
        yield _REPLAYING._replace(work=rows_seen * run.model.size // 4)
    return best


def best_round(run: Run) -> Job[Kept]:
    """The same among the start and the ends of rounds."""
    best = Kept(run.start, run.start_score, 0)
    for ended, record in enumerate(run.history, 1):
        if best.score == 0:
            break
        score = yield from run.score_after(ended)
        if score < best.score:
            best = Kept(record.weights, score, min(ended * len(run.data), run.last_step))
        yield _REPLAYING._replace(work=len(run.data) * run.model.size // 4)
    return best


def _first_look(hardest: list[int], errors: int) -> list[int]:
    """Enough of the hardest rows to show that many errors; or none, if that would save no time."""
    count = 3 * errors
    return hardest[:count] if count < min(len(hardest) / 2, HAND_ROWS) else []


def _average(run: Run) -> Job[tuple[Number, ...]]:
    """The mean of the weights after every visit to a row."""
    totals: list[Number] = [0] * len(run.start)
    convert = float if run.rule.method.has_loss else exactly  # Its weights are rounded anyway.

    def add(weights: tuple[Number, ...], visits: int) -> None:
        totals[:] = [total + convert(each) * visits for total, each in zip(totals, weights)]

    held, since = run.start, 1
    for step, trainer, memory in run.changes():
        add(held, step - since)
        held, since = trainer.weights(memory), step
        yield _REPLAYING
    add(held, run.last_step + 1 - since)
    return tuple(number(run.rule, total / run.last_step) for total in totals)
