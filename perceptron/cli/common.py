"""What the commands share: the set-up that their options name, and running a job."""

import argparse
import sys
import time
from collections.abc import Sequence
from typing import TypeVar

from perceptron.api import setup_for
from perceptron.cli.options import FLAGS, given_in
from perceptron.core.fields import parse_all
from perceptron.jobs import Job
from perceptron.lab.importing import LARGEST_FILE
from perceptron.lab.link import is_link, parse_link
from perceptron.lab.settings import SETTINGS
from perceptron.lab.setups import Setup
from perceptron.lab.viewing import View
from perceptron.views.text.data_notes import data_notes
from perceptron.views.text.progress import progress_text

T = TypeVar("T")


def work(job: Job[T]) -> T:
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


def setup_of(options: argparse.Namespace) -> Setup:
    """The set-up that DATA and the flags stand for."""
    given = given_in(options, [*FLAGS, "book"])
    parse_all(SETTINGS, {name: text for name, text in given.items() if name in SETTINGS})
    data = sys.stdin.buffer.read(LARGEST_FILE + 1) if options.data == "-" else options.data
    return work(setup_for(data, given))


def report_data(setup: Setup) -> None:
    """Say how the user's own data was read."""
    sys.stdout.flush()
    if setup.draft.table is not None:
        print(*data_notes(setup), sep="\n", file=sys.stderr)


def view_of(options: argparse.Namespace, names: Sequence[str]) -> View:
    """Some flags of how things look, over those of the link if DATA is one."""
    looks = given_in(options, names)
    if is_link(options.data or ""):
        linked = parse_link(options.data.partition("#")[2]).view
        looks = {name: text for name, text in linked.items() if name in names} | looks
    return View.checked(looks)
