"""The lab's invariants, under any order of edits, imports, cancels, undo, tabs, links and locks."""

from html import escape

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from perceptron import RULES
from perceptron.core.rule import OFFSETS
from perceptron.i18n import use_language
from perceptron.jobs import finish
from perceptron.lab import sources
from perceptron.lab.books import books
from perceptron.lab.link import fragment_of, parse_link
from perceptron.lab.saved import load
from perceptron.lab.state import (
    answering,
    editing,
    experiments,
    history,
    imports,
    links,
    navigation,
    sharing,
    tables,
    undoing,
)
from perceptron.lab.state.locks import allows
from perceptron.lab.state.parts import Import
from perceptron.views.page.problems import answers_on_show
from perceptron.views.page.run_tab import offers_on_show
from tests.labs import Lab

LINKS = st.sampled_from(
    [
        "#data=and&rounds=9",
        "#data=xor&rounds=9&rate=0.5&lock=rate",
        "#data=nand&rule=fixed&threshold=0.5&weights=1,2&rounds=9&lock=threshold,weights",
        "#rounds=9&lock=data&rows=a,b,y;1,2,0;3,4,1;end",
        "#data=or&rounds=9&practice=1&lock=all",
        "#data=or&rounds=9&practice=1",
        "#lesson=4&rounds=9",
        "#data=or&rate=x&rounds=9",
    ]
)
SETTINGS = st.sampled_from(
    [
        *(
            ("rule", name)
            for name in ("classic", "fixed", "adaline", "multiclass", "network", "hebb")
        ),
        *(("rate", text) for text in ("2", "1,5", "")),
        *[("decay", "0.5"), ("learn", "yes"), ("write", "bias"), ("bias", "1"), ("weights", "1,1")],
        *[
            ("extra", "product"),
            ("start", "random"),
            ("test", "0.3"),
            ("test", "-1"),
            ("data", "011"),
        ],
    ]
)
FILES = st.sampled_from(
    [
        "p,q,y\n1,2,0\n3,5,1\n0,7,1",
        "p,q,y\n1,2,0\n3,oops,1\n0,7,1",
        "p,kind\n1,a\n2,b\n3,c\n4,c",
        "1,7,2,0\n2,5,3,1\n3,4,9,0\n4,4,1,1\n5,8,2,1",
        b"p;q;y\n1,5;?;0\n2;3;1\n4;1;0",
        "",
    ]
)


class LabMachine(RuleBasedStateMachine):
    """Work is advanced by rules of its own, so any event can come in the middle of it."""

    @initialize(link=LINKS)
    def start(self, link):
        self.lab, self.titles, self.tables = Lab(link), {}, {}

    def teardown(self):
        use_language("en")

    @rule(link=LINKS)
    def follow_a_link(self, link):
        self.lab.open(link)

    @rule(steps=st.sampled_from([1, 3, 300]))
    def work(self, steps):
        """Work changes the form only by bringing in the import that is waiting."""
        before = self.lab.state
        for _each in range(steps):
            self.lab.advance()
        after = self.lab.state
        assert before.data.waiting or after.draft == before.draft
        for name in ("rate", "decay", "learn", "bias"):
            assert (
                after.draft.texts.get(name) == before.draft.texts.get(name)
                or after.draft.takes != before.draft.takes
            )

    @rule(data=st.data())
    def cancel(self, data):
        if self.lab.work:
            name, draft = data.draw(st.sampled_from(sorted(self.lab.work))), self.lab.state.draft
            self.lab.cancel(name)
            assert name not in self.lab.work and self.lab.state.draft == draft

    @rule(setting=SETTINGS)
    def type_a_setting(self, setting):
        self.lab.send(editing.set_setting, *setting)

    @rule(name=st.sampled_from(["or", "xor", "own", "00010111"]))
    def choose_data(self, name):
        self.lab.send(editing.choose_data, name)

    @rule(name=st.sampled_from(["", "hagan", "cs188", "mazur"]))
    def choose_a_book(self, name):
        if not name or allows(self.lab.state, books()[name].draft):
            self.lab.send(editing.choose_book, name)

    @rule(name=st.sampled_from(["or", "00010111", "iris", "sine"]))
    def look_at_other_data(self, name):
        before = self.lab.state
        if not before.view.locks:
            self.lab.send(editing.choose_data, name)
            self.lab.send(editing.choose_data, before.form.source)
            assert self.lab.state.draft == before.draft

    @rule(name=st.sampled_from(sorted(RULES)))
    def look_at_another_method(self, name):
        before = self.lab.state
        if name != before.draft.preset and before.current:
            for each in (name, before.draft.preset):
                self.lab.set("rule", each)
            assert self.lab.state.draft.rule == before.draft.rule
            assert self.lab.state.draft.choices == before.draft.choices

    @rule(step=st.integers(0, 3))
    def go_to_a_step_and_change_the_rate(self, step):
        if (
            (run := self.lab.state.current)
            and step < run.last_step
            and not self.lab.state.view.practice
        ):
            self.lab.send(navigation.go_to, step)
            run = self.lab.set("rate", "0.25").run
            assert self.lab.state.step == min(step, run.last_step)

    @rule(content=FILES)
    def import_a_file(self, content):
        self.lab.send(imports.begin, Import(content))

    @rule(data=st.data())
    def answer_or_take_an_offer(self, data):
        state = self.lab.state
        events = [(tables.answer_question, each.changes) for each in answers_on_show(state)]
        events += [(experiments.take_offer, each.changes) for each in offers_on_show(state)]
        if events:
            self.lab.send(*data.draw(st.sampled_from(events)))

    @rule(text=st.sampled_from(["4", "", "x"]), deletes=st.booleans())
    def edit_the_table(self, text, deletes):
        if (draft := tables.in_view(self.lab.state)) and draft.source().rows:
            self.lab.send(
                *((tables.delete_row, 0) if deletes else (tables.set_cells, 0, 1, [[text]]))
            )

    @rule()
    def undo_and_redo(self):
        before = self.lab.state
        if undoing.can_undo(before):
            self.lab.send(undoing.undo)
            assert self.lab.state.place.name == before.place.name
            self.lab.send(undoing.redo)
            assert self.lab.state.draft == before.draft
            assert bool(self.lab.state.data.waiting) == bool(before.data.waiting)

    @precondition(lambda self: self.lab.state.history.past)
    @rule(is_undone=st.booleans())
    def go_back(self, is_undone):
        """After Back, Undo goes further back; and Forward retraces both."""
        before = self.lab.state
        self.lab.send(undoing.go_to_entry, earlier := before.history.past[-1].number)
        if is_undone:
            self.lab.send(undoing.undo)
            assert self.lab.state.history.number <= earlier
            self.lab.send(undoing.go_to_entry, before.history.number)
            assert (self.lab.state.draft, self.lab.state.view.locks) == (
                before.draft,
                before.view.locks,
            )

    @rule()
    def reload(self):
        before, after = self.lab.state, self.lab.reload()
        assert (after.form, after.screen, after.sharing) == (
            before.form,
            before.screen,
            before.sharing,
        )
        assert after.data.seen == before.data.seen
        assert [each.form for each in history.entries(after)] == [
            each.form for each in history.entries(before)
        ]

    @rule()
    def undo_everything(self):
        """It never leaves the view: that of a lesson or a lock ends at its own link."""
        view = self.lab.state.view
        for _each in range(60):
            self.lab.send(undoing.undo)
        state = self.lab.state
        assert (state.view.lesson, state.view.locks) == (view.lesson, view.locks)
        assert state.draft == state.place.linked or not (view.lesson or view.locks)

    @rule(tab=st.sampled_from(["run", "data", "starts", "code", "export", "share"]))
    def open_a_tab(self, tab):
        self.lab.send(navigation.open_tab, tab)

    @rule(code=st.sampled_from(["en", "ko"]), practice=st.sampled_from(["", "1"]))
    def change_the_view(self, code, practice):
        use_language(code)
        self.lab.send(links.change_view, {"lang": code, "practice": practice})

    @rule()
    def give_a_title(self):
        self.lab.send(sharing.type_title, "Week 3")
        self.titles[self.lab.state.place.opened_at] = "Week 3"

    @precondition(
        lambda self: self.lab.state.practice.sheet and self.lab.state.practice.sheet.exercise.steps
    )
    @rule()
    def clear_answers_and_undo(self):
        self.lab.send(answering.reveal, 1)
        answers = self.lab.state.practice.sheet.answers
        self.lab.send(answering.clear_answers)
        self.lab.send(undoing.undo)
        assert self.lab.state.practice.sheet.answers == answers

    @rule()
    def save(self):
        self.lab.settle()
        before = self.lab.state.exporting.download
        state = self.lab.do(sharing.ask_for_download, "saved")
        assert (state.exporting.download is not before) == bool(state.current)
        if state.current:
            assert (
                finish(load(state.exporting.download.text))
                == state.draft
                == state.training.setup.draft
            )

    @invariant()
    def the_address_and_the_form_hold_the_draft(self):
        state, drawn = self.lab.state, self.lab.drawn()
        assert parse_link(fragment_of(*links.link_of(state))).draft == state.draft
        for name in ("rate", "weights", "bias", "threshold", "decay"):
            if text := state.draft.texts.get(name):
                assert (
                    f'id="set-{name}" data-input="setting" value="{escape(text)}"'
                    in drawn["settings"]
                )
        assert ("reset-extra" in drawn["settings"]) == ("extra" in state.draft.texts)

    @invariant()
    def nothing_has_failed_or_been_lost(self):
        state = self.lab.state
        words = [
            each.message
            for each in (
                *state.problems,
                *(state.data.waiting.problems if state.data.waiting else ()),
            )
        ]
        assert "Error" not in " ".join([*words, str(state.refusal)])
        assert state.sharing.title in (None, self.titles.get(state.place.opened_at))

    @invariant()
    def a_table_changes_only_while_it_is_on_show(self):
        state = self.lab.state
        now = {key: form.draft.table for key, form in sources.own_tables(state.data.seen).items()}
        if len(now) < sources.MOST_TABLES:
            assert now.keys() >= self.tables.keys()
        for key in now.keys() & self.tables.keys() - {state.form.key}:
            assert now[key] == self.tables[key] or any(
                each.form.key == key and each.form.draft.table == now[key]
                for each in history.entries(state)
            )
        self.tables = now

    @invariant()
    def the_lists_agree_with_the_link(self):
        state = self.lab.state
        source, method, *_book = self.lab.menus()
        assert method in (state.draft.preset, "changed")
        if state.form.key:
            assert (
                sources.last_on(
                    state.data.seen, sources.yours(state.data.seen) if source == "own" else source
                )
                == state.form
            )

    @invariant()
    def locks_hold(self):
        state = self.lab.state
        now, then, locks = state.draft.rule, state.place.linked.rule, state.view.locks
        if "rate" in locks:
            assert (now.rate, now.decay) == (then.rate, then.decay)
        if "weights" in locks:
            assert state.form.text("weights") in ("", state.place.linked.texts["weights"])
            assert not any(each.field in ("weights", *OFFSETS) for each in state.problems)
        if "weights" in locks and state.current and state.current.model.is_one_unit:
            assert state.current.data.given_inputs != 2 or [*state.current.start[1:3]] == [1, 2]
        if "threshold" in locks and state.current and state.current.model.is_one_unit:
            assert (state.current.start[0], state.current.rule.learn) == (-0.5, False)
        if "data" in locks:
            assert state.draft.table == state.place.linked.table
        if "all" in locks:
            assert state.draft == state.place.linked


TestLab = LabMachine.TestCase
TestLab.settings = settings(
    max_examples=40, stateful_step_count=30, derandomize=True, deadline=None
)
