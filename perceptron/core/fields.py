"""How a setting is declared, and the kinds of value that one can take."""

import contextlib
import dataclasses
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Literal, TypeVar

from perceptron.core.numbers import in_full, parse_number, plain
from perceptron.errors import InputError, quoted
from perceptron.i18n import N_, _

T = TypeVar("T")
BINARY_OR_BIPOLAR = {"binary": N_("0 and 1"), "bipolar": N_("-1 and +1")}


@dataclass(frozen=True)
class Field:
    """One setting. Its flag, link parameter, form control and validation all come from here."""

    name: str
    title: str
    help: str
    kind: Callable[[str], Any] = str
    choices: Mapping[str, str] = field(default_factory=dict)  # value: its title
    default: Any = None
    numeric: Callable[[str], Any] | None = None  # Parses numbers that are typed for a choice.
    place: Literal["first", "training", "conventions", "data", "table"] = "training"  # In the form.
    locked_by: tuple[str, ...] = ("rule",)  # The locks that cover it, besides its own.
    formula: str = ""  # A line for the rule's formula, when it does not have its default.

    def parse(self, text: str) -> Any:
        """The value that this text stands for."""
        try:
            if self.numeric and text.strip()[:1].isdigit():
                return self.numeric(text)
            if not self.choices:
                return self.kind(text)
            word = one_of(self.choices, text)
            return word == "yes" if isinstance(self.default, bool) else word
        except InputError as error:
            raise InputError(str(error), self.name) from None


def setting(default: T, title: str, help: str, kind: Callable[[str], Any] = str, **more: Any) -> T:
    """Declares an attribute of a dataclass as a setting. The arguments are those of `Field`."""
    declared = Field("", title, help, kind, default=default, **more)
    return field(default=default, metadata={"setting": declared})


def fields_of(settings: type) -> dict[str, Field]:
    """The settings that a dataclass declares."""
    return {
        each.name: dataclasses.replace(each.metadata["setting"], name=each.name)
        for each in dataclasses.fields(settings)
        if "setting" in each.metadata
    }


def text_of(value: Any) -> str:
    """A setting's value as it would be typed."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, tuple):
        return ",".join(map(text_of, value))
    return "" if value is None else value if isinstance(value, str) else in_full(value)


def declare(*fields: Field) -> dict[str, Field]:
    """Fields by name."""
    return {each.name: each for each in fields}


def parse_all(fields: Mapping[str, Field], texts: Mapping[str, str]) -> dict[str, Any]:
    """Every field's value: the one given, or else its default."""
    for name in texts:
        if name not in fields:
            raise InputError(_("There is no setting called {name}.", name=quoted(name)), "link")
    return {
        name: each.parse(texts[name]) if texts.get(name, "").strip() else each.default
        for name, each in fields.items()
    }


def usable_values(fields: Mapping[str, Field], texts: Mapping[str, str]) -> dict[str, Any]:
    """The values of those of some fields that are given, and can be read."""
    values = {}
    for name, text in texts.items():
        if name in fields and text.strip():
            with contextlib.suppress(InputError):
                values[name] = fields[name].parse(text)
    return values


def problems_in(fields: Mapping[str, Field], texts: Mapping[str, str]) -> dict[str, str]:
    """What is wrong with each text that cannot be used."""
    found = {}
    for name, text in texts.items():
        try:
            if name in fields and text.strip():
                fields[name].parse(text)
        except InputError as error:
            found[name] = str(error)
    return found


def one_of(choices: Mapping[str, str], text: str) -> str:
    """One of a few words, in any letter case."""
    word = text.strip().lower()
    if word not in choices:
        message = _(
            "{text} is not one of: {choices}.", text=quoted(text), choices=", ".join(choices)
        )
        raise InputError(message)
    return word


def some_of(choices: Mapping[str, str]) -> Callable[[str], frozenset[str]]:
    """Any of a few words, with commas between them."""
    return lambda text: frozenset(one_of(choices, word) for word in text.split(","))


def whole(least: int, most: int) -> Callable[[str], int]:
    """A whole number in a range."""

    def parse(text: str) -> int:
        digits = plain(text)
        if re.fullmatch("[1-9][0-9]{0,2}(,[0-9]{3})+", digits):  # As the message writes 1,000.
            digits = digits.replace(",", "")
        if not re.fullmatch("[0-9]{1,18}", digits) or not least <= int(digits) <= most:
            raise InputError(
                _(
                    "{text} is not a whole number from {least} to {most}.",
                    text=quoted(text),
                    least=least,
                    most=f"{most:,}",
                )
            )
        return int(digits)

    return parse


def stretch(text: str) -> range:
    """Steps from one number to another, both included. One number alone is from step 1."""
    found = re.fullmatch(r"(?:([0-9]{1,10}) *(?:-|to|\.\.|~) *)?([0-9]{1,10})", plain(text))
    first, last = (int(found[1] or 1), int(found[2])) if found else (0, 0)
    if not 0 < first <= last:
        raise InputError(_("{text} is not a stretch of steps, such as 91-100.", text=quoted(text)))
    return range(first, last + 1)


def whole_list(least: int, most: int) -> Callable[[str], tuple[int, ...]]:
    """Whole numbers in a range, with commas or spaces between them."""

    def parse(text: str) -> tuple[int, ...]:
        parts = re.split(r"\s*,\s*|\s+", text.strip().rstrip(","))
        return tuple(map(whole(least, most), parts))

    return parse


def number_list(text: str) -> tuple[Fraction, ...]:
    """A list of numbers, such as `0.3, -0.1` or `(1/2 2)`."""
    inner = re.sub(r"\s*/\s*", "/", plain(text).strip("()[] ").rstrip(",;"))
    # Beside semicolons, a comma would be a decimal comma, so it must not split the number.
    parts = inner.split(";") if ";" in inner else re.split(r"\s*,\s*|\s+", inner)
    return tuple(parse_number(part.replace(",", ".")) for part in parts)


def number_lists(text: str) -> tuple[tuple[Fraction, ...], ...]:
    """Lists of numbers with semicolons between them, such as `1,2,0; 3,4,0`."""
    return tuple(number_list(part) for part in plain(text).strip("()[]; ").split(";"))


def above_zero(text: str) -> Fraction:
    """A number greater than 0."""
    if (value := parse_number(text)) <= 0:
        raise InputError(_("It must be greater than 0."))
    return value


def zero_or_more(text: str) -> Fraction:
    """A number that is not negative."""
    if (value := parse_number(text)) < 0:
        raise InputError(_("It must be 0 or more."))
    return value


def zero_to_one(text: str) -> Fraction:
    """A number from 0 to 1."""
    if not 0 <= (value := parse_number(text)) <= 1:
        raise InputError(_("It must be from 0 to 1."))
    return value


def share(text: str) -> Fraction:
    """A number above 0 and at most 1, short enough to be multiplied by itself many times."""
    if not 0 < (value := parse_number(text)) <= 1 or value.denominator > 10**6:
        raise InputError(_("It must be greater than 0 and at most 1, with up to 6 decimals."))
    return value
