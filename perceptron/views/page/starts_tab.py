"""The “Many starts” tab."""

from collections.abc import Iterator

from perceptron.i18n import _
from perceptron.lab.settings import SETTINGS
from perceptron.lab.state.experiments import VERSUS, trial_draft, versus_of
from perceptron.lab.state.locks import allows, locked_names
from perceptron.lab.state.parts import Starts
from perceptron.lab.state.values import State
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.widgets import (
    Part,
    button,
    error_slot,
    labelled,
    row,
    select,
    text_box,
)
from perceptron.views.text import starts


def parts(state: State, site: str) -> Iterator[Part]:
    """The controls and the results."""
    chosen = versus_of(state), state.experiment.measure
    about = state.draft, state.current, state.experiment.starts, chosen, state.error("starts")
    yield Part("starts-tab", about, lambda: join(_controls(state), _results(state)))


def _controls(state: State) -> Markup:
    rule, (versus, text) = state.draft.rule, versus_of(state)
    names = [name for name in VERSUS if rule.applies(name) and name not in locked_names(state)]
    settings = {"": _("nothing")} | {
        name: _(SETTINGS[name].title) for name in (*names, versus) if name
    }
    measures = {name: _(title) for name, title in starts.MEASURES.items()}
    value = text_box(
        "versus-value",
        text,
        size=7,
        disabled=not versus,
        aria_describedby="error-starts",
    )
    measure = select("measure", measures, state.experiment.measure)
    has_classes = state.run and state.run.data.classes
    trained = _("A run is trained if it ends with every row right.")
    return join(
        h.p(_("Train this set-up from 1,000 seeds."), " ", trained if has_classes else None),
        row(
            button(
                _("Run 1,000 starts"), "run-starts", class_="primary", disabled=bool(state.problems)
            ),
            labelled(_("Compare with another"), "versus", select("versus", settings, versus)),
            labelled(_("Its value"), "versus-value", value),
            labelled(_("Count"), "measure", measure) if has_classes else None,
        ),
        error_slot("starts", state.error("starts")),
    )


def _is_about_draft(state: State, experiment: Starts) -> bool:
    unseeded = state.draft.changed({"seed": ""})
    drafts = [*experiment.drafts, *(result.draft for result in experiment.results)]
    return any(draft.changed({"seed": ""}) == unseeded for draft in drafts)


def _results(state: State) -> Child:
    """They stay while their runs are being opened, and are put away for any other set-up."""
    experiment, measure = state.experiment.starts, state.experiment.measure
    if not (experiment and experiment.results and _is_about_draft(state, experiment)):
        return None
    columns = []
    for index, bars in enumerate(starts.histograms(experiment.results, measure)):
        result = experiment.results[index]
        can_open = allows(state, trial_draft(experiment, index, 1))
        charts = [
            (h.h4(heading), [_bar(index, bar, can_open) for bar in some])
            for heading, some in starts.sections(result, bars, measure)
        ]
        summary = h.p(starts.share(result), " ", starts.what_varies(result))
        hint = (
            h.small(_("Choose a bar to open one of its runs."), class_="quiet")
            if can_open
            else None
        )
        title = h.h3(starts.title_of(result, experiment.compared))
        columns.append(h.div(title, summary, hint, charts))
    return h.div(columns, class_="columns", id="batches")


def _bar(column: int, bar: starts.Bar, can_open: bool) -> Markup:
    return h.button(
        h.span(bar.title),
        h.span(h.i(style=f"width:{bar.size:.1%}")),
        h.span(bar.figure),
        class_="bar",
        data_action="open-trial",
        data_value=f"{column} {bar.trials[0].seed}" if bar.trials else None,
        disabled=not (bar.trials and can_open),
    )
