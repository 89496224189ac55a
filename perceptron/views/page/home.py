"""The first view: three perceptrons learn AND, OR and XOR under the classic rule."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from perceptron.core.fields import problems_in
from perceptron.core.numbers import shown
from perceptron.core.rule import DEFAULT_SEED
from perceptron.core.run import Run
from perceptron.explaining.moments import moment_at, position_text
from perceptron.i18n import _
from perceptron.jobs import finish
from perceptron.lab.drafts import Draft
from perceptron.lab.link import fragment_of
from perceptron.lab.settings import SETTINGS
from perceptron.lab.setups import set_up
from perceptron.proof.verdict import Verdict, judge
from perceptron.views.figures.plots import plot_for
from perceptron.views.figures.scene import Scene, scene_at
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.html_tables import html_table
from perceptron.views.page.widgets import (
    button,
    copy_button,
    error_slot,
    labelled,
    row,
    scrolling,
    select,
    text_box,
)
from perceptron.views.text.findings import ending
from perceptron.views.text.log import folded_log, log
from perceptron.views.text.verdict import headline

HOME_SETTINGS = {name: SETTINGS[name] for name in ("seed", "decay")}
_SEED = str(DEFAULT_SEED)


GATES = ("and", "or", "xor")


class Gate(NamedTuple):
    """One of the three, trained."""

    name: str
    draft: Draft
    run: Run
    verdict: Verdict


def trained_gates(texts: Mapping[str, str]) -> list[Gate]:
    """The three gates, trained from one seed."""
    gates = []
    for name in GATES:
        draft = Draft({"data": name, "rule": "classic", "seed": _SEED, **texts})
        run = finish(finish(set_up(draft)).train())
        gates.append(Gate(name, draft, run, finish(judge(run))))
    return gates


def _truth_table(run: Run, step: int) -> Markup:
    lines = []
    for index, side in enumerate(run.data.targets):
        x, [target] = run.data.row(index)[1:], run.model.targets[side]
        [output] = run.model.forward(run.weights_shown(step), run.row_for(x))[-1].outputs
        mark = h.span("✓", class_="right", role="img", aria_label=_("right"))
        if output != target:
            mark = h.b("✗", role="img", aria_label=_("wrong"))
        cells = [*map(shown, x), shown(target), [shown(output), mark]]
        lines.append(h.tr(map(h.td, cells)))
    caption = _("What it learned") if step == run.last_step else _("So far")
    return html_table([*run.data.names, "t", "o"], lines, caption)


def stage_of(gate: Gate, step: int, *, is_playing: bool = False, waiting: bool = False) -> Markup:
    """The part of a card that follows the step: all but its heading and its full log."""
    name, run, verdict = gate.name, gate.run, gate.verdict
    is_over = step == run.last_step
    scene = Scene(verdict=verdict, earlier=True)
    if not is_over:
        scene = scene_at(run, moment_at(run, step), None)
    plot = plot_for(run).svg(step, scene)
    position = position_text(run, step)
    about = {"data_value": name, "disabled": waiting}
    play = h.button(
        _("Pause") if is_playing else _("Play"), id=f"play-{name}", data_action="play-gate", **about
    )
    scrub = h.input(
        type="range",
        id=f"scrub-{name}",
        data_input="scrub-gate",
        max=run.last_step,
        value=step,
        aria_label=f"{name.upper()}: {_('Step')}",
        aria_valuetext=position,
        **about,
    )
    outcome: Child = [h.b(headline(run, verdict), ". ", class_=verdict.kind), ending(run)]
    ended = run.rounds_ended(step)
    head, tail = (5, 0) if ended <= 5 else (2, 1)
    return join(
        h.div(plot, h.div(_truth_table(run, step), play, scrub), class_="beside"),
        h.p(outcome if is_over else position, class_="outcome"),
        scrolling(
            _("Log of {gate}", gate=name.upper()),
            h.pre(re.sub("\n+", "\n", folded_log(run, ended, head, tail).strip())),
        ),
    )


def gate_cards(gates: Sequence[Gate], steps: Mapping[str, int], *, waiting: bool = False) -> Markup:
    """Each gate at a step, or else at its end."""
    cards = []
    for gate in gates:
        name, title = gate.name, gate.name.upper()
        link = h.a(_("Open in the lab"), href=fragment_of(gate.draft))
        stage = stage_of(gate, steps.get(name, gate.run.last_step), waiting=waiting)
        whole_log = h.details(
            h.summary(_("Full log")),
            row(copy_button(f"log-{name}")),
            scrolling(_("Full log of {gate}", gate=title), h.pre(log(gate.run), id=f"log-{name}")),
        )
        top, middle = h.div(h.h2(title), link, class_="top"), h.div(stage, id=f"stage-{name}")
        cards.append(h.article(top, middle, whole_log, id=f"card-{name}", class_="card"))
    return join(cards)


def home(texts: Mapping[str, str], cards: Markup, *, waiting: bool = False) -> Markup:
    """The introduction, the controls and the cards."""
    rates = {"": _("halving"), "1": _("constant")}
    if (decay := texts.get("decay", "")) not in rates:
        rates[decay] = _("decay {decay}", decay=decay[:12])
    problems = problems_in(HOME_SETTINGS, texts)
    seed = text_box(
        "seed",
        texts.get("seed", _SEED),
        placeholder=_SEED,
        inputmode="numeric",
        size=7,
        aria_describedby="error-seed",
        aria_invalid="seed" in problems and "true",
    )
    return join(
        h.h1(_("Three perceptrons learn AND, OR and XOR"), tabindex=-1),
        h.p(
            _(
                "A perceptron multiplies each input by a weight, outputs 1 if the sum passes a "
                "threshold, and learns by nudging its weights after every mistake."
            ),
            class_="lead",
        ),
        h.fieldset(
            button(_("New random starts"), "new-seed", class_="primary"),
            labelled(_("Seed"), "seed", seed),
            labelled(_("Learning rate"), "decay", select("decay", rates, decay)),
            disabled=waiting,
            class_="row inline",
            aria_label=_("Settings"),
        ),
        [error_slot(name, problems.get(name, "")) for name in HOME_SETTINGS],
        h.div(cards, id="cards"),
    )
