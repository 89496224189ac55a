"""With no other setting, a network learns. And each book's example gives the book's numbers."""

import numpy as np
import pytest

from perceptron import train
from perceptron.lab.lessons import lessons
from tests.opening import opened


@pytest.mark.parametrize("data", ["xor", pytest.param("moons", marks=pytest.mark.slow)])
@pytest.mark.parametrize("activation", ["sigmoid", "tanh", "bipolar-sigmoid", "relu"])
def test_each_activation_learns_from_10_of_12_seeds(activation, data):
    runs = [train(data, rule="network", activation=activation, seed=n) for n in range(1, 13)]
    assert sum(run.errors == 0 for run in runs) >= 10


def test_the_sine_is_fitted_far_better_than_by_a_line():
    assert train("sine", rule="network").mse < 0.015 < 0.1 < train("sine", rule="adaline").mse


def test_the_digits_are_read():
    run = train("digits", rule="network", test=0.3)
    assert run.kept.test_score <= 0.07 * len(run.data.test)


def test_softmax_learns_every_class():
    run = train("digits", rule="softmax", test=0.3)
    assert run.model.outputs == 10 and run.kept.test_score <= 0.07 * len(run.data.test)
    assert train("iris", rule="softmax", rounds=1).model.outputs == 3


def test_a_lesson_learns_the_spirals():
    [lesson] = [each for each in lessons() if "spiral" in each.link]
    assert train("#" + lesson.link).errors == 0


@pytest.mark.parametrize("gap", ["", " "])
def test_the_8_3_8_encoder_is_learned_from_pasted_rows(gap):
    rows = [gap.join(row) for row in np.eye(8, dtype=int).astype(str)]
    text = "\n".join(f"{row} → {row}" for row in rows)
    run = opened(text, rule="network", hidden=3)
    assert run.model.shape.sizes == (8, 3, 8) and run.errors == 0


@pytest.mark.parametrize(("activation", "rate"), [("sigmoid", 4), ("relu", 0.25)])
def test_a_released_network_keeps_its_shape_and_rounds(activation, rate):
    run = train("moons", rule="network", activation=activation, rate=None if rate == 4 else rate)
    assert (run.rule.hidden, run.rule.rate, run.rounds) == ((4,), rate, 400)


@pytest.mark.parametrize(
    ("book", "printed"),
    [
        (
            "mazur",
            "0.149780716 0.19956143 0.35 0.24975114 0.29950229 0.35 "
            "0.35891648 0.408666186 0.6 0.511301270 0.561370121 0.6",
        ),
        ("hagan-11", "-0.265 -0.475 -0.420 -0.140 0.171 -0.0772 0.732"),
        ("han-kamber", "0.192 0.4 -0.508 -0.408 -0.306 0.1 0.194 0.194 -0.261 -0.138 0.218"),
        ("ng", "199.9929 100.0116"),
        ("zurada", "0.947 -0.930 0.016 0.505 0"),
    ],
)
def test_a_book_gives_its_printed_weights(book, printed):
    ours = np.concatenate(train(book=book).units)
    for value, text in zip(ours, printed.split(), strict=True):
        places = max(len(text.partition(".")[2]), 3)
        assert value == pytest.approx(float(text), abs=10**-places)
