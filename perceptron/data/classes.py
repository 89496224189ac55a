"""From a column of labels to the classes that are learned."""

from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from perceptron.core.numbers import number_in
from perceptron.data.cells import KeyOf, class_key
from perceptron.data.columns import items_in
from perceptron.errors import Answer, InputError, Problem, quoted, some
from perceptron.i18n import _

MOST_CLASSES = 30

_YES = (
    "true t yes y positive pos pass on + 참 예 네 양성 합격 성공 wahr ja vrai oui sí sim да 是 はい"
)
_NO = (
    "false f no n negative neg fail off - 거짓 아니오 아니요 음성 불합격 실패 "
    "falsch nein faux non нет 否"
)
LEANING = dict.fromkeys(_YES.split(), 1) | dict.fromkeys(_NO.split(), -1)


class Classes(NamedTuple):
    """The classes in order. Of two, the negative one comes first."""

    names: tuple[str, ...]  # A negative class that is all the others has no name.
    places: dict[str, int]  # By a label's key. Rows with any other label are left out.


def rank(key: str) -> tuple[int, Fraction, str]:
    """Orders classes so that the larger number, the "yes", or else the later word is last."""
    return LEANING.get(key.casefold(), 0), number_in(key) or Fraction(0), key


def _unknown(name: str, found: Mapping[str, str], field: str) -> InputError:
    classes = some(map(quoted, found.values()))
    message = _("There is no class {name}. The classes are {classes}.")
    return InputError(message.format(name=quoted(name), classes=classes), field)


def several_classes(found: Mapping[str, str], asked: str | None, key_of: KeyOf) -> Classes:
    """The classes that are asked for, or else all of them, sorted.

    `found` has each class's key and its first spelling.
    """
    if asked:
        spellings = {key_of(name) or name: name for name in items_in(asked)}
        if len(spellings) < max(len(items_in(asked)), 2):
            raise InputError(_("Name at least two classes, and each only once."), "classes")
        absent = [name for key, name in spellings.items() if key not in found]
        # A class may have no rows yet, as long as nothing else could have been meant.
        if absent and found.keys() - spellings.keys():
            raise _unknown(absent[0], found, "classes")
    elif len(found) <= 2:
        return two_classes(found, None, None)
    else:
        spellings = {key: found[key] for key in sorted(found, key=rank)}
    if len(spellings) > MOST_CLASSES:
        raise InputError(_("There are more than 30 classes, which is the limit."), "classes")
    names = tuple(found.get(key, name) for key, name in spellings.items())
    return Classes(names, {key: place for place, key in enumerate(spellings)})


def two_classes(
    found: Mapping[str, str], positive: str | None, negative: str | None, key_of: KeyOf = class_key
) -> Classes:
    """The negative class, which may be all the others, and the positive class."""
    asked = {"positive": positive or "", "negative": negative or ""}
    keys = {side: key_of(text) or text for side, text in asked.items() if text}
    for side, key in keys.items():
        if key not in found and (len(keys) < 2 or found.keys() - keys.values()):
            raise _unknown(asked[side], found, side)
    if len(set(keys.values())) < len(keys):
        raise InputError(_("The positive and the negative class must differ."), "negative")
    if len(found) > 2 and not positive:
        raise InputError.of([_which_class(found)])

    low, high = _sides(found, keys.get("negative"), keys.get("positive"))
    high_name = found.get(high) or positive or high
    if low is None:
        return Classes(("", high_name), dict.fromkeys(found, 0) | {high: 1})
    return Classes((found.get(low) or negative or low, high_name), {low: 0, high: 1})


def _sides(
    found: Mapping[str, str], negative: str | None, positive: str | None
) -> tuple[str | None, str]:
    others = sorted(found.keys() - {negative, positive}, key=rank) if len(found) <= 2 else []
    if positive:
        return negative or (others[0] if others else None), positive
    if negative:
        return negative, others[0] if others else _opposite(negative)
    if len(others) == 2:
        return others[0], others[1]
    only = others[0] if others else "1"
    value = number_in(only)
    if LEANING.get(only.casefold()) == -1 or (value is not None and value <= 0):
        return only, _opposite(only)
    return _opposite(only), only


def _which_class(found: Mapping[str, str]) -> Problem:
    message = _(
        "The label column has {count} classes: {classes}. Choose the “positive” one, "
        "and a “negative” one unless all the others count as negative.",
        count=f"{len(found):,}",
        classes=some(map(quoted, found.values())),
    )
    first = found[min(found, key=rank)]
    answers = [Answer(_("{name} against the others", name=quoted(first)), {"positive": first})]
    if len(found) <= MOST_CLASSES:
        answers.append(Answer(_("Learn them all"), {"rule": "multiclass"}))
    return Problem(message, "positive", answers)


def _opposite(key: str) -> str:
    """A name for a class that has no rows."""
    return "0" if rank(key) > rank("0") or key == "1" else "1"
