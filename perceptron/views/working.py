"""One step's arithmetic, written out with its numbers filled in."""

from perceptron.i18n import _
from perceptron.numerals import shown
from perceptron.rule import Rule
from perceptron.run import Run, Step
from perceptron.views.markup import Markup, h, join
from perceptron.views.notation import MOST_SHOWN, factor, listed, model, offset_symbol


def heading(run: Run, step: Step | None) -> str:
    """Which row a step looks at."""
    if step is None:
        return _("The start: {model}", model=model(run.rule, run.start))
    return _(
        "Round {round}, row {row}: x = {x}, target {target}",
        round=step.round,
        row=step.row + 1,
        x=listed(step.x[1:]),
        target=run.rule.label(step.positive),
    )


def net_sum(rule: Rule, step: Step) -> str:
    """The sum that gives net, without its result."""
    pairs = zip(step.before[1 : MOST_SHOWN + 1], step.x[1:], strict=False)
    terms = [f"{factor(w)}×{factor(x)}" for w, x in pairs] + ["…"] * (len(step.x) - 1 > MOST_SHOWN)
    sign = "+" if rule.write == "bias" else "−"
    return f"net = {' + '.join(terms)} {sign} {factor(rule.offset(step.before))}"


def decision(rule: Rule, step: Step) -> str:
    """What the output is, and whether it calls for an update."""
    if step.fires is None:
        return _("net = 0, and a tie counts as a mistake.")
    values = {"sign": ">" if step.net > 0 else "<" if step.net < 0 else "="}
    values["output"] = rule.output(step.fires)
    if not step.error:
        return _("net {sign} 0, so the output is {output}. Right: nothing changes.", **values)
    if step.fires is step.positive:
        return _("net {sign} 0, so the output is {output}. Right, but within the margin.", **values)
    return _("net {sign} 0, so the output is {output}. Wrong: update the weights.", **values)


def update_sums(rule: Rule, step: Step) -> list[tuple[str, str]]:
    """For each number that is learned, the sum that gives its new value, and that value."""
    if not step.error:
        return []
    error = f"({step.error})" if step.error < 0 else str(step.error)
    if rule.update == "error" and step.fires is (not step.positive):
        output = rule.label(not step.positive)
        error = f"({rule.label(step.positive)} − {f'({output})' if output < 0 else output})"
    change = f"{factor(step.rate)}×{error}"
    sums = [
        (f"w{i} ← {shown(step.before[i])} + {change}×{factor(step.x[i])}", shown(step.after[i]))
        for i in range(1, min(len(step.x), MOST_SHOWN + 1))
    ]
    if rule.learn == "yes":
        sign, old = "+" if rule.write == "bias" else "−", shown(rule.offset(step.before))
        sums.append(
            (f"{offset_symbol(rule)} ← {old} {sign} {change}", shown(rule.offset(step.after)))
        )
    return sums


def working(run: Run, step: Step | None) -> Markup:
    """The whole step."""
    title = h.p(h.b(heading(run, step)))
    if step is None:
        return join(title, h.p(_("Step forward to show the perceptron its first row.")))
    rule = run.rule
    return join(
        title,
        h.p(f"{net_sum(rule, step)} = ", h.b(shown(step.net)), class_="formula"),
        h.p(decision(rule, step)),
        [
            h.p(f"{left} = ", h.b(value), class_="formula")
            for left, value in update_sums(rule, step)
        ],
    )


def spoken(run: Run, step: Step | None) -> str:
    """The step in a breath, for a screen reader."""
    if step is None:
        return heading(run, step)
    after = f" {model(run.rule, step.after)}" if step.error else ""
    return f"{heading(run, step)}. {decision(run.rule, step)}{after}"
