"""The commands and their flags."""

import argparse
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn

from perceptron.core.fields import Field, whole
from perceptron.errors import InputError
from perceptron.lab.assignments.plan import PLAN_FIELDS
from perceptron.lab.books import books
from perceptron.lab.drafts import FIELDS
from perceptron.lab.importing import FILE_OPTIONS
from perceptron.lab.link import VIEW
from perceptron.lab.settings import SETTINGS
from perceptron.lab.starts import STARTS
from perceptron.views.formats import FORMATS
from perceptron.views.text.starts import MEASURES

FLAGS = {name: each for name, each in (FIELDS | FILE_OPTIONS).items() if name != "data"}
_ONLY_IN_THE_PAGE = ("lang", "embed", "practice", "steps", "code", "book", "lesson", "work")
LOOKS = {name: each for name, each in VIEW.items() if name not in _ONLY_IN_THE_PAGE}
SHEET = {name: VIEW[name] for name in ("title", "note", "decimals", "table")}
COUNT = Field("count", "", f"How many seeds to try; {STARTS} by default.", whole(1, 100_000))
PORT = Field("port", "", "8000 by default; 0 picks a free one.", whole(0, 65535))


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(message)


def _add_flags(parser: argparse.ArgumentParser, fields: Mapping[str, Field]) -> None:
    for name, each in fields.items():
        parser.add_argument(
            f"--{name}", metavar="|".join(each.choices) or None, help=each.help.replace("%", "%%")
        )


def _add_assigning(parser: argparse.ArgumentParser) -> None:
    """The set-up's own seed serves for the set."""
    parser.add_argument("--to", metavar="DIR", type=Path, required=True, help="Where to write.")
    parser.add_argument("--names", metavar="FILE", type=Path, help="A class list.")
    parser.add_argument("--site", default="", help="The lab's address, for variants.csv.")
    _add_flags(parser, {name: each for name, each in PLAN_FIELDS.items() if name != "seed"} | SHEET)


def _add_marking(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help="a folder or a zip")
    parser.add_argument(
        "--assignment", metavar="DIR", type=Path, help="A set from `assign`, in place of DATA."
    )
    parser.add_argument("--steps", help="With DATA, the steps that were asked for; all by default.")
    parser.add_argument(
        "--run-code", action="store_true", help="Run the programs, with your own rights."
    )
    parser.add_argument("--to", metavar="FILE", type=Path, help="A new file for the marks.")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="perceptron", description="Train a perceptron, step by step.")
    commands = parser.add_subparsers(dest="command", required=True)

    demo = commands.add_parser("demo", help="train AND, OR and XOR under the classic rule")
    _add_flags(demo, {name: SETTINGS[name] for name in ("seed", "decay")})

    one = commands.add_parser("train", help="train once, and say how it went")
    one.add_argument("--format", choices=[*FORMATS, "link", "saved"], default="text")
    one.add_argument("--site", default="", help="The lab's address, for an HTML figure to link to.")
    _add_flags(one, LOOKS)
    many = commands.add_parser("starts", help="train from many seeds")
    many.add_argument("--versus", metavar="NAME=VALUE", help="a second setting, such as decay=1")
    many.add_argument("--measure", choices=MEASURES, default="rounds")
    _add_flags(many, {"count": COUNT})
    own = commands.add_parser("check", help="mark a program, a notebook, a table or a log")
    own.add_argument(
        "file", metavar="FILE", type=Path, help=".py, .ipynb, .csv, .xlsx, .md, or a log"
    )
    assign = commands.add_parser("assign", help="write a different exercise for each student")
    _add_assigning(assign)
    mark = commands.add_parser("mark", help="mark all the files in a folder or a zip")
    _add_marking(mark)
    for command in (demo, one, many, own):
        command.add_argument(
            "--to", metavar="FILE", type=Path, help="Write the result there, as UTF-8."
        )
    for command in (many, own):
        command.add_argument("--format", choices=["text", "json"], default="text")
    for command in (one, many, own, assign, mark):
        command.add_argument(
            "data",
            metavar="DATA",
            nargs="?",
            help="a gate (and), a truth table's outputs (0110), an example (iris), a file, "
            "a link, or - for standard input",
        )
        command.add_argument("--book", metavar="|".join(books()), help="A book's conventions.")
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


def parse(words: Sequence[str]) -> argparse.Namespace:
    """The options. As DATA is optional, argparse may leave it over when it follows a flag."""
    parser = _parser()
    options, left = parser.parse_known_args(_with_negatives_attached(words))
    if left and getattr(options, "data", "") is None and (left[0] == "-" or left[0][:1] != "-"):
        options.data = left.pop(0)
    if left:
        parser.error(f"unrecognized arguments: {' '.join(left)}")
    return options


def given_in(options: argparse.Namespace, names: Sequence[str]) -> dict[str, str]:
    """The texts of those of some flags that were given."""
    return {
        name: text for name, text in vars(options).items() if name in names and text is not None
    }
