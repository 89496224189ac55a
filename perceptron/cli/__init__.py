"""The `perceptron` command."""

import argparse
import contextlib
import io
import os
import sys
from collections.abc import Callable, Sequence

from perceptron.cli import training
from perceptron.cli.options import PORT, parse
from perceptron.cli.output import printing_to_file
from perceptron.errors import InputError, PublishError, as_flags


def _teach(options: argparse.Namespace) -> int:
    from perceptron.cli import teaching  # The others start sooner without the marker.

    commands = {"check": teaching.check, "assign": teaching.assign, "mark": teaching.mark}
    return commands[options.command](options)


def _build(options: argparse.Namespace) -> None:
    from perceptron.publish.build import build

    build(options.dir)
    print(f"The site is in {options.dir}")


def _serve(options: argparse.Namespace) -> None:
    from perceptron.publish.serve import serve

    serve(PORT.parse(options.port or "8000"))


def _as_line(error: InputError) -> str:
    """Every problem, with its answers as flags."""
    words = []
    for problem in error.problems:
        is_flag = problem.field not in ("data", "link", "log")
        words.append(f"--{problem.field}: {problem.message}" if is_flag else problem.message)
        for title, changes in problem.answers:
            words.append(f"[{title}: {as_flags(changes)}]")
    return " ".join(words)


def _report_error(text: str) -> int:
    with contextlib.suppress(OSError):  # Standard error may be closed or full as well.
        print(f"perceptron: {text}", file=sys.stderr)
    return 2


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Bad input is one line on standard error, and exit status 2."""
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    if sys.stdout is None:
        return _report_error("Standard output is closed.")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    commands: dict[str, Callable[[argparse.Namespace], int | None]]
    commands = {"demo": training.demo, "train": training.train, "starts": training.starts}
    commands |= {"build": _build, "serve": _serve}
    try:
        options = parse(sys.argv[1:] if arguments is None else arguments)
        if getattr(options, "data", "") == "-" and sys.stdin is None:
            raise InputError("Standard input is closed.")
        is_to_file = getattr(options, "to", None) and options.command != "assign"
        with printing_to_file(options) if is_to_file else contextlib.nullcontext():
            status = commands.get(options.command, _teach)(options)
        sys.stdout.flush()
    except InputError as error:
        return _report_error(_as_line(error))
    except PublishError as error:
        return _report_error(str(error))
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Or exit would try again.
        if isinstance(error, BrokenPipeError):  # The reader, such as `head`, has had enough.
            return 0
        return _report_error(f"Could not write {error.filename or 'the output'}: {error.strerror}.")
    except KeyboardInterrupt:
        return 130
    return status or 0
