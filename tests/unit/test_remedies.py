"""What is offered after a run that fell short. test_claims.py applies remedies at random."""

import re
import shlex

import pytest

from perceptron import train
from perceptron.lab.state import experiments
from perceptron.views.page.run_tab import offers_on_show
from tests.labs import Lab


def flags_of(text, title):
    return shlex.split(re.search(f"(?m)^{title}.*: (.*)", text)[1])


@pytest.mark.parametrize(
    "typed",
    [
        "--threshold 0.5",
        "--rate 0.1",
        "--weights 1,1 --bias 2 --margin 1 --rounds 20",
        "--rule classic --decay 0.9",
        "--book raschka",
        "--rule adaline --batch yes",
    ],
)
def test_a_hidden_layer_is_offered_for_xor_whatever_was_typed(typed, command):
    words = ["train", "xor", *typed.split()]
    flags = flags_of(command(*words), "Add a hidden layer")
    assert "Trained successfully" in command(*words, *flags)


@pytest.mark.parametrize("header", [["a,b,is odd,weight"], []])
def test_a_remedy_keeps_a_files_label(header, command, tmp_path):
    rows = [
        f"{i % 2}.{i:02},{i // 2 % 2}.{i:02},{i % 2 ^ i // 2 % 2},0.0{i * 7 % 11}"
        for i in range(12)
    ]
    (tmp_path / "rows.csv").write_text("\n".join([*header, *rows]))
    words = ["train", tmp_path / "rows.csv"]
    flags = flags_of(command(*words), "Add a hidden layer")
    assert "Trained successfully" in command(*words, *flags)


def test_the_pocket_and_shuffling_are_offered_where_no_line_parts_the_rows():
    run = train("iris", rule="multiclass", columns="1-4", rounds=100)
    assert run.errors > 40 and run.remedies == [{"keep": "pocket"}, {"order": "shuffled"}]
    assert f"Keep the best weights ({train(run.link, keep='pocket').errors} wrong)" in run.export()


def test_what_helps_only_a_little_is_not_offered():
    run = train("moons")
    assert 0.75 * run.errors < train("moons", keep="pocket").errors < run.errors
    assert {"keep": "pocket"} not in run.remedies


def test_the_button_gives_the_set_up_that_was_tried():
    lab = Lab("#data=xor&rate=0.1&threshold=0.5")
    [offer] = [each for each in offers_on_show(lab.state) if each.title == "Add a hidden layer"]
    assert lab.do(experiments.take_offer, offer.changes).training.verdict.kind == "trained"
    assert lab.texts == {"data": "xor", "rule": "network"}


def test_the_page_says_what_was_tried_in_vain():
    lab = Lab("#data=xor&rule=network&hidden=1&rounds=30")
    assert "Tried, without success: rounds=300 (" in lab.drawn()["verdict"]


@pytest.mark.parametrize(
    ("link", "changes"),
    [
        ("#data=or&keep=average", {"keep": "last"}),
        ("#data=and&updates=2", {"updates": ""}),
        ("#data=and&rule=multiclass&learn=no", {"learn": "yes"}),
    ],
)
def test_the_setting_at_fault_is_the_one_offered(link, changes):
    assert train(link).remedies == [changes]


def test_no_seed_is_tried_that_would_hold_out_other_rows():
    rows = [[0, 0, 0], [1, 1, 0], [2, 2, 0], [1, 2, 0], [0, 1, 1], [1, 0, 1], [2, 0, 1], [0, 2, 1]]
    run = train(rows, rule="network", test=0.25, rate=0.01, rounds=40)
    assert run.attempts and "seed" not in [each.setting for each in run.attempts]


def test_with_the_pocket_fewer_wrong_rows_are_a_remedy_whatever_the_loss():
    run = train("iris", rule="softmax", keep="pocket")
    fewer = [each for each in run.attempts if each.score <= 0.75 * run.errors]
    assert fewer and all(each.is_remedy for each in fewer)
