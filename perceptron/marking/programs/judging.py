"""Marking a program from the runner's reply: as it ran by itself, and when it was called."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from perceptron.core.model import Model
from perceptron.core.numbers import shown
from perceptron.errors import some
from perceptron.explaining import explain
from perceptron.i18n import N_
from perceptron.jobs import Job
from perceptron.marking.conventions import OTHER_CONVENTIONS
from perceptron.marking.marker import Remark, Report, mark, unread
from perceptron.marking.programs.finding import Search, Students, is_settled
from perceptron.marking.programs.guided import judge_functions
from perceptron.marking.programs.judgement import (
    Failure,
    Judgement,
    at_first_difference,
    never_shown,
    not_ended,
    why_stopped,
)
from perceptron.marking.programs.layouts import Layout, size_of, unmoved_weights
from perceptron.marking.programs.protocol import Reply, Watched
from perceptron.marking.programs.retracing import Retraced, is_plain
from perceptron.marking.programs.submission import Submission
from perceptron.marking.student import Slip, Student

_FORM = "train(X, y, rate, epochs)"
_ENOUGH_ROUNDS = 30  # A program that is right for so long need not have come to an end.


class _Found(NamedTuple):
    """A recording on the set-up's rows, and what explains it."""

    search: Search
    retraced: Retraced | None

    @property
    def watched(self) -> Watched:
        return self.search.watched

    @property
    def is_plain(self) -> bool:
        return self.retraced is not None and is_plain(self.retraced)


def _where(layout: Layout, model: Model) -> Iterator[Remark]:
    """Where the program keeps its weights and its bias."""
    holders = [each for each in layout.parts if any(each.places) or not model.is_one_unit]
    yield Remark(
        N_("Its weights are {names}."), {"names": some(p.variable["name"] for p in holders)}
    )
    for variable, places, sign in layout.parts if model.is_one_unit else ():
        if 0 in places:
            index = f"[{list(places).index(0)}]" if size_of(variable) > 1 else ""
            message = N_("Its bias is {name}.") if sign > 0 else N_("Its threshold is {name}.")
            yield Remark(message, {"name": variable["name"] + index})
    if layout.offset:
        yield Remark(N_("It has a fixed threshold of {value}."), {"value": shown(-layout.offset)})


def _what_was_found(found: _Found, retraced: Retraced, submission: Submission) -> Iterator[Remark]:
    if call := found.watched["call"]:
        yield Remark(N_("It was called as {call}."), {"call": call})
    if found.watched["constant"]:
        yield Remark(N_("Each row was given a constant 1 first."))
    yield from _where(retraced.trail.layout, submission.model)
    start = [float(f"{each:.6g}") for each in retraced.trail.moments[0].w]
    values = {"w": explain(submission.run).describe(start), "rate": shown(retraced.rate)}
    yield Remark(N_("It is marked from its own start, {w}, at rate {rate}."), values)
    if not retraced.in_order:
        yield Remark(N_("It takes the rows in an order of its own, so only its updates are steps."))
    if found.search.trainings(retraced) > 1:
        yield Remark(N_("It trains more than once, and the training that fits best was marked."))
    if retraced.is_cut:
        yield Remark(N_("It was watched only as far as step {n}."), {"n": len(retraced.path)})


def _shortfall(retraced: Retraced, search: Search, submission: Submission) -> Remark | None:
    """Why a program that follows the rule has not shown the whole of it."""
    rule, rows = submission.run.rule, search.rows
    rounds = len(retraced.path) / len(rows)
    if (
        search.trainings(retraced) > 4
        and rounds <= 1 < submission.run.rounds
        and not is_settled(retraced, rows)
    ):
        return Remark(N_("Its weights are set anew after every round."))
    if retraced.is_cut or rounds >= min(_ENOUGH_ROUNDS, rule.rounds) or is_settled(retraced, rows):
        return None
    if rule.method.corrects_mistakes and submission.run.is_trained:
        ends = [(*w,) for w in retraced.path[len(rows) - 1 :: len(rows)]]
        is_in_cycle = retraced.in_order and len(set(ends)) < len(ends)
        return (
            None
            if is_in_cycle
            else Remark(N_("It stops while some rows still call for an update."))
        )
    is_short = rounds < 1 and retraced.in_order and len(retraced.path) < submission.run.last_step
    # Rows that call for no update leave no trace, so it may have seen those.
    if is_short and not is_settled(retraced, rows[len(retraced.path) :]):
        return Remark(N_("It stops before the end of the first round."))
    return None


class _Judge:
    """The work on one reply."""

    def __init__(self, submission: Submission, reply: Reply) -> None:
        self.submission, self.reply, self.students = submission, reply, Students(submission.model)

    def _search(self, watched: Watched, dataset: int, students: Students | None = None) -> Search:
        rows = self.submission.datasets[dataset]
        return Search(watched, self.submission.source, students or self.students, rows)

    def _same_form(self, found: _Found) -> dict[int, Watched]:
        form = [each for each in self.reply["watched"] if each["form"] == found.watched["form"]]
        return {each["dataset"]: each for each in form if each["dataset"]}

    def _heeds_its_rows(self, found: Retraced, watched: Watched, dataset: int) -> Job[bool]:
        """A call may train on the program's own rows or labels, whatever it is given."""
        own_rows, own_labels = self._search(watched, 0), self._search(watched, dataset)
        pairs = zip(own_labels.rows, own_rows.rows)
        own_labels.rows = [given._replace(label=own.label) for given, own in pairs]
        for search in (own_rows, own_labels):
            search.keep_to(found.trail.layout)
            if (yield from search.explanation(found.student, is_only=True)):
                return False
        return True

    def _probed(self, found: _Found) -> Job[list[Retraced | None]]:
        """The same call on each probe that it heeded. None stands for one that was not followed."""
        assert found.retraced
        probed = []
        for dataset, watched in self._same_form(found).items():
            if dataset >= len(self.submission.datasets) or watched["ending"]:
                continue
            search = self._search(watched, dataset)
            if not search.has_moved(found.retraced.trail.layout):  # Its start may get them right.
                continue
            search.keep_to(found.retraced.trail.layout)
            retraced = yield from search.explanation(found.retraced.student)
            is_right = retraced and is_plain(retraced)
            if is_right or (yield from self._heeds_its_rows(found.retraced, watched, dataset)):
                probed.append(retraced or search.first_unexplained())
        return probed

    def _with_other_labels(self, found: _Found) -> Job[Retraced | None]:
        """A call that went wrong only because the program wants the other labels."""
        rule, watched = (
            self.submission.model.rule,
            self._same_form(found).get(len(self.submission.datasets)),
        )
        if not (watched and rule.applies("labels")):
            return None
        labels = {"labels": "binary" if rule.low else "bipolar"}
        others = Students(Student(self.submission.model, Slip(settings=labels)).model)
        retraced = yield from self._search(watched, 0, others).explanation()
        if not retraced or not (is_plain(retraced) or retraced.student.slip.settings):
            return None
        slip = Slip(OTHER_CONVENTIONS, {**labels, **retraced.student.slip.settings})
        return retraced._replace(student=Student(self.submission.model, slip))

    def _failed_probes(self) -> list[Remark]:
        """A program may be meant only for its own rows, so this is said and not marked."""
        probes = [
            each for each in self.reply["watched"] if each["dataset"] and not each["constant"]
        ]
        endings = [
            each["ending"]
            for each in probes
            if each["dataset"] in range(len(self.submission.datasets))
        ]
        lines = [each["line"] for each in endings if each and each["kind"] == "raised"]
        message = N_("On rows that were made to test it, it raised an exception on line {n}.")
        return [Remark(message, {"n": line}) for line in lines[:1]]

    def _marked(
        self, found: _Found, retraced: Retraced, probed: Sequence[Retraced | None]
    ) -> Judgement:
        every = [retraced, *filter(None, probed)]
        works = [each.work(self.submission.model) for each in every]
        report = mark(*works)
        remarks = list(_what_was_found(found, retraced, self.submission))
        judgement = Judgement(report, printed=self.reply["printed"], own_run=works[0])
        if report.wrong and report.work:
            wrong, first = every[works.index(report.work)], report.wrong[0]
            line = wrong.line_for(first.step, [each.quantity.place for each in report.wrong])
            report = report if all(each.is_whole for each in every) else replace(report, causes=())
            judgement = at_first_difference(replace(judgement, line=line))
        elif not is_plain(retraced):  # It is right on these rows, but only by chance.
            report = unread(N_("It could not be told from a program with a slip. Try other data."))
        elif None in probed:
            message = N_(
                "It follows the rule on the set-up's rows. On rows that were made to test it, with "
                "ties, fractions and negatives, its weights could not be followed."
            )
            report = unread(message)
        elif found.search.has_odd_rate(retraced):
            message = N_(
                "Its updates are those of rate {rate}, although its rate is set to {named}."
            )
            report = unread(message, rate=shown(retraced.rate), named=shown(found.search.rates[0]))
        elif reason := _shortfall(retraced, found.search, self.submission):
            if ending := found.watched["ending"]:
                return not_ended(ending, judgement.printed)
            report = replace(report, outcome="incomplete", reason=reason)
        else:
            judgement = replace(judgement, unshown=list(never_shown(works)))
            if probed:
                remarks.append(Remark(N_("It was also called on rows that were made to test it.")))
        if failures := self._failed_probes():
            judgement = replace(judgement, has_failed_probe=True)
        remarks += failures
        if (ending := self.reply["ending"]) and ending["kind"] != "raised":
            remarks.append(why_stopped(ending))
        return replace(judgement, report=replace(report, remarks=remarks))

    def _all_found(self) -> Job[list[_Found]]:
        """The run as it is, and then each way of calling, until one follows the rule."""
        found: list[_Found] = []
        for watched in self.reply["watched"]:
            if not watched["dataset"] and not any(each.is_plain for each in found[1:]):
                search = self._search(watched, 0)
                has_bias = any(each.retraced and _has_bias(each.retraced) for each in found[1:])
                if not (watched["constant"] and has_bias):
                    found.append(_Found(search, (yield from search.explanation())))
        return found

    def _by_the_run_as_it_is(self, own: _Found, called: Sequence[_Found]) -> Job[Judgement | None]:
        """A slip on rows of its own, such as other labels, gives way to a call that is right."""
        if own.retraced is None:
            return None
        if not own.is_plain and any(e.is_plain for e in called) and not own.search.holds_rows():
            return None
        slip = own.retraced.student.slip
        alike = [each for each in called if each.retraced and each.retraced.student.slip is slip]
        probed = (yield from self._probed(alike[0])) if alike else []
        return self._marked(own, own.retraced, probed)

    def _by_its_calls(self, called: Sequence[_Found]) -> Job[Judgement | None]:
        """By a call that follows the rule; or else with the other labels; or else with a slip."""
        plain = [each for each in called if each.is_plain]
        for found in [] if plain else called:
            if other := (yield from self._with_other_labels(found)):
                judgement = self._marked(found, other, [])
                causes = [other.student.slip] if judgement.report.wrong else []
                return replace(judgement, report=replace(judgement.report, causes=causes))
        for found in plain or called:
            if found.retraced:
                return self._marked(found, found.retraced, (yield from self._probed(found)))
        return None

    def _by_where_it_parts(self, every: Sequence[_Found]) -> Judgement | None:
        for found in every:
            if not found.watched["ending"] and (parting := found.search.first_unexplained()):
                return self._marked(found, parting, [])
        return None

    def judge(self) -> Job[Judgement]:
        ending, printed = self.reply["ending"], self.reply["printed"]
        if ending and ending["kind"] in ("raised", "endless"):
            return not_ended(ending, printed)
        if not (every := (yield from self._all_found())):
            return self._not_found(None, [])
        own, *called = every
        for found in called:
            if (
                found.is_plain
                and (ending := found.watched["ending"])
                and ending["kind"] == "endless"
            ):
                return not_ended(ending, printed)
        return (
            (yield from self._by_the_run_as_it_is(own, called))
            or (yield from self._by_its_calls(called))
            or self._by_where_it_parts(every)
            or self._not_found(own, called)
        )

    def _not_found(self, as_it_is: _Found | None, called: Sequence[_Found]) -> Judgement:
        printed = self.reply["printed"]
        call_ending = called[0].watched["ending"] if called else None
        has_raised = call_ending is not None and call_ending["kind"] == "raised"
        if (ending := self.reply["ending"]) and not has_raised:
            return not_ended(ending, printed)
        if as_it_is and (labels := as_it_is.search.other_labels()):
            message = N_(
                "It follows the rule, but learns the labels {labels}, which are not the set-up's."
            )
            return Judgement(unread(message, labels=" ".join(map(str, labels))), printed=printed)
        report = unread(
            N_(
                "Its weights were not found: no variables changed as the rule, or a known slip, "
                "would change them. It may have a slip of another kind; or other data, another "
                "method or another number of units than the set-up has."
            )
        )
        last = called[0] if called else as_it_is
        if last and (names := unmoved_weights(last.watched["variables"], self.submission.model)):
            report = unread(N_("Its weights never changed: {names}."), names=some(names))
        if called and (ending := called[0].watched["ending"]):
            ended = not_ended(ending, printed)
            if ending["kind"] != "raised":
                return ended
            message = N_(
                "Calling it as {call} raised an exception. It may want another kind of call."
            )
            report = unread(message, call=called[0].watched["call"])
            return replace(ended, report=report, failure="")
        if not called:
            form = Remark(N_("A function like this would be understood: {form}"), {"form": _FORM})
            report = replace(report, remarks=[form])
        return Judgement(report, printed=printed)


def _has_bias(retraced: Retraced) -> bool:
    return any(0 in each.places for each in retraced.trail.layout.parts)


def judge(submission: Submission, text: str, failure: Failure = "") -> Job[Judgement]:
    """The judgement on the runner's reply. After a `failure`, that is the last interim one."""
    cut_short = Report("unread" if failure == "stopped" else "wrong")
    try:
        reply: Reply = json.loads(text)
        printed, ending, functions = str(reply["printed"]), reply["ending"], reply["functions"]
    except (ValueError, TypeError, KeyError):  # There is no reply, or their code meddled with it.
        return Judgement(cut_short, failure or "crashed")
    if failure:
        line = ending["line"] if ending and ending["kind"] in ("endless", "slow") else None
        return Judgement(cut_short, failure, printed, line)
    if functions:
        return judge_functions(submission, functions, printed)
    return (yield from _Judge(submission, reply).judge())
