"""Leaving the expected path, one fault at a time."""

import re
from itertools import product

import pytest

from perceptron import RULES
from perceptron.errors import InputError
from perceptron.lab.lessons import lessons
from perceptron.lab.state import (
    answering,
    editing,
    experiments,
    imports,
    links,
    navigation,
    sharing,
    tables,
    undoing,
)
from perceptron.lab.state.parts import Import
from perceptron.lab.state.points import Points, Spot
from perceptron.views.page.by_hand import by_hand
from tests.labs import Lab
from tests.oracles import as_csv, cloud

ROWS = "p,q,y\n1,2,0\n3,5,1\n0,7,1"
THREE_CLASSES = "p,kind\n1,a\n2,b\n3,c"


def test_the_form_says_what_an_offer_changed_and_other_data_drops_an_extra_input():
    lab = Lab("#data=nand&rule=fixed&threshold=0.5")
    lab.take("Learn the threshold")
    assert "selected>your own" in lab.drawn()["choices"]
    assert "The threshold is: learned" in lab.drawn()["settings"]
    lab.open("#data=xor")
    lab.take("Add the input x1·x2")
    assert lab.do(editing.choose_data, "and").run.data.inputs == 2


def test_a_bad_rate_is_in_the_address_and_nothing_else_is_exported():
    lab = Lab()
    for text in ("1", "1,", "1,5"):
        lab.do(editing.set_setting, "rate", text)
    lab.do(navigation.open_tab, "export")
    assert links.link_of(lab.state).draft.texts["rate"] == "1,5"
    assert len(lab.state.history.past) == 1
    assert "has not been trained" in lab.drawn()["export-tab"]


def test_a_cancelled_import_never_lands():
    lab = Lab()
    lab.send(imports.begin, Import(as_csv(cloud(5000, 2, 0))))
    lab.advance()
    lab.cancel("import")
    assert len(lab.do(tables.set_cells, 0, 0, [["9"]]).run.data) == 4


def test_a_file_that_arrives_or_is_read_late_does_not_replace_newer_rows():
    lab, late = Lab(), Import()
    lab.libraries.clear()
    lab.send(imports.begin, late)
    lab.do(imports.receive, late, b"a,y\n1,0\n2,1")
    assert lab.missing(lab.work["import"]) == "charset_normalizer"
    lab.do(imports.begin, Import(ROWS))
    lab.libraries.add("charset_normalizer")
    assert lab.do(imports.receive, late, b"a,y\n1,0\n2,1").run.data.names == ("p", "q")


def test_many_starts_ends_with_its_setup_and_its_results_outlast_a_tab():
    lab = Lab()
    lab.send(experiments.run_starts)
    lab.advance()
    lab.send(editing.set_setting, "rate", "2")
    assert "starts" not in lab.work
    lab.settle()
    lab.do(experiments.run_starts)
    for tab in ("export", "starts"):
        lab.do(navigation.open_tab, tab)
    lab.do(experiments.open_trial, 0, 5)
    assert "100.0% trained" in lab.drawn()["starts-tab"] and lab.texts["seed"] == "5"


def test_a_fault_of_ours_leaves_nothing_busy(monkeypatch, capsys):
    lab = Lab()
    monkeypatch.setattr("perceptron.lab.setups.train_on", lambda *given: 1 / 0)
    lab.do(editing.set_setting, "rate", "2")
    assert not lab.work and "ZeroDivisionError" in lab.drawn()["notice"] + capsys.readouterr().out
    monkeypatch.undo()
    assert lab.do(editing.retry).current.rule.rate == 2


def test_an_exercise_that_cannot_be_set_is_not_tried_for_ever(monkeypatch):
    monkeypatch.setattr("perceptron.marking.exercise.Exercise", None)
    lab = Lab()
    lab.send(links.change_view, {"practice": "1"})
    assert not all(lab.advance() for _each in range(50)) and lab.state.problems


def test_settings_made_while_an_import_waits_are_kept_and_undo_acts_on_the_import():
    lab = Lab()
    lab.do(editing.set_setting, "rate", "2")
    lab.do(imports.begin, Import(THREE_CLASSES))
    assert lab.do(undoing.undo).data.waiting is None and lab.texts["rate"] == "2"
    lab.do(imports.begin, Import(THREE_CLASSES))
    lab.do(editing.set_setting, "rule", "bipolar")
    run = lab.do(tables.answer_question, {"positive": "a"}).current
    assert (run.rule.rate, run.rule.low, len(run.data)) == (2, -1, 3)


def test_drawn_points_outlast_a_look_at_other_data():
    lab = Lab()
    drawn = lab.do(
        lambda state: Points(state, state.training.setup.reading).tap(None, Spot(2, 2), "1")
    ).draft
    lab.do(editing.choose_data, "xor")
    lab.open("#lesson=5")
    assert lab.do(editing.choose_data, "own").draft.table == drawn.table


def test_deleting_a_bad_row_leaves_an_id_out_and_the_bad_cell_is_shown():
    rows = [f"{n},{n % 7}.5,{n % 3}.5,{n % 2}" for n in range(1, 30)]
    lab = Lab()
    lab.do(imports.begin, Import("\n".join(["n,a,b,y", *rows]).replace("24,3.5", "24,oops")))
    lab.do(tables.answer_question, lab.state.data.waiting.problems[0].answers[0].changes)
    assert 'column 2 (a)" aria-invalid="true"' in lab.drawn()["rows"]
    assert lab.do(tables.delete_row, 23).current.data.names == ("a", "b")


def test_a_block_pasted_into_a_cell_fills_cells_and_is_undone_at_once():
    lab = Lab()
    table = lab.do(tables.set_cells, 3, 0, [["5", "6", "1"], ["7", "8", "0"]]).draft.table
    assert table.rows[2:] == ("1\t0\t0", "5\t6\t1", "7\t8\t0")
    assert lab.do(undoing.undo).draft.name == "and"


@pytest.mark.parametrize("change", [("rule", "classic"), ("decay", "0.5"), ("rate", "3")])
def test_a_locked_rate_holds(change):
    rule = Lab("#data=and&lock=rate").do(editing.set_setting, *change).current.rule
    assert (rule.rate, rule.decay) == (1, 1)


def test_locked_weights_and_a_locked_threshold_hold():
    lab = Lab("#data=nand&rule=fixed&weights=1,2&threshold=1&lock=weights,threshold")
    assert "Learn the threshold" not in lab.drawn()["verdict"]
    assert lab.do(editing.choose_data, "or").draft.texts["weights"] == "1,2"


def test_undo_stays_in_its_lesson_and_on_its_sheet():
    lab = Lab("#lesson=4")
    lab.do(editing.set_setting, "rate", "2")
    lab.open("#lesson=5")
    assert lab.do(undoing.undo).draft.name == "xor"
    lab.open("#data=or&practice=1&lock=all")
    lab.do(answering.type_table, lab.state.run and "0\t1\t0\t0\t-1\n-1\t0\t0\t1\t0")
    assert len(lab.do(answering.check_table).practice.sheet.answers.cells) == 2
    assert not lab.do(undoing.undo).practice.sheet.answers.cells and lab.texts == {"data": "or"}


def test_revealed_rows_are_not_praised_and_no_stale_verdict_stays():
    lab = Lab("#data=true&practice=1")
    for number in range(1, 5):
        lab.do(answering.reveal, number)
    assert lab.drawn()["score"] == "Steps right: 0 of 4. Revealed: 4."
    lab.do(answering.type_table, "0 1 0 0 0\n" * 4)
    lab.do(answering.check_table)
    assert "It is right" in lab.drawn()["pasting"]
    lab.do(answering.type_table, "0 1 0 0 9")
    assert "It is right" not in lab.drawn()["pasting"]


def test_a_tab_does_not_stop_play_and_notation_does_not_move_the_step():
    lab = Lab("#data=and&step=6")
    lab.do(navigation.play_or_pause)
    assert lab.do(navigation.open_tab, "data").player.is_playing
    assert lab.do(editing.set_setting, "write", "threshold").step == 7


def test_a_slider_writes_weights_that_can_be_read():
    lab = Lab("#data=xor&rule=classic&numbers=exact")
    assert lab.do(editing.move_weight, 1, 1).current and len(lab.texts["weights"]) < 40


@pytest.mark.parametrize(
    ("number", "event"),
    [
        (1, (editing.set_setting, "threshold", "1.1")),
        (2, (navigation.go_to, 20)),
        (3, (editing.set_setting, "rate", "0.1")),
        (4, (editing.set_setting, "learn", "yes")),
        (7, (editing.set_setting, "rate", "0.01")),
        (8, (editing.move_weight, 6, -1.5)),
        (9, (navigation.go_to, 9999)),
    ],
)
def test_a_lesson_says_when_its_challenge_is_met(number, event):
    lab = Lab(f"#lesson={number}")
    assert (
        "✓" not in lab.drawn()["lesson-end"]
        and lessons()[number].title in lab.drawn()["lesson-end"]
    )
    lab.do(*event)
    assert "✓" in lab.drawn()["lesson-end"]
    lab.do(editing.choose_data, "or")
    assert "✓" not in lab.drawn()["lesson-end"]


def test_a_library_that_cannot_be_fetched_fails_only_the_work_that_needs_it():
    lab = Lab()
    lab.libraries.clear()
    lab.do(imports.begin, Import(b"a,y\n1,0\n2,1"))
    lab.fail(lab.work["import"], InputError("No network."))
    assert "No network." in lab.drawn()["data-news"] and lab.state.current


CLASSES = ["data=xor", "data=01", "data=iris&columns=1-4&test=0.2", "rows=a,b,y;end"]
NUMBERS = ["data=sine&test=0.2", "label=s,t&rows=a,b,s,t;1,2,0.1,0.9;2,0,0.4,0.3;end"]


@pytest.mark.parametrize(
    ("rule", "data"),
    [
        *product([*RULES, "network&activation=step&hidden=2"], CLASSES),
        *product(["adaline", "network&hidden=3,2&decimals=2"], NUMBERS),
        *product(["standard", "network"], ["label=s,t&rows=a,b,s,t;1,2,0,1;2,0,1,1;0,0,1,0;end"]),
        ("network", "data=iris&classes=setosa,versicolor,virginica"),
    ],
)
def test_every_method_is_drawn_in_every_view(rule, data):
    lab = Lab(f"#rule={rule}&rounds=2&step=3&{data}")
    events = [(navigation.open_pane, name) for name in ("chart", "log", "dual", "hand")]
    events += [(navigation.open_figure, "space")]
    events += [
        (navigation.open_tab, name)
        for name in ("data", "starts", "code", "share", "assign", "export")
    ]
    events += [(sharing.choose_format, name) for name in ("svg", "html", "json", "python", "latex")]
    for event in events:
        lab.do(*event)
        assert "<svg" in lab.drawn()["canvas"] and "Error(" not in str(lab.drawn())
    lab.do(links.change_view, {"practice": "1"})
    lab.do(answering.hint, 1)
    assert lab.drawn()["practice-tab"] and not lab.state.problems


def test_a_typed_row_gets_the_output_and_not_the_net():
    lab = Lab("#rows=x,t;1,0.3;2,0.6;end&rule=sigmoid&weights=1&step=0")
    state = lab.do(navigation.type_probe, "0")
    assert "net = 0, so the output is 0.5." in re.sub("<[^>]+>", "", by_hand(state, state.run))


def test_the_pages_export_has_the_chosen_decimals():
    lab = Lab("#data=or&rule=sigmoid&rounds=1&decimals=2")
    text = lab.do(navigation.open_tab, "export").exporting.preview.text
    assert re.search(r"\.\d\d", text) and not re.search(r"\.\d{3}", text)
