"""A set-up: all that a run depends on, as text. It is what a link or a saved file holds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache

from perceptron.data.columns import listing
from perceptron.data.examples import EXAMPLES
from perceptron.data.gates import outputs_of, truth_table
from perceptron.data.reading import Reading, reading
from perceptron.data.table import Table
from perceptron.errors import InputError, quoted
from perceptron.fields import Field, declare, parse_all
from perceptron.i18n import N_, _
from perceptron.jobs import Job
from perceptron.settings import BINARY_OR_BIPOLAR, SETTINGS, Settings, parse_settings

OWN = "own"  # The value of `data` when the set-up brings a table of its own.

TABLE_CHOICES = declare(
    Field("label", N_("Label column"), N_("A column's name or number; the last by default.")),
    Field("columns", N_("Input columns"), N_("Names or numbers, with commas between them.")),
    Field("positive", N_("Positive class"), N_("The label that the perceptron should fire for.")),
    Field(
        "negative", N_("Negative class"), N_("With more than two classes; all others by default.")
    ),
)
DATA_CHOICES = TABLE_CHOICES | declare(
    Field(
        "inputs",
        N_("A gate's inputs"),
        N_("The numbers that stand for false and true."),
        choices=BINARY_OR_BIPOLAR,
        default="binary",
    ),
    Field(
        "extra",
        N_("Extra input"),
        N_("One more input: the first times the second."),
        choices={"none": N_("none"), "product": N_("x1·x2")},
        default="none",
    ),
)
FIELDS = (
    declare(Field("data", N_("Data"), N_("A gate, a truth table's outputs, or an example.")))
    | SETTINGS
    | DATA_CHOICES
)


@cache
def _example(name: str) -> Table:
    return EXAMPLES[name].table()


@dataclass(frozen=True)
class Setup:
    """Settings by name, as they were typed, and the user's own table if there is one."""

    texts: Mapping[str, str]
    table: Table | None = None

    @property
    def name(self) -> str:
        """The name of the data."""
        return self.texts.get("data", "").strip().lower()

    @property
    def outputs(self) -> str | None:
        """The outputs, if the data is a truth table."""
        return outputs_of(self.name)

    def only(self, fields: Mapping[str, Field]) -> dict[str, str]:
        """The texts of some of the settings."""
        return {name: text for name, text in self.texts.items() if name in fields}

    def changed(self, changes: Mapping[str, str]) -> "Setup":
        """The set-up with some settings changed; an empty text gives a setting its default."""
        texts = {name: text for name, text in {**self.texts, **changes}.items() if text.strip()}
        return replace(self, texts=texts, table=self.table if texts.get("data") == OWN else None)

    def settings(self) -> Settings:
        """The settings of training, checked."""
        parse_all(FIELDS, self.texts)
        return parse_settings(self.only(SETTINGS))

    def source(self) -> Table:
        """The table that `data` stands for."""
        if self.table is not None:
            return self.table
        if outputs := self.outputs:
            bipolar = parse_all(DATA_CHOICES, self.only(DATA_CHOICES))["inputs"] == "bipolar"
            return truth_table(outputs, bipolar=bipolar)
        if self.name in EXAMPLES:
            return _example(self.name)
        if self.name == OWN:
            raise InputError(_("This data was too big for a link. Open its saved file instead."))
        raise InputError(
            _(
                "{name} is not a gate, an example, or a truth table of 2, 4, 8, 16, 32 or 64 "
                "zeros and ones.",
                name=quoted(self.texts.get("data", "")),
            )
        )

    def choices(self) -> dict[str, str]:
        """The choices of columns and classes: the user's, over an example's own."""
        given = self.only(DATA_CHOICES)
        preset = dict(EXAMPLES[self.name].choices) if self.name in EXAMPLES else {}
        if "positive" in given:
            preset.pop("negative", None)
        return preset | given

    def reading(self) -> Job[Reading]:
        """The dataset, and how it was understood."""
        return reading(self.source(), parse_all(DATA_CHOICES, self.choices()))

    def pinned(self, reading: Reading) -> "Setup":
        """The set-up with a guess about id columns written down, so that a link repeats it."""
        return (
            self.changed({"columns": listing(reading.input_names)}) if reading.columns.ids else self
        )

    def editable(self, reading: Reading) -> "Setup":
        """The same data as the user's own table, with the choices that no edit should change."""
        negative, positive = reading.data.classes
        choices = {
            "columns": listing(reading.input_names),
            "positive": positive,
            "negative": negative,
        }
        if reading.columns.label != len(reading.table.names) - 1:
            choices["label"] = reading.table.names[reading.columns.label]
        return Setup(self.changed({"data": OWN, "inputs": "", **choices}).texts, reading.table)
