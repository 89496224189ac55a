"""Using the package from Python: data frames, links, pickles and imports."""

import pickle
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from perceptron import Perceptron, train
from perceptron.learners import perceptron as learner

pytestmark = pytest.mark.filterwarnings("ignore")
FRAME = pd.DataFrame({"a": [0.5, 1, 2, 3], "b": [3, 0, 1, 2], "y": ["low", "low", "high", "high"]})
X, Y = FRAME[["a", "b"]], FRAME["y"]


def test_train_takes_a_data_frame_its_names_and_a_link():
    run = train(FRAME)
    assert run.data.names == ("a", "b") and len(run.data) == 4
    assert train(FRAME.to_numpy(), names=FRAME.columns).end == run.end
    assert train("https://a.example/lab/" + run.link).end == run.end


def test_a_run_and_an_estimator_can_be_pickled():
    run = train("xor", rule="network")
    assert pickle.loads(pickle.dumps(run)).export("csv") == run.export("csv")
    assert pickle.loads(pickle.dumps(Perceptron().fit(X, Y))).predict(X).tolist() == list(Y)


def test_the_start_is_not_a_step():
    assert [step.number for step in train("and").steps(0, 2)] == [1, 2]


def test_float64_leaves_its_inputs_as_they_are():
    run = train([[0.10490011715303971, 1], [-1, 0]], rule="sklearn", numbers="float64")
    assert next(run.steps()).x[1] == 0.10490011715303971


def python(code):
    return subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout


def test_a_hand_sized_run_imports_no_numpy():
    code = """import perceptron, sys
for rule in perceptron.RULES:
    for data in ("xor", "iris"):
        run = perceptron.train(data, rule=rule, rounds=3)
        run.export("text"), run.export("html")
print("numpy" in sys.modules)"""
    assert python(code) == "False\n"


def test_the_first_learner_runs_alone():
    source = Path(learner.__file__).read_text("utf-8")
    assert python(source) == "[-3, 2, 1]\n" and "import perceptron" not in source
