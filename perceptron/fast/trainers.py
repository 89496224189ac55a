"""Which speed-up holds for which trainer."""

from perceptron.core.trainer import Trainer
from perceptron.fast.batches import BatchTrainer
from perceptron.fast.blocks import BlockTrainer
from perceptron.fast.lone_unit import LoneUnit
from perceptron.fast.matrices import ArrayScoring, MatrixTrainer
from perceptron.fast.skipping import ClassSkipping, Skipping
from perceptron.fast.summing import ClassSumming, HebbSumming, Summing
from perceptron.fast.supported import supports

_QUICKEST_FIRST = (
    HebbSumming,
    Summing,
    Skipping,
    ClassSumming,
    ClassSkipping,
    BlockTrainer,
    BatchTrainer,
    MatrixTrainer,
    ArrayScoring,
)
_LARGEST_UNIT = 10**80  # Past this, working numbers could overflow a float.


def quickest(plain: Trainer) -> Trainer:
    """The first trainer that holds for a plain one's settings and learner."""
    if plain.numbers.unit > _LARGEST_UNIT or plain.data.reach > 1e60:
        return plain
    for kind in _QUICKEST_FIRST:
        if supports(kind.supported, plain.rule) and kind.holds_for(plain):
            return kind.like(plain)
    return LoneUnit.like(plain)
