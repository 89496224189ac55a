"""Whose a file is: by a name, an id or a variant's number in its path or in it. Never by guess."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from perceptron.errors import InputError, quoted, some
from perceptron.i18n import _
from perceptron.lab.assignments.names import is_plain, joined, names_in, spellings_of, words_of
from perceptron.lab.assignments.records import Record

_MOST_READ = 4_000  # Characters, at each end of a file.
_SHORTEST_ID = 5  # Fewer digits could be any number.
_NUMBER = re.compile(  # As in “Variant #12” or “variant_012”; but 1.5 is no variant's number.
    r"(?i)(?<![a-z])(?:variant|유형)[ \t_:=#,;|\"'*-]*(?:no\.?|number)?[ \t_:#]*(\d{1,6})(?!\.?\d)"
)
_LABELLED = re.compile(  # What follows “Name:”, up to the next thing on its line.
    r"(?im)(?:\b(?:name|student|author)|이름|성명)[ \t]*[:,;\t][ \t\"]*"
    r"(.+?)(?=[,;|\t·]|  | date\b|$)"
)
_MOODLE = re.compile(r"(?P<name>[^/]+?)_\d+_assignsubmission_")
_CANVAS = re.compile(r"(?P<name>[^\W_A-Z]+)_(?:LATE_)?(?P<id>\d{3,})_(?:\d{3,}_|text\.)")

Clue = set[int]  # The variants that it leaves possible.


def _parts(path: str) -> list[str]:
    """Its folders, and its file's name without the suffix."""
    return [*PurePosixPath(path).parent.parts, PurePosixPath(path).stem]


def _owner_in(path: str) -> re.Match[str] | None:
    """Where a course site says whose a file is."""
    for part in path.split("/"):
        if owner := _MOODLE.match(part):
            return owner
        if (owner := _CANVAS.match(part)) and not is_plain(owner["name"].rstrip("0123456789")):
            return owner
    return None


def _bare_number(path: str) -> list[Clue]:
    """As in 12.csv or 12/homework.csv, with nothing else that could be a name or a number."""
    parts = _parts(path)
    numbers = [each for each in parts if re.fullmatch("[0-9]{1,4}", each)]
    is_bare = len(numbers) == 1 and all(map(is_plain, words_of(" ".join(parts))))
    return [{int(numbers[0])}] if is_bare and numbers[0] in (parts[0], parts[-1]) else []


def _ends_of(text: str) -> str:
    """Only whole lines, lest a name or a number be cut short."""
    if len(text) <= 2 * _MOST_READ:
        return text
    return text[:_MOST_READ].rpartition("\n")[0] + "\n" + text[-_MOST_READ:].partition("\n")[2]


class Matcher:
    """A name in the path counts before one in the text, which may be a helper's."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = {each.number: each for each in records}
        self._names: dict[str, Clue] = {}
        self._ids: set[str] = set()  # The spellings that no other word could be a part of.
        for record in records:
            spellings, id_ = spellings_of(record.name), joined(words_of(record.id))
            if len(id_) >= _SHORTEST_ID or (id_ and not id_.isdecimal()):
                spellings.append(id_)
                self._ids.add(id_)
            self._ids.update(each for each in spellings if re.search(r"\d{5}", each))
            for spelling in spellings:
                self._names.setdefault(spelling, set()).add(record.number)

    def _of_owner(self, owner: re.Match[str]) -> list[Clue]:
        """The site's numbers are its own, so they only tell namesakes apart, or stand for names."""
        named = self._names.get(joined(words_of(owner["name"])), set())
        numbers = re.findall(r"\d+", owner.string)
        if not named:
            id_ = owner.groupdict().get("id")
            named = {number for number, each in self.records.items() if each.name == id_}
        by_id = {number for number in named if self.records[number].id in numbers}
        return [by_id or named] if named else []

    def _in(self, text: str, *, alone: bool = False) -> list[Clue]:
        """A short number is a student's only if it is all of the text."""
        found = list(names_in(text, self._names, self._ids))
        if alone and not all(is_name or is_plain(word) for word, is_name in found):
            return []
        names = [word for word, is_name in found if is_name]
        telling = [n for n in names if not n.isdecimal() or len(n) >= _SHORTEST_ID or n == text]
        return [self._names[each] for each in telling]

    def _in_text(self, text: str) -> list[Clue]:
        """A name counts after a label such as “Name:”, or on a line of its own that is no code."""
        lines = [each for each in text.splitlines() if not re.search(r"=|\w\(|\d\.\d", each)]
        places = [each.strip() for each in (*_LABELLED.findall(text), *lines)]
        places = [each for each in places if re.search(r"[^\W\d_]|\d{5}", each)]
        return [clue for each in places for clue in self._in(each, alone=True)]

    def _names_of(self, path: str, text: str, zip_name: str) -> list[Clue]:
        """The name of the zip that it came in counts if there is no other."""
        if owner := _owner_in(path):
            return self._of_owner(owner)
        names = [clue for part in _parts(path) for clue in self._in(part)]
        if not names or len(set.intersection(*names)) > 1:
            names += self._in_text(text)
        return names or (self._names_of(zip_name, "", "") if zip_name else [])

    def record_for(self, path: str, text: str = "", zip_name: str = "") -> Record:
        """The one variant that all the clues allow."""
        text, owner = _ends_of(text), _owner_in(path)
        names = self._names_of(path, text, zip_name)
        clues = names + [{int(each)} for each in _NUMBER.findall(f"{path}\n{text}")]
        if not clues and owner:
            message = _(
                "It is from {name}, who is not on the list, and it has no number such as "
                "“variant 12”. Add one to the file's name."
            )
            raise InputError(message.format(name=quoted(owner["name"])))
        has_unknown_name = any(re.search(r"[^\W\d_]", each) for each in _LABELLED.findall(text))
        if not (clues or has_unknown_name):
            clues = _bare_number(path)
        if not clues:
            raise InputError(
                _(
                    "No name from the list stands by itself in its path or on one of its lines, "
                    "nor does a number such as “variant 12”. Add one to the file's name."
                )
            )
        record = self._only_one(clues)
        # Someone who is not on the list may have been given a sheet with another's name on it.
        return record._replace(name="", id="") if owner and not names else record

    def _only_one(self, clues: list[Clue]) -> Record:
        named = sorted(set.union(*clues))
        if unknown := [number for number in named if number not in self.records]:
            raise InputError(_("It names variant {n}, which is not in this set.", n=unknown[0]))
        if len(possible := set.intersection(*clues)) != 1:
            variants = some(self.records[number].title for number in named)
            raise InputError(_("It could be any of these variants: {which}.", which=variants))
        return self.records[possible.pop()]
