"""The settings as a form. Each field has a box of its own, so typing in one need not redraw it."""

from collections.abc import Mapping
from dataclasses import asdict

from perceptron.data.changes import OFFSETS, usable_settings
from perceptron.data.examples import EXAMPLES
from perceptron.data.gates import GATES
from perceptron.data.setups import FIELDS, OWN, Setup
from perceptron.data.viewing import View
from perceptron.i18n import _
from perceptron.numerals import shown
from perceptron.rule import Rule, Vector
from perceptron.views.markup import Markup, h, join
from perceptron.views.notation import MOST_SHOWN, clipped, formulas
from perceptron.views.page.widgets import checkbox, error_slot, labelled, options, select, text_box

ANOTHER_TABLE = "00000001"
_MORE = [
    *("labels", "tie", "update", "learn", "write", "margin", "decay", "start", "order"),
    *("rounds", "stop", "repeat", "numbers", "inputs", "extra"),
]


def form_layout(view: View) -> Markup:
    """An empty box and an error slot for each field."""

    def box(name: str) -> Markup:
        return h.div(h.div(id=f"field-{name}"), error_slot(name), id=f"box-{name}")

    practice = checkbox(_("Practice: fill in the table yourself"), "practice", 1, view.practice)
    return join(
        h.h2(_("Settings"), class_="unseen"),
        h.div(id="field-source"),
        map(box, ["data", "rule"]),
        h.div(id="field-formula"),
        box("weights"),
        h.div(map(box, [*OFFSETS, "rate", "seed"]), class_="pairs"),
        h.details(h.summary(id="field-summary"), map(box, _MORE)),
        not view.locked("all") and practice,
    )


def formula_list(rule: Rule) -> Markup:
    """The rule as a formula."""
    return h.ul(map(h.li, formulas(rule)), class_="formula rule", aria_label=_("The rule"))


def _gate_title(name: str) -> str:
    return " ".join(word if word[1:].isdigit() else word.upper() for word in name.split("-"))


def _source(setup: Setup, locked: bool) -> Markup:
    gate = {outputs: name for name, outputs in GATES.items()}.get(setup.outputs or "")
    chosen = gate or (ANOTHER_TABLE if setup.outputs else setup.name)
    gates = {name: _gate_title(name) for name in GATES} | {ANOTHER_TABLE: _("Another truth table")}
    examples = {name: _(example.title) for name, example in EXAMPLES.items()}
    if chosen not in (*gates, *examples, OWN):
        chosen = ANOTHER_TABLE
    control = h.select(
        options({OWN: _("Your data")}, chosen),
        h.optgroup(options(gates, chosen), label=_("Gates")),
        h.optgroup(options(examples, chosen), label=_("Examples")),
        id="source",
        data_input="source",
        disabled=locked,
    )
    return labelled(_("Data"), "source", control)


def _field(name: str, setup: Setup, usual: str, locked: bool) -> Markup:
    field, text = FIELDS[name], setup.texts.get(name, "")
    common = {
        "data_input": "setting",
        "name": name,
        "disabled": locked,
        "title": _(field.help),
        "aria_describedby": f"error-{name}",
    }
    if field.choices:
        choices = {key: _(title) for key, title in field.choices.items()}
        chosen = text.strip().lower() or usual
        choices.setdefault(chosen, text[:20])  # A mangled link's value stays in view.
        control = select(f"set-{name}", choices, chosen, **common)
    else:
        control = text_box(f"set-{name}", text, placeholder=usual, **common)
    title = _("Outputs, row by row") if name == "data" else _(field.title)
    return labelled(title, f"set-{name}", control)


def form_fields(setup: Setup, view: View, start: Vector | None) -> Mapping[str, Markup]:
    """Each box's content. Empty fields show what they stand for, such as a random `start`."""
    settings = usable_settings(setup)
    rule = settings.rule
    usual = {name: str(each.default or "") for name, each in FIELDS.items()}
    usual |= {k: v if isinstance(v, str) else shown(v) for k, v in asdict(rule).items()}
    if start and len(start) <= MOST_SHOWN:
        usual["weights"] = ", ".join(map(shown, start[1:]))
    if start:
        usual |= {"bias": shown(start[0]), "threshold": shown(-start[0])}

    typed = [name for name in OFFSETS if name in setup.texts] or [rule.write]
    is_table = setup.name not in (*EXAMPLES, OWN)
    wanted = {
        "data": is_table,
        "inputs": is_table or "inputs" in setup.texts,
        "seed": rule.start == "random" or rule.order == "shuffled" or "seed" in setup.texts,
        **{name: name in typed for name in OFFSETS},
    }
    as_shown = setup.changed({"data": setup.outputs}) if setup.outputs else setup
    boxes = {
        name: _field(name, as_shown, usual[name], view.locked(name))
        if wanted.get(name, True)
        else Markup()
        for name in ["data", "rule", "weights", *OFFSETS, "rate", "seed", *_MORE]
    }
    changed = ", ".join(
        f"{name}={clipped(setup.texts[name], 12)}" for name in _MORE if name in setup.texts
    )
    return boxes | {
        "source": _source(setup, view.locked("data")),
        "formula": formula_list(rule),
        "summary": join(_("Conventions and more"), " ", h.span(changed, class_="quiet")),
    }
