"""Trials of what might mend a run. A remedy is the very set-up that was tried and seen to work."""

import math
from typing import NamedTuple

from perceptron.core.model import Model
from perceptron.core.run import Run
from perceptron.data.columns import label_to_repeat
from perceptron.errors import InputError
from perceptron.i18n import N_
from perceptron.jobs import Job, Progress, reporting, within
from perceptron.lab.changes import with_same_units, with_settings
from perceptron.lab.drafts import Draft
from perceptron.lab.ideas import OF_ANY_METHOD, Changes, Goal, Ideas, ideas_for
from perceptron.lab.settings import CONVENTIONS
from perceptron.lab.setups import Setup, set_up
from perceptron.proof.descent import Descent, Trend, descent_of
from perceptron.proof.least_loss import loss_at
from perceptron.proof.separability import Separator, find_line
from perceptron.proof.verdict import PROOF_WORK, Verdict

TRIAL_WORK = 2_000_000  # For each trial.
_TRYING = Progress(N_("Trying remedies"))


class Attempt(NamedTuple):
    """A changed set-up that was trained on the same rows, and how it did."""

    changes: Changes  # All in which it differs.
    score: float  # The rows that it got wrong, or its mean squared error.
    trend: Trend | None  # Of its loss, if it has one.
    goal: Goal
    is_remedy: bool

    @property
    def setting(self) -> str:
        """The name of the setting that it is about."""
        return next(iter(self.changes))


def try_remedies(setup: Setup, run: Run, verdict: Verdict) -> Job[list[Attempt]]:
    """Every trial that was run to its end."""
    attempts: list[Attempt] = []
    for ideas in ideas_for(run, verdict):
        budget = TRIAL_WORK + (_own_work(run) if ideas.is_promising else 0)
        trials = _try_in_turn(setup, run, verdict, ideas, budget, attempts)
        yield from reporting(_TRYING, within(5 * budget, trials))
    return attempts


def _round_work(model: Model) -> int:
    return int(len(model.data) * (model.size + 8))


def _own_work(run: Run) -> int:
    """The work of all the rounds that the run was allowed, up to a few seconds of it."""
    data, model = run.data, run.model
    has_arrays = data.speedups.wanted_by(len(data), data.inputs, model.size)
    most = max((20 if has_arrays else 3) * TRIAL_WORK, 3 * _round_work(model))
    return min(_round_work(model) * run.rule.rounds, most)


def _try_in_turn(
    setup: Setup, run: Run, verdict: Verdict, ideas: Ideas, budget: int, attempts: list[Attempt]
) -> Job[None]:
    """Add to the attempts until one of them is a remedy."""
    for idea in ideas.changes:
        draft = with_same_units(setup.draft, _with_idea(setup.draft, idea), setup.data)
        if ideas.is_promising and run.loss:
            draft = _shortened(draft, run, budget)
        changes = _differences(setup.draft, draft, next(iter(idea)))
        if draft == setup.draft or any(changes == each.changes for each in attempts):
            continue
        trial = yield from within(budget, _trial(setup, changes, verdict, budget))
        if trial:
            descent = (yield from descent_of(trial, TRIAL_WORK)) if trial.loss else None
            is_remedy = yield from _meets(ideas.goal, trial, descent, run, verdict)
            trend = descent.trend if descent else None
            attempts.append(Attempt(changes, trial.kept.score, trend, ideas.goal, is_remedy))
            has_stalled = descent and ideas.goal == "descend" and abs(_change(descent)) <= 0.01
            if is_remedy or has_stalled:  # Then a smaller rate would do even less.
                return


def _with_idea(draft: Draft, idea: Changes) -> Draft:
    """Another method is tried with its own conventions, as the old ones may be what failed."""
    fresh = {name: "" for name in CONVENTIONS if name not in OF_ANY_METHOD and "rule" in idea}
    return with_settings(draft.changed(fresh), idea)


def _change(descent: Descent) -> float:
    """How much the loss changed from the start, as a share of it."""
    if descent.first_and_last is None:
        return math.inf
    first, last = descent.first_and_last
    return (last - first) / first if first else last


def _shortened(draft: Draft, run: Run, budget: int) -> Draft:
    """The draft with a round number of rounds that a trial can afford, if it has more."""
    most = (budget - TRIAL_WORK // 2) // _round_work(run.model)
    if run.rule.rounds <= most:
        return draft
    unit = 10 ** (len(str(most)) - 1)  # So that 3,456 becomes 3,000.
    return draft.changed({"rounds": str(most // unit * unit)})


def _differences(old: Draft, new: Draft, first: str) -> Changes:
    """What must be added to a command or a call, so that it gives the new draft."""
    names = [
        name for name in {**new.texts, **old.texts} if old.texts.get(name) != new.texts.get(name)
    ]
    changes = {name: new.texts.get(name, "") for name in (first, *names)}
    # For a method that takes other targets, a file's label would be guessed anew.
    if old.takes.numbers != new.takes.numbers and old.table and "label" in old.texts:
        changes["label"] = label_to_repeat(old.table, old.texts["label"])
    return changes


def _trial(setup: Setup, changes: Changes, verdict: Verdict, budget: int) -> Job[Run | None]:
    """The run with some changes, unless it is of other rows, too long, or sure to fail."""
    draft = setup.draft.changed(changes)
    try:
        tried = yield from set_up(draft, setup.reading if draft.reads_as(setup.draft) else None)
        model = Model(tried.rule, tried.data)
        if not _has_same_rows(tried, setup):
            return None
        if tried.rule.method.has_loss and _round_work(model) * tried.rule.rounds > budget:
            return None
        if "extra" in changes and verdict.conflict and model.is_one_unit:
            answer = yield from within(PROOF_WORK, find_line(tried.data))
            if not isinstance(answer, Separator):
                return None
        return (yield from tried.train())
    except InputError:
        return None


def _has_same_rows(one: Setup, other: Setup) -> bool:
    """A seed can change the points or the test rows, and a method the classes."""
    return (
        one.reading.data.values == other.reading.data.values
        and list(one.data.row_numbers) == list(other.data.row_numbers)
        and list(one.data.targets) == list(other.data.targets)
        and len(one.data.classes) == len(other.data.classes)
    )


def _meets(
    goal: Goal, trial: Run, descent: Descent | None, failed: Run, verdict: Verdict
) -> Job[bool]:
    if trial.is_trained or trial.outcome == "diverged" or goal == "train":
        return trial.is_trained
    if descent and goal == "descend":
        return _change(descent) < -0.01 and descent.trend not in ("rising", "unsteady")
    if failed.data.classes:
        is_better = trial.kept.score <= 0.75 * failed.kept.score
    else:
        is_better = trial.kept.score < min(failed.kept.score, failed.start_score) / 2
    if descent is None:
        return is_better
    has_converged = descent.trend == "converged" and verdict.kind != "converged"
    if not (is_better or has_converged):
        return False
    if is_better and failed.rule.keep == "pocket":  # Its weights are chosen by nothing else.
        return True
    # With a clearly higher loss, fewer wrong rows are only luck.
    loss = yield from loss_at(trial, trial.end)
    failed_loss = yield from loss_at(failed, failed.end)
    return (has_converged and loss < 0.99 * failed_loss) or (is_better and loss < 1.1 * failed_loss)
