"""The page's sliders, predictions and figures of error are those of the run on show."""

import re
from fractions import Fraction

import numpy as np
import pytest

from perceptron import train
from perceptron.fast.seeds import train_at_once
from perceptron.jobs import finish
from perceptron.lab.starts import try_seeds
from perceptron.lab.state import editing, navigation
from tests.labs import Lab
from tests.oracles import cloud
from tests.pictures import number_in


def sliders(lab):
    """By symbol: the number beside each slider, its name, and where its knob is."""
    pane = re.sub("</?sub>", "", lab.drawn()["hand"])
    found = re.findall(r'<span>(\S+) = (\S+)</span><input.*? name="(\d+)".*? value="(.*?)"', pane)
    return {symbol: (number_in(n), int(name), float(knob)) for symbol, n, name, knob in found}


def prediction(lab, row):
    lab.do(navigation.type_probe, row)
    return re.search('id="prediction".*?>(.*?)</p>', lab.drawn()["hand"])[1].replace("−", "-")


@pytest.mark.parametrize(("write", "symbol", "sign"), [("bias", "b", 1), ("threshold", "θ", -1)])
def test_a_slider_shows_its_number_and_sets_it(write, symbol, sign):
    lab = Lab(f"#data=and&weights=0.5,-1&{write}=0.25&step=0&show=hand")
    values = {"w1": 0.5, "w2": -1, symbol: 0.25}
    for moved, value in ((symbol, "0.75"), ("w1", "-1.5"), (symbol, "-0.5")):
        lab.do(editing.move_weight, sliders(lab)[moved][1], Fraction(value))
        values[moved] = float(value)
        assert {name: (n, knob) for name, (n, _name, knob) in sliders(lab).items()} == {
            name: (n, n) for name, n in values.items()
        }
        net = 2 * values["w1"] - 3 * values["w2"] + sign * values[symbol]
        assert prediction(lab, "2,-3") == f"net = {net:g}, so the output is {int(net >= 0)}."


def test_a_smooth_units_output_is_not_its_class():
    lab = Lab("#data=and&rule=sigmoid&weights=1,1&bias=0&step=0&show=hand")
    output = 1 / (1 + np.exp(-2))
    assert prediction(lab, "1,1") == f"net = 2, so the output is ≈{output:.6g}, and the class is 1."


def test_the_verdict_is_always_that_of_the_run_on_show():
    lab, verdicts = Lab("#data=and"), set()
    for name in ("xor", "or", "xnor"):
        lab.do(editing.choose_data, name)
        verdict = lab.drawn()["verdict"]
        assert verdict == Lab(f"#data={name}").drawn()["verdict"]
        verdicts.add(verdict)
    assert len(verdicts) > 1


def share_wrong(run, data):
    """Under the standard rule."""
    rows = [(data.row(row), data.targets[row]) for row in range(len(data))]
    return np.mean([(np.dot(run.end, x) >= 0) != target for x, target in rows])


NOISY = cloud(40, 2, 0.3)


def test_the_verdicts_test_error_is_a_share_of_the_test_rows():
    run = train(NOISY, test=0.25, rounds=3)
    error = share_wrong(run, run.data.test)
    assert error > 0 and len(run.data) == 3 * len(run.data.test)
    said = re.search(r"(?i)test error\D*([\d.]+)%", run.export("text"))[1]
    assert float(said) == pytest.approx(100 * error, abs=0.05)


def test_each_starts_test_error_is_a_share_of_its_test_rows():
    run = train(NOISY, test=0.25, rounds=3, start="random")
    for trial in finish(try_seeds(run.setup, 4)).trials:
        alone = train(NOISY, test=0.25, rounds=3, start="random", seed=trial.seed)
        assert trial.test_error == pytest.approx(share_wrong(alone, alone.data.test))
        assert trial.error == pytest.approx(share_wrong(alone, alone.data))
        assert trial.test_error > 0
    at_once = finish(train_at_once(run.model, range(run.rule.seed, run.rule.seed + 1)))
    assert at_once[run.rule.seed].test_error == pytest.approx(share_wrong(run, run.data.test))
