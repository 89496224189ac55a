"""The “Steps” pane: the step table, and what is said and chosen under it."""

from collections.abc import Iterator
from functools import partial

from perceptron.core.run import Run
from perceptron.i18n import _
from perceptron.lab.link import TABLE_STYLES
from perceptron.lab.state.values import State
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.memo import moment_of, window_of
from perceptron.views.page.table_options import table_options
from perceptron.views.page.widgets import Part, box
from perceptron.views.text.typesetting import typeset


def layout() -> Markup:
    """The pane's boxes."""
    keys = _("Step table. The up and down arrows move between its lines.")
    lines = box("lines", class_="scroll", tabindex=0, role="group", aria_label=keys)
    return h.div(lines, box("table-options"), id="table")


def parts(state: State, run: Run) -> Iterator[Part]:
    """Each line is a part of its own, so that a step has only one new line to draw."""
    table, scrolled_to = window_of(state, run), state.window.table_scrolled_to
    middle = state.step if scrolled_to is None else min(scrolled_to, run.last_step)
    room = state.window.table_room  # The headings take one line of it.
    numbers = table.numbers(middle, max(room - 1, 2) if scrolled_to is None else room + 4)
    pinned = table.pinned(moment_of(state, run).focus, state.window.table_width)
    yield Part("table-options", table, lambda: _options(state, run))
    about = table, numbers, state.step, pinned
    yield Part("lines", about, lambda: table.frame(numbers, state.step, pinned))
    yield Part("headings", (table, pinned, table.columns(pinned)), lambda: table.headings(pinned))
    for number in numbers:
        yield Part(f"line-{number}", (table, pinned), partial(table.cells, number, pinned))


def _options(state: State, run: Run) -> Markup:
    note = h.span(typeset(window_of(state, run).note()), class_="quiet")
    if not state.view.takes_turns:
        return note
    choices = h.div(table_options(state, run, TABLE_STYLES))
    return join(note, h.details(h.summary(_("Table options")), choices, id="table-choices"))
