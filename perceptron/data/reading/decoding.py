"""From a text file's bytes to its text."""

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
    "gbk": N_("Chinese"),
    "shift_jis": N_("Japanese"),
    "cp1251": N_("Cyrillic"),
}
_CODECS = {name: name for name in ENCODINGS} | {"utf-8": "utf_8", "shift_jis": "cp932"}
_NAMES = {codec: name for name, codec in _CODECS.items()}
_UNICODE = ["utf_8", "utf_16", "utf_16_le", "utf_16_be"]
_ACCENTED_WORD = re.compile(rb"[A-Za-z][\x80-\xff]|[\x80-\xff][A-Za-z]")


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


def _likely(content: bytes, matches: list[Any]) -> list[Any]:
    """The readings that the library ranks about level with its best."""
    best = matches[0]
    for match in matches:
        if "utf_8" in match.could_be_from_charset and b"\0" not in content:
            return [match]
    if best.encoding in _UNICODE:
        return [best]
    # Korean is seldom written with Chinese characters, so a reading with them needs a clear lead.
    lead = 0.05 if "CJK Unified Ideographs" in best.alphabets else 0.01
    level = [m for m in matches if m.chaos <= best.chaos + lead and m.encoding not in _UNICODE]
    western = [each for each in level if "cp1252" in each.could_be_from_charset]
    if western and _ACCENTED_WORD.search(content):
        return western
    return sorted(level, key=lambda match: _name_of(match) not in ("gbk", "shift_jis"))


def _name_of(match: Any) -> str:
    return next((name for c, name in _NAMES.items() if c in match.could_be_from_charset), "")


def _names_in(match: Any) -> str:
    cells = re.split(r"[\s,;|\"]+", str(match)[:20_000])
    names = dict.fromkeys(cell[:12] for cell in cells if not cell.isascii())
    return f"{_(ENCODINGS[_name_of(match)])} ({some(names, 4)})"
