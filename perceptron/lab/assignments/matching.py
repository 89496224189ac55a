"""Whose a file is: by a name, an id or a variant's number in its path or in it. Never by guess."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from perceptron.errors import InputError, some
from perceptron.i18n import _
from perceptron.lab.assignments.records import Record

_MOST_WORDS = 10  # In a name.
_MOST_READ = 4_000  # Characters, at each end of a file.
_SHORTEST_ID = 5  # Fewer digits could be any number.
_NUMBER = re.compile(  # As in “Variant #12” or “variant_012”; but 1.5 is no variant's number.
    r"(?i)(?<![a-z])(?:variant|유형)[ \t_:=#,;|\"'*-]*(?:no\.?|number)?[ \t_:#]*(\d{1,6})(?!\.?\d)"
)
_LABELLED = re.compile(r"(?im)(?:\b(?:name|student|author|id)|이름|성명|학번)\W{1,6}([^\r\n]+)")

Clue = set[int]  # The variants that it leaves possible.


def _words(text: str) -> list[str]:
    """Runs of letters or of digits, without case or accents. AdaLovelace is two."""
    letters = (c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", "".join(letters))
    return re.findall(r"[^\W\d_]+|\d+", spaced.casefold())


def _joined(words: Sequence[str]) -> str:
    """As course sites write a name, with no spaces. Two numbers do not become one."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def _parts(path: str) -> list[str]:
    """Its folders, and its file's name without the suffix."""
    return [*PurePosixPath(path).parent.parts, PurePosixPath(path).stem]


def _spellings(record: Record) -> Iterator[str]:
    """The family name may come first or last."""
    words = _words(record.name)
    yield from (_joined(words[i:] + words[:i]) for i in range(len(words)))
    id_ = _joined(_words(record.id))
    if len(id_) >= _SHORTEST_ID or (id_ and not id_.isdecimal()):
        yield id_


class Matcher:
    """A name in the path counts first, as a course site puts it there. Work may name a helper."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = {each.number: each for each in records}
        self._by_spelling: dict[str, Clue] = {}
        self._distinctive: set[str] = set()  # “Max” or “12” could be in any program or table.
        for record in records:
            is_full = sum(not word.isdecimal() for word in _words(record.name)) > 1
            for spelling in _spellings(record):
                self._by_spelling.setdefault(spelling, set()).add(record.number)
                has_number = re.search(rf"\d{{{_SHORTEST_ID}}}", spelling)
                if is_full or has_number or not spelling.isascii():
                    self._distinctive.add(spelling)

    def _names_in(self, text: str) -> Iterator[str]:
        """“Mary Ann Lee” does not name Ann Lee too."""
        words, reached = _words(text), 0
        for first in range(len(words)):
            for end in range(min(first + _MOST_WORDS, len(words)), max(first, reached), -1):
                if (spelling := _joined(words[first:end])) in self._by_spelling:
                    reached = end
                    yield spelling
                    break

    def _in_path(self, path: str) -> list[Clue]:
        """A short number is a student's only if it is the whole of a file's or a folder's name."""
        names = [
            name
            for part in _parts(path)
            for name in self._names_in(part)
            if not name.isdecimal() or len(name) >= _SHORTEST_ID or name == part
        ]
        return [self._by_spelling[name] for name in names]

    def _in_text(self, text: str) -> list[Clue]:
        text = re.sub(r"\d+\.\d+", " ", text)  # Its decimals are nobody's id.
        lines = [line for line in text.splitlines() if re.search(r"[^\W\d_]|\d{5}", line)]
        names = {name for line in lines for name in self._names_in(line)} & self._distinctive
        alone = [*_LABELLED.findall(text), *(line for line in lines if not line[-1].isdecimal())]
        names |= {_joined(_words(each)) for each in alone} & self._by_spelling.keys()
        return [self._by_spelling[name] for name in sorted(names)]

    def record_for(self, path: str, text: str = "") -> Record:
        """The one variant that all the clues allow."""
        if len(text) > 2 * _MOST_READ:  # Only whole lines, lest a name or a number be cut short.
            top, bottom = text[:_MOST_READ].rpartition("\n")[0], text[-_MOST_READ:]
            text = top + "\n" + bottom.partition("\n")[2]
        names = self._in_path(path)
        if not names or len(set.intersection(*names)) > 1:
            names += self._in_text(text)
        clues = names + [{int(number)} for number in _NUMBER.findall(f"{path}\n{text}")]
        clues = clues or [{int(each)} for each in _parts(path) if re.fullmatch("[0-9]{1,4}", each)]
        if not clues:
            raise InputError(
                _(
                    "Neither its path nor its text has a name from the list, or a number such as "
                    "“variant 12”. Add one to the file's name."
                )
            )
        named = sorted(set.union(*clues))
        if unknown := [number for number in named if number not in self.records]:
            raise InputError(_("It names variant {n}, which is not in this set.", n=unknown[0]))
        if len(possible := set.intersection(*clues)) != 1:
            variants = some(self.records[number].title for number in named)
            raise InputError(_("It could be any of these variants: {which}.", which=variants))
        return self.records[possible.pop()]
