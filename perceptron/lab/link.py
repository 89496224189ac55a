"""The part of an address after the #: a draft, and how to show it."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import quote, unquote

from perceptron.core.fields import Field, declare, some_of, stretch, whole, whole_list
from perceptron.core.numbers import plain
from perceptron.data.table import Table
from perceptron.errors import InputError, quoted
from perceptron.i18n import LANGUAGES, N_, _
from perceptron.lab.drafts import FIELDS, OWN, Draft

LONGEST_ROWS = 8_000

PARTS = {
    "setup": N_("Settings"),
    "plot": N_("Plot"),
    "controls": N_("Play and step"),
    "verdict": N_("Verdict"),
    "step": N_("Arithmetic of the step"),
    "neuron": N_("Diagram"),
    "space": N_("Weight or hidden space"),
    "draw": N_("Draw a picture"),
    "table": N_("Step table"),
    "dual": N_("Updates per row"),
    "chart": N_("Chart of rounds"),
    "log": N_("Log"),
    "hand": N_("Weights by hand"),
    "data": N_("Your data"),
    "starts": N_("Many starts"),
    "code": N_("Code"),
    "export": N_("Export"),
    "assign": N_("Assign"),
}
TABLE_STYLES = {
    "updates": N_("Updates only"),
    "changes": N_("Δw columns"),
    "start": N_("Start as line 0"),
    "no-weights": N_("No weights"),
    "no-deltas": N_("No δs"),
}
EMBEDDED_PARTS = frozenset({"plot", "controls", "verdict", "step"})
PRESENTED_PARTS = EMBEDDED_PARTS | {"neuron", "chart"}
STEP_SIZES = {
    "phase": N_("by phase"),
    "row": N_("by row"),
    "update": N_("by update"),
    "round": N_("by round"),
}
SPEEDS = {"0.5": "½×", "1": "1×", "4": "4×", "25": "25×", "sweep": N_("sweep")}
THEMES = {"light": N_("light"), "dark": N_("dark")}
_SWITCH = {"0": N_("off"), "1": N_("on")}


def _picture_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([1-9][0-9]{0,3}) *[x×*] *([1-9][0-9]{0,3})", plain(text).lower())
    if not found:
        raise InputError(_("{text} is not a width and a height, such as 5x7.", text=quoted(text)))
    return int(found[1]), int(found[2])


VIEW = declare(
    Field("step", N_("Step"), N_("The step to show; the last by default."), whole(0, 10**10)),
    Field("phase", N_("Phase"), N_("The phase of that step to show, from 1."), whole(1, 20)),
    Field(
        "focus",
        N_("Unit or wire"),
        N_("A unit's number, such as 2; or with an input's, one of its wires, such as 2,1."),
        whole_list(0, 100_000),
    ),
    Field("by", N_("Step size"), N_("How far “Next” goes."), choices=STEP_SIZES),
    Field("speed", N_("Speed"), N_("How fast “Play” goes."), choices=SPEEDS),
    Field("present", N_("Present"), N_("Fills the window, for a projector."), choices=_SWITCH),
    Field("theme", N_("Theme"), N_("The reader's own by default."), choices=THEMES),
    Field(
        "grid",
        N_("Picture size"),
        N_("If the inputs are the pixels of a picture, its width and height, such as 5x7."),
        _picture_size,
    ),
    Field("lang", N_("Language"), N_("The browser's by default."), choices=LANGUAGES),
    Field("embed", N_("Embedded"), N_("Drops the page's header and footer."), choices=_SWITCH),
    Field("show", N_("Show"), N_("The parts to show."), some_of(PARTS)),
    Field(
        "lock",
        N_("Lock"),
        N_("The settings that cannot be changed."),
        some_of(dict.fromkeys(["all", *FIELDS], "")),
        default=frozenset(),
    ),
    Field("practice", N_("Practice"), N_("Leaves the step table to the student."), choices=_SWITCH),
    Field(
        "steps",
        N_("Steps"),
        N_("Those that practice asks for: how many, or a stretch such as 91-100."),
        stretch,
    ),
    Field("code", N_("Code"), N_("Opens the view for writing the rule yourself."), choices=_SWITCH),
    Field(
        "table",
        N_("Step table"),
        N_("Any of: updates (only), changes (as Δw), start (as line 0), no-weights, no-deltas."),
        some_of(TABLE_STYLES),
        default=frozenset(),
    ),
    Field(
        "decimals",
        N_("Decimals"),
        N_("How many decimals floats are rounded to, from 1 to 15."),
        whole(1, 15),
    ),
    Field("book", N_("Book"), N_("A book's conventions, and with no data, its example.")),
    Field("lesson", N_("Lesson"), N_("A built-in lesson's number."), whole(1, 99)),
    Field("title", N_("Title"), N_("A heading of your own.")),
    Field("note", N_("Note"), N_("A few sentences of your own, shown above the lab.")),
    Field("work", N_("Work"), N_("Answers and code on their way from a frame to a tab.")),
)


class Link(NamedTuple):
    """A link's draft, and the texts of its `VIEW` parameters."""

    draft: Draft
    view: Mapping[str, str]


def is_link(text: str) -> bool:
    """Whether some text is a link into the lab, with or without the site's address."""
    return re.match(r"(?:https?://[^#]*)?#[\w%]+=", text) is not None


def parameters(fragment: str) -> dict[str, str]:
    """A fragment's names and values, still encoded. Some editors turn & into &amp;."""
    pairs = (part.partition("=") for part in re.split("&(?:amp;)?", fragment.removeprefix("#")))
    return {unquote(name): value for name, _equals, value in pairs if name}


def amended(fragment: str, name: str, value: str) -> str:
    """The fragment with one parameter set or, given no value, removed. Rows stay last.

    >>> amended("#data=own&rows=x,y;1,0;end", "lang", "ko")
    '#data=own&lang=ko&rows=x,y;1,0;end'
    """
    pairs = sorted((parameters(fragment) | {name: value}).items(), key=lambda p: p[0] == "rows")
    return "#" + "&".join(f"{_encoded(key)}={text}" for key, text in pairs if text)


def parse_link(fragment: str) -> Link:
    """What a fragment says. Its values are checked later, each beside its own field."""
    encoded = parameters(fragment)
    rows = encoded.pop("rows", None)
    texts = {name: unquote(value) for name, value in encoded.items()}
    view = {name: texts.pop(name) for name in VIEW if name in texts}
    if rows is None or texts.setdefault("data", OWN) != OWN:
        return Link(Draft(texts), view)
    # Rows end with “;end”, so a link that was cut short cannot pass for a smaller table.
    *lines, rest = unquote(rows).split(";")
    if rest != "end" or not lines:
        raise InputError(_("The link is cut short: its rows must finish with “;end”."), "link")
    names, *cells = ([unquote(cell) for cell in line.split(",")] for line in lines)
    return Link(Draft(texts, Table.of(names, cells)), view)


def _encoded(text: str) -> str:
    return quote(text, safe=",;/:", errors="replace")


def rows_text(table: Table) -> str | None:
    """A table as a link holds it, or None if it is too big for one."""
    if len(table.rows) * len(table.names) * 2 > LONGEST_ROWS:
        return None
    lines = ["\t".join(table.names), *table.rows]
    text = re.sub("[%,;]", lambda mark: quote(mark[0]), "\n".join(lines) + "\n")
    text = _encoded(text.replace("\t", ",").replace("\n", ";"))
    return text if len(text) <= LONGEST_ROWS else None


def too_big_for_a_link(draft: Draft) -> bool:
    """Whether a link would have to leave the data out."""
    return draft.table is not None and rows_text(draft.table) is None


def fragment_of(draft: Draft, view: Mapping[str, str] | None = None) -> str:
    """The fragment that reproduces a draft.

    >>> fragment_of(Draft({"rate": "1/3", "data": "and"}), {"step": "2"})
    '#data=and&rate=1/3&step=2'
    """
    texts = dict.fromkeys(["data"], "") | dict(draft.texts) | dict(view or {})
    parts = [f"{_encoded(name)}={_encoded(text)}" for name, text in texts.items() if text]
    if draft.table is not None and (rows := rows_text(draft.table)):
        parts.append(f"rows={rows}end")  # Last, so that a cut shows.
    return "#" + "&".join(parts)
