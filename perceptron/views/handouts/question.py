"""What a variant's question has in any quiz. It has no student's name, and no link."""

import re
from fractions import Fraction
from typing import NamedTuple

from perceptron.core.numbers import number_in
from perceptron.i18n import _
from perceptron.lab.assignments.variant import Variant
from perceptron.marking.tolerances import Accepted, accepted
from perceptron.views.handouts.handout import Handout
from perceptron.views.handouts.web import table_html, task_html, working_html
from perceptron.views.markup import Markup, h, join

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


class Question(NamedTuple):
    """Its answers are the asked cells' of each step."""

    variant: Variant
    key: Handout
    task: Markup
    answers: list[list[Accepted]]
    feedback: Markup

    @property
    def name(self) -> str:
        return _("Variant {n}", n=self.variant.number)


def _class_numbers(variant: Variant) -> list[Fraction]:
    """A box takes only a number. If the classes are not numbers, they are counted from 1."""
    numbers = [number_in(name) for name in variant.exercise.run.data.classes]
    whole = [each for each in numbers if each is not None and each.denominator == 1]
    return whole if len(whole) == len(numbers) else [Fraction(n + 1) for n in range(len(numbers))]


def question_of(variant: Variant, key: Handout) -> Question:
    """The question for a variant whose key has been made."""
    exercise, notes = variant.exercise, [_("Type each number as a decimal, and not as a fraction.")]
    answers = accepted(exercise, variant.decimals)
    for place, column in enumerate(exercise.columns):
        if column.kind == "winner":
            numbers, names = _class_numbers(variant), exercise.explainer.output_names
            for row in answers:
                row[place] = Accepted(numbers[int(row[place].answer)])
            if names != list(map(str, numbers)):
                pairs = ", ".join(f"{number} = {name}" for number, name in zip(numbers, names))
                notes.append(_("An output is the number of its class: {pairs}.", pairs=pairs))
    return Question(
        variant,
        key,
        join(task_html(key), h.p(" ".join(notes))),
        [[row[place] for place in variant.asked] for row in answers],
        join(table_html(key.table), working_html(key.working)),
    )


def as_text(html: str) -> str:
    """HTML as the text of an XML element."""
    return str(html)  # No longer `Markup`, so it is escaped once more.


def xml_file(root: Markup) -> str:
    """XML has no way to write most control characters."""
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{_NOT_IN_XML.sub(" ", root)}\n'
