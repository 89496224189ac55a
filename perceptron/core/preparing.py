"""Making a dataset ready for training: adding inputs, holding rows out, and scaling."""

import math
from array import array
from collections.abc import Set
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from perceptron.core.dataset import Dataset, Inputs
from perceptron.core.features import Features
from perceptron.errors import InputError
from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress, slices

_PREPARING = Progress(N_("Reading the data"), work=100_000)


def with_extra(data: Dataset, features: Features) -> Job[Dataset]:
    """The data with its extra inputs, which are exact."""
    if not features.extra_count:
        return data
    if data.inputs < 2:
        raise InputError(_("The extra input needs two inputs to multiply."), "extra")
    names = [*data.names, *features.extra_names(data.names)]
    inputs = Inputs(len(names))
    for some in slices(len(data), len(names), 2_000):
        rows = (features.extended(data.row(i)[1:]) for i in range(len(data))[some])
        inputs.add_ratios([Fraction(x).as_integer_ratio() for row in rows for x in row])
        yield _PREPARING
    return replace(inputs.replacing(data, names), features=features)


def holding_out(data: Dataset, rows: Set[int]) -> Dataset:
    """The data with some rows kept for testing."""
    if not 0 < len(rows) < len(data):
        raise InputError(_("That leaves no rows to train on, or none to test on."), "test")
    trained_on = [row for row in range(len(data)) if row not in rows]
    return replace(data.only(trained_on), test=data.only(sorted(rows)))


def standardised(data: Dataset) -> Job[Dataset]:
    """The data in standard deviations from the mean, both of the training rows."""
    means, deviations = [], []
    for i in range(data.inputs):
        column = data.values[i :: data.inputs]
        varies = len(column) and min(column) < max(column)
        mean = math.fsum(column) / len(column) if varies else max(column, default=0)
        squares = math.fsum([(x - mean) * (x - mean) for x in column])
        means.append(mean)
        deviations.append(math.sqrt(squares / len(column)) if varies else 1.0)
        yield _PREPARING
    features = data.features._replace(means=tuple(means), deviations=tuple(deviations))
    test = (yield from scaled(data.test, features)) if data.test else None
    return replace((yield from scaled(data, features)), test=test)


def scaled(data: Dataset, features: Features) -> Job[Dataset]:
    """The data, scaled by the means and deviations that some features have."""
    values, least, reach = array("d"), 1.0, 0.0
    for some in slices(len(data), data.inputs, 8_000):
        rows = (features.scaled(data.floats(i)[1:]) for i in range(len(data))[some])
        new = [float(x) for row in rows for x in row]
        sizes = [abs(x) for x in new if x]
        least, reach = min([least, *sizes]), max([reach, *sizes])
        values.extend(new)
        yield _PREPARING
    scale = scale_for(least)
    return replace(data, values=values, texts={}, scale=scale, reach=reach, features=features)


def scale_for(least: float) -> int:
    """A power of ten that makes a whole number of any float that is at least this large."""
    return int(10 ** max(16 - Decimal(repr(least)).adjusted(), 0))
