"""A moment of a run: a step, perhaps one phase of it, and perhaps one unit or wire to look at."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from perceptron.core.method import Units, WorkingLine
from perceptron.core.model import Model
from perceptron.core.run import Run
from perceptron.core.step import Step
from perceptron.explaining.explainer import Explainer
from perceptron.explaining.weights import Weight
from perceptron.i18n import _

Stage = Literal["forward", "error", "backward", "update"]


class Phase(NamedTuple):
    """One stage of a step, in one layer."""

    stage: Stage
    layer: int


class Focus(NamedTuple):
    """A unit; or with an input, the wire that brings it. The bias is input 0."""

    layer: int
    unit: int
    input: int | None = None


def phases_of(model: Model) -> list[Phase]:
    """Forward through the layers, the error, backward through them, and then the updates."""
    layers = range(len(model.hidden) + 1)
    phases = [Phase("forward", layer) for layer in layers] + [Phase("error", layers[-1])]
    if model.rule.applies("rate"):  # Otherwise, nothing is learned.
        phases += [Phase("backward", layer) for layer in reversed(layers[:-1])]
        phases += [Phase("update", layer) for layer in reversed(layers)]
    return phases


def phase_title(model: Model, phase: Phase) -> str:
    """Such as “Forward: hidden layer 2”."""
    stage = {
        "forward": _("Forward"),
        "error": _("Error"),
        "backward": _("Backward"),
        "update": _("Weight update"),
    }[phase.stage]
    if not model.hidden:
        return stage
    if phase.layer == len(model.hidden):
        return f"{stage}: {_('output layer')}"
    if len(model.hidden) == 1:
        return f"{stage}: {_('hidden layer')}"
    return f"{stage}: {_('hidden layer {n}', n=phase.layer + 1)}"


def position_text(run: Run, step: int, phase: int | None = None) -> str:
    """Such as “Step 3 of 24”, and then which of its phases."""
    position = _("Step {n} of {total}", n=f"{step:,}", total=f"{run.last_step:,}")
    return f"{position} ({phase}/{len(phases_of(run.model))})" if phase else position


def focus_named(model: Model, numbers: Sequence[int]) -> Focus | None:
    """The unit with a number, counting from 1 through the layers; with a second, its wire."""
    sizes = model.shape.sizes
    units = [(layer, unit) for layer, size in enumerate(sizes[1:]) for unit in range(size)]
    if not (1 <= len(numbers) <= 2 and 1 <= numbers[0] <= len(units)):
        return None
    focus = Focus(*units[numbers[0] - 1], *numbers[1:])
    return focus if (focus.input or 0) <= sizes[focus.layer] else None


def numbers_of(model: Model, focus: Focus | None) -> tuple[int, ...]:
    """The inverse of `focus_named`."""
    if focus is None:
        return ()
    unit = sum(model.hidden[: focus.layer]) + focus.unit + 1
    return (unit,) if focus.input is None else (unit, focus.input)


class Moment(NamedTuple):
    """What the figures and the arithmetic are of."""

    number: int  # Of the step.
    step: Step | None  # None at the start.
    phase: Phase | None = None  # None for the whole step.
    to_come: frozenset[Phase] = frozenset()  # The phases after this one.
    focus: Focus | None = None

    def has(self, stage: Stage, layer: int) -> bool:
        """Whether some work of the step has been done by now."""
        return self.step is not None and (stage, layer) not in self.to_come

    @property
    def steps_done(self) -> int:
        """The number of the last step whose update is complete."""
        return self.number - 1 if self.to_come else self.number


def moment_at(
    run: Run, number: int | None, phase: int | None = None, focus: Sequence[int] = ()
) -> Moment:
    """The moment that a link's numbers stand for. No step's number is the last."""
    number = run.last_step if number is None else min(number, run.last_step)
    moment = Moment(number, next(run.steps(number, number), None))
    if phase and moment.step:
        phases = phases_of(run.model)
        phase = min(phase, len(phases))
        moment = moment._replace(phase=phases[phase - 1], to_come=frozenset(phases[phase:]))
    return moment._replace(focus=focus_named(run.model, focus))


def weight_at(explainer: Explainer, focus: Focus) -> Weight | None:
    """The weight of a wire that is looked at."""
    if focus.input is None:
        return None
    return explainer.weights_into(focus.layer, focus.unit)[focus.input - 1]  # The bias is last.


def leading_unit(explainer: Explainer, step: Step | None, layer: int) -> int:
    """The unit that stands for a layer: that of the row's own class, or else the first."""
    return step.classes[0] if step and step.classes and layer == explainer.last_layer else 0


def phase_lines(explainer: Explainer, step: Step, phase: Phase, units: Units) -> list[WorkingLine]:
    """The arithmetic of one phase, for some units of its layer."""
    method = explainer.rule.method
    if phase.stage == "forward" and phase.layer < explainer.last_layer:
        return explainer.sums(step, phase.layer, units)
    if phase.stage == "forward":
        sums = explainer.sums(step, phase.layer, units)
        return sums + method.output_lines(step, units, explainer)
    if phase.stage == "error":
        return method.error_lines(step, units, explainer)
    if phase.stage == "backward":
        return method.backward_lines(step, phase.layer, units, explainer)
    weights = [each for unit in units for each in explainer.learned_into(phase.layer, unit)]
    return explainer.updates(step, weights)


def focus_lines(explainer: Explainer, moment: Moment) -> list[WorkingLine]:
    """The arithmetic of one unit or one wire, as far as the step has come."""
    step, focus = moment.step, moment.focus
    assert step and focus
    weight, lines = weight_at(explainer, focus), []
    if weight is None:
        for phase in phases_of(explainer.model):
            if phase.layer == focus.layer and moment.has(*phase):
                lines += phase_lines(explainer, step, phase, [focus.unit])
        return lines
    value = explainer.number(weight.of(step.before))
    if weight.input and moment.has("forward", weight.layer - 1):
        x, w = step.trace[weight.layer].inputs[weight.input], weight.of(step.before)
        source = explainer.source_symbol(weight)
        text = f"{weight.symbol}×{source} = {explainer.factor(w)}×{explainer.factor(x)}"
        lines.append(WorkingLine(text, explainer.number(w * x)))
    else:
        lines.append(WorkingLine(weight.symbol, value))
    trace = step.trace[weight.layer - 1]
    if weight.input and trace.onward and weight.layer and moment.has("backward", weight.layer - 1):
        w, delta = (
            trace.onward[weight.unit][weight.input],
            step.trace[weight.layer].deltas[weight.unit],
        )
        symbols = f"{weight.symbol}×δ{explainer.suffix(weight.layer, weight.unit)}"
        text = f"{symbols} = {explainer.factor(w)}×{explainer.factor(delta)}"
        lines.append(WorkingLine(text, explainer.number(w * delta)))
    if explainer.is_learned(weight) and moment.has("update", weight.layer):
        lines += explainer.updates(step, [weight])
    return lines
