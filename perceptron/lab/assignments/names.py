"""Finding students' names in text, however a course site or a student has written them."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence

_MOST_WORDS = 10  # In a name.
_WORD = re.compile(r"\d+|[^\W\d_](?:(?<![a-z])[^\W\d_]|[^\W\d_A-Z])*")  # AdaLovelace is two.
# The words that stand beside a name and are nobody's.
_PLAIN = re.compile(
    r"\d+|hw|home ?work|work|assignments?|submissions?|exercises?|problems?|lab|week|perceptron"
    r"|tables?|(work)?sheets?|answers?|solutions?|steps|log|final|late|variant|v|name|student"
    r"|author|by|id|number|no|과제|숙제|퍼셉트론|유형|이름|성명|학번"
)


def _unaccented(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return unicodedata.normalize("NFC", "".join(letters))


def words_of(text: str) -> list[str]:
    """Runs of letters or of digits, without case or accents."""
    return [each.casefold() for each in _WORD.findall(_unaccented(text))]


def joined(words: Sequence[str]) -> str:
    """As course sites write a name, with no spaces. Two numbers do not become one."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def spellings_of(name: str) -> list[str]:
    """The family name may come first or last."""
    words = words_of(name)
    return [joined(words[i:] + words[:i]) for i in range(len(words))]


def is_plain(word: str) -> bool:
    """Whether it is a number, or a word such as “homework”."""
    return _PLAIN.fullmatch(word.casefold()) is not None


def _goes_on(before: str, after: str) -> bool:
    """Whether the text around a name makes it part of a longer one, as in “Mary Ann Lee”."""
    beside = re.findall(r"([A-Z][a-z]+)[ -]$", before) + re.findall(r"^[ -]([A-Z][a-z]+)", after)
    return not all(map(is_plain, beside))


def names_in(text: str, known: Container[str]) -> Iterator[tuple[str, bool]]:
    """Each known spelling in some text, and each other word; with whether it is such a name."""
    text = _unaccented(text)
    found, first = list(_WORD.finditer(text)), 0
    words = [each[0].casefold() for each in found]
    while first < len(words):
        ends = range(min(first + _MOST_WORDS, len(words)), first, -1)
        end = next((end for end in ends if joined(words[first:end]) in known), None)
        if end and not _goes_on(text[: found[first].start()], text[found[end - 1].end() :]):
            yield joined(words[first:end]), True
            first = end
        else:
            yield words[first], False
            first += 1
