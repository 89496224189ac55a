"""Over all methods and settings: each claim is true, each remedy works, and each count is one."""

import json
import re
import shlex
from random import Random

import pytest

from perceptron import InputError, train
from perceptron.core.trial import trial_of
from perceptron.jobs import finish
from perceptron.lab.setups import set_up
from perceptron.lab.state.experiments import take_offer
from perceptron.methods import RULES
from perceptron.views.page.run_tab import offers_on_show
from perceptron.views.text.findings import findings
from perceptron.views.text.verdict import headline
from tests.claims import Facts, check_sentences, number
from tests.labs import Lab

CHOICES = {
    "rate": ["0.001", "0.02", "0.1", "0.5", "3"],
    "updates": [1, 3, 7, 40],
    "order": ["shuffled", "shuffled-once", "random-mistake"],
    "batch": ["yes", "mean", 3],
    "keep": ["pocket", "average"],
    "start": ["zero", "random"],
    "threshold": ["0.5", "-1"],
    "learn": ["no"],
    "tie": ["positive", "negative", "mistake"],
    "margin": ["0.5"],
    "decay": ["0.5"],
    "stop": ["correct"],
    "repeat": ["continue"],
    "numbers": ["float64"],
    "labels": ["binary", "bipolar"],
    "momentum": ["0.5", "0.9"],
    "penalty": ["0.1"],
    "tolerance": ["0.5"],
    "loss": ["cross-entropy", "full-squared"],
    "hidden": ["2", "3,2"],
    "activation": ["tanh", "relu", "step"],
    "scale": ["standard"],
    "extra": ["product"],
    "test": ["0.3"],
}


def random_table(source, rule):
    """Rows of two or three classes, of two labels or of numbers, with or without noise."""
    kinds = ["two", "two", "two", "labels"] + ["three"] * 3 * (rule.targets.classes != "two")
    kind, size = (
        source.choice(kinds + ["numbers"] * 2 * rule.targets.numbers),
        source.choice([1, 8]),
    )
    noise, lines = source.choice([0, 2]), ["a,b,t1,t2" if kind == "labels" else "a,b,y"]
    for _row in range(source.choice([6, 12, 20])):
        a, b = source.randint(-6, 6) / 2, source.randint(-6, 6) / 2
        y = a - b / 2 + 0.6 + source.uniform(-noise, noise)
        labels = {
            "two": int(y > 0),
            "three": (y > -1) + (y > 1),
            "labels": f"{int(y > 0)},{int(b > 1)}",
            "numbers": f"{y / 9 + 0.5:.3f}",
        }
        lines.append(f"{a * size},{b},{labels[kind]}")
    return "\n".join(lines)


def random_run(seed, folder):
    """Its data, its settings and the run."""
    source, name = Random(seed), [*RULES, *["adaline", "sigmoid", "network"] * 2]
    name = name[seed % len(name)]
    while True:
        data = source.choice(["and", "xor", "nand", "00010111", "moons", *[""] * 8])
        settings = {"rule": name, "rounds": source.choice([1, 2, 6, 30, 60]), "seed": seed}
        settings |= {"size": 12} if data == "moons" else {}
        for setting, values in CHOICES.items():
            if RULES[name].applies(setting) and source.random() < (
                0.6 if setting == "rate" else 0.15
            ):
                settings[setting] = source.choice(values)
        if not data:
            data = str(folder / "rows.csv")
            (folder / "rows.csv").write_text(random_table(source, RULES[name].method))
        try:
            return data, settings, train(data, **settings)
        except InputError:
            continue


def check_counts(run, facts):
    """The verdict, log, JSON, plot and Many starts all agree."""
    result, log, trial = json.loads(run.export("json")), run.export("log"), trial_of(run)
    is_trained = result["verdict"] == "trained"
    assert is_trained == trial.trained == bool(re.search("successfully|is right", log))
    assert is_trained == (headline(run, run.verdict) in ("Trained", "Every row is right"))
    assert (result["verdict"] == "diverged") == (result["outcome"] == "diverged") == ("Div" in log)
    assert sum(result["updates"]) == trial.updates == facts.updates
    stops = [n for index in range(run.rounds) for n in run.update_steps(index)]
    assert stops == [step.number for step in facts.steps if facts.is_update(step)]
    if run.data.classes and run.outcome != "diverged":
        wrong = result["errors"]
        assert wrong in facts.wrong(run.end) and is_trained == (wrong == 0)
        assert re.findall(r"Error: (\d+)", log)[-1] == str(wrong)
        assert re.search(r": (\d+) wrong\.", run.export("svg"))[1] == str(wrong)
        assert trial.error == wrong / len(run.data)


def check_remedy(title, tried, run):
    """It is of the same rows, and does as well as its title says; if that is silent, perfectly."""
    assert tried.outcome != "diverged" and tried.data.row_numbers == run.data.row_numbers
    assert tried.setup.reading.data.values == run.setup.reading.data.values
    is_lower = "converges" in title and Facts(tried).still_loss(tried.end) < Facts(run).still_loss(
        run.end
    )
    is_excused = is_lower or run.verdict.kind in ("diverged", "rising")
    if not run.data.classes:
        assert float(re.search(r"error (\S+)\)", title)[1]) == pytest.approx(tried.mse, rel=1e-3)
        assert tried.mse < run.mse / 2 or is_excused
    elif wrong := re.search(r"(\d+) wrong", title):
        assert tried.errors == number(wrong[1])
        assert tried.errors <= 0.75 * run.errors or is_excused
    else:
        assert tried.errors == 0


def check_remedies(data, settings, run, command):
    """Each is added to the command as it is printed, to the call, and taken as a button."""
    words = ["train", data, *(f"--{name}={value}" for name, value in settings.items())]
    printed = re.findall(r"(?m)^(.*): (--.*)$", run.export())
    assert len(printed) == len(run.remedies)
    lab = Lab(run.link) if printed else None
    for (title, flags), changes in zip(printed, run.remedies):
        tried = train(data, **settings | changes)
        check_remedy(title, tried, run)
        assert command(*words, *shlex.split(flags), "--format=log") == tried.export("log")
        [offer] = [each for each in offers_on_show(lab.state) if each.title == title]
        taken = finish(set_up(take_offer(lab.state, offer.changes).draft))
        assert finish(taken.train()).end == tried.end


def check_trials(data, settings, run):
    text = run.export()
    for rounds in re.findall(r"A trial of (\S+) rounds got every row right", text):
        assert train(data, **settings | {"rounds": number(rounds), "updates": ""}).errors == 0
    for failures in re.findall(r"Tried, without success: (.*)", text):
        for typed, result in re.findall(r"(\w+=.*?) \((.*?)\)", failures):
            changes = dict(each.split("=") for each in typed.replace("default", "").split(", "))
            tried = train(data, **settings | changes)
            assert typed.split("=")[0] != "rounds" or not tried.reached_update_limit
            assert (result == "diverged") == (tried.outcome == "diverged")
            assert not result.endswith("wrong") or result == f"{tried.errors} wrong" != "0 wrong"


def check_claims(run):
    facts = Facts(run)
    sentences = [f"{headline(run, run.verdict)}.", *findings(run, run.verdict)]
    check_sentences(facts, " ".join(sentences))
    check_counts(run, facts)


MORE_SEEDS = [pytest.param(seed, marks=pytest.mark.slow) for seed in range(130, 300)]


@pytest.mark.parametrize("seed", [*range(130), 1131, 1880, *MORE_SEEDS])
def test_all_that_is_said_of_a_run_is_true(seed, tmp_path, command):
    data, settings, run = random_run(seed, tmp_path)
    check_claims(run)
    check_remedies(data, settings, run, command)
    check_trials(data, settings, run)


@pytest.mark.parametrize(
    ("link", "words"),
    [
        ("data=and&rule=multiclass&learn=no", "not with these fixed biases"),
        ("data=xor&rule=classic", "The rate shrank to nothing"),
        ("data=xor&rule=adaline&batch=yes&rate=0.1&penalty=1&start=random", "with the penalty"),
        ("data=sine&rule=adaline&test=0.3&rounds=9", "test rows, the mean squared error"),
        ("data=xor&rule=network", "No single line could do it"),
        ("data=spiral&rounds=80&numbers=float64", "Of the ends of rounds"),
        # These are large enough for NumPy.
        ("data=moons&size=250&rounds=4&keep=pocket", "are kept"),
        ("data=moons&size=250&rule=adaline&batch=mean&rate=0.5&rounds=40", "Converged"),
        (
            "data=moons&size=250&rule=softmax&rounds=8&batch=32&learn=no",
            "least with the fixed biases",
        ),
    ],
)
def test_rarer_sentences_are_true_too(link, words):
    run = train(f"#{link}")
    assert words in " ".join([headline(run, run.verdict), *findings(run, run.verdict)])
    check_claims(run)
