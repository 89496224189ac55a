"""From the text of the settings to a rule. core/rule.py declares them."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from perceptron.core.dataset import Dataset
from perceptron.core.fields import Field, declare, text_of
from perceptron.core.rule import OFFSETS, RULE_FIELDS, Rule
from perceptron.errors import InputError
from perceptron.i18n import N_, _
from perceptron.methods import RULES, TITLES

_RULE = Field(
    "rule",
    N_("Method"),
    N_("A method with a set of conventions. Each of them can be changed by itself."),
    choices=TITLES,
    default="standard",
    place="first",
    locked_by=(),
)
SETTINGS = declare(_RULE) | RULE_FIELDS

# Those that a method's preset has a value for.
CONVENTIONS = [name for name in RULE_FIELDS if name not in ("weights", *OFFSETS, "seed")]
_HARMLESS = ("rate", "rounds")  # A method that has no use for these just ignores them.


def rule_of(values: Mapping[str, Any], data: Dataset | None = None) -> Rule:
    """The named rule, with those of the values that apply to it in place of its own.

    Some defaults follow the data. Until that has been read, they are those for two classes.
    """
    preset = RULES[values.get("rule", _RULE.default)]
    given = {name: value for name, value in values.items() if name in RULE_FIELDS}
    for name in OFFSETS:
        if name in given:
            given.setdefault("write", name)
    rule = _completed(preset, given, data)
    applying = {name: value for name, value in given.items() if rule.applies(name)}
    if applying != given:
        rule = _completed(preset, applying, data)
    return rule if rule.applies("rounds") else replace(rule, rounds=1)


def conventions_of(rule: Rule) -> dict[str, str]:
    """A rule's conventions, as they would be typed."""
    return {name: text_of(getattr(rule, name)) for name in CONVENTIONS}


def named_by_title(preset: str) -> tuple[str, ...]:
    """The conventions that a preset's title speaks of."""
    return RULES[preset].method.presets[preset].named


def _completed(preset: Rule, given: Mapping[str, Any], data: Dataset | None) -> Rule:
    rule = replace(preset, **given)
    return replace(rule, **{**rule.method.defaults(rule, given.keys(), data), **given})


def check_settings(values: Mapping[str, Any]) -> None:
    """Refuse settings that do not go together, as far as that can be told without the data."""
    if all(name in values for name in OFFSETS):
        raise InputError(_("Give a bias or a threshold, not both."), "bias")
    rule, preset = rule_of(values), RULES[values.get("rule", _RULE.default)]
    for name, value in values.items():
        if not rule.applies(name):
            is_unchanged = value in (getattr(rule, name), getattr(preset, name))
            if not (is_unchanged or name in _HARMLESS):
                raise InputError(_("This setting does not apply to the chosen method."), name)
        elif (options := rule.method.options(name)) is not None:
            replace(SETTINGS[name], choices=dict.fromkeys(sorted(options), "")).parse(
                text_of(value)
            )
    if rule.in_batches and rule.order == "random-mistake":
        raise InputError(_("A batch looks at every row, so it cannot draw mistakes."), "order")
