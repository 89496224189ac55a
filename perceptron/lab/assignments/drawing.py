"""Drawing candidates for a set: a set-up's conventions, with other starts and perhaps rows."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from random import Random

from perceptron.core.chance import in_random_order, pick
from perceptron.core.dataset import Dataset
from perceptron.core.fields import text_of
from perceptron.core.model import Model
from perceptron.core.notation import MOST_SHOWN
from perceptron.core.numbers import in_full
from perceptron.core.start import starting_weights
from perceptron.errors import InputError
from perceptron.i18n import _, ngettext
from perceptron.jobs import Job
from perceptron.lab.assignments.plan import Plan
from perceptron.lab.drafts import Draft
from perceptron.lab.exercises import on_points, points, with_narrow_layers
from perceptron.lab.setups import Setup, set_up
from perceptron.marking.exercise import Exercise

TENTHS = [in_full(Fraction(n, 10)) for n in range(-15, 16) if n]
_MOST_ROWS = 12
_MOST_LISTED = 30_000  # If there are no more starts than this, each can be tried in turn.
_USUAL_CELLS = 64  # To fill in, unless the steps are chosen.
_USUAL_UNITS = 4
_NOT_BY_HAND = ("weights", "bias", "threshold", "start", "updates", "tolerance", "keep", "rounds")


def is_fit_for_paper(data: Dataset) -> bool:
    """Whether it has few rows and inputs, and its numbers have at most three digits."""
    if len(data) > _MOST_ROWS or data.inputs > MOST_SHOWN or data.test or data.features.means:
        return False
    numbers = [*data.values, *(each for codes in data.codes for each in codes)]
    return all(len(in_full(each).replace(".", "").lstrip("-")) <= 3 for each in numbers)


@dataclass(frozen=True, eq=False)
class Template:
    """What all of a set's variants share."""

    setup: Setup
    steps: int
    has_new_rows: bool
    has_biases: bool

    @property
    def model(self) -> Model:
        return Model(self.setup.rule, self.setup.data)

    @property
    def free_numbers(self) -> int:
        """How many numbers of the start are drawn."""
        units = self.model.shape.units(range(self.model.size))
        return sum(len(unit) if self.has_biases else len(unit) - 1 for unit in units)

    @property
    def starts(self) -> int | None:
        """How many candidates there are, if they are few enough for all to be tried."""
        starts: int = len(TENTHS) ** self.free_numbers
        return starts if starts <= _MOST_LISTED and not self.has_new_rows else None

    def candidates(self, seed: int) -> Iterator[Draft]:
        """Drafts in a random order. Unless `starts` counts them, there is no end to them."""
        source, model, draft = Random(f"variants {seed}"), self.model, self.setup.draft
        for numbers in self._starts(source):
            if self.has_new_rows:
                draft = replace(draft, table=points(source, model)[0])
            yield draft.changed(self._as_settings(numbers, model))

    def _starts(self, source: Random) -> Iterator[list[str]]:
        size, base = self.free_numbers, len(TENTHS)
        if starts := self.starts:
            for number in in_random_order(source, starts):  # Its digits choose the tenths.
                yield [TENTHS[number // base**place % base] for place in range(size)]
        else:
            yield from ([pick(source, TENTHS) for _each in range(size)] for _start in count())

    def _as_settings(self, numbers: Sequence[str], model: Model) -> dict[str, str]:
        left, units = iter(numbers), []
        for _bias, *inputs in model.shape.units(range(model.size)):
            weights = [next(left) for _input in inputs]
            units.append([*weights, next(left) if self.has_biases else "0"])
        if model.is_one_unit:
            offset = model.rule.write if model.rule.applies("write") else "bias"
            return {"weights": ",".join(units[0][:-1]), offset: units[0][-1]}
        return {"weights": ";".join(map(",".join, units))}


def _by_hand(setup: Setup, has_new_rows: bool) -> Draft:
    """The set-up's conventions, without what ends a run early. Paper has exact numbers."""
    rule, model = setup.rule, Model(setup.rule, setup.data)
    draft = setup.draft.changed(dict.fromkeys(_NOT_BY_HAND, ""))
    is_chosen = "hidden" in setup.draft.values or rule.weights is not None
    draft = with_narrow_layers(draft, model, MOST_SHOWN if is_chosen else _USUAL_UNITS)
    rate = text_of(rule.rate)
    if has_new_rows:
        draft = draft.changed({"scale": "", "test": ""})
        draft = draft.changed({"order": ""}) if isinstance(rule.order, tuple) else draft
        draft = on_points(draft, Random(0), model)
        if rule.method.has_loss and "rate" not in setup.draft.values:  # It was for other rows.
            rate = "0.5" if model.hidden and rule.output != "linear" else "0.1"
    wanted = {"write": rule.write, "numbers": "exact"}
    changes = {name: text for name, text in wanted.items() if getattr(draft.rule, name) != text}
    changes["rate"] = rate
    return draft.changed({name: text for name, text in changes.items() if rule.applies(name)})


def _has_biases(setup: Setup, has_new_rows: bool) -> bool:
    """Some books have none, and write a fixed 0. Then a row of zeros could only be a tie."""
    rule, data = setup.rule, setup.data
    model = Model(rule, data)
    biases = [unit[0] for unit in model.shape.units(starting_weights(model))]
    has_zero_row = not has_new_rows and not all(any(data.row(i)[1:]) for i in range(len(data)))
    return rule.learn or rule.write == "threshold" or any(biases) or has_zero_row


def _steps(plan: Plan, first_round: Exercise) -> int:
    """Those that are asked for; or else one round, or two of a rule that corrects mistakes."""
    rule, rows = first_round.run.rule, len(first_round.run.data)
    most = first_round.most_steps if rule.applies("rounds") else min(rows, first_round.most_steps)
    if plan.steps and plan.steps > most:
        message = ngettext(
            "A sheet for this set-up can have at most {n} step.",
            "A sheet for this set-up can have at most {n} steps.",
            most,
        )
        raise InputError(message, "steps")
    usual = 2 * rows if rule.method.corrects_mistakes and rows > 2 else rows
    fitting = _USUAL_CELLS // len(first_round.columns)
    if fitting > rows:
        fitting -= fitting % rows
    batch = min(first_round.run.history[0].trainer.updater.batch, rows)
    return plan.steps or min(max(min(usual, fitting), batch), most)


def template_for(setup: Setup, plan: Plan) -> Job[Template]:
    """The set-up, made fit for pencil and paper."""
    if not len(setup.data):
        raise InputError(_("There are no rows yet"))
    has_new_rows = plan.vary == "rows" or not is_fit_for_paper(setup.data)
    draft = _by_hand(setup, has_new_rows)
    if plan.seed not in (None, setup.rule.seed):  # It shuffles the rows too, if they are shuffled.
        draft = draft.changed({"seed": str(plan.seed)})
    brief = yield from set_up(draft.changed({"rounds": "1"}))
    steps = _steps(plan, Exercise((yield from brief.train())))
    if brief.rule.applies("rounds"):
        draft = draft.changed({"rounds": str(math.ceil(steps / len(brief.data)))})
    has_biases = _has_biases(setup, has_new_rows)
    return Template((yield from set_up(draft, brief.reading)), steps, has_new_rows, has_biases)
