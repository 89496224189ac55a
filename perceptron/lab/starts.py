"""The same set-up from many seeds."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum
from typing import NamedTuple

from perceptron.core.model import Model
from perceptron.core.rule import OFFSETS, Rule
from perceptron.core.run import Run
from perceptron.core.trial import Trial, trial_of
from perceptron.data.generated import GENERATORS
from perceptron.data.interpreting import Reading
from perceptron.errors import InputError
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress, reporting
from perceptron.lab.drafts import Draft
from perceptron.lab.setups import Setup, set_up

STARTS = 1000
_AT_ONCE_WORK = 1_000_000  # Past this many multiplications, loading NumPy pays.


class Seeded(Enum):
    """What a seed can decide. The values are messages."""

    START = N_("the start")
    ORDER = N_("the row order")
    POINTS = N_("the points")
    TEST_ROWS = N_("the test rows")


class Trials(NamedTuple):
    """One set-up's trials. Its draft, with a trial's seed, is the draft of that trial."""

    draft: Draft
    rule: Rule  # With the defaults that follow its data.
    varies: list[Seeded]
    is_as_set: bool
    has_classes: bool
    is_one_unit: bool
    trials: list[Trial]

    @property
    def trained(self) -> list[Trial]:
        """The trials that ended with every row right."""
        return [trial for trial in self.trials if trial.trained]


def what_is_random(setup: Setup) -> list[Seeded]:
    """What the seed decides in a set-up."""
    rule, choices, is_generated = setup.rule, setup.draft.choices, setup.draft.name in GENERATORS
    has_biases = not Model(rule, setup.data).is_one_unit or rule.start_bias is not None
    is_typed = rule.weights and has_biases
    found = {
        Seeded.START: rule.start == "random" and not is_typed,
        Seeded.ORDER: rule.order in ("shuffled", "shuffled-once", "random-mistake"),
        Seeded.POINTS: is_generated,
        Seeded.TEST_ROWS: choices.test and not choices.test_column and not is_generated,
    }
    return [each for each, is_random in found.items() if is_random]


def _with_random_start(draft: Draft) -> Draft:
    if draft.values.get("start") == "zero":
        message = _("Nothing in this set-up is random. Choose a random start or row order.")
        raise InputError(message, "start")
    changes = {"weights": "", "start": "random"}
    if draft.rule.learn:  # A typed threshold stays only if it is fixed.
        changes |= dict.fromkeys(OFFSETS, "")
        if draft.rule.start_bias is not None:
            changes["write"] = draft.rule.write
    return draft.changed(changes)


def compare_seeds(
    drafts: Sequence[Draft], reading: Reading, count: int = STARTS
) -> Job[list[Trials]]:
    """Train each set-up from the seeds 1 to `count`. The reading is that of the first.

    If one has nothing random, all get random starts. Otherwise they would differ in that too.
    """
    setups = []
    for draft in drafts:
        setups.append((yield from set_up(draft, reading if draft.reads_as(drafts[0]) else None)))
    needs_start = not all(map(what_is_random, setups))
    seeded = [_with_seeds_to_choose(setup, needs_start) for setup in setups]
    if len(drafts) > 1 and seeded[0] == seeded[1] and drafts[0] != drafts[1]:
        message = _("Many starts replaces the seed and the start, so these would be the same runs.")
        raise InputError(message, "versus")
    results = []
    for setup in setups:
        results.append((yield from try_seeds(setup, count, needs_start)))
    return results


def _with_seeds_to_choose(setup: Setup, needs_start: bool) -> Draft:
    """Its draft with no seed; and with a random start, if it needs one or nothing is random."""
    draft, random = setup.draft.changed({"seed": ""}), what_is_random(setup)
    if Seeded.START in random or (random and not needs_start):
        return draft
    return _with_random_start(draft)


def try_seeds(setup: Setup, count: int = STARTS, needs_start: bool = False) -> Job[Trials]:
    """Train one set-up from those seeds."""
    draft, reading = _with_seeds_to_choose(setup, needs_start), setup.reading
    is_as_set = draft == setup.draft.changed({"seed": ""})
    if not is_as_set:
        setup = yield from set_up(draft, reading)
    varies = what_is_random(setup)

    def run_from(seed: int) -> Job[Run]:
        seeded = replace(setup, rule=replace(setup.rule, seed=seed))
        if Seeded.POINTS in varies or Seeded.TEST_ROWS in varies:
            known = None if Seeded.POINTS in varies else reading
            seeded = yield from set_up(draft.changed({"seed": str(seed)}), known)
        return (yield from seeded.train())

    doing = N_("Training from many starts")
    first = yield from reporting(Progress(doing, 1, count), run_from(1))
    trials = {1: trial_of(first)}
    is_long = first.last_step * first.model.size * count > _AT_ONCE_WORK
    if is_long and varies == [Seeded.START] and (yield from setup.data.speedups.load()):
        from perceptron.fast.seeds import train_at_once

        trials |= yield from train_at_once(first.model, range(2, count + 1))
    for seed in range(2, count + 1):
        if seed not in trials:
            run = yield from reporting(Progress(doing, seed, count), run_from(seed))
            trials[seed] = trial_of(run)
    shape = bool(setup.data.classes), first.model.is_one_unit
    in_order = [trials[seed] for seed in sorted(trials)]
    return Trials(draft, setup.rule, varies, is_as_set, *shape, in_order)
