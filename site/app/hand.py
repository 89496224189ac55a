"""Weights set by hand, and the prediction for a typed row."""

from fractions import Fraction

from app.dom import Element, find, paint, write
from app.figure import Figure
from app.lab import Lab, Panel, Shown
from perceptron.data.changes import starting_from
from perceptron.errors import InputError
from perceptron.fields import numbers
from perceptron.i18n import _
from perceptron.numerals import parse_number, shown
from perceptron.prediction import net_for
from perceptron.rule import UNDECIDED, Vector
from perceptron.run import Run
from perceptron.views.notation import class_name
from perceptron.views.page.tools import slider_values, sliders


class Hand(Panel):
    """The sliders follow the run. Moving one makes those weights the start of a new run."""

    def __init__(self, lab: Lab, figure: Figure) -> None:
        super().__init__(lab)
        self._figure = figure
        self._held = False  # A slider that is being moved must not be redrawn.

    def draw_step(self, current: Shown) -> None:
        if not ((fold := find("hand")) and fold.open):
            return
        rule, w = current.run.rule, current.run.weights_at(self.lab.step)
        if self._held and self.lab.source.startswith("weight-") and self.lab.step == 0:
            for index, text in slider_values(rule, w).items():
                write(f"weight-{index}-value", text)
        else:
            self._held = False
            paint("sliders", sliders(rule, w, self.lab.view))
        self._predict(current.run, w)

    def _predict(self, run: Run, w: Vector) -> tuple[float, ...]:
        text = find("probe").value
        answer = problem = ""
        inputs: tuple[Fraction, ...] = ()
        try:
            if text.strip():
                net = net_for(run, w, inputs := numbers(text))
                fires = run.rule.fires(net)
                output = UNDECIDED if fires is None else class_name(run.data, run.rule, fires)
                answer = _("net = {net}, so the output is {output}.", net=shown(net), output=output)
        except InputError as error:
            problem = str(error)
        write("prediction", answer)
        write("error-probe", problem)
        return tuple(map(float, inputs))

    def on_probe(self, _box: Element) -> None:
        if current := self.lab.shown:
            inputs = self._predict(current.run, current.run.weights_at(self.lab.step))
            self._figure.point_at((inputs[0], inputs[1]) if len(inputs) == 2 else None)

    def on_unfold(self, _fold: Element) -> None:
        if self.lab.shown:
            self.draw_step(self.lab.shown)

    def on_weight(self, slider: Element) -> None:
        if current := self.lab.shown:
            rule, w = current.run.rule, list(current.run.weights_at(self.lab.step))
            index, value = int(slider.name), parse_number(slider.value)
            w[index] = -value if index == 0 and rule.write == "threshold" else value
            self._held = True
            self.lab.change(starting_from(current.setup, rule, w), step=0, source=slider.id)
