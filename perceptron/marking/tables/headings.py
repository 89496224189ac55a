"""What a column's heading, or the word before a log's number, suggests that it holds."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

_SYMBOLS = {
    r"thresh(old)?|theta|임계값|문턱값": "θ",
    r"bias(es)?|편향": "b",
    r"weighted ?sum|가중합": "sum",
    r"weights?|\bwts?|\bwgts?|coef(ficient|f)?s?|가중치": "w",
}
_WHEN = {
    "change": r"∆|delta(?=.*[wbθ])|δ(?=[wbθ])|^d(?=[wbθ])|changes?(in)?|adjustments?|corrections?",
    "new": r"new|after|final|updated|next|learn(ed|t)|trained|[a-z]\+1|['′]",
    "old": r"old|before|init(ial)?|prev(ious)?|start(ing)?",
}
# Each pattern is for the whole of a heading that has no spaces or brackets left.
_ROLES = {
    "round": r"(round|epoch|pass|cycle|epoche|época|라운드|에폭|에포크)e?s?(no|number|#)?",
    "step": r"(step|iter(ation)?|trial|row|sample|pattern|example|단계)s?(no|number|#)?|no|#",
    "threshold": r"w?θ+",
    "bias": r"[w0]*b+[w0]*|b\d",
    "weight": r"w+(\d*)|θ(\d+)",
    "input": r"(?:x|inputs?x?|입력)(\d*)",
    "target": r"(target|desired|expected|true|correct(?=o|y))\w*|t|d|label|y(true|d|t)|목표\w*",
    "prediction": r"pred\w*|y(hat|pred\w*|out)|ŷ|guess|(calculated|computed)\w*",
    "output": r"(actual)?(o|y|out|output[oy]?|class|출력)|actual|f(net|z|x|yin)",
    "net": r"net(input|ip|j)?(yin)?|yin|(sum|σ\w*|w[·.*]?x)[-+][bθ]",
    "sum": r"sum\w*|σ\w*|w[·.*]?x|합",
    "error": r"e|err|errore?|오차",
    "t − o": r"[td]-(o|y|yin|net)",
    "o − t": r"(o|y|yin|net)-[td]",
    "delta": r"(δ|delta)[\dhoijkyz]{0,3}",
    "unit": r"[anszuv]|activation|(out|net|[ahoyz])[ho]?\d",  # Its net, or its output.
    "tally": r"count|errors|mis\w+|updates|lr|.*(total|sum|cum|loss|cost|[ms]se|acc|time|rate)\w*",
}
WEIGHT_ROLES = ("weight", "bias", "threshold")
VAGUE_ROLES = ("", "other", "tally")


class Heading(NamedTuple):
    """The role is one of those above, "other" for words that are not known, or "" for none."""

    role: str
    number: int | None = None  # As in w1.
    when: str = ""  # "old", "new" or "change".
    symbol: str = ""  # What is left when that is taken out.


@lru_cache(maxsize=2_000)
def squeezed(name: str) -> str:
    """A name without what varies from one writer to the next."""
    text = unicodedata.normalize("NFKC", name.replace("Δ", "∆")).casefold().replace("−", "-")
    for words, symbol in _SYMBOLS.items():
        text = re.sub(words, symbol, text)
    return re.sub(r"[\s_()\[\]{}$:,]|^\*+|[*.]+$", "", text)


def _with_role(symbol: str, when: str) -> Heading:
    for role, pattern in _ROLES.items():
        if found := re.fullmatch(pattern, symbol):
            digits = "".join(filter(None, found.groups())) if role in ("weight", "input") else ""
            return Heading(role, int(digits[:6]) if digits else None, when, symbol)
    return Heading("other", None, when, symbol)


@lru_cache(maxsize=2_000)
def heading(name: str) -> Heading:
    """What a name suggests. Of `e = t − o` or `Target (t)`, one part is enough."""
    if not (whole := squeezed(name)):
        return Heading("")
    when = next((each for each, words in _WHEN.items() if re.search(words, whole)), "")
    parts = [name, name.partition("=")[0], name.partition("(")[0]]
    symbols = [re.sub(_WHEN.get(when, ""), "", squeezed(part)) for part in parts]
    found = [_with_role(symbol, when) for symbol in symbols]
    known = [each for each in found if each.role in (WEIGHT_ROLES if when else _ROLES)]
    return known[0] if known else Heading("other", None, when, symbols[0])
