"""Real minus signs and subscripts."""

import re

from perceptron.views.markup import Markup, join

_MINUS = re.compile(r"(?<![\w;])-(?=\.?\d)|(?<=\de)-(?=\d)")
_INDEXED = re.compile(r"(?<![\w#&])(Δ?[wusxhvbδα]|net)(\d+(?:,\d+)?)(?![\w])")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def signed(text: str) -> str:
    """The text with real minus signs."""
    return _MINUS.sub("−", text) if "-" in text else text


def equation(name: str, number: str) -> str:
    """Such as “net = 2”; or if the number is marked as rounded, “net ≈ 0.667”."""
    return f"{name} ≈ {number[1:]}" if number.startswith("≈") else f"{name} = {number}"


def typeset(text: str) -> Markup:
    """The text as HTML, with real minus signs and subscripts.

    >>> typeset("w1 < -2")
    'w<sub>1</sub> &lt; −2'
    """
    return Markup(_INDEXED.sub(r"\1<sub>\2</sub>", join(signed(text))))


def lettered(text: str) -> str:
    """The same for a figure, where the subscripts must be characters."""
    return _INDEXED.sub(lambda match: match[1] + match[2].translate(_LOWERED), signed(text))
