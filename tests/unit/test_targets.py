"""Whether labels are classes or numbers, several label columns, and settings that do not suit."""

import hashlib
import json

import numpy as np
import pytest
from sklearn.datasets import load_digits

from perceptron import InputError, train
from perceptron.data.reading.literals import with_bits_parted
from perceptron.lab.state import editing, imports, tables
from perceptron.lab.state.parts import Import
from tests.labs import Lab
from tests.opening import opened, rows_of

PRICES = "6.1,17.592\n5.5,9.1302\n8.5,13.662\n7.0,11.854\n5.8,6.8233\n"


def labelled(*labels):
    return [[i, label] for i, label in enumerate(labels)]


def problem_with(rows, **settings):
    with pytest.raises(InputError) as caught:
        train(rows, **settings)
    return caught.value.problems[0]


def test_a_target_of_a_half_is_trained_towards():
    run = train(
        "#rows=x1,x2,t;0.35,0.9,0.5;end&rule=network&hidden=2&learn=no"
        "&weights=0.1,0.8,0;0.4,0.6,0;0.3,0.9,0&rate=1&updates=1"
    )
    [step] = run.steps()
    assert (step.target, round(step.output, 2)) == (0.5, 0.69)
    assert run.units[-1] == pytest.approx([0.2724, 0.873, 0], abs=1e-4)
    assert "Trained" not in run.export() and run.verdict.kind == "stopped"


@pytest.mark.parametrize(
    ("rule", "labels", "classes"),
    [
        ("adaline", ("no", "yes"), 2),
        ("adaline", (2, 7), 2),
        ("adaline", (1,), 2),
        ("adaline", (0,), 2),
        ("sigmoid", (-1,), 2),
        ("adaline", (0.5,), 0),
        ("adaline", (0, 0.5), 0),
        ("sigmoid", (0.1, 0.9), 0),
        ("network", (0, 1, 2), 3),
        ("network", (1, 2, 3, 4), 4),
        ("network", ("a", "b", "c"), 3),
        ("network", (1, 2, 2.5), 0),
        ("multiclass", (1, 5, 9), 3),
    ],
)
def test_labels_that_are_plainly_classes_or_numbers(rule, labels, classes):
    assert len(train(labelled(*labels), rule=rule, rounds=1).data.classes) == classes


@pytest.mark.parametrize(
    ("rule", "labels"),
    [("adaline", (0, 1, 2)), ("adaline", (5,)), ("network", (0, 1, 3)), ("network", (2, 3, 4))],
)
def test_other_labels_are_asked_about(rule, labels):
    problem = problem_with(labelled(*labels), rule=rule)
    assert problem.field == "targets"
    assert [each.changes for each in problem.answers] == [
        {"targets": "numbers"},
        {"targets": "classes"},
    ]
    run = train(labelled(*labels), rule=rule, rounds=1, targets="numbers")
    assert [step.target for step in run.steps()] == list(labels)


@pytest.mark.parametrize("labels", [(0.5,), (1.5, 2.25, 3.1), range(100, 200)])
def test_the_perceptron_offers_adaline_for_measurements(labels):
    problem = problem_with(labelled(*labels))
    assert "measurements" in problem.message
    assert train(labelled(*labels), **problem.answers[0].changes).mse is not None


def test_a_file_of_measurements_is_a_regression():
    result = json.loads(opened(PRICES, rule="adaline", test=0.4).export("json"))
    assert (result["errors"], result["separable"], result["classes"]) == (None, None, None)
    assert result["test"]["rows"] == 2 and result["test"]["errors"] is None
    x, y = np.loadtxt(PRICES.splitlines(), delimiter=",").T
    total = ((result["weights"][0] * x + result["bias"] - y) ** 2).sum()
    assert 3 * result["mse"] + 2 * result["test"]["mse"] == pytest.approx(total)
    with pytest.raises(InputError, match="measurements"):
        opened(PRICES)


@pytest.mark.parametrize("names", ["t1,t2", "y1,y2", "o1,o2", "target1,target2"])
def test_a_second_target_column_is_no_input(names):
    run = opened(f"a,b,{names}\n0,0,0,0\n0,1,0,1\n1,0,0,1\n1,1,1,1\n")
    assert (list(run.data.names), list(run.data.label_names)) == (["a", "b"], names.split(","))
    assert run.errors == 0


@pytest.mark.parametrize(
    ("names", "rows", "labels"),
    [
        ("t1,t2,a,b", "0,1,0.5,1 1,1,1.5,0 1,0,2,3 0,0,0,0.25", ("t1", "t2")),
        ("a,b,t1,t2,note", "0.5,1,0,1,ok 1.5,0,1,1,ok 2,3,1,0,ok 0,0.25,0,0,ok", ("t1", "t2")),
        ("a,b,price,note", "1.5,3,2.55,ok 2.25,7,4.5,ok 3,1,6.75,ok 4.5,9,8.5,ok", ("price",)),
    ],
)
def test_targets_that_are_not_last_are_the_first_answer_to_a_question(names, rows, labels):
    text = "\n".join([names, *rows.split()])
    with pytest.raises(InputError, match="Which column") as caught:
        opened(text, rule="adaline")
    run = opened(text, rule="adaline", **caught.value.problems[0].answers[0].changes)
    assert (tuple(run.data.names), tuple(run.data.label_names)) == (("a", "b"), labels)
    assert tuple(opened(text, rule="adaline", label=labels[0]).data.names) == ("a", "b")


def test_a_row_is_wrong_once_however_many_of_its_outputs_are():
    rows = [[1, 0, 0], [2, 0, 1], [3, 1, 1]]
    assert train(rows, label="2,3", rounds=1).start_score == 2


@pytest.mark.parametrize(
    ("settings", "field", "words"),
    [
        ("hidden=2&weights=1,1,1;1,1,1", "weights", "2 units of 3 numbers, then 1 unit of 3"),
        ("hidden=2,2,2,2", "hidden", "three hidden layers"),
        ("hidden=4,65", "hidden", "64"),
        ("output=linear&loss=cross-entropy", "loss", "from 0 to 1"),
        ("output=softmax&loss=squared", "loss", "cross-entropy"),
        ("weights=1,1,1;1,1,1;1,1,1;1,1,1", "weights", "2 units of 3 numbers, then 1 unit of 3"),
        ("weights=1,1;1,1;1,1", "weights", "then 1 unit of 3 numbers. For no biases"),
        ("deltas=updated&batch=2", "deltas", "plain updates"),
        ("deltas=updated&penalty=0.1", "deltas", "plain updates"),
        ("deltas=updated&momentum=0.1", "deltas", "plain updates"),
        ("output=sigmoid&rows=x,t;1,0.5;2,1.5;end", "output", "the target 1.5"),
        ("output=tanh&rows=x,t;1,-1.5;2,0.5;end", "output", "the target -1.5"),
        ("output=softmax&rows=x,t;1,0.2;2,0.5;end", "output", "classes"),
        ("data=digits&hidden=64,64,64&rounds=99999", "rounds", "at most"),
    ],
)
def test_what_does_not_suit_is_named_beside_its_field(settings, field, words):
    has_data = "rows=" in settings or "data=" in settings
    lab = Lab(f"#rule=network&{settings}" if has_data else f"#rule=network&data=xor&{settings}")
    [problem] = lab.state.problems
    assert problem.field == field and words in problem.message
    slot = lab.drawn()["settings"].split(f'id="error-{field}"')[1].split("</p>")[0]
    assert words in slot


def test_a_mistyped_number_is_a_bad_cell_and_no_class():
    assert (
        "“O.5” is not a number" in problem_with(labelled(0.1, 0.9, "O.5"), rule="network").message
    )


def test_a_column_of_few_values_does_not_take_the_place_of_a_measurement():
    houses = "2104,3,3999 1600,3,3299 2400,3,3690 1416,2,2320 3000,4,5399 1985,4,2999"
    with pytest.raises(InputError, match="3999"):
        opened(houses.replace(" ", "\n"), rule="adaline")
    with pytest.raises(InputError, match="Which column"):
        opened("1,0.5,2.31\n0,1.5,3.72\n1,2,1.1\n0,1,0.2\n1,3,5.5", rule="adaline")
    signed = opened("1,0.5,2.31\n-1,1.5,3.72\n1,2,1.1\n-1,1,0.2\n1,3,5.5", rule="adaline")
    assert signed.data.classes == ("-1", "1")


def test_rows_that_wait_are_read_again_when_the_method_changes():
    lab = Lab()
    assert lab.do(imports.begin, Import("x1,x2,t\n0.35,0.9,0.5")).data.waiting.problems
    state = lab.do(editing.set_setting, "rule", "network")
    assert state.data.waiting is None and next(state.current.steps()).target == 0.5


def test_choosing_one_target_column_does_not_make_the_other_an_input():
    lab = Lab("#label=t1,t2&rows=a,t1,t2;0,0,1;1,1,0;end")
    assert tuple(lab.do(tables.choose_reading, {"label": "t2"}).current.data.names) == ("a",)


def test_an_edited_label_is_learned_and_leaves_nothing_behind():
    lab = Lab("#data=xor&rule=network&rounds=1")
    assert not lab.do(tables.set_cells, 3, 2, [["0.5"]]).current.data.classes
    assert lab.do(tables.set_cells, 3, 2, [["0"]]).current.data.classes == ("0", "1")
    assert lab.do(tables.set_cells, 3, 2, [["2"]]).current.data.classes == ("0", "1", "2")
    assert lab.do(tables.set_cells, 3, 2, [["0"]]).current.data.classes == ("0", "1")


@pytest.mark.parametrize("more", ["rule=network&positive=no&negative=yes", "rule=softmax"])
def test_a_label_typed_key_by_key_leaves_no_class_of_half_a_word(more):
    lab = Lab(f"#rows=a,c;0,no;1,no;2,no;3,yes;end&rounds=1&{more}")
    classes = lab.state.current.data.classes
    for text in ("", "y", "ye", "yes"):
        lab.do(tables.set_cells, 1, 1, [[text]])
    assert lab.state.current.data.classes == classes
    assert lab.do(tables.set_cells, 0, 1, [["so"]]).current.data.classes == (*classes, "so")


def test_other_data_moves_no_locked_default():
    lab = Lab("#data=xor&rule=network&rounds=1&lock=rate,hidden")
    for name in ("sine", "and"):
        rule = lab.do(editing.choose_data, name).current.rule
        assert (rule.rate, rule.hidden) == (4, (4,))


def test_a_question_about_the_label_offers_adaline_for_a_last_measurement():
    text = "x1,x2,y\n0,0,0.2\n0,1,0.7\n1,0,0.9\n1,1,0.4"
    with pytest.raises(InputError, match="Which column") as caught:
        opened(text)
    assert tuple(opened(text, **caught.value.problems[0].answers[-1].changes).data.label_names) == (
        "y",
    )


@pytest.mark.parametrize(
    ("link", "name", "text", "kept"),
    [
        ("data=sine&size=10&lock=rate", "activation", "tanh", "rate"),
        ("data=sine&size=10&lock=rate", "hidden", "30", "rate"),
        ("data=sine&size=10&lock=hidden", "activation", "relu", "hidden"),
        ("data=xor&activation=relu", "rate", "0.4", "hidden"),
    ],
)
def test_a_default_holds_under_a_lock_or_a_new_rate(link, name, text, kept):
    lab = Lab(f"#rule=network&rounds=2&{link}")
    before, after = lab.state.current.rule, lab.do(editing.set_setting, name, text).current.rule
    assert getattr(after, kept) == getattr(before, kept) and after != before


def test_a_fit_is_set_beside_the_mean_and_one_that_got_worse_has_a_remedy():
    rows = [[1, 1.5], [2, 3], [3, 4.5]]
    assert "targets' mean would give 1.5." in train(rows, rule="adaline").export()
    worse = train(rows, rule="adaline", rate=0.6)
    assert "made it worse" in train(rows, rule="adaline", rate=1, rounds=1).export()
    assert train(rows, rule="adaline", **worse.remedies[0]).mse < 0.05
    assert train(rows, rule="adaline", rate=0.0001).remedies == [
        {"rounds": "1000"},
        {"rate": "0.001"},
    ]


def test_large_inputs_get_an_offer_of_scaling_and_large_targets_their_mean_at_least():
    rows = [[1000 + i, i % 3, i > 20] for i in range(40)]
    assert train(rows, rule="network").remedies[0] == {"scale": "standard"}
    run = train([[2104, 399900.5], [1600, 329900], [3000, 539900]], rule="network")
    assert run.mse < 1.1 * run.data.target_variance


def test_too_many_weights_or_label_columns_are_refused():
    assert "20,000" in problem_with([[1] * 400 + [0]], rule="network", hidden=64).message
    assert "30 label" in problem_with([[0] * 32, [1] * 32], label="2-32").message
    assert train([[0] * 31, [1] * 31], label="2-31").errors == 0


@pytest.mark.parametrize("rule", ["sigmoid", "network"])
def test_the_offer_for_a_target_out_of_reach_works(rule):
    more = {"rule": rule, "output": "tanh"}
    [answer] = problem_with(labelled(0.5, 1.5), **more).answers
    assert train(labelled(0.5, 1.5), **more | answer.changes).rule.output == "linear"


def test_the_digits_are_scikit_learns_divided_by_16():
    X, y = load_digits(return_X_y=True)
    run = train("digits", rule="multiclass", numbers="float64", rounds=1)
    assert np.array_equal(np.array(rows_of(run), dtype=float), np.column_stack([X / 16, y]))


@pytest.mark.parametrize(("name", "digest"), [("sine", "3c3b2095817c"), ("spiral", "af38fe88cb71")])
def test_a_seed_gives_the_same_rows_in_every_release(name, digest):
    table = train(name, rule="network", rounds=1).setup.draft.source()
    columns = [list(table.column(i, slice(None))) for i in range(len(table.names))]
    assert hashlib.sha256(json.dumps(columns).encode()).hexdigest()[:12] == digest


def test_a_remedy_that_does_not_halve_the_error_is_not_offered():
    rows = [[7, 0.5], [8, -0.5], [9, -0.5], [10, 0.5]]  # No line does better than 0.
    assert train(rows, rule="adaline").remedies == []


@pytest.mark.parametrize(
    ("text", "parted"),
    [
        ("\r\n 10 -> 01\r\n\r\n01=>10 \r\n", "1 0 -> 0 1\n0 1 -> 1 0"),
        ("10 -> 1\n11 -> 0", None),  # These may be ten and eleven.
        ("01 -> 1\n100 -> 0", None),
        ("01 -> 1\n12 -> 0", None),
    ],
)
def test_bits_are_parted_only_if_every_row_is_plainly_bits(text, parted):
    assert with_bits_parted(text) == (parted or text)


def test_rows_far_down_a_long_table_keep_their_own_labels():
    rows = [[i, i % 2, i // 2 % 2] for i in range(13_000)]
    rows[12_000][2] = ""
    more = {"rule": "sigmoid", "missing": "skip", "rounds": 1}
    data = train(rows, names=["x", "t1", "t2"], **more).data
    del rows[12_000]
    assert [[*data.floats(i)[1:], *data.codes[t]] for i, t in enumerate(data.targets)] == rows
