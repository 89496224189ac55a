"""The classic rule against the course program's own logs and figures."""

import json
from pathlib import Path

import pytest

from perceptron import train
from perceptron.data.gates import GATES
from perceptron.jobs import finish
from perceptron.lab.starts import try_seeds
from perceptron.views.text.starts import failures_by_threshold

LOGS = json.loads((Path(__file__).parents[1] / "cases/classic-logs.json").read_text())


@pytest.mark.parametrize("case", LOGS, ids=lambda case: f"{case['table']}-{case['threshold']}")
def test_log_is_the_course_programs_byte_for_byte(command, case):
    start = ["--weights", ",".join(case["weights"]), "--threshold", case["threshold"]]
    more = ["--rule", "classic", "--decay", case["decay"], "--format", "log"]
    assert command("train", case["table"], *start, *more) == case["log"]


def test_the_start_on_which_the_course_program_hangs_is_trained_in_round_10():
    run = train("00000001", rule="classic", weights="-0.084,-0.056,0.654", threshold="0.16")
    assert (run.outcome, run.rounds) == ("trained", 10)


def test_a_printed_start_repeats_its_run():
    for seed in range(20):
        log = train("xor", rule="classic", seed=seed).export("log")
        threshold, weights = (line.partition(": ")[2] for line in log.splitlines()[:2])
        assert (
            train("xor", rule="classic", weights=weights, threshold=threshold).export("log") == log
        )


def test_a_seed_means_the_same_start_for_ever():
    log = train("and", rule="classic", seed=1).export("log")
    assert log.startswith("threshold: 0.135000\nweight: +0.696000 +0.528000\n")


def test_no_rows():
    assert train([], rule="classic").export("log") == "\nNo data to train.\n\n"


def test_it_learns_7_of_the_two_input_gates():
    assert sum(train(gate, rule="classic").outcome == "trained" for gate in GATES) == 7


def starts(gate, count=1000, **texts):
    run = train(gate, rule="classic", **texts)
    return finish(try_seeds(run.setup, count))


@pytest.mark.parametrize(("gate", "mean", "error"), [("and", 4.75, 0.3), ("or", 3.15, 0.2)])
def test_halving_always_trains_in_the_measured_number_of_rounds(gate, mean, error):
    trained = starts(gate).trained
    assert len(trained) == 1000
    assert sum(trial.rounds for trial in trained) / 1000 == pytest.approx(mean, abs=error)


def test_a_constant_rate_fails_on_and_when_the_threshold_is_small():
    batch = starts("and", decay="1")
    assert len(batch.trained) == pytest.approx(742, abs=42)  # Three standard errors.
    failures = [bar.size for bar in failures_by_threshold(batch)]
    assert failures[0] > 0.9 and not any(failures[6:])
    assert len(starts("or", decay="1").trained) == 1000


def test_xor_gives_up_in_the_measured_range():
    batch = starts("xor", 100)
    assert not batch.trained
    assert all(148 <= trial.rounds <= 292 for trial in batch.trials)
