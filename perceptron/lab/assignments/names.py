"""Finding students' names in text, however a course site or a student has written them."""

import re
import unicodedata
from collections.abc import Container, Iterator, Sequence

_MOST_WORDS = 10  # In a name.
_WORD = re.compile(r"\d+|[^\W\d_](?:(?<![a-z])[^\W\d_]|[^\W\d_A-Z])*")  # AdaLovelace is two.
# The words that stand beside a name and are nobody's.
_PLAIN = re.compile(
    r"\d+|hw|home|(home)?work|assignments?|submissions?|exercises?|problems?|questions?|q|task|part"
    r"|lab|week|report|perceptron|adaline|network|and|or|xor|gate|tables?|(work)?sheets?|steps|log"
    r"|code|program|notebook|output|answers?|solutions?|results?|final|late|copy|attempt|variant|v"
    r"|name|student|author|written|by|id|number|no|과제|숙제|퍼셉트론|유형|이름|성명|학번"
)
_STROKED = str.maketrans("łŁøØđĐħı", "lLoOdDhi")  # Unicode takes these for letters of their own.


def _unaccented(text: str) -> str:
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return unicodedata.normalize("NFC", "".join(letters)).translate(_STROKED)


def words_of(text: str) -> list[str]:
    """Runs of letters or of digits, without case or accents."""
    return [each.casefold() for each in _WORD.findall(_unaccented(text))]


def joined(words: Sequence[str]) -> str:
    """As course sites write a name, with no spaces. Two numbers do not become one."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def spellings_of(name: str) -> list[str]:
    """The family name may come first or last."""
    words = words_of(name)
    if re.fullmatch("[가-힣]{2,4}", name):  # Its first syllable is the family name.
        words = [name[0], name[1:]]
    return [joined(words[i:] + words[:i]) for i in range(len(words))]


def is_plain(word: str) -> bool:
    """Whether it is a number, or a word such as “homework”."""
    return _PLAIN.fullmatch(word.casefold()) is not None


def _goes_on(text: str, words: Sequence[re.Match[str]], first: int, end: int) -> bool:
    """Whether some words may be part of a longer name, as Ann Lee is of “Mary Ann Lee”.

    The word beside them is then joined on as they are to each other, or by a hyphen.
    """

    def joint(place: int) -> str:
        return text[words[place - 1].end() : words[place].start()]

    is_one_word = end - first == 1
    joints = {" ", "_", ""} if is_one_word else {joint(place) for place in range(first + 1, end)}
    joints.add("-")
    if first and joint(first) in joints and not is_plain(words[first - 1][0]):
        return True
    if end == len(words) or joint(end) not in joints or is_plain(words[end][0]):
        return False
    return is_one_word or words[end][0][0].isupper()  # A full name is often followed by a topic.


def names_in(text: str, known: Container[str], ids: Container[str]) -> Iterator[tuple[str, bool]]:
    """Each known spelling in some text, and each other word; with whether it is such a name."""
    text = _unaccented(text)
    found, first = list(_WORD.finditer(text)), 0
    words = [each[0].casefold() for each in found]
    while first < len(words):
        ends = range(min(first + _MOST_WORDS, len(words)), first, -1)
        end = next((end for end in ends if joined(words[first:end]) in known), first)
        name = joined(words[first:end])
        if name and (name in ids or not _goes_on(text, found, first, end)):
            yield name, True
            first = end
        else:
            yield words[first], False
            first += 1
