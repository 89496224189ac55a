"""The command line."""

import itertools
import json
import shlex
import subprocess
import sys

import pytest

from perceptron import train
from perceptron.cli import main


def test_demo_prints_the_three_logs(command):
    logs = {
        gate: train(gate.lower(), rule="classic", seed=4).export("log")
        for gate in ("AND", "OR", "XOR")
    }
    assert command("demo", "--seed", 4) == "".join(f"Train {g}\n{log}" for g, log in logs.items())


def test_an_untrained_run_is_a_result(command):
    result = json.loads(command("train", "xor", "--format", "json"))
    wanted = {"outcome": "cycle", "weights": [-1, 0], "bias": 0, "rounds": 3, "updates": [3, 3, 4]}
    assert (wanted | {"errors": 2, "rows": 4, "separable": False}).items() <= result.items()


@pytest.mark.parametrize(
    ("words", "named"),
    [
        ("train and --rate 0", "--rate"),
        ("train and --rate -1", "--rate"),
        ("train and --rate nan", "--rate"),
        ("train and --bias 1e999999", "--bias"),
        ("train and --threshold 1/0", "--threshold"),
        ("train and --weights 1,2,3", "needs 2 weights"),
        ("train and --weights 1,x", "--weights"),
        ("train and --bias 1 --threshold 1", "not both"),
        ("train and --rule svm", "standard, sklearn"),
        ("train xor --rule network --hidden 0", "--hidden"),
        ("train xor --rule network --weights 1,2;4,5", "--weights"),
        ("train and --order 1,2,9,4", "no row 9"),
        ("train and --momentum 0.5", "does not apply"),
        ("train and --test 0.01", "--test"),
        ("starts and --start zero", "Nothing in this set-up is random"),
        ("check missing.py and", "missing.py"),
        ("train and --rounds 1000000000", "--rounds"),
        ("train and --rule classic --weights 1e40,1", "--weights"),
        ("train and --colour red", "--colour"),
        ("train 011", "not a file, a gate"),
        ("train .", "“.”"),
        ("starts and --versus decay", "NAME=VALUE"),
        ("demo --seed x", "--seed"),
        ("serve --port 99999", "--port"),
    ],
)
def test_bad_input_is_one_line_that_names_it(command, words, named):
    assert named in command(*words.split(), status=2)


def test_standard_input_is_read_and_what_was_understood_goes_to_standard_error():
    words = [sys.executable, "-m", "perceptron", "train", "-", "--format", "json"]
    done = subprocess.run(
        words, input=b"id;a;y\n5;1,5;ja\n8;-2;nein\n", capture_output=True, check=True
    )
    assert json.loads(done.stdout)["inputs"] == ["a"]
    assert b"number or id" in done.stderr


@pytest.mark.parametrize(
    "words", ["and --threshold 0.5", "or --rule fixed --threshold 1", "line --size 9 --test 50"]
)
def test_the_hint_repeats_a_run_of_many_starts(command, words):
    words = [*words.split(), "--count", 5]
    hint = command("starts", *words).splitlines()[-1].partition(": perceptron ")[2]
    for trial in json.loads(command("starts", *words, "--format", "json"))[0]["trials"]:
        again = shlex.split(hint.replace("--seed N", f"--seed {trial['seed']} --format json"))
        assert sum(json.loads(command(*again))["updates"]) == trial["updates"]


@pytest.mark.parametrize(
    ("form", "unused"),
    [(form, "cli.training.judge") for form in ("log", "csv", "python")]
    + [("link", "lab.setups.train_on"), ("saved", "lab.setups.train_on")],
)
def test_a_format_does_only_the_work_that_it_needs(command, monkeypatch, form, unused):
    monkeypatch.setattr(f"perceptron.{unused}", None)
    assert command("train", "xor", "--format", form)


def test_long_work_shows_progress_only_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("time.monotonic", itertools.count().__next__)
    main(["train", "xor"])
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    main(["train", "xor"])
    assert "Training…" in capsys.readouterr().err


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a shell and /dev/full.")
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
def test_output_that_cannot_be_written_is_one_line(redirection):
    line = f"{shlex.quote(sys.executable)} -m perceptron train and {redirection}"
    done = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)


def test_a_trial_of_many_starts_can_be_opened_by_its_seed(command):
    words = ["and", "--rule", "classic", "--count", 30, "--versus", "decay=1", "--format", "json"]
    halving, constant = json.loads(command("starts", *words))
    assert halving["trained"] == 30 > constant["trained"]
    for trial in constant["trials"]:
        run = train("and", **constant["settings"], seed=trial["seed"])
        assert (run.rounds, run.outcome == "trained") == (trial["rounds"], trial["trained"])
