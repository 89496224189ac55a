"""The settings as a form. Data, method and book come first; a setting shows only if it applies."""

from collections.abc import Iterator
from fractions import Fraction

from perceptron.core.fields import text_of
from perceptron.core.method import Method
from perceptron.core.model import Model
from perceptron.core.notation import MOST_SHOWN
from perceptron.core.numbers import shown
from perceptron.core.rule import OFFSETS, Rule
from perceptron.data.gates import GATES
from perceptron.data.generated import GENERATORS
from perceptron.explaining import formulas
from perceptron.i18n import N_, _
from perceptron.lab.drafts import FIELDS
from perceptron.lab.settings import CONVENTIONS, named_by_title
from perceptron.lab.state.locks import locked_names
from perceptron.lab.state.values import State
from perceptron.methods import METHODS, RULES
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.source_lists import book_list, data_list
from perceptron.views.page.widgets import (
    Part,
    button,
    checkbox,
    error_slot,
    labelled,
    select,
    setting_in_words,
    text_box,
)
from perceptron.views.text.typesetting import typeset

_FIRST = [name for name, each in FIELDS.items() if each.place == "first" and name != "rule"]
_MORE = {
    place: [name for name, each in FIELDS.items() if each.place == place]
    for place in ("training", "conventions", "data")
}
_CHANGED = "changed"
# Each is a list, and a box for numbers in place of its choices: the box's name, and the list's.
_NUMBERS_INSTEAD = {
    "batch": (N_("Or by the mean of this many rows"), N_("after every so many rows")),
    "order": (N_("Or the rows' numbers, such as 2,3,1"), N_("as typed")),
}


def parts(state: State) -> Iterator[Part]:
    """The first choices, and the other settings."""
    tables = {key: each.draft.table for key, each in state.data.seen.items() if each.key}
    yield Part(
        "choices",
        (state.form, state.problems, tables, state.history.number),
        lambda: _choices(state),
    )
    about = state.draft, state.problems, state.training.setup, state.reading is None
    yield Part("settings", about, lambda: _settings(state))


def formula_list(rule: Rule, model: Model | None) -> Markup:
    """The rule as a formula, for the shape of its model if that is known."""
    shape = (model.outputs, bool(model.data.classes)) if model else ()
    lines = (h.li(typeset(line)) for line in formulas(rule, *shape))
    return h.ul(lines, class_="formula rule", aria_label=_("The rule"))


def names_in_form(state: State) -> list[str]:
    """The settings that have a field: those that apply, are given, or were the last typed in."""
    draft, rule = state.draft, state.draft.rule_for(state.dataset)
    is_table = draft.is_typed_as_outputs
    has_own_offset = rule.applies("bias") and not (state.dataset and state.dataset.label_names[1:])
    has_offset = not has_own_offset or rule.start_bias is not None
    is_start_drawn = rule.start == "random" and not ("weights" in draft.texts and has_offset)
    is_order_drawn = isinstance(rule.order, str) and rule.order != "given"
    is_random = is_start_drawn or is_order_drawn or isinstance(draft.choices.test, Fraction)
    wanted = {
        "data": is_table and draft.name not in GATES,
        "inputs": is_table,
        "size": draft.name in GENERATORS,
        "seed": is_random or draft.name in GENERATORS,
        **{name: name == rule.write and has_own_offset for name in OFFSETS},
    }
    given = {*draft.texts.keys() - {"data"}, state.history.gesture}
    names = ["rule", *_FIRST, *(name for group in _MORE.values() for name in group)]
    return [name for name in names if wanted.get(name, rule.applies(name)) or name in given]


def _last_preset(state: State, method: Method) -> str:
    """The method's preset that was last in use, so that going back to it loses nothing."""
    earlier = [each for each in state.history.past if each.place.opened_at == state.place.opened_at]
    forms = [state.form, *(each.form for each in reversed(earlier))]
    used = (each.text("rule").strip().lower() or "standard" for each in forms)
    return next((name for name in used if name in method.presets), method.name)


def _method_choice(state: State) -> Markup:
    """The method; and beside one that has several conventions, which of them."""
    name = state.draft.texts.get("rule", "standard").strip().lower()
    titles = {_last_preset(state, method): _(method.title) for method in METHODS}
    titles.setdefault(name, name[:20])  # A mangled link's value stays in view.
    methods = labelled(
        _("Method"), "set-rule", select("set-rule", titles, name, **_wiring(state, "rule"))
    )
    has_several = name in RULES and len(RULES[name].method.presets) > 1
    conventions = _convention_choice(state, name) if has_several else None
    return h.div(h.div(methods, conventions, class_="method"), _error(state, "rule"))


def _convention_choice(state: State, name: str) -> Markup:
    """If the conventions are no longer those that its title speaks of, it does not claim them."""
    rule, preset = state.draft.rule, RULES[name]
    titles = {key: _(each.convention) for key, each in preset.method.presets.items()}
    if any(getattr(rule, each) != getattr(preset, each) for each in named_by_title(name)):
        name, titles = _CHANGED, {_CHANGED: _("your own"), **titles}
    control = select("set-convention", titles, name, **_wiring(state, "rule"))
    return labelled(_("Convention"), "set-convention", control)


def _choices(state: State) -> Markup:
    return join(
        h.h2(_("Settings"), class_="unseen"),
        data_list(state),
        _method_choice(state),
        book_list(state),
    )


def _error(state: State, name: str) -> Markup:
    return error_slot(name, " ".join(each.message for each in state.problems if each.field == name))


def _wiring(state: State, name: str) -> dict[str, object]:
    return {
        "data_input": "setting",
        "name": name,
        "disabled": name in locked_names(state),
        "title": _(FIELDS[name].help),
        "aria_describedby": f"error-{name}",
        "aria_invalid": any(each.field == name for each in state.problems) and "true",
    }


def _usual(state: State, rule: Rule, name: str) -> str:
    """What an empty field stands for, such as a random start."""
    run = state.run
    if name in ("weights", *OFFSETS):
        if not (run and run.model.is_one_unit and rule.applies("bias")):
            return {"zero": "0", "random": _("random")}[rule.start]
        offsets = {"bias": shown(run.start[0]), "threshold": shown(-run.start[0])}
        more = ", …" if run.data.inputs > MOST_SHOWN else ""
        return offsets.get(name) or ", ".join(map(shown, run.start[1 : MOST_SHOWN + 1])) + more
    return text_of(getattr(rule, name)) if name in CONVENTIONS else str(FIELDS[name].default or "")


def _field(state: State, rule: Rule, name: str) -> Markup:
    field, text, usual = FIELDS[name], state.draft.texts.get(name, ""), _usual(state, rule, name)
    options = rule.method.options(name) or field.choices
    choices = {key: _(title) for key, title in field.choices.items() if key in options}
    chosen, more = text.strip().lower() or usual, None
    if name in _NUMBERS_INSTEAD:
        more = _numbers_instead(state, name, "" if chosen in choices else text)
        choices.setdefault(chosen, _(_NUMBERS_INSTEAD[name][1]))
    if choices:
        choices.setdefault(chosen, text[:20])  # A mangled link's value stays in view.
        control = select(f"set-{name}", choices, chosen, **_wiring(state, name))
    else:
        text = "" if name == "data" and text == "-" else text
        control = text_box(f"set-{name}", text, placeholder=usual, **_wiring(state, name))
    title = _("Outputs, row by row") if name == "data" else _(field.title)
    return h.div(
        labelled(title, f"set-{name}", control), more, _error(state, name), id=f"box-{name}"
    )


def _numbers_instead(state: State, name: str, text: str) -> Markup:
    """A box of its own, so that it stays while its numbers are emptied and typed again."""
    control = text_box(f"set-{name}-rows", text, **_wiring(state, name))
    return labelled(_(_NUMBERS_INSTEAD[name][0]), f"set-{name}-rows", control)


def _chips(state: State) -> Iterator[Markup]:
    """Each folded setting that differs from its default, in words. One click removes it."""
    for name in [*(name for group in _MORE.values() for name in group), "missing", "targets"]:
        field, text = FIELDS[name], state.draft.texts.get(name, "").strip()
        usual = field.default
        if text and name in CONVENTIONS:
            usual = getattr(state.draft.changed({name: ""}).rule_for(state.dataset), name)
        if text and text != text_of(usual) and name != "write":
            words = ": ".join(setting_in_words(name, text))
            is_locked = name in locked_names(state)
            label = None if is_locked else _("Remove {setting}", setting=words)
            yield button(
                [typeset(words), not is_locked and " ✕"],
                "reset",
                name,
                aria_label=label,
                disabled=is_locked,
            )


def _settings(state: State) -> Markup:
    data, names = state.dataset, names_in_form(state)
    rule = (
        state.training.setup.rule
        if state.current and state.training.setup
        else state.draft.rule_for(data)
    )
    titles = {"training": _("Training"), "conventions": _("Conventions"), "data": _("Data")}
    folded: list[Child] = [
        h.fieldset(
            h.legend(titles[place]), [_field(state, rule, name) for name in group if name in names]
        )
        for place, group in _MORE.items()
        if not set(group).isdisjoint(names)
    ]
    needs_opening = any(each.field in group for each in state.problems for group in _MORE.values())
    practice = checkbox(
        _("Practice: fill in the table yourself"), "practice", 1, state.view.practice
    )
    return join(
        None
        if state.view.practice
        else formula_list(rule, None if data is None else Model(rule, data)),
        h.div(
            (_field(state, rule, name) for name in _FIRST if name in names),
            class_="pairs",
            id="first",
        ),
        h.div(_chips(state), class_="row chips", id="chips"),
        h.details(h.summary(_("More settings")), folded, open=needs_opening, id="more"),
        None if state.view.locked("all") else practice,
    )
