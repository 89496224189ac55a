"""Perceptron Lab: a single perceptron, trained exactly, that can say why it failed.

The learning rule is `Rule.updated` in rule.py, and the loop around it is in training.py.
"""

from perceptron.api import Result, train
from perceptron.errors import InputError
from perceptron.estimator import Perceptron
from perceptron.rule import RULES, Rule
from perceptron.run import Run, Step
from perceptron.verdict import Verdict

__all__ = ["RULES", "InputError", "Perceptron", "Result", "Rule", "Run", "Step", "Verdict", "train"]
