"""From a text file's bytes to its text."""

import math
import re
from typing import Any

from perceptron.errors import Answer, InputError, Problem, some
from perceptron.i18n import N_, _
from perceptron.jobs import Progress

# A job reports this before it decodes anything, so that the page can fetch the library.
NEEDS_DECODER = Progress(N_("Fetching the file reader"), needs="charset_normalizer")
ENCODINGS = {
    "utf-8": N_("Unicode"),
    "cp949": N_("Korean"),
    "cp1252": N_("Western"),
    "cp1250": N_("Central European"),
    "gbk": N_("Chinese"),
    "shift_jis": N_("Japanese"),
    "cp1251": N_("Cyrillic"),
}
_CODECS = {name: name for name in ENCODINGS} | {"utf-8": "utf_8", "shift_jis": "cp932"}
_NAMES = {codec: name for name, codec in _CODECS.items()}
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]
_LATIN = ("cp1252", "cp1250")
# One accented letter among plain ones, or a unit such as °C. Other scripts have runs of such bytes.
_ACCENT = re.compile(
    rb"[A-Za-z]{2}[\xc0-\xff][\0-\x7f]|[\0-\x7f][\xc0-\xff][A-Za-z]{2}|[\0-\x7f][\xb0\xb5][A-Za-z]"
)
_RUN = re.compile(rb"[\x80-\xff]{4}")
_CLEAR_LEAD, _KOREAN_LEAD = 0.09, 0.01  # In the library's measure of how garbled a text looks.
_ENOUGH_LETTERS = 8  # Of another script. Fewer different ones can look well in the wrong one.


def decode(content: bytes, encoding: str | None) -> tuple[str, str, list[Problem]]:
    """The likeliest text, the name of its encoding, and a question if another is as likely."""
    from charset_normalizer import from_bytes  # The page fetches it only when a file is opened.

    codecs = [_CODECS[encoding]] if encoding else [*_UNICODE, *_CODECS.values()]
    # A table of numbers does not read like prose, so no reading is ruled out for looking odd.
    matches = sorted(from_bytes(content, cp_isolation=codecs, threshold=10))
    if not matches or ("\0" in str(matches[0]) and not encoding):
        message = _("This file cannot be read as text. Save it as UTF-8 CSV or as .xlsx.")
        raise InputError(message, "encoding" if encoding else "data")
    likely = _likely(content, matches)
    name = _name_of(likely[0])
    if len(likely) == 1:
        return str(likely[0]), name, []
    answers = [Answer(_names_in(each), {"encoding": _name_of(each)}) for each in likely]
    question = _("The names in this file can be read in more than one encoding. Which is right?")
    return str(likely[0]), name, [Problem(question, "encoding", answers)]


def certain_text(content: bytes, field: str) -> str:
    """The text of a file whose encoding cannot be chosen, and whose names must be right."""
    text, _encoding, questions = decode(content, None)
    if questions:
        message = _(
            "Its names can be read in more than one encoding: {readings}. "
            "Save it as “CSV UTF-8”, and try again.",
            readings=some((each.title for each in questions[0].answers), 2),
        )
        raise InputError(message, field)
    return text


def _likely(content: bytes, matches: list[Any]) -> list[Any]:
    """The one reading that is clearly right; or else all that may be, the likeliest first."""
    for match in matches:
        if "utf_8" in match.could_be_from_charset and b"\0" not in content:
            return [match]
    if matches[0].encoding in _UNICODE:
        return matches[:1]
    readings = [each for each in matches if each.encoding not in _UNICODE]
    latin = [each for each in readings if _name_of(each) in _LATIN]
    if latin and _ACCENT.search(content):
        latin.sort(key=lambda each: _LATIN.index(_name_of(each)))
        return readings if _RUN.search(content) else latin
    best, *others = readings
    lead = min((each.chaos - best.chaos for each in others), default=math.inf)
    letters = set("".join(re.findall(r"[^\0-\u024f]{2,}", str(best))))
    if letters and all(map(_is_everyday_korean, letters)):
        return [best] if lead >= _KOREAN_LEAD else readings
    if lead < _CLEAR_LEAD:  # Korean is seldom written with any other letters.
        return sorted(readings, key=lambda each: _name_of(each) == "cp949")
    return [best] if len(letters) >= _ENOUGH_LETTERS else readings


def _is_everyday_korean(letter: str) -> bool:
    """Whether it is one of the 2,350 usual syllables. Other scripts' bytes give rare ones too."""
    return "가" <= letter <= "힣" and len(letter.encode("euc_kr")) == 2


def _name_of(match: Any) -> str:
    return next((name for c, name in _NAMES.items() if c in match.could_be_from_charset), "")


def _names_in(match: Any) -> str:
    cells = re.split(r"[\s,;|\"]+", str(match)[:20_000])
    names = dict.fromkeys(cell[:12] for cell in cells if not cell.isascii())
    return f"{_(ENCODINGS[_name_of(match)])} ({some(names, 4)})"
