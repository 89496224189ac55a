"""The first view: three perceptrons learn AND, OR and XOR under the classic rule."""

from collections.abc import Mapping

from perceptron.core.fields import problems_in
from perceptron.core.numbers import shown
from perceptron.core.rule import DEFAULT_SEED
from perceptron.core.run import Run
from perceptron.i18n import _
from perceptron.jobs import finish
from perceptron.lab.drafts import Draft
from perceptron.lab.link import fragment_of
from perceptron.lab.settings import SETTINGS
from perceptron.lab.setups import set_up
from perceptron.proof.verdict import judge
from perceptron.views.figures.plots import final_plot
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.step_window import html_table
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


def _truth_table(run: Run) -> Markup:
    lines = []
    for index, side in enumerate(run.data.targets):
        x, [target] = run.data.row(index)[1:], run.model.targets[side]
        [output] = run.model.forward(run.end, run.row_for(x))[-1].outputs
        mark = (
            h.span("✓ ", _("right"), class_="right") if output == target else h.b("✗ ", _("wrong"))
        )
        cells = [*map(shown, x), shown(target), [shown(output), mark]]
        lines.append(h.tr(map(h.td, cells)))
    return html_table([*run.data.names, _("target"), _("output")], lines, _("What it learned"))


def _card(gate: str, texts: Mapping[str, str]) -> Markup:
    draft = Draft({"data": gate, "rule": "classic", "seed": _SEED, **texts})
    run = finish(finish(set_up(draft)).train())
    name, verdict = gate.upper(), finish(judge(run))
    return h.article(
        h.div(h.h2(name), h.a(_("Open in the lab"), href=fragment_of(draft)), class_="top"),
        final_plot(run, verdict),
        h.p(h.b(headline(run, verdict), ". ", class_=verdict.kind), ending(run), class_="outcome"),
        _truth_table(run),
        scrolling(
            _("Log of {gate}", gate=name),
            h.pre(folded_log(run, run.rounds, 4 if run.rounds > 12 else 12, 1).strip()),
        ),
        h.details(
            h.summary(_("Full log")),
            row(copy_button(f"log-{gate}")),
            scrolling(_("Full log of {gate}", gate=name), h.pre(log(run), id=f"log-{gate}")),
        ),
        id=f"card-{gate}",
        class_="card",
    )


def gate_cards(texts: Mapping[str, str]) -> Markup:
    """The three gates, trained from one seed."""
    return join(_card(gate, texts) for gate in ("and", "or", "xor"))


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
