"""Logic gates and other truth tables."""

import re
from itertools import product

from perceptron.data.table import Table, plain_names

# Outputs for the inputs 00, 01, 10, 11.
GATES = {
    "and": "0001",
    "or": "0111",
    "xor": "0110",
    "nand": "1110",
    "nor": "1000",
    "xnor": "1001",
    "x1": "0011",
    "x2": "0101",
    "not-x1": "1100",
    "not-x2": "1010",
    "x1-and-not-x2": "0010",
    "x2-and-not-x1": "0100",
    "x1-implies-x2": "1101",
    "x2-implies-x1": "1011",
    "false": "0000",
    "true": "1111",
}
COMMON_GATES = ("and", "or", "xor", "nand", "nor", "xnor")


def outputs_of(name: str) -> str | None:
    """The outputs of a gate's name, or of a truth table of 1 to 6 inputs; else None."""
    outputs = GATES.get(name.strip().lower(), name.replace(" ", ""))
    return outputs if re.fullmatch("[01]+", outputs) and len(outputs) in _SIZES else None


_SIZES = {2**inputs for inputs in range(1, 7)}


def truth_table(outputs: str, *, bipolar: bool = False) -> Table:
    """The rows in counting order, with the first input most significant."""
    inputs = len(outputs).bit_length() - 1
    rows = product(("-1" if bipolar else "0", "1"), repeat=inputs)
    return Table.of(plain_names(inputs + 1), [(*x, y) for x, y in zip(rows, outputs, strict=True)])
