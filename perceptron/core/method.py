"""What the rest of the program may ask about a method. Each file in methods/ answers it."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple

from perceptron.learners.conventions import UNDECIDED, TextbookPerceptron
from perceptron.learners.layer import Layer
from perceptron.learners.perceptron import Number, Perceptron

if TYPE_CHECKING:  # These all hold a method, and here they only name the arguments.
    from perceptron.core.dataset import Dataset
    from perceptron.core.notation import Notation
    from perceptron.core.rule import Rule
    from perceptron.core.step import Step

# The settings that methods have in common, from those that all of them have.
STARTING = frozenset({"weights", "start", "seed"})
LEARNING = STARTING | {"rate", "learn", "order", "batch", "updates", "keep"}
FOR_MISTAKES = LEARNING | {"rounds", "decay", "stop", "repeat", "numbers"}
FOR_GRADIENTS = LEARNING | {"rounds", "tolerance", "momentum", "penalty"}
FOR_ONE_UNIT = frozenset({"bias", "threshold", "write"})

Units = Sequence[int]  # Some units of one layer, by their places in it.


class Preset(NamedTuple):
    """A value of the setting `rule`: its title, and the settings that it gives a method."""

    title: str
    values: Mapping[str, Any]
    named: tuple[str, ...] = ()  # The conventions that its title speaks of.
    convention: str = ""  # What tells it from its method's other presets, if there are any.


class Targets(NamedTuple):
    """The targets that a method can learn."""

    # "two": the user must choose a pair. "all": each class has a unit. "any": either will do.
    classes: Literal["two", "any", "all"] = "two"
    numbers: bool = False


class WorkingLine(NamedTuple):
    """A line of a step's arithmetic: a sum and its result; or with no result, a sentence."""

    text: str
    result: str = ""


@dataclass(frozen=True)
class Method:
    """A way of learning. This one is the plain perceptron, and each method changes what it must."""

    presets: ClassVar[Mapping[str, Preset]] = {}
    settings: ClassVar[frozenset[str]] = FOR_MISTAKES | FOR_ONE_UNIT
    targets: ClassVar[Targets] = Targets()
    boundary: ClassVar[Literal["lines", "curves", "corners"]] = "lines"
    digits: ClassVar[int] = 6  # Of a number that has to be rounded on screen.

    has_loss: ClassVar[bool] = False
    corrects_mistakes: ClassVar[bool] = True  # If so, a round with no update ends its run.
    in_whole_numbers: ClassVar[bool] = False  # Whether scaling w and x leaves its choices the same.
    has_convergence_theorem: ClassVar[bool] = False
    seeks_least_squares: ClassVar[bool] = False

    @property
    def name(self) -> str:
        """Its first preset's name. Stored answers are found by it."""
        return next(iter(self.presets), "")

    @property
    def title(self) -> str:
        """What the page's list of methods calls it."""
        return self.presets[self.name].title

    def settings_for(self, rule: Rule) -> Set[str]:
        """The settings that apply, as some may depend on others."""
        return self.settings

    def options(self, name: str) -> Set[str] | None:
        """The values of a setting that it takes, unless it takes them all."""
        return None

    def defaults(self, rule: Rule, given: Set[str], data: Dataset | None) -> dict[str, Any]:
        """Values that follow from the settings given and from the data, once that has been read."""
        return {}

    def check(self, rule: Rule, data: Dataset) -> None:
        """Raise an `InputError` if the settings do not suit each other, or the data."""

    def hidden_layers(self, rule: Rule) -> tuple[int, ...]:
        """The number of units in each."""
        return ()

    def has_unit_per_class(self, rule: Rule, data: Dataset) -> bool:
        """Whether each class has an output unit, and the one with the highest net wins."""
        return self.targets.classes == "all"

    def outputs(self, rule: Rule, data: Dataset) -> int:
        """The number of output units."""
        return len(data.classes) if self.has_unit_per_class(rule, data) else len(data.label_names)

    def learner(self, rule: Rule, margin: Number) -> Layer:
        """Its learner. The margin is the rule's, in the numbers that training works in."""
        return Layer(Perceptron())

    def step_unit(self, rule: Rule, margin: Number) -> TextbookPerceptron:
        """The unit that turns an output unit's net, less `cut`, into one of the two classes."""
        tie = {"positive": 1, "negative": rule.low, "mistake": UNDECIDED}[rule.tie]
        return TextbookPerceptron(rule.low, tie, margin, rule.update == "target")

    def cut(self, rule: Rule) -> Number:
        """The net at which the class changes."""
        return 0

    def has_one_minimum(self, rule: Rule) -> bool:
        """Whether its loss is convex: a bowl, in which no way down means that this is the least."""
        return False

    def delta_size(self, rule: Rule) -> int | None:
        """The size of δ, if every update has the same and its sign is that of the row's class."""
        return None

    def formulas(self, rule: Rule, outputs: int) -> list[str]:
        """The rule as a textbook would print it, for this many output units."""
        return ["net = w·x + b", "w ← w + rate·δ·x"]

    def class_formula(self, rule: Rule) -> str:
        """How a class is read from the outputs, if `formulas` do not say."""
        return ""

    def output_lines(self, step: Step, units: Units, notation: Notation) -> list[WorkingLine]:
        """The arithmetic from some output units' nets to their outputs, if there is any."""
        return []

    def error_lines(self, step: Step, units: Units, notation: Notation) -> list[WorkingLine]:
        """What follows from comparing their outputs with their targets."""
        last, lines = step.trace[-1], []
        for unit in units:
            o, delta = notation.number(last.outputs[unit]), notation.number(last.deltas[unit])
            tag = notation.tags[unit]
            lines.append(WorkingLine(f"o{tag} = {o}, δ{tag} = {delta}"))
        return lines

    def backward_lines(
        self, step: Step, layer: int, units: Units, notation: Notation
    ) -> list[WorkingLine]:
        """The δs of some hidden units, if the error is passed back to them."""
        return []

    def delta_text(self, step: Step, layer: int, unit: int, notation: Notation) -> str:
        """A unit's δ as a factor of its weights' changes."""
        return notation.factor(step.trace[layer].deltas[unit])
