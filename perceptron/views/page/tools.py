"""Controls that act on the plot: sliders for the weights, and tools for editing points."""

from perceptron.data.viewing import View
from perceptron.i18n import _
from perceptron.numerals import shown
from perceptron.rule import Rule, Vector
from perceptron.run import Run
from perceptron.views.geometry import round_step
from perceptron.views.markup import Markup, h, join
from perceptron.views.notation import MOST_SHOWN, class_name, offset_symbol
from perceptron.views.page.widgets import button, row, toggle


def slider_values(rule: Rule, w: Vector) -> dict[int, str]:
    """What each slider reads, by its place in `w`."""
    weights = {i: f"w{i} = {shown(w[i])}" for i in range(1, min(len(w), MOST_SHOWN + 1))}
    return weights | {0: f"{offset_symbol(rule)} = {shown(rule.offset(w))}"}


def sliders(rule: Rule, w: Vector, view: View) -> Markup:
    """A slider for each weight, and one for the bias or threshold."""
    reach = round_step(max(2.0, 1.5 * float(max(map(abs, w)))), 1)
    lines = [
        h.label(
            h.span(text, id=f"weight-{i}-value"),
            h.input(
                type="range",
                id=f"weight-{i}",
                name=i,
                data_input="weight",
                min=-reach,
                max=reach,
                step=round_step(reach, 40),
                value=float(w[i] if i else rule.offset(w)),
                disabled=view.locked("weights" if i else "bias"),
            ),
            class_="slider",
        )
        for i, text in slider_values(rule, w).items()
    ]
    return join(lines, h.p(_("Training starts again from where you leave them."), class_="quiet"))


def undo_buttons(place: str) -> Markup:
    """Undo and redo."""
    return join(button(_("Undo"), "undo", place), button(_("Redo"), "redo", place))


def point_tools(run: Run, tool: str | None) -> Markup:
    """The switch for editing points and, while it is on, the tools."""
    switch = toggle(_("Edit points"), "edit", None, tool is not None)
    if tool is None:
        return row(switch)
    tools = {
        "positive": join(h.span("● ", class_="positive"), class_name(run.data, run.rule, True)),
        "negative": join(h.span("■ ", class_="negative"), class_name(run.data, run.rule, False)),
        "erase": join(_("Erase")),
    }
    return join(
        row(
            switch,
            [toggle(text, "tool", name, name == tool) for name, text in tools.items()],
            button(_("Clear"), "clear-points"),
            undo_buttons("plot"),
        ),
        h.p(
            _("Tap to add a point, tap a point to change its class, or drag it."),
            " ",
            h.span(
                _(
                    "Keys: arrows move the cross, N finds the next point, Enter taps, "
                    "Shift with an arrow moves a point, Delete removes it."
                ),
                class_="keys",
            ),
            id="edit-help",
            class_="quiet",
        ),
    )
