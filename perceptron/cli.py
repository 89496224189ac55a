"""The `perceptron` command."""

import argparse
import contextlib
import io
import json
import os
import re
import shlex
import sys
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NoReturn, TypeVar

from perceptron.api import link_to, setup_for
from perceptron.core.fields import Field, parse_all, whole
from perceptron.core.limits import check
from perceptron.core.model import Model
from perceptron.core.start import starting_weights
from perceptron.errors import InputError, PublishError, as_flags
from perceptron.jobs import Job
from perceptron.lab.books import books
from perceptron.lab.changes import with_same_units
from perceptron.lab.drafts import FIELDS, Draft
from perceptron.lab.importing import FILE_OPTIONS, LARGEST_FILE
from perceptron.lab.link import VIEW, is_link, parameters, parse_link, too_big_for_a_link
from perceptron.lab.remedies import try_remedies
from perceptron.lab.saved import save
from perceptron.lab.settings import SETTINGS
from perceptron.lab.setups import Setup, set_up
from perceptron.lab.starts import STARTS, Trials, compare_seeds
from perceptron.lab.viewing import View
from perceptron.proof.verdict import judge
from perceptron.views.export import Export
from perceptron.views.formats import FORMATS
from perceptron.views.text.data_notes import data_notes
from perceptron.views.text.log import log
from perceptron.views.text.progress import progress_text
from perceptron.views.text.starts import MEASURES, starts_summary, starts_text, title_of

T = TypeVar("T")

FLAGS = {name: each for name, each in (FIELDS | FILE_OPTIONS).items() if name != "data"}
_ONLY_IN_THE_PAGE = ("lang", "embed", "practice", "steps", "code", "book", "lesson", "work")
LOOKS = {name: each for name, each in VIEW.items() if name not in _ONLY_IN_THE_PAGE}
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
    for command in (many, own):
        command.add_argument("--format", choices=["text", "json"], default="text")
    for command in (one, many, own):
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


def _parse(words: Sequence[str]) -> argparse.Namespace:
    """The options. As DATA is optional, argparse may leave it over when it follows a flag."""
    parser = _parser()
    options, left = parser.parse_known_args(_with_negatives_attached(words))
    if left and getattr(options, "data", "") is None and (left[0] == "-" or left[0][:1] != "-"):
        options.data = left.pop(0)
    if left:
        parser.error(f"unrecognized arguments: {' '.join(left)}")
    return options


def _given(options: argparse.Namespace, names: Sequence[str]) -> dict[str, str]:
    return {
        name: text for name, text in vars(options).items() if name in names and text is not None
    }


def _work(job: Job[T]) -> T:
    """Run a job. If it takes long and someone is watching, say how far it is."""
    is_watched, due, shown = sys.stderr.isatty(), time.monotonic() + 0.5, ""
    try:
        while True:
            progress = next(job)
            if is_watched and time.monotonic() > due:
                due, shown = time.monotonic() + 0.1, progress_text(progress).ljust(len(shown))
                print(f"\r{shown}", end="", file=sys.stderr, flush=True)
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)


def _setup(options: argparse.Namespace) -> Setup:
    given = _given(options, [*FLAGS, "book"])
    parse_all(SETTINGS, {name: text for name, text in given.items() if name in SETTINGS})
    data = sys.stdin.buffer.read(LARGEST_FILE + 1) if options.data == "-" else options.data
    return _work(setup_for(data, given))


def _report(setup: Setup) -> None:
    sys.stdout.flush()
    if setup.draft.table is not None:
        print(*data_notes(setup), sep="\n", file=sys.stderr)


def _demo(options: argparse.Namespace) -> None:
    for gate in ("and", "or", "xor"):
        draft = Draft({"data": gate, "rule": "classic", **_given(options, [*FLAGS])})
        print(f"Train {gate.upper()}\n{log(_work(_work(set_up(draft)).train()))}", end="")


def _train(options: argparse.Namespace) -> None:
    looks = _given(options, [*LOOKS])
    if is_link(options.data or ""):
        linked = parse_link(options.data.partition("#")[2]).view
        looks = {name: text for name, text in linked.items() if name in LOOKS} | looks
    view = View.checked(looks)
    setup = _setup(options)
    if options.format in ("link", "saved"):
        model, draft = Model(setup.rule, setup.data), setup.draft
        check(model)
        starting_weights(model)
        print(
            link_to(draft, looks) + "\n" if options.format == "link" else _work(save(draft)), end=""
        )
    else:
        run, chosen = _work(setup.train()), FORMATS[options.format]
        # In a terminal, the notes on standard error would only repeat those in the text.
        export = Export(
            options.format, run, setup, view, site=options.site, notes=not sys.stdout.isatty()
        )
        if chosen.needs_verdict:
            export = export._replace(verdict=_work(judge(run)))
        if options.format == "text":
            export = export._replace(attempts=_work(try_remedies(setup, run, export.judged)))
        sys.stdout.writelines(chosen.pieces(export))
    _report(setup)


def _starts(options: argparse.Namespace) -> None:
    count = COUNT.parse(options.count) if options.count else STARTS
    setup = _setup(options)
    draft, reading = setup.draft, setup.reading
    versus = parameters(options.versus or "")
    if options.versus is not None and not (versus and all(versus.values())):
        raise InputError("Write it as NAME=VALUE, such as decay=1.", "versus")
    other = with_same_units(draft, draft.changed(versus), setup.data)
    other.check()
    results = _work(compare_seeds([draft, other] if versus else [draft], reading, count))
    titles = [title_of(starts, [*versus]) for starts in results]
    if options.format == "json":
        print(json.dumps([starts_summary(starts) for starts in results]))
    else:
        print(starts_text(results, titles, options.measure))
        for starts, title in zip(results, titles):
            print(f"To repeat a run ({title}): {_command_for(options, starts)} --seed N")
    _report(setup)


def _command_for(options: argparse.Namespace, starts: Trials) -> str:
    """The command that gives one of the many starts, once it has a seed."""
    texts = dict(starts.draft.texts)
    data = texts.pop("data")
    if starts.draft.table is not None and not too_big_for_a_link(starts.draft):
        return shlex.join(["perceptron", "train", link_to(starts.draft)])
    if starts.draft.table is not None:  # A saved file's own settings must be overridden too.
        data = options.data
        texts = dict.fromkeys(["weights", "bias"], "") | texts | _given(options, [*FILE_OPTIONS])
        if Path(options.test or "").is_file():
            texts |= {"label": "", "columns": ""} | _given(options, ["test", "label", "columns"])
    flags = (word for name, text in texts.items() for word in (f"--{name}", text))
    return shlex.join(["perceptron", "train", data, *flags])


def _check(options: argparse.Namespace) -> int:
    from perceptron.marking.files import mark_file, read_work
    from perceptron.marking.programs.judgement import Judgement
    from perceptron.views.text import diagnosis, marking

    content, setup = read_work(options.file), _setup(options)
    run = _work(setup.train())
    result = _work(mark_file(options.file, content, run, setup.draft.name))
    if isinstance(result, Judgement):
        summary, words = diagnosis.judgement_summary(result), diagnosis.judgement_text(result)
    else:
        summary = marking.summary(result, run)
        words = str(summary["message"])
    print(json.dumps(summary) if options.format == "json" else words)
    _report(setup)
    return {"right": 0, "unread": 2}.get(result.report.outcome, 1)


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
    commands = {"demo": _demo, "train": _train, "starts": _starts, "check": _check}
    commands |= {"build": _build, "serve": _serve}
    try:
        options = _parse(sys.argv[1:] if arguments is None else arguments)
        if getattr(options, "data", "") == "-" and sys.stdin is None:
            raise InputError("Standard input is closed.")
        status = commands[options.command](options)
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
