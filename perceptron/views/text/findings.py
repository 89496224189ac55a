"""The sentences of a verdict. Each is made from the evidence that it states."""

from collections.abc import Iterator, Sequence

from perceptron.core.kept import pocket_sees_every_update
from perceptron.core.limits import is_out_of_bounds, largest_weight
from perceptron.core.run import Run
from perceptron.explaining import Explainer, explain
from perceptron.i18n import _, ngettext
from perceptron.learners.perceptron import Number
from perceptron.proof.verdict import Pocket, Verdict
from perceptron.views.text.descent import cautions, loss_figures


def findings(run: Run, verdict: Verdict, decimals: int | None = None) -> list[str]:
    """The sentences that follow the headline."""
    if verdict.kind == "empty":
        return []
    explainer = explain(run, decimals)
    found = [ending(run, decimals)]
    if run.rule.keep == "pocket" and not pocket_sees_every_update(run):
        if not run.keeps_other_weights:
            found.append(_("The last weights are the best, and are kept."))
        found.append(_("In a run this large, only the start and the ends of rounds are compared."))
    if descent := verdict.descent:
        found += [*loss_figures(run, descent, explainer), *cautions(run, descent)]
    if verdict.kind != "diverged" or run.rule.keep == "pocket":
        found += [*_about_the_errors(run, explainer), *_about_the_weights(run, explainer)]
    return [*found, *_about_lines(run, verdict, explainer), *_best_seen(run, verdict, explainer)]


def updates_made(run: Run) -> str:
    """Such as "3 updates"."""
    return ngettext("{n} update", "{n} updates", sum(run.updates))


def rounds_made(run: Run) -> str:
    """Such as "2 rounds"."""
    return ngettext("{n} round", "{n} rounds", run.rounds)


def _how_it_stopped(run: Run) -> str:
    rounds = rounds_made(run)
    if not explain(run).learned:
        return _("The weights are set by hand.")
    if run.outcome == "diverged" and is_out_of_bounds(run.model, run.weights_at(run.last_step)):
        size = f"{largest_weight(run.model):.0e}".replace("+", "")
        return _("It was stopped in round {n}, as a weight passed {size}.", n=run.rounds, size=size)
    if run.outcome == "tolerance":
        return _("The loss fell below the tolerance in {rounds}.", rounds=rounds)
    if run.outcome == "stalled":
        return _("The rate shrank to nothing in {rounds}.", rounds=rounds)
    if run.outcome == "cycle":
        return _("The weights repeat in a cycle; stopped after {rounds}.", rounds=rounds)
    if run.reached_update_limit:
        return _("It was stopped after {updates}.", updates=updates_made(run))
    if run.outcome == "limit" and run.rule.method.corrects_mistakes and not run.is_one_step:
        return _("The run hit its limit of {rounds}.", rounds=rounds)
    return _("It ran for {rounds}.", rounds=rounds)


def ending(run: Run, decimals: int | None = None) -> str:
    """How the run ended, and how many rows are wrong. If it keeps other weights, also whose."""
    if run.outcome == "diverged" and run.rule.keep != "pocket":
        return _how_it_stopped(run)
    if run.keeps_other_weights:
        return " ".join([_how_it_stopped(run), *_last_and_kept(run, explain(run, decimals))])
    if run.errors is None:
        return _how_it_stopped(run)
    if run.is_trained and run.outcome == "trained" and run.rule.method.corrects_mistakes:
        made = {"updates": updates_made(run), "rounds": rounds_made(run)}
        return _("Every row is right after {updates} in {rounds}.", **made)
    wrong = ngettext(
        "{n} of {rows} rows is wrong.",
        "{n} of {rows} rows are wrong.",
        run.errors,
        rows=f"{len(run.data):,}",
    )
    return f"{_how_it_stopped(run)} {wrong if run.errors else _('No row is wrong.')}"


def _last_and_kept(run: Run, explainer: Explainer) -> Iterator[str]:
    def result(score: float) -> str:
        if run.data.classes:
            return _("{n} of {rows} rows wrong", n=f"{score:,.0f}", rows=f"{len(run.data):,}")
        return _("a mean squared error of {error}", error=explainer.measure(score))

    if run.outcome != "diverged":
        yield _("The last weights have {result}.", result=result(run.last_score))
    if run.kept.step is None:
        yield _("The average weights are kept, and have {result}.", result=result(run.kept.score))
    else:
        yield _(
            "The best weights, from step {step}, are kept, and have {result}.",
            step=f"{run.kept.step:,}",
            result=result(run.kept.score),
        )


def _about_the_errors(run: Run, explainer: Explainer) -> Iterator[str]:
    """Those of the kept weights."""
    data, wrong, measure = run.data, run.kept.test_score, explainer.measure
    if run.errors is None:
        yield _("The mean squared error started at {error}.", error=measure(run.start_score))
        if run.kept.score > run.start_score:
            yield _("Training made it worse.")
        elif data.target_variance > 1e-20:
            error = measure(data.target_variance)
            yield _("Always answering the targets' mean would give {error}.", error=error)
        if data.test and wrong is not None:
            rows = ngettext("{n} test row", "{n} test rows", len(data.test))
            yield _(
                "On {rows}, the mean squared error is {error}.", rows=rows, error=measure(wrong)
            )
    elif data.test and wrong is not None:
        yield _(
            "Training error {error}; test error {test} ({n} of {rows} rows).",
            error=f"{run.errors / len(data):.1%}",
            test=f"{wrong / len(data.test):.1%}",
            n=f"{wrong:,}",
            rows=f"{len(data.test):,}",
        )


def _about_the_weights(run: Run, explainer: Explainer) -> Iterator[str]:
    if not run.model.is_one_unit:
        return
    model = explainer.describe(run.end)
    if run.keeps_other_weights:
        yield _("It keeps {model}.", model=model)
    else:
        yield _("It ends with {model}.", model=model)
    if run.unscaled:
        model = explainer.describe(run.unscaled)
        yield _("For the inputs in their original units, that is {model}.", model=model)


def _line(explainer: Explainer, w: Sequence[Number]) -> str:
    """Weights that come after those in the original units, and must not be taken for such."""
    model = explainer.describe(w)
    return _("{model}, for the scaled inputs", model=model) if explainer.run.unscaled else model


def _about_lines(run: Run, verdict: Verdict, explainer: Explainer) -> Iterator[str]:
    if bound := verdict.theorem:
        yield _(
            "The convergence theorem allows at most {n} updates: (R/γ)², with R ≈ {radius} "
            "and γ ≈ {margin}.",
            n=f"{bound.updates:,}",
            radius=f"{bound.radius:.4g}",
            margin=f"{bound.margin:.4g}",
        )
    if verdict.kind == "trained" and verdict.separable is False:
        luck = _("That is luck in the rounding: in exact numbers, no line can do it.")
        yield _("No single line could do it.") if run.model.hidden else luck
    if verdict.kind == "undecided":
        yield _("The search for a proof ended without one.")
    if verdict.descent and verdict.blames_threshold:
        yield _("With this fixed threshold, no line gets every row right.")
    elif verdict.descent and verdict.conflict:
        is_several = run.model.per_class and run.model.outputs > 2
        yield (
            _("No lines get every row right.") if is_several else _("No line gets every row right.")
        )
    if fit := verdict.best_fit:
        rounded = [float(f"{each:.5g}") if abs(each) > 1e-12 else 0 for each in fit]
        line = _line(explainer, fit if explainer.decimals else rounded)
        if run.rule.learn:
            yield _("The least-squares line is about {model}.", model=line)
        else:
            yield _("With the fixed bias, the least-squares line is about {model}.", model=line)
        if run.rule.penalty:
            yield _("That line is without the penalty.")
    if verdict.line and run.model.is_one_unit and verdict.kind != "stopped":
        yield _("A line that works: {model}.", model=_line(explainer, verdict.line))
    if verdict.line and run.data.test and verdict.kind != "stopped":
        yield _("Lines are sought for the training rows only.")


def better_weights(run: Run, verdict: Verdict) -> Pocket | None:
    """The best weights seen, if they beat the kept ones and draw a line."""
    best = verdict.pocket
    if best is None or best.errors >= run.kept.score or verdict.kind == "averaged":
        return None
    units = run.model.shape.units(run.weights_at(best.step))
    return best if any(any(unit[1:]) for unit in units) else None


def _best_seen(run: Run, verdict: Verdict, explainer: Explainer) -> Iterator[str]:
    if not (best := better_weights(run, verdict)):
        return
    errors = f"{best.errors:,}"
    if best.every_update:
        yield _(
            "The best weights seen had {n} wrong, at step {step}.", n=errors, step=f"{best.step:,}"
        )
    else:
        number = f"{run.round_of(best.step):,}"
        yield _(
            "Of the ends of rounds, the best was round {round}, with {n} wrong.",
            round=number,
            n=errors,
        )
    if run.model.is_one_unit:
        yield _("Those were {model}.", model=_line(explainer, run.weights_at(best.step)))
