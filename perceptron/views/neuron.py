"""The perceptron as a diagram, with one step's numbers on it."""

from perceptron.i18n import _
from perceptron.numerals import shown
from perceptron.run import Run, Step
from perceptron.views.drawing import box, circles, figure, label, lines, stroke
from perceptron.views.markup import Markup
from perceptron.views.notation import clipped, model, offset_symbol

_MOST_INPUTS = 4
_ROW = 38


def neuron(run: Run, step: Step | None) -> Markup:
    """Inputs on the left, weights on the wires, then the sum and the output."""
    rule, inputs = run.rule, run.data.inputs
    before, after = (step.before, step.after) if step else (run.start, run.start)
    wires = [
        (clipped(shown(step.x[i]), 7) if step else f"x{i}", f"w{i}", before[i], after[i])
        for i in range(1, min(inputs, _MOST_INPUTS) + 1)
    ]
    constant = "1" if rule.write == "bias" else "-1"
    wires.append((constant, offset_symbol(rule), rule.offset(before), rule.offset(after)))
    height = _ROW * len(wires) + 8
    middle = height / 2 + 4

    paths, boxes, texts = [], "", []
    for i, (value, symbol, old, new) in enumerate(wires):
        y = _ROW * i + 27
        paths.append([(54, y), (185, y), (216, middle)])
        boxes += box(2, y - 12, 52, 24)
        change = f" → {shown(new)}" if new != old else ""
        weight = f"{symbol} = {shown(old)}{change}"
        texts.append(label(value, 28, y + 4))
        texts.append(label(weight, 60, y - 6, "start", font_weight="bold" if change else None))
    paths.append([(256, middle), (298, middle)])
    net, output = (shown(step.net), rule.output(step.fires)) if step else ("", "o")
    texts += [
        label("Σ", 236, middle + 6, font_size=18),
        label(f"net = {net}" if step else "net", 216, middle + 37, "start"),
        label(output, 316, middle + 5, font_size=15, font_weight="bold"),
        label(_("output"), 316, middle - 25),
    ]
    if inputs > _MOST_INPUTS:
        texts.append(label(_("and {n} more inputs", n=inputs - _MOST_INPUTS), 338, 13, "end"))
    description = _("Neuron with {model}.", model=model(rule, before))
    nodes = boxes + circles([(236, middle)], 20) + circles([(316, middle)], 18)
    return figure(
        340, height + 4, description, stroke("axis", lines(paths)), stroke("node", nodes), texts
    )
