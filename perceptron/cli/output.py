"""The file or the folder that `--to` names."""

import argparse
import contextlib
import os
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from perceptron.errors import InputError

_INPUTS = ("data", "test", "file")  # The options that may name a file to be read.


def refuse_to_overwrite(paths: Iterable[Path]) -> None:
    """For a set and its marks, which may have been handed out or edited since."""
    for path in paths:
        if os.path.lexists(path):
            raise InputError(f"{path} is there already, and is never overwritten.", "to")


def _check_target(options: argparse.Namespace) -> None:
    target: Path = options.to
    if target.is_dir():
        raise InputError(f"{target} is a folder. Name a file.", "to")
    inputs = [path for name in _INPUTS if (path := getattr(options, name, None))]
    if target.exists() and any(map(target.samefile, filter(os.path.exists, inputs))):
        raise InputError(f"{target} is read by this command. Name another file.", "to")


@contextlib.contextmanager
def printing_to_file(options: argparse.Namespace) -> Iterator[None]:
    """What is printed goes to the file. If the command fails, the file is left as it was."""
    _check_target(options)
    with tempfile.TemporaryFile("w+", encoding="utf-8", newline="") as printed:
        with contextlib.redirect_stdout(printed):
            yield
        printed.seek(0)
        options.to.parent.mkdir(parents=True, exist_ok=True)
        with options.to.open("w", encoding="utf-8", newline="") as file:
            shutil.copyfileobj(printed, file)
