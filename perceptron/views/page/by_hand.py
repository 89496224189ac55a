"""Sliders for the weights, and the prediction for a typed row."""

from perceptron.core.fields import number_list
from perceptron.core.notation import MOST_SHOWN
from perceptron.core.run import Run
from perceptron.errors import InputError, some
from perceptron.explaining import Explainer
from perceptron.i18n import _, ngettext
from perceptron.lab.state.history import gesture_under_way
from perceptron.lab.state.locks import locked_names
from perceptron.lab.state.values import State
from perceptron.learners.perceptron import Vector
from perceptron.views.figures.geometry import round_step
from perceptron.views.figures.scene import kept_notes
from perceptron.views.markup import Markup, h, join
from perceptron.views.page.memo import explainer_of
from perceptron.views.page.widgets import error_slot, labelled, text_box
from perceptron.views.text.typesetting import typeset

_MOST_SLIDERS = 18
_LARGEST = 10**6


def probe_of(run: Run, text: str) -> Vector:
    """The row `x` for some typed inputs."""
    inputs = number_list(text)
    if len(inputs) != run.data.given_inputs:
        message = ngettext(
            "Give {n} number, for the input.",
            "Give {n} numbers, one for each input.",
            run.data.given_inputs,
        )
        raise InputError(message)
    if run.rule.numbers != "exact" and max(map(abs, inputs)) > 10**9:
        raise InputError(_("With floats, no number may be larger than 1e9."))
    return run.row_for(inputs)


def cross_of(state: State, run: Run) -> tuple[float, float] | None:
    """Where the typed row lies in the plane, if it is a point of this run's."""
    if not (state.probe and state.current and run.data.given_inputs == 2):
        return None
    try:
        x = probe_of(run, state.probe)
    except InputError:  # It is named beside the box.
        return None
    return float(x[1]), float(x[2])


def _prediction(explainer: Explainer, w: Vector, text: str) -> tuple[str, str]:
    """The answer for a typed row, or else what is wrong with the row."""
    try:
        x = probe_of(explainer.run, text)
    except InputError as error:
        return "", str(error) if text.strip() else ""
    model = explainer.model
    last = model.forward(w, x)[-1]

    def numbers(values: Vector) -> str:
        return explainer.listed(values, 6) if len(values) > 1 else explainer.number(values[0], 6)

    net, output = numbers(last.nets), numbers(last.outputs)
    if model.data.classes:
        answer = explainer.answer_text(model.answer(last.nets))
        if model.rule.method.has_loss:  # A smooth output is not itself a class.
            sentence = _("net = {net}, so the output is {output}, and the class is {name}.")
            return sentence.format(net=net, output=output, name=answer), ""
        output = answer
    return _("net = {net}, so the output is {output}.", net=net, output=output), ""


def by_hand(state: State, run: Run) -> Markup:
    """The sliders follow the run. Moving one makes those weights the start of a new run."""
    explainer = explainer_of(state, run)
    w, locked = list(run.weights_shown(state.steps_done)), locked_names(state)
    weights = [each for each in explainer.weights if each.input <= MOST_SHOWN][:_MOST_SLIDERS]
    # The scale must hold still under a slider that is being moved.
    is_held = gesture_under_way(state).startswith("weight-") and state.screen.reach
    largest = min(max(abs(float(each.of(w))) for each in weights), _LARGEST)
    reach = float(is_held or round_step(max(2.0, 1.3 * float(largest)), 1))
    sliders = [
        h.label(
            h.span(typeset(f"{each.symbol} = {explainer.number(each.of(w), 4)}")),
            h.input(
                type="range",
                id=f"weight-{each.place}",
                name=each.place,
                data_input="weight",
                min=-reach,
                max=reach,
                step=round_step(reach, 40),
                value=float(min(max(each.of(w), -_LARGEST), _LARGEST)),
                disabled=("bias" if run.model.is_one_unit and not each.input else "weights")
                in locked,
            ),
            class_="slider",
        )
        for each in weights
    ]
    answer, problem = _prediction(explainer, w, state.probe)
    probe = text_box(
        "probe",
        state.probe,
        placeholder=some(run.data.names[: run.data.given_inputs], MOST_SHOWN),
        aria_describedby="error-probe prediction",
    )
    restart = _("Training starts again from where you leave them.") if explainer.learned else ""
    return join(
        h.div(sliders, class_="sliders"),
        h.p(" ".join([*kept_notes(run, state.steps_done), restart]), class_="quiet"),
        labelled(_("Try a new row: its inputs"), "probe", probe),
        error_slot("probe", problem),
        h.p(typeset(answer), id="prediction", class_="formula"),
    )
