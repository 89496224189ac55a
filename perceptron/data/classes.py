"""From a column of labels to a positive and a negative class."""

import unicodedata
from collections.abc import Mapping
from fractions import Fraction

from perceptron.errors import InputError, quoted
from perceptron.i18n import _
from perceptron.numerals import parse_number, written

_MISSING = {"", "na", "n/a", "nan", "null", "?", "#n/a", "#value!", "#div/0!", "#ref!", "#name?"}
_YES = (
    "true t yes y positive pos pass on + 참 예 네 양성 합격 성공 wahr ja vrai oui sí sim да 是 はい"
)
_NO = (
    "false f no n negative neg fail off - 거짓 아니오 아니요 음성 불합격 실패 "
    "falsch nein faux non нет 否"
)
_LEANING = dict.fromkeys(_YES.split(), 1) | dict.fromkeys(_NO.split(), -1)


def _value(label: str) -> Fraction | None:
    try:
        return parse_number(label)
    except InputError:
        return None


def class_key(label: str) -> str | None:
    """What two spellings of one label share: Yes and YES, 1 and +1.0. None if it is missing."""
    if (value := _value(label)) is not None:
        return written(value)
    key = unicodedata.normalize("NFKC", label).casefold().strip()
    return None if key in _MISSING else key


def _rank(key: str) -> tuple[int, Fraction, str]:
    """Orders classes so that the larger number, the "yes", or else the later word is last."""
    return _LEANING.get(key, 0), _value(key) or Fraction(0), key


def two_classes(
    found: Mapping[str, str], positive: str | None, negative: str | None
) -> tuple[str | None, str]:
    """The keys of the negative class (None for "all the others") and the positive class.

    `found` has each class's key and its first spelling.
    """
    asked = {"positive": positive, "negative": negative}
    keys = {side: class_key(text) or text for side, text in asked.items() if text}
    listed = ", ".join(quoted(name) for name in list(found.values())[:6])
    listed += ", …" if len(found) > 6 else ""
    for side, key in keys.items():
        # A class may have no rows yet, as long as nothing else could have been meant.
        if key not in found and (len(keys) < 2 or found.keys() - keys.values()):
            message = _("There is no class {name}. The classes are {classes}.")
            raise InputError(message.format(name=quoted(asked[side] or ""), classes=listed), side)
    if len(set(keys.values())) < len(keys):
        raise InputError(_("The positive and the negative class must differ."), "negative")

    others = sorted(found.keys() - keys.values(), key=_rank) if len(found) <= 2 else []
    if "positive" in keys:
        return keys.get("negative", others[0] if others else None), keys["positive"]
    if len(found) > 2:
        raise InputError(
            _(
                "The label column has {count} classes: {classes}. Choose the “positive” one, "
                "and a “negative” one unless all the others count as negative. "
                "Or choose another “label” column.",
                count=f"{len(found):,}",
                classes=listed,
            ),
            "positive",
        )
    if "negative" in keys:
        return keys["negative"], others[0] if others else _opposite(keys["negative"])
    if len(others) == 2:
        return others[0], others[1]
    only = others[0] if others else "1"
    leans_negative = _LEANING.get(only) == -1 or (
        (value := _value(only)) is not None and value <= 0
    )
    return (only, _opposite(only)) if leans_negative else (_opposite(only), only)


def _opposite(key: str) -> str:
    """A name for a class that has no rows."""
    return "0" if _rank(key) > _rank("0") or key == "1" else "1"
