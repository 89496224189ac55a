"""Every message has a translation that can be filled in."""

from string import Formatter

import pytest

from perceptron import InputError, train
from perceptron.i18n import LANGUAGES, use_language
from tests.messages import CATALOGUES, compiled, messages, read


def placeholders(text):
    return {name for _text, name, _spec, _conversion in Formatter().parse(text) if name}


def test_each_language_has_a_catalogue():
    assert {path.parts[-3] for path in CATALOGUES} == LANGUAGES.keys() - {"en"}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.parts[-3])
def test_nothing_is_missing_or_stale(path):
    catalogue = read(path)
    entries = {entry.id: entry for entry in catalogue if entry.id}
    assert entries.keys() == set(messages()), "Run tests/messages.py"
    for key, entry in entries.items():
        source, texts = (key[1], entry.string) if entry.pluralizable else (key, [entry.string])
        assert not entry.fuzzy and all(texts), key
        assert all(placeholders(text) == placeholders(source) for text in texts), key
    assert path.with_suffix(".mo").read_bytes() == compiled(catalogue), "Run tests/messages.py"


def test_verdicts_and_errors_are_translated_but_the_log_is_not():
    english = train("xor", rule="classic").export("log")
    use_language("ko")
    assert train("xor", rule="classic").export("text").startswith(english + "어떤 직선으로도")
    with pytest.raises(InputError, match="0보다 커야"):
        train("and", rate=0)
