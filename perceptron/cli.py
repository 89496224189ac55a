"""The `perceptron` command."""

import argparse
import io
import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from perceptron.api import result_of, setup_for, train
from perceptron.data.files import FILE_OPTIONS, LARGEST_FILE
from perceptron.data.link import parameters
from perceptron.data.reading import Reading
from perceptron.data.saved import saving
from perceptron.data.setups import FIELDS, Setup
from perceptron.errors import InputError, PublishError
from perceptron.fields import Field, whole
from perceptron.jobs import finish
from perceptron.publish.build import build
from perceptron.publish.serve import serve
from perceptron.settings import SETTINGS, parse_settings
from perceptron.starts import STARTS, trying
from perceptron.views.exports import FORMATS
from perceptron.views.log import log
from perceptron.views.starts import MEASURES, starts_summary, starts_text
from perceptron.views.understood import understood

FLAGS = {name: each for name, each in (FIELDS | FILE_OPTIONS).items() if name != "data"}
COUNT = Field("count", "", f"How many seeds to try; {STARTS} by default.", whole(1, 100_000))
PORT = Field("port", "", "8000 by default; 0 picks a free one.", whole(0, 65535))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _add_flags(parser: argparse.ArgumentParser, fields: Mapping[str, Field]) -> None:
    for name, each in fields.items():
        parser.add_argument(f"--{name}", metavar="|".join(each.choices) or None, help=each.help)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="perceptron", description="Train a single perceptron, step by step.")
    commands = parser.add_subparsers(dest="command", required=True)

    demo = commands.add_parser("demo", help="train AND, OR and XOR under the classic rule")
    _add_flags(demo, {name: SETTINGS[name] for name in ("seed", "decay")})

    one = commands.add_parser("train", help="train once, and say how it went")
    one.add_argument("--format", choices=[*FORMATS, "link", "saved"], default="text")
    many = commands.add_parser("starts", help="train from many random starts")
    many.add_argument("--versus", metavar="NAME=VALUE", help="a second setting, such as decay=1")
    many.add_argument("--measure", choices=MEASURES, default="rounds")
    many.add_argument("--format", choices=["text", "json"], default="text")
    _add_flags(many, {"count": COUNT})
    for command in (one, many):
        command.add_argument(
            "data",
            metavar="DATA",
            help="a gate (and), a truth table's outputs (0110), an example (iris), a file, "
            "or - for standard input",
        )
        _add_flags(command, FLAGS)

    commands.add_parser("build", help="write the static site").add_argument("dir", type=Path)
    _add_flags(commands.add_parser("serve", help="serve the site on this computer"), {"port": PORT})
    return parser


def _with_negatives_attached(arguments: Sequence[str]) -> list[str]:
    """Turns `--weights -1,2` into `--weights=-1,2`, or argparse would take it for a flag."""
    attached: list[str] = []
    for each in arguments:
        if attached and re.fullmatch(r"--\w+", attached[-1]) and re.match(r"-[\d.]", each):
            attached[-1] += f"={each}"
        else:
            attached.append(each)
    return attached


def _given(options: argparse.Namespace) -> dict[str, str]:
    return {
        name: text for name, text in vars(options).items() if name in FLAGS and text is not None
    }


def _setup(options: argparse.Namespace) -> Setup:
    parse_settings({name: text for name, text in _given(options).items() if name in SETTINGS})
    data = sys.stdin.buffer.read(LARGEST_FILE + 1) if options.data == "-" else options.data
    return setup_for(data, _given(options))


def _report(setup: Setup, reading: Reading) -> None:
    if setup.table is not None:
        print(*understood(reading), sep="\n", file=sys.stderr)


def _demo(options: argparse.Namespace) -> None:
    for gate in ("and", "or", "xor"):
        run = train(gate, names=None, rule="classic", **_given(options))
        print(f"Train {gate.upper()}\n{log(run)}", end="")


def _train(options: argparse.Namespace) -> None:
    result = result_of(_setup(options))
    if options.format == "link":
        print(result.link)
    elif options.format == "saved":
        print(finish(saving(result.setup)), end="")
    else:
        sys.stdout.writelines(result.pieces(options.format))
    sys.stdout.flush()
    _report(result.setup, result.reading)


def _starts(options: argparse.Namespace) -> None:
    count = COUNT.parse(options.count) if options.count else STARTS
    setups, titles = [_setup(options)], ["As set"]
    if options.versus:
        changes = parameters(options.versus)
        if not all(changes.values()):
            raise InputError("Write it as NAME=VALUE, such as decay=1.", "versus")
        setups.append(setups[0].changed(changes))
        titles.append(f"With {options.versus}")
    for setup in setups:
        setup.settings()
    batches = []
    for setup in setups:
        reading = finish(setup.reading())
        batches.append(finish(trying(reading.data, setup.only(SETTINGS), count)))
    if options.format == "json":
        print(json.dumps([starts_summary(batch) for batch in batches]))
    else:
        print(starts_text(batches, titles, options.measure))
        print("To open a run: perceptron train with --start random, its --seed and no --weights.")
    _report(setups[-1], reading)


def _build(options: argparse.Namespace) -> None:
    build(options.dir)
    print(f"The site is in {options.dir}")


def _serve(options: argparse.Namespace) -> None:
    serve(PORT.parse(options.port or "8000"))


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command. Bad input is one line on standard error, and exit status 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    commands = {"demo": _demo, "train": _train, "starts": _starts, "build": _build, "serve": _serve}
    try:
        words = sys.argv[1:] if arguments is None else arguments
        options = _parser().parse_args(_with_negatives_attached(words))
        commands[options.command](options)
    except InputError as error:
        flag = "" if error.field in ("data", "link") else f"--{error.field}: "
        print(f"perceptron: {flag}{error}", file=sys.stderr)
        return 2
    except PublishError as error:
        print(f"perceptron: {error}", file=sys.stderr)
        return 2
    except BrokenPipeError:  # The reader, such as `head`, has had enough.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0
