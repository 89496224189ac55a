"""What each setting was chosen for, and how much of it holds when that changes.

Starting weights are for a shape of model, columns for a label, and a momentum for the methods that
have one. That is a setting's context. changes.py sets aside what a new context cannot take.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from perceptron.core.fields import number_list, number_lists
from perceptron.core.rule import OFFSETS
from perceptron.data.cells import is_word
from perceptron.data.choices import CLASS_CHOICES
from perceptron.data.columns import (
    Columns,
    choose_columns,
    columns_text,
    items_in,
    label_columns,
)
from perceptron.data.examples import EXAMPLES
from perceptron.data.generated import GENERATORS
from perceptron.errors import InputError
from perceptron.lab.drafts import OWN, Draft
from perceptron.lab.forms import Form, Texts
from perceptron.lab.settings import CONVENTIONS, named_by_title

# Contexts depend on nothing but these settings, and the table.
DECIDING = ("data", "rule", "activation", "output", "label", "columns", "words", "extra")


class Group(NamedTuple):
    """Settings that stand or fall together."""

    names: tuple[str, ...]
    context: Callable[[Form], object]
    carried: Callable[[Form, Form], Texts]  # What holds of the first form's texts in the second.

    def texts(self, form: Form) -> dict[str, str]:
        """Those of its settings that a form gives."""
        return {name: form.text(name) for name in self.names if form.text(name)}


def _nothing(old: Form, new: Form) -> Texts:
    return {}


def _columns(draft: Draft) -> Columns:
    choices = draft.choices
    return choose_columns(draft.outline(), choices.label, choices.columns, choices.test_column)


def _columns_of_words(draft: Draft) -> set[int]:
    """Going by the first row."""
    table = draft.outline()
    return {i for i, cell in enumerate(table.cells(0) if table.rows else []) if is_word(cell)}


def _label(form: Form) -> object:
    try:
        return form.source, label_columns(form.draft.outline(), form.draft.choices.label)
    except InputError:
        return form.source, form.text("label")


def _inputs_beside(old: Form, new: Form) -> Texts:
    """The inputs stay. If the new label was one of them, a label of numbers takes its place."""
    from perceptron.data.reading.inputs import numbered_like  # Not needed to start up.

    try:
        table, before = old.draft.outline(), _columns(old.draft)
        labels = label_columns(table, new.draft.choices.label)
    except InputError:  # The label is mistyped, or was. That says nothing about the inputs.
        return {"columns": old.text("columns")}
    inputs = set(before.inputs)
    if not inputs.isdisjoint(labels):
        targets = numbered_like(table, labels[0])  # With t2 as the label, t1 is no input.
        inputs |= set(before.labels) - set(targets) - _columns_of_words(old.draft)
    return {"columns": columns_text(table, sorted(inputs - set(labels)))}


def _targets_for(old: Form, new: Form) -> Texts:
    can_take = new.draft.takes.numbers or old.draft.choices.targets != "numbers"
    return {"targets": old.text("targets")} if can_take and _label(old) == _label(new) else {}


def _classes_for(old: Form, new: Form) -> Texts:
    """A pair is never made up from more classes, nor does it limit a unit for each class."""
    takes, classes = new.draft.takes.classes, items_in(old.text("classes"))
    if _label(old) != _label(new):
        return {}
    if classes and takes != "two":
        return {"classes": old.text("classes")}
    if len(classes) == 2:
        return {"negative": classes[0], "positive": classes[1]}
    return {} if takes == "all" else {name: old.text(name) for name in ("positive", "negative")}


def _scope(name: str, form: Form) -> object:
    """Whether a convention applies, the values that it may have, and a preset that speaks of it."""
    rule, preset = form.draft.rule, form.draft.preset
    options = sorted(rule.method.options(name) or ())
    return rule.applies(name), options, preset if name in named_by_title(preset) else ""


def _convention_for(name: str, old: Form, new: Form) -> Texts:
    rule, text = new.draft.rule, old.text(name)
    options = rule.method.options(name)
    is_offered = options is None or text.strip().lower() in options
    fits = rule.applies(name) and is_offered and name not in named_by_title(new.draft.preset)
    return {name: text} if fits else {}


def _order_for(old: Form, new: Form) -> Texts:
    """Row numbers are those of one table."""
    is_listed = isinstance(old.draft.values.get("order"), tuple)
    return {} if is_listed and old.source != new.source else _convention_for("order", old, new)


class _Shape(NamedTuple):
    """What decides how many starting weights there are."""

    units: str  # "one"; "classes", a unit for each; "labels", likewise; or "layers".
    inputs: int | None = None  # None if the data cannot be read.
    labels: int = 1
    extra: str = "none"
    source: str = ""  # The data, if words or classes in it add to the weights.


def _shape(form: Form) -> _Shape:
    draft = form.draft
    units = "classes" if draft.takes.classes == "all" else "layers"
    units = "one" if draft.rule.applies("bias") else units
    try:
        inputs, labels, _marks = _columns(draft)
    except InputError:
        return _Shape(units)
    if units == "one" and len(labels) > 1:
        units = "labels"
    may_have_classes = draft.name == OWN or (draft.name in EXAMPLES and EXAMPLES[draft.name].pair)
    has_words = draft.name == OWN and not _columns_of_words(draft).isdisjoint(inputs[:50])
    depends = has_words or draft.choices.words or (units != "one" and may_have_classes)
    return _Shape(
        units, len(inputs), len(labels), draft.choices.extra, form.source if depends else ""
    )


def _weights_for(old: Form, new: Form) -> Texts:
    was, now, text = _shape(old), _shape(new), old.text("weights")
    if was.units != now.units:
        return {}
    try:
        if now.inputs is None:
            fits = True
        elif now.units == "one":
            fits = len(number_list(text)) == now.inputs
        else:
            is_alike = was.labels == now.labels and not was.source and now.extra == "none"
            fits = is_alike and len(number_lists(text)[0]) == now.inputs + 1
    except InputError:
        fits = False
    return {"weights": text} if fits and not now.source else {}


def _has_one_offset(form: Form) -> bool:
    return _shape(form).units == "one"


# These choose within one table. The data's other choices have no context but the data itself.
OF_THE_TABLE = [
    Group(("columns",), _label, _inputs_beside),
    Group(("targets",), lambda form: (_label(form), form.draft.takes.numbers), _targets_for),
    Group(CLASS_CHOICES, lambda form: (_label(form), form.draft.takes.classes), _classes_for),
]
# The activation and the output come first, as they decide which other conventions apply.
OF_THE_METHOD = [
    Group((name,), partial(_scope, name), partial(_convention_for, name))
    for name in dict.fromkeys(["activation", "output", *CONVENTIONS])
    if name != "order"
]
OF_BOTH = [
    Group(("order",), lambda form: (_scope("order", form), form.source), _order_for),
    Group(("size",), lambda form: form.draft.name in GENERATORS, _nothing),
    Group(("inputs",), lambda form: form.draft.is_typed_as_outputs, _nothing),
    Group(OFFSETS, _has_one_offset, _nothing),
    Group(("weights",), _shape, _weights_for),
]
GROUPS = OF_THE_METHOD + OF_THE_TABLE + OF_BOTH


def together_with(name: str) -> tuple[str, ...]:
    """A setting's group."""
    return next((group.names for group in GROUPS if name in group.names), (name,))
