"""Commands in shells and Pythons other than this one's."""

import ast
import shlex
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from perceptron import errors
from perceptron.cli import main

LAUNCHER = Path(__file__).parent.parent.parent / "site/run.py"


@pytest.mark.parametrize("form", ["html", "csv", "text"])
def test_to_writes_what_would_be_printed_as_utf_8(command, tmp_path, form):
    words, target = ["train", "xor", "--format", form], tmp_path / "new" / "result"
    assert command(*words, "--to", target) == ""
    assert target.read_bytes() == command(*words).encode("utf-8")


def test_a_command_that_fails_leaves_the_file_as_it_was(tmp_path):
    (target := tmp_path / "figure.html").write_text("last week's")
    assert main(["train", "and", "--rate", "0", "--to", str(target)]) == 2
    assert target.read_text() == "last week's"


def test_the_data_is_never_written_over(tmp_path, capsys):
    (data := tmp_path / "rows.csv").write_text(rows := "a,b,y\n0,0,0\n1,1,1\n")
    assert main(["train", str(data), "--to", str(data)]) == 2
    assert main(["train", str(data), "--to", str(tmp_path)]) == 2
    assert main(["train", "and", "--test", str(data), "--to", str(data)]) == 2
    assert main(["check", str(data), "and", "--to", str(data)]) == 2
    assert data.read_text() == rows
    said = capsys.readouterr().err
    assert said.count("is read by this command") == 3 and "is a folder" in said


@pytest.mark.parametrize("text", ["is on", "1,2;3,4", "it's", "a&b", "$5", 'say "hi"', "a\\"])
def test_a_printed_word_reaches_the_program_whole(text):
    assert shlex.split(errors.shell_word(text)) == [text]


@pytest.mark.parametrize(
    ("text", "word"),
    [("is on", '"is on"'), ("$5", '"$5"'), ('a "b"', '"a ""b"""'), ("a b\\", '"a b\\\\"')],
)
def test_windows_gets_double_quotes_only(monkeypatch, text, word):
    monkeypatch.setattr(errors, "os", SimpleNamespace(name="nt"))
    assert errors.shell_word(text) == word


def test_an_old_python_gets_as_far_as_being_told_so():
    tree = ast.parse(LAUNCHER.read_text("utf-8"), feature_version=(3, 8))
    unions = [each for each in ast.walk(tree) if isinstance(each, ast.BitOr)]
    assert not unions  # Python 3.9 stops at `str | Path` in an annotation.
    code = f"import sys, runpy; sys.version_info = (3, 9, 6); runpy.run_path({str(LAUNCHER)!r}, "
    done = subprocess.run(
        [sys.executable, "-c", code + "run_name='__main__')"], capture_output=True, text=True
    )
    assert done.stderr == "Perceptron Lab needs Python 3.11 or later, and this is Python 3.9.\n"
