"""From the label columns to targets: classes, or numbers to train towards."""

from collections.abc import Sequence
from typing import NamedTuple

from perceptron.core.method import Targets
from perceptron.core.numbers import is_numeral, number_in
from perceptron.data.choices import CLASS_CHOICES, Choices
from perceptron.data.classes import MOST_CLASSES, Classes, several_classes, two_classes
from perceptron.errors import Answer, InputError, Problem, quoted, some
from perceptron.i18n import _
from perceptron.learners.perceptron import Vector

MOST_LABELS = 30

Keys = tuple[str, ...]  # A row's `class_key` in each label column.


class Label(NamedTuple):
    """What is in a label column."""

    name: str
    found: dict[str, str]  # Each value's key, and its first spelling.
    rows: int

    @property
    def numerals(self) -> list[str]:
        """The keys that are numbers."""
        return [key for key in self.found if is_numeral(key)]

    @property
    def has_words(self) -> bool:
        """Whether it is of words. A word among more numbers, some with fractions, is a bad cell."""
        words = len(self.found) - len(self.numerals)
        return words > 0 and (len(self.numerals) <= words or not self.has_fractions)

    @property
    def has_fractions(self) -> bool:
        """Whether any of its numbers is not whole."""
        return any("." in key or "/" in key for key in self.numerals)

    @property
    def is_measurement(self) -> bool:
        """Whether its numbers cannot be names of classes: too many, or fractions that vary."""
        count = len(self.found)
        varies = count == 1 or (count > 2 and 2 * count > self.rows)
        return not self.has_words and (count > MOST_CLASSES or (self.has_fractions and varies))

    def is_plainly_classes(self, *, of_any_number: bool) -> bool:
        """Whether it is words, two whole numbers, or a lone 0, 1 or -1.

        For a method that learns any number of classes, 0, 1, 2, … and 1, 2, 3, … count too.
        """
        keys, count = self.found.keys(), len(self.found)
        if self.has_words or count == 2 or keys <= {"0"} or keys in ({"1"}, {"-1"}):
            return True
        counting = ({str(first + i) for i in range(count)} for first in (0, 1))
        return of_any_number and 2 < count <= MOST_CLASSES and set(keys) in counting


class Coding(NamedTuple):
    """The targets of a dataset. Rows whose keys have no place are of classes that are left out."""

    classes: tuple[str, ...]
    codes: Sequence[Vector]
    places: dict[Keys, int]


def are_numbers(labels: Sequence[Label], choices: Choices, takes: Targets) -> bool:
    """Whether the targets are numbers. Where that is not clear, the error asks."""
    if choices.targets == "numbers" and not takes.numbers:
        message = _("This method learns classes, and cannot be trained towards numbers.")
        answers = [use_adaline(), Answer(_("They are classes"), {"targets": "classes"})]
        raise InputError.of([Problem(message, "targets", answers)])
    if choices.targets or any(getattr(choices, name) for name in CLASS_CHOICES):
        return choices.targets == "numbers"
    if not takes.numbers:
        for label in labels:
            if label.is_measurement:
                raise InputError.of([_is_a_measurement(label, is_alone=len(labels) == 1)])
        return False
    if any(label.has_fractions and not label.has_words for label in labels):
        return True
    of_any_number = takes.classes != "two" and len(labels) == 1
    for label in labels:
        if not label.is_plainly_classes(of_any_number=of_any_number):
            raise InputError.of([_classes_or_numbers(label)])
    return False


def use_adaline(**more: str) -> Answer:
    """The offer for a column of numbers under a method that learns only classes."""
    return Answer(_("Predict the numbers with Adaline"), {"rule": "adaline", **more})


def _is_a_measurement(label: Label, *, is_alone: bool) -> Problem:
    message = _(
        "The label column {name} holds measurements ({values}), but this method learns classes.",
        name=quoted(label.name),
        values=some(label.found.values(), 3),
    )
    answers = [use_adaline() if label.has_fractions else use_adaline(targets="numbers")]
    if is_alone and 1 < len(label.found) <= MOST_CLASSES:
        answers.append(Answer(_("They are classes"), {"targets": "classes"}))
    return Problem(message, "targets", answers)


def _classes_or_numbers(label: Label) -> Problem:
    message = _(
        "Are the labels in {name} ({values}) numbers to train towards, or classes?",
        name=quoted(label.name),
        values=some(label.found.values(), 5),
    )
    numbers = Answer(_("They are numbers"), {"targets": "numbers"})
    return Problem(
        message, "targets", [numbers, Answer(_("They are classes"), {"targets": "classes"})]
    )


def classes_for(label: Label, choices: Choices, takes: Targets) -> Classes:
    """The classes that the choices make of one label column."""
    is_pair = choices.positive or (takes.classes == "any" and choices.negative)
    if takes.classes != "two" and (choices.classes or not is_pair):
        return several_classes(label.found, choices.classes, choices.key)
    return two_classes(label.found, choices.positive, choices.negative, choices.key)


def coding_for(
    labels: Sequence[Label], rows: Sequence[Keys], choices: Choices, takes: Targets
) -> Coding:
    """The targets that the choices make of some label columns, whose rows have these keys."""
    if len(labels) > 1:
        _check_several(labels, choices, takes)
    if are_numbers(labels, choices, takes):
        values = {keys: [number_in(key) for key in keys] for keys in dict.fromkeys(rows)}
        codes: list[Vector] = [[float(each or 0) for each in row] for row in values.values()]
        return Coding((), codes, {keys: place for place, keys in enumerate(values)})
    if len(labels) > 1:
        return _combinations(labels, rows)
    classes = classes_for(labels[0], choices, takes)
    return Coding(classes.names, (), {(key,): place for key, place in classes.places.items()})


def _check_several(labels: Sequence[Label], choices: Choices, takes: Targets) -> None:
    if len(labels) > MOST_LABELS:
        raise InputError(_("There are more than 30 label columns, which is the limit."), "label")
    if takes.classes == "all":
        raise InputError(_("This method has a unit for each class of one label column."), "label")
    for name in CLASS_CHOICES:
        if getattr(choices, name) and choices.targets != "numbers":
            raise InputError(_("Classes can be chosen only if there is one label column."), name)


def _combinations(labels: Sequence[Label], rows: Sequence[Keys]) -> Coding:
    """Each column has two classes, and each combination of those is a class of the dataset."""
    for label in labels:
        if len(label.found) > 2:
            message = _(
                "Each of several label columns needs two classes, but {name} has {count}.",
                name=quoted(label.name),
                count=f"{len(label.found):,}",
            )
            raise InputError(message, "label")
    pairs = [two_classes(label.found, None, None) for label in labels]
    sides = {keys: tuple(pair.places[key] for pair, key in zip(pairs, keys)) for keys in {*rows}}
    codes = sorted(set(sides.values())) or [(0,) * len(labels)]
    names = [", ".join(pair.names[side] for pair, side in zip(pairs, code)) for code in codes]
    place_of = {code: place for place, code in enumerate(codes)}
    places = {keys: place_of[code] for keys, code in sides.items()}
    return Coding(tuple(f"({name})" for name in names), [[*code] for code in codes], places)
