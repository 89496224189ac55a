"""One student's exercise, and the measures by which it is chosen."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from perceptron.core.model import Model
from perceptron.core.numbers import exactly
from perceptron.core.step import Step
from perceptron.explaining.weights import Weight
from perceptron.lab.drafts import Draft
from perceptron.lab.link import fragment_of
from perceptron.lab.viewing import View
from perceptron.marking.exercise import Exercise

DECIMALS = 4  # For work that has to be rounded, unless others are chosen.


def _gaps(step: Step, model: Model) -> Iterator[float]:
    """How far each of a step's nets is from one at which its unit changes its answer."""
    *hidden, last = step.trace
    if model.rule.activation in ("relu", "step"):
        yield from (math.fabs(net) for layer in hidden for net in layer.nets)
    if model.per_class:
        *_lower, second, first = sorted(last.nets)
        yield float(first - second)
        return
    for net in last.nets:
        gap = math.fabs(net - model.cut)
        yield from (gap, math.fabs(gap - model.rule.margin))


@dataclass(frozen=True, eq=False)
class Variant:
    """The first steps of a draft's run. The view has the sheet's words, style and decimals."""

    draft: Draft
    exercise: Exercise
    view: View
    number: int = 0
    name: str = ""
    id: str = ""  # The student's number or user name, if the class list has them.

    @cached_property
    def asked(self) -> list[int]:
        """The places of the cells to fill in. A loss leads to nothing else, so it is left out."""
        columns = self.exercise.columns
        return [i for i in self.exercise.asked(self.view.table) if columns[i].kind != "loss"]

    @cached_property
    def values(self) -> list[list[float]]:
        """Each step's true numbers in those cells."""
        columns = [self.exercise.columns[place] for place in self.asked]
        return [[float(each.of(step)) for each in columns] for step in self.exercise.steps]

    @cached_property
    def decimals(self) -> int | None:
        """Those that the work is rounded to. None if it is all exact in a few."""
        exercise = self.exercise
        if not exercise.run.rule.method.has_loss:
            weights = (each for step in exercise.steps for each in step.after)
            if all(10**DECIMALS % exactly(each).denominator == 0 for each in weights):
                return None
        return self.view.decimals or DECIMALS

    @cached_property
    def key(self) -> list[list[str]]:
        """Each step's right text for all of the exercise's cells."""
        return [self.exercise.answer_key(step, self.decimals) for step in self.exercise.steps]

    @cached_property
    def updates(self) -> int:
        """How many of its steps call for an update."""
        return sum(step.updated for step in self.exercise.steps)

    @property
    def nearest_tie(self) -> float:
        """How near it comes to a tie."""
        model = self.exercise.run.model
        return min(gap for step in self.exercise.steps for gap in _gaps(step, model))

    def movement(self, weight: Weight) -> float:
        """How far a weight ends from its start."""
        steps = self.exercise.steps
        return math.fabs(weight.of(steps[-1].after) - weight.of(steps[0].before))

    @property
    def telling_weight(self) -> Weight | None:
        """The weight that says most about the work: of the first layer's, that which moves most."""
        first_layer = [each for each in self.exercise.explainer.learned if each.layer == 0]
        return max(first_layer, key=self.movement, default=None)

    @property
    def link(self) -> str:
        """It opens as practice, and has all that marking needs."""
        texts = {"practice": "1", "steps": str(len(self.exercise.steps))}
        texts["table"] = self.view.texts.get("table", "")
        return fragment_of(self.draft, texts | {"decimals": str(self.decimals or "")})
