"""Choosing a set of variants that differ in their answers, and are alike in effort."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest
from typing import Literal

from perceptron.core.run import Run
from perceptron.core.step import Step
from perceptron.errors import Answer, InputError, Problem
from perceptron.i18n import N_, _, ngettext
from perceptron.jobs import Job, Progress, reporting
from perceptron.lab.assignments.class_list import Enrolled
from perceptron.lab.assignments.drawing import Template, template_for
from perceptron.lab.assignments.plan import Plan
from perceptron.lab.assignments.variant import Variant
from perceptron.lab.drafts import Draft
from perceptron.lab.setups import Setup, set_up
from perceptron.lab.viewing import View
from perceptron.marking.exercise import Exercise
from perceptron.marking.sheet import mark_sheet

Fault = Literal["short", "futile", "tie", "no tie", "large", "small"]

_SAMPLE = 100  # Candidates, from which the usual number of updates is found.
_MOST_MISSES = 2_000  # In a row, when the candidates have no end.
_NEAR_A_TIE = 0.001
_LARGEST = 100  # Times the largest target.
_ADVICE: dict[Fault, str] = {
    "short": N_("Most runs stop changing before the last round: ask for fewer steps."),
    "futile": N_("Most runs get a row of zeros wrong, which a fixed threshold cannot mend."),
    "tie": N_("Most runs have a tie."),
    "no tie": N_("Most runs have no tie."),
    "large": N_("In most runs the numbers grow too large for paper: use a smaller rate."),
    "small": N_(
        "In most runs the weights move too little to show: use more decimals, more steps or a "
        "larger rate."
    ),
}


@dataclass(frozen=True, eq=False)
class VariantSet:
    """The variants, and what they were made from."""

    variants: Sequence[Variant]
    setup: Setup
    plan: Plan
    template: Template
    seed: int


def _is_futile(step: Step, run: Run) -> bool:
    """Whether it is a mistake that no update can mend: a row of zeros, under a fixed threshold."""
    return step.updated and not run.rule.learn and not any(step.x[1:])


def _fault(variant: Variant, plan: Plan, steps: int) -> Fault | None:
    """Why a candidate would not make a fair exercise."""
    exercise = variant.exercise
    run, weight = exercise.run, variant.telling_weight
    least, greatest = run.data.target_range
    if run.rule.method.has_loss:
        largest = _LARGEST * max(1, -least, greatest)
        if not all(abs(value) < largest for row in variant.values for value in row):
            return "large"
    last_round = exercise.steps[-len(run.data) :]
    if len(exercise.steps) < steps or (weight and not any(each.updated for each in last_round)):
        return "short"
    if run.rule.method.corrects_mistakes and any(_is_futile(each, run) for each in exercise.steps):
        return "futile"
    if plan.ties == "no" and variant.nearest_tie < _NEAR_A_TIE:
        return "tie"
    if plan.ties == "yes" and variant.nearest_tie > 1e-12:
        return "no tie"
    if weight and variant.decimals and variant.movement(weight) < 5 * 10.0**-variant.decimals:
        return "small"
    return None


def _is_markable(variant: Variant) -> bool:
    """Whether the marker calls its key right, and does not ask for more decimals."""
    exercise, asked = variant.exercise, set(variant.asked)
    rows = [[text if i in asked else "" for i, text in enumerate(row)] for row in variant.key]
    report = mark_sheet(exercise, dict(zip(exercise.numbers, rows)), variant.view.table).report
    return report is not None and report.is_right


class _Choice:
    """The variants so far. Each is taken or not whatever follows, so a set can be made longer."""

    def __init__(self) -> None:
        self.variants: list[Variant] = []
        self.faults: Counter[Fault] = Counter()
        self._sample: list[Variant] = []
        self._updates: tuple[int, ...] = ()
        self._answers: set[object] = set()

    def offer(self, variant: Variant) -> None:
        if self._updates:
            self._take(variant)
            return
        self._sample.append(variant)
        if len(self._sample) == _SAMPLE:
            self.end_sample()

    def end_sample(self) -> None:
        """From now on, a variant makes one of the two neighbouring commonest numbers of updates."""
        if self._updates or not self._sample:
            return
        counts = Counter(each.updates for each in self._sample)
        fewest = max(sorted(counts), key=lambda n: counts[n] + counts[n + 1])
        self._updates = (fewest, fewest + 1)
        for variant in self._sample:
            self._take(variant)

    def _take(self, variant: Variant) -> None:
        """No two have the same table, nor end with the same weights."""
        if variant.updates not in self._updates:
            return
        exercise = variant.exercise
        table = tuple(row[place] for row in variant.key for place in variant.asked)
        end = tuple(exercise.text(each, variant.decimals) for each in exercise.steps[-1].after)
        answers = {("table", table), ("end", end)}
        if not self._answers.isdisjoint(answers):
            return
        if _is_markable(variant):
            self._answers |= answers
            self.variants.append(variant)
        else:
            self.faults["small"] += 1


def _candidate(draft: Draft, template: Template, view: View) -> Job[Variant]:
    setup = yield from set_up(draft, None if template.has_new_rows else template.setup.reading)
    run = yield from setup.train()
    return Variant(draft, Exercise(run, range(1, template.steps + 1)), view)


def _too_few(choice: _Choice, tries: int, template: Template, plan: Plan) -> InputError:
    """How many there are, and what could be loosened."""
    found = len(choice.variants)
    words = [
        ngettext(
            "Only {n} fair variant was found, in {tries} tries.",
            "Only {n} variants were found that are alike in effort and differ in their answers, "
            "in {tries} tries.",
            found,
            tries=f"{tries:,}",
        )
        if found
        else _("No fair variant was found, in {tries} tries.", tries=f"{tries:,}")
    ]
    if tries == template.starts:
        words.append(_("Those are all the starts in tenths from -1.5 to 1.5, other than 0."))
    words += [_(_ADVICE[fault]) for fault, n in choice.faults.items() if 2 * n > tries]
    answers = []
    if not template.has_new_rows:
        answers.append(Answer(_("Try with rows of their own"), {"vary": "rows"}))
    if choice.faults["tie"] or choice.faults["no tie"]:
        answers.append(Answer(_("Try with ties left to chance"), {"ties": "any"}))
    if found and plan.count:
        answers.append(Answer(_("Make {n}", n=f"{found:,}"), {"count": str(found)}))
    return InputError.of([Problem(" ".join(words), "data", answers)])


def _count(plan: Plan, students: Sequence[Enrolled]) -> int:
    """With a class list, a larger count leaves spare variants."""
    if not (plan.count or students):
        raise InputError(_("Say how many variants, or give a class list."), "count")
    if plan.count and plan.count < len(students):
        message = _("The class list has {n} names, which is more than this.", n=len(students))
        raise InputError(message, "count")
    return plan.count or len(students)


def make_set(
    setup: Setup, plan: Plan, view: View, students: Sequence[Enrolled] = ()
) -> Job[VariantSet]:
    """Variants of a set-up, numbered from 1. The first ones are the students', in their order."""
    count, seed = _count(plan, students), setup.rule.seed if plan.seed is None else plan.seed
    template = yield from template_for(setup, plan)
    choice, tries, misses, is_endless = _Choice(), 0, 0, template.starts is None
    for draft in template.candidates(seed):
        found = len(choice.variants)
        if found >= count or (is_endless and misses == _MOST_MISSES):
            break
        progress = Progress(N_("Choosing variants"), found, count)
        variant = yield from reporting(progress, _candidate(draft, template, view))
        if fault := _fault(variant, plan, template.steps):
            choice.faults[fault] += 1
        else:
            choice.offer(variant)
        tries += 1
        misses = misses + 1 if len(choice.variants) == found else 0
    choice.end_sample()
    if len(choice.variants) < count:
        raise _too_few(choice, tries, template, plan)
    pairs = zip_longest(choice.variants[:count], students)
    variants = [
        replace(variant, number=number, **(student._asdict() if student else {}))
        for number, (variant, student) in enumerate(pairs, 1)
    ]
    return VariantSet(variants, setup, plan, template, seed)
