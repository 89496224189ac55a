"""Every setting that chooses and prepares the data, declared once."""

from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Literal

from perceptron.core.fields import BINARY_OR_BIPOLAR, fields_of, setting, whole
from perceptron.core.numbers import is_numeral, parse_number, plain
from perceptron.data.cells import class_key
from perceptron.data.table import MOST_ROWS
from perceptron.errors import InputError
from perceptron.i18n import N_, _

_of_table = partial(setting, place="table", locked_by=("data",))
_of_data = partial(setting, place="data", locked_by=("data",))


def _held_out(text: str) -> Fraction | str:
    is_percentage = plain(text).endswith("%")
    numeral = plain(text).removesuffix("%")
    if is_percentage or numeral.startswith("0,"):  # This comma cannot be one of thousands.
        numeral = numeral.replace(",", ".")
    if not is_numeral(numeral):
        return text.strip()
    value = parse_number(numeral) / (100 if is_percentage else 1)
    is_count = value.denominator == 1 and value <= MOST_ROWS and not is_percentage
    if value <= 0 or not (value < 1 or is_count):
        raise InputError(_("Give a share such as 0.3 or 30%, or a whole number of rows."))
    return value


@dataclass(frozen=True, kw_only=True)
class Choices:
    """How a table becomes a dataset. Columns and classes go by the names that the user gave."""

    label: str | None = _of_table(
        None, N_("Label column"), N_("A column's name or number; or several, such as 3,4 or 9-16.")
    )
    columns: str | None = _of_table(
        None, N_("Input columns"), N_("Names, numbers or ranges, such as 1,3-6.")
    )
    words: str | None = _of_table(
        None,
        N_("Columns of words"),
        N_("Input columns to read as words, though they have cells such as 2 or 3rd."),
    )
    case: Literal["ignored", "matters"] | None = _of_table(
        None,
        N_("Letter case"),
        N_("Whether AA, Aa and aa are one word or three."),
        choices={"ignored": N_("is ignored"), "matters": N_("matters")},
    )
    targets: Literal["classes", "numbers"] | None = _of_table(
        None,
        N_("Targets"),
        N_("Whether a label is a class, or a number to train towards."),
        choices={"classes": N_("classes"), "numbers": N_("numbers")},
    )
    positive: str | None = _of_table(
        None, N_("Positive class"), N_("The label that the perceptron should fire for.")
    )
    negative: str | None = _of_table(
        None, N_("Negative class"), N_("With more than two classes; all others by default.")
    )
    classes: str | None = _of_table(
        None, N_("Classes"), N_("For several classes: which ones, and in what order.")
    )
    missing: Literal["stop", "skip"] = _of_table(
        "stop",
        N_("A row with a missing cell"),
        N_("What to do with a row that has an empty cell, a ? or an NA."),
        choices={"stop": N_("is an error"), "skip": N_("is left out")},
    )

    size: int = _of_data(
        100, N_("Points"), N_("How many points to generate."), whole(1, MOST_ROWS), place="first"
    )
    inputs: Literal["binary", "bipolar"] = _of_data(
        "binary",
        N_("A gate's inputs"),
        N_("The numbers that stand for false and true."),
        choices=BINARY_OR_BIPOLAR,
    )
    extra: Literal["none", "product", "quadratic"] = _of_data(
        "none",
        N_("Extra inputs"),
        N_("More inputs, made by multiplying the first two."),
        choices={"none": N_("none"), "product": N_("x1·x2"), "quadratic": N_("x1², x2², x1·x2")},
    )
    scale: Literal["none", "standard"] = _of_data(
        "none",
        N_("Scaling"),
        N_("Subtract each input's mean and divide by its standard deviation."),
        choices={"none": N_("none"), "standard": N_("standardised")},
    )
    test: Fraction | str | None = _of_data(
        None,
        N_("Test rows"),
        N_(
            "Rows that are never trained on: a share such as 0.3 or 30%, a number of rows, "
            "a column that marks them, or a file."
        ),
        _held_out,
    )

    def key(self, cell: str) -> str | None:
        """What the spellings of one class or word share. None if the cell is missing."""
        return class_key(cell, keep_case=self.case == "matters")

    @property
    def test_column(self) -> str | None:
        """The name of the column that marks rows as held out, if one does."""
        return self.test if isinstance(self.test, str) else None


DATA_CHOICES = fields_of(Choices)
TABLE_CHOICES = {name: each for name, each in DATA_CHOICES.items() if each.place == "table"}
CLASS_CHOICES = ("positive", "negative", "classes")
