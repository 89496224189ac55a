"""Changing one thing leaves the others."""

from random import Random

import pytest

from perceptron import RULES, train
from perceptron.lab.books import books
from perceptron.lab.changes import with_settings
from perceptron.lab.forms import EXAMPLE
from perceptron.lab.link import fragment_of, parse_link
from perceptron.lab.state import editing, experiments, imports, links, navigation, sharing, tables
from perceptron.lab.state.parts import Import
from tests.labs import Lab
from tests.oracles import as_csv, cloud

PEOPLE = "id,name,age,height,member,score\n" + "\n".join(
    f"{100 + i},Person {i},{20 + i * 7 % 30},1.{50 + i * 11 % 40},{i % 2},{i // 2 % 2}"
    for i in range(40)
)
THREE_CLASSES = "p,q,kind\n1,1,a\n2,5,b\n7,3,c\n8,2,c"
DATA = ["and", "xor", "00010111", "iris", "moons", "sine", "ring"]
TYPED = {
    "rule": [*RULES],
    "rate": ["0.5", "1/3"],
    "weights": ["0.30, -0.1", "1,2,3", "1,2,0;3,4,0", "1,"],
    "bias": ["1/2"],
    "threshold": ["0.20"],
    "write": ["bias", "threshold"],
    "tie": ["negative", "positive"],
    "labels": ["binary", "bipolar"],
    "learn": ["no", "yes"],
    "decay": ["0.5"],
    "margin": ["1"],
    "momentum": ["0.9"],
    "loss": ["cross-entropy", "full-squared"],
    "output": ["linear", "tanh"],
    "activation": ["step", "tanh", "sigmoid"],
    "hidden": ["2"],
    "order": ["2,1,4,3", "shuffled"],
    "batch": ["yes", "2"],
    "extra": ["product", "none"],
    "scale": ["standard"],
    "test": ["30%"],
    "inputs": ["bipolar"],
    "size": ["12"],
}


def named(draft):
    """The default method may be named or not."""
    return draft.changed({"rule": draft.preset}).texts, draft.table


def wander(lab, chance):
    """One thing that a user might do next, with the controls that are on the page."""
    name, form = chance.choice([*TYPED]), lab.drawn()["settings"]
    kind = chance.random()
    if kind < 0.1:
        lab.send(editing.choose_data, chance.choice([*DATA, *lab.state.data.seen]))
    elif kind < 0.15:
        lab.send(editing.choose_book, chance.choice(["", *books()]))
    elif kind < 0.2:
        lab.do(imports.begin, Import(THREE_CLASSES))
        lab.send(tables.answer_question, {"positive": "a", "negative": "c"})
    elif kind < 0.3:  # As a remedy would.
        offers = [{"rate": "0.01"}, {"extra": "product"}, {"rule": "network", "rate": ""}]
        draft = with_settings(lab.state.draft, chance.choice(offers))
        offer = dict.fromkeys(lab.texts, "") | dict(draft.texts)
        lab.send(experiments.take_offer, offer)
    elif name == "rule" or f'id="set-{name}"' in form:
        options = lab.state.draft.rule.method.options(name)
        if (text := chance.choice(TYPED[name])) in (options or [text]):
            lab.send(editing.set_setting, name, text)
    while lab.state.data.waiting and lab.advance():
        pass


# Seed 7 wanders into a run that takes half a minute.
@pytest.mark.parametrize(
    "seed", [*range(7), pytest.param(7, marks=pytest.mark.slow), *range(8, 60)]
)
def test_a_change_and_its_opposite_give_the_same_draft(seed):
    chance, lab = Random(seed), Lab("#data=and")
    for _each in range(25):
        wander(lab, chance)
        before, source = lab.state, lab.state.form.source
        methods = [name for name in RULES if name != before.draft.preset]
        book = chance.choice([*books()])
        trips = [
            [(editing.choose_data, name) for name in (chance.choice(DATA), source)],
            [
                (editing.set_setting, "rule", n)
                for n in (chance.choice(methods), before.draft.preset)
            ],
            [(editing.choose_book, book), (editing.choose_book, "")]
            if not before.form.book
            else [],
        ]
        for trip in trips:
            for event in trip:
                lab.send(*event)
            assert named(lab.state.draft) == named(before.draft), trip
            lab.state = before


@pytest.mark.parametrize(
    ("link", "offer"),
    [
        ("#data=xor&weights=0.3,-0.1&threshold=0.2&rate=0.1", "Add a hidden layer"),
        ("#data=xor&weights=0.3,-0.1", "Add the input"),
        ("#data=nand&rule=fixed&threshold=0.5&weights=1,2", "Learn the threshold"),
        ("#data=or&rule=adaline&rate=5", "Try rate"),
    ],
)
def test_a_remedy_ends_with_its_data_and_is_there_again_with_it(link, offer):
    lab = Lab(link)
    typed, name = lab.texts, lab.state.draft.name
    mended = lab.take(offer).draft
    assert lab.do(editing.choose_data, "and").draft.texts == typed | {"data": "and"}
    assert lab.do(editing.choose_data, name).draft == mended


def test_what_is_typed_after_a_remedy_is_the_users():
    lab = Lab("#data=or&rule=adaline&rate=5")
    lab.take("Try rate")
    lab.set("rate", "0.02")
    assert lab.do(editing.choose_data, "and").draft.texts["rate"] == "0.02"
    lab = Lab("#data=xor&weights=1,2")
    lab.take("Add a hidden layer")
    lab.do(editing.choose_data, "and")
    lab.set("rule", "adaline")
    lab.do(editing.choose_data, "xor")
    assert lab.texts == {"data": "xor", "rule": "adaline", "weights": "1,2"}


@pytest.mark.parametrize("book", books())
def test_a_book_and_then_a_choice_is_what_their_link_is(book):
    for name, text in [("data", "and"), ("rule", "adaline"), ("rule", "softmax")]:
        linked = Lab()
        linked.send(links.open_link, parse_link(f"#book={book}&{name}={text}"))
        for start in ("#data=xor&rate=2&tie=negative", f"#book={book}"):
            lab = Lab()
            lab.send(links.open_link, parse_link(start))
            if "book" not in start:
                lab.send(editing.choose_book, book)
            if name == "data":
                lab.send(editing.choose_data, text)
            else:
                lab.send(editing.set_setting, name, text)
            assert lab.state.draft == linked.state.draft and lab.menus() == linked.menus()


def test_a_books_example_keeps_its_own_settings_and_no_class_is_made_up():
    lab = Lab("#book=hagan")
    lab.do(editing.choose_data, "and")
    assert lab.texts == {"data": "and", "rule": "standard"} and lab.menus()[2] == "hagan"
    assert lab.do(editing.choose_data, EXAMPLE).draft == books()["hagan"].draft
    lab.do(editing.choose_book, "cs188")
    [problem] = lab.set("rule", "adaline").problems
    assert problem.field == "targets" and "positive" not in lab.texts
    assert lab.set("rule", "multiclass").draft == books()["cs188"].draft


def test_your_data_has_todays_method_and_its_own_round_limit():
    lab = Lab()
    rows = as_csv(cloud(5000, 2, 0))
    assert lab.do(imports.begin, Import(rows)).draft.texts["rounds"] == "100"
    assert "rounds" not in lab.do(editing.choose_data, "and").draft.texts
    lab.send(editing.set_setting, "rule", "bipolar")
    lab.send(editing.choose_data, "own")
    assert (lab.texts["rule"], lab.texts["rounds"]) == ("bipolar", "100")


def test_a_pair_of_classes_outlasts_a_look_at_several_and_at_other_data():
    lab = Lab("#data=iris&rounds=2")
    lab.do(tables.choose_reading, {"positive": "virginica", "negative": "versicolor"})
    assert len(lab.set("rule", "multiclass").current.data.classes) == 3
    lab.do(editing.choose_data, "and")
    lab.set("rule", "adaline")
    assert lab.do(editing.choose_data, "iris").current.data.classes == ("versicolor", "virginica")


def test_another_label_brings_in_no_id_and_no_text():
    lab = Lab("#data=and&rounds=2")
    lab.do(imports.begin, Import(PEOPLE))
    lab.do(tables.answer_question, {"columns": "age,height,member"})
    first = lab.state.draft
    assert lab.do(tables.choose_reading, {"label": "member"}).current.data.names == (
        "age",
        "height",
        "score",
    )
    assert lab.do(tables.choose_reading, {"label": "score"}).draft.changed({"label": ""}) == first
    lab.open("#data=iris&rule=adaline&rounds=2")
    assert lab.do(tables.choose_reading, {"label": "petal length"}).current.data.names == (
        "sepal length",
    )


def test_weights_wait_for_data_of_their_shape():
    lab = Lab("#data=and&weights=1,2")
    assert lab.do(editing.choose_data, "00010111").current and "weights" not in lab.texts
    assert lab.said() == "Set aside: Starting weights (1,2)."
    lab.set("weights", "4,5,6")
    assert lab.do(editing.choose_data, "clouds").draft.texts["weights"] == "1,2"
    assert (
        lab.do(imports.begin, Import("a,b,c,y\n1,2,3,0\n3,1,1,1")).draft.texts["weights"] == "4,5,6"
    )


def test_weights_that_are_typed_before_their_data_stay():
    for link, weights in [("#data=and", "1,2,3"), ("#data=and&rule=network", "1,2,3,4;1,2")]:
        lab = Lab(link)
        assert lab.set("weights", weights).problems
        assert lab.do(imports.begin, Import("a,b,c,y\n1,2,3,0\n3,1,1,1")).current
        assert lab.texts["weights"] == weights


def test_conventions_stay_where_they_apply_and_come_back_where_they_do_again():
    lab = Lab("#data=and&rule=sigmoid&momentum=0.5&loss=cross-entropy&learn=no&batch=yes&rounds=2")
    first = lab.texts
    assert lab.set("rule", "network").draft.texts == first | {"rule": "network"}
    assert "loss" not in lab.set("rule", "adaline").draft.texts and lab.texts["momentum"] == "0.5"
    assert lab.set("rule", "hebb").current and "Momentum (0.5)" in lab.said()
    assert lab.set("rule", "sigmoid").draft.texts == first


def test_a_presets_title_is_true_when_it_is_chosen():
    lab = Lab()
    for text in ("no", "yes"):
        lab.set("learn", text)
    assert lab.texts == {"data": "and"}
    lab.set("labels", "bipolar")
    assert lab.menus()[1] == "changed"
    assert lab.set("rule", "standard").draft.texts == {"data": "and"}
    lab.open("#data=and&learn=yes&update=target")
    assert not lab.set("rule", "fixed").current.rule.learn
    assert lab.set("rule", "bipolar").current.rule.update == "error"


def test_a_bias_becomes_a_threshold_and_back_with_its_digits():
    lab = Lab("#data=and&bias=1/2")
    assert lab.set("write", "threshold").draft.texts["threshold"] == "-1/2"
    assert lab.set("write", "bias").draft.texts == {"data": "and", "bias": "1/2"}


def test_the_step_stays_through_keystrokes_that_shorten_or_spoil_the_run():
    lab = Lab("#data=and&step=7")
    for name, text in [("rounds", "1"), ("rounds", "10"), ("rate", "0"), ("rate", "0.5")]:
        lab.do(editing.set_setting, name, text)
    assert lab.state.step == 7 and links.link_of(lab.state).view["step"] == "7"
    lab.do(navigation.go_to, 999)
    assert lab.set("rule", "bipolar").step == lab.state.run.last_step != 7


def test_nothing_follows_into_another_link_and_back_has_it_all():
    lab = Lab("#lesson=9")
    lab.do(navigation.choose_step_size, "round")
    lab.do(navigation.choose_speed, 0.2)
    lab.do(sharing.toggle_lock, "rate")
    before = lab.do(sharing.type_title, "Week 3")
    after, fresh = lab.open("#lesson=2"), Lab("#lesson=2").state
    assert (after.player, after.sharing, after.form) == (fresh.player, fresh.sharing, fresh.form)
    assert (lab.back().player, lab.state.sharing) == (before.player, before.sharing)
    lab.open("#lesson=6")
    lab.open("#data=and")
    assert lab.do(editing.choose_data, "xor").draft.texts == {"data": "xor"}


def test_the_cross_stays_with_its_data():
    lab = Lab()
    plain = lab.drawn()["canvas"]
    lab.do(navigation.type_probe, "0.5, 0.5")
    crossed = lab.drawn()["canvas"]
    lab.do(editing.choose_data, "or")
    assert crossed != plain and lab.drawn()["canvas"] == Lab("#data=or").drawn()["canvas"]
    lab.do(editing.choose_data, "and")
    assert lab.drawn()["canvas"] == crossed


@pytest.mark.parametrize("name", RULES)
@pytest.mark.parametrize("lock", ["weights", "threshold", "weights,threshold"])
def test_a_locked_start_never_has_to_be_typed_again(lock, name):
    lab = Lab(f"#data=and&rule=fixed&weights=1,2&threshold=0.5&rounds=2&lock={lock}")
    first, run = lab.state.draft, lab.set("rule", name).current
    assert not run.model.is_one_unit or [*run.start] == [-0.5, 1, 2]
    assert lab.do(editing.choose_data, "00010111").current
    lab.do(editing.choose_data, "and")
    assert lab.set("rule", "fixed").draft == first


def test_no_offer_gets_round_a_locked_start():
    assert (
        "hidden layer"
        not in Lab("#data=xor&rule=classic&weights=1,2&lock=weights").drawn()["verdict"]
    )


@pytest.mark.parametrize("name", ["standard", "sklearn", "bipolar", "deadband", "multiclass"])
def test_lesson_4_takes_any_rule_that_learns_its_threshold(name):
    lab = Lab("#lesson=4")
    assert experiments.goal_is_met(lab.set("rule", name))
    lab.open("#lesson=4")
    assert not experiments.goal_is_met(lab.set("threshold", "-1.5")) and lab.state.run


@pytest.mark.parametrize("text", ["30%", "30 %", "0,3", "30,0%", "３０％"])
def test_test_rows_may_be_a_percentage(text):
    state = Lab("#data=clouds").set("test", text)
    assert train(fragment_of(state.draft)).units == train("clouds", test=0.3).units
    assert len(state.current.data.test) == 12


@pytest.mark.parametrize("text", ["0%", "100%", "200%"])
def test_a_percentage_leaves_rows_on_both_sides(text):
    assert "30%" in Lab("#data=clouds").set("test", text).problems[0].message


def test_a_typed_order_and_extra_inputs_are_those_of_one_table():
    lab = Lab("#data=0110&order=2,1,4,3&extra=product")
    first = lab.texts
    assert lab.do(editing.choose_data, "clouds").draft.texts == {"data": "clouds"}
    for text in ("011", "0110"):
        lab.do(editing.set_setting, "data", text)
    assert lab.texts == first


def test_numbers_as_targets_wait_for_a_method_that_takes_them():
    lab = Lab("#book=cs188")
    lab.set("rule", "adaline")
    assert lab.do(tables.answer_question, {"targets": "numbers"}).current
    assert lab.set("rule", "multiclass").draft == books()["cs188"].draft
    assert not lab.set("rule", "adaline").current.data.classes


@pytest.mark.parametrize(
    "edit", [(editing.set_setting, "weights", "5,6"), (tables.set_cells, 0, 0, [["9"]])]
)
def test_no_book_brings_the_homework_back_whatever_was_done_to_the_example(edit):
    lab = Lab("#data=and&rate=0.3&weights=1,2")
    homework = lab.state.draft
    lab.do(editing.choose_book, "hagan")
    lab.do(*edit)
    assert lab.do(editing.choose_book, "").draft == homework
    assert lab.said() == ("Replaced: Starting weights (5,6)." if "weights" in edit else "")


def test_away_from_its_example_no_book_brings_back_only_the_settings():
    lab = Lab("#data=and&rate=0.3&weights=1,2")
    lab.do(editing.choose_book, "raschka")
    lab.do(editing.choose_data, "or")
    assert not lab.said()
    assert lab.do(editing.choose_book, "").draft.texts == {
        "data": "or",
        "rate": "0.3",
        "weights": "1,2",
    }


def test_locks_hold_a_pair_of_classes_and_a_default_over_a_reload():
    lab = Lab("#data=iris&lock=data&positive=virginica&negative=versicolor&rounds=2")
    assert len(lab.set("rule", "multiclass").current.data) == 100
    rate = lab.open("#data=sine&rule=network&rounds=2&lock=rate").current.rule.rate
    lab.set("seed", "1")
    lab.reload()
    assert lab.set("seed", "2").current.rule.rate == rate != RULES["network"].rate


def test_a_locked_start_is_left_out_of_other_rows_and_leaves_a_network_its_own():
    lab = Lab("#weights=1,1&lock=weights&rounds=2&rows=a,b,y;1,2,0;3,5,1;end")
    assert lab.do(imports.begin, Import("a,b,c,y\n1,2,3,0\n3,1,1,1")).current.data.inputs == 3
    assert lab.set("rule", "network").current.rule.start == "random"


@pytest.mark.parametrize(
    ("link", "name", "text"),
    [
        ("data=iris&positive=virginica&negative=versicolor&lock=positive", "data", "xor"),
        ("data=moons&size=40&lock=size", "data", "and"),
        ("data=iris&columns=1,3&lock=columns", "data", "and"),
        (
            "data=iris&rule=softmax&classes=setosa,versicolor,virginica&lock=classes",
            "rule",
            "fixed",
        ),
        ("data=and&order=4,3,2,1&lock=order", "data", "iris"),
    ],
)
def test_no_lock_is_a_dead_end_and_each_holds_again_on_the_way_back(link, name, text):
    lab = Lab(f"#rounds=2&{link}")
    first = lab.state.draft
    assert lab.set(name, text).current
    assert lab.set(name, first.texts[name]).draft == first


def test_neither_a_typed_order_nor_the_cross_goes_from_one_table_to_the_next():
    lab = Lab("#rows=a,y;1,0;2,1;end&order=2,1")
    assert lab.do(imports.begin, Import("a,y\n1,0\n2,1\n3,1")).current and "order" not in lab.texts
    lab.do(editing.choose_book, "hagan")
    lab.do(navigation.type_probe, "1,2")
    assert lab.set("rate", "2").probe and not lab.do(editing.choose_book, "li-hang").probe


def test_there_is_a_way_back_from_a_book_whose_conventions_no_longer_hold():
    lab = Lab("#data=and&rate=0.3&weights=1,2")
    homework = lab.state.draft
    lab.do(editing.choose_book, "cs188")
    assert "my own settings" not in lab.drawn()["choices"]
    lab.set("rule", "adaline")
    assert lab.menus()[2] == "" and "my own settings" in lab.drawn()["choices"]
    assert lab.do(editing.choose_book, editing.NO_BOOK).draft == homework


def test_a_lock_on_a_choice_of_data_holds_wherever_that_choice_has_a_place():
    lab = Lab("#data=iris&scale=standard&test=0.2&extra=product&rounds=2&lock=scale,test,extra")
    assert lab.do(editing.choose_data, "clouds").draft.texts == {
        **lab.state.place.linked.texts,
        "data": "clouds",
    }
    lab.open("#data=and&lock=extra")
    lab.do(editing.choose_data, "xor")
    assert "Add the input" not in lab.drawn()["verdict"]
    lab.open("#label=y&positive=0&lock=label,positive&rows=y,a,b;0,1,1;1,2,0;1,3,1;end")
    data = lab.do(tables.set_cells, 0, 1, [["5"]]).current.data
    assert (data.label_names, data.classes) == (("y",), ("1", "0"))
