"""The commands that train: `demo`, `train` and `starts`."""

import argparse
import json
import sys
from pathlib import Path

from perceptron.api import link_to
from perceptron.cli.common import report_data, setup_of, view_of, work
from perceptron.cli.options import COUNT, FLAGS, LOOKS, given_in
from perceptron.core.limits import check
from perceptron.core.model import Model
from perceptron.core.start import starting_weights
from perceptron.errors import InputError, as_flags, shell_word
from perceptron.lab.changes import with_same_units
from perceptron.lab.drafts import Draft
from perceptron.lab.importing import FILE_OPTIONS
from perceptron.lab.link import parameters, too_big_for_a_link
from perceptron.lab.remedies import try_remedies
from perceptron.lab.saved import save
from perceptron.lab.setups import set_up
from perceptron.lab.starts import STARTS, Trials, compare_seeds
from perceptron.proof.verdict import judge
from perceptron.views.export import Export
from perceptron.views.formats import FORMATS
from perceptron.views.text.log import log
from perceptron.views.text.starts import starts_summary, starts_text, title_of


def demo(options: argparse.Namespace) -> None:
    """Train AND, OR and XOR under the classic rule."""
    for gate in ("and", "or", "xor"):
        draft = Draft({"data": gate, "rule": "classic", **given_in(options, [*FLAGS])})
        print(f"Train {gate.upper()}\n{log(work(work(set_up(draft)).train()))}", end="")


def train(options: argparse.Namespace) -> None:
    """Train once, and print the run in a format."""
    view = view_of(options, [*LOOKS])
    setup = setup_of(options)
    if options.format in ("link", "saved"):
        model, draft = Model(setup.rule, setup.data), setup.draft
        check(model)
        starting_weights(model)
        print(
            link_to(draft, view.texts) + "\n" if options.format == "link" else work(save(draft)),
            end="",
        )
    else:
        run, chosen = work(setup.train()), FORMATS[options.format]
        # In a terminal, the notes on standard error would only repeat those in the text.
        export = Export(
            options.format, run, setup, view, site=options.site, notes=not sys.stdout.isatty()
        )
        if chosen.needs_verdict:
            export = export._replace(verdict=work(judge(run)))
        if options.format == "text":
            export = export._replace(attempts=work(try_remedies(setup, run, export.judged)))
        sys.stdout.writelines(chosen.pieces(export))
    report_data(setup)


def starts(options: argparse.Namespace) -> None:
    """Train from many seeds."""
    count = COUNT.parse(options.count) if options.count else STARTS
    setup = setup_of(options)
    draft, reading = setup.draft, setup.reading
    versus = parameters(options.versus or "")
    if options.versus is not None and not (versus and all(versus.values())):
        raise InputError("Write it as NAME=VALUE, such as decay=1.", "versus")
    other = with_same_units(draft, draft.changed(versus), setup.data)
    other.check()
    results = work(compare_seeds([draft, other] if versus else [draft], reading, count))
    titles = [title_of(starts, [*versus]) for starts in results]
    if options.format == "json":
        print(json.dumps([starts_summary(starts) for starts in results]))
    else:
        print(starts_text(results, titles, options.measure))
        for starts, title in zip(results, titles):
            print(f"To repeat a run ({title}): {_command_for(options, starts)} --seed N")
    report_data(setup)


def _command_for(options: argparse.Namespace, starts: Trials) -> str:
    """The command that gives one of the many starts, once it has a seed."""
    texts = dict(starts.draft.texts)
    data = texts.pop("data")
    if starts.draft.table is not None and not too_big_for_a_link(starts.draft):
        return f"perceptron train {shell_word(link_to(starts.draft))}"
    if starts.draft.table is not None:  # A saved file's own settings must be overridden too.
        data = options.data
        texts = dict.fromkeys(["weights", "bias"], "") | texts | given_in(options, [*FILE_OPTIONS])
        if Path(options.test or "").is_file():
            texts |= {"label": "", "columns": ""} | given_in(options, ["test", "label", "columns"])
    return f"perceptron train {shell_word(data)} {as_flags(texts)}".strip()
