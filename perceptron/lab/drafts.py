"""A draft: settings as they were typed. It is what a form, a link or a saved file holds."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, cached_property
from typing import Any

from perceptron.core.dataset import Dataset
from perceptron.core.fields import Field, declare, parse_all, usable_values
from perceptron.core.method import Targets
from perceptron.core.rule import Rule
from perceptron.data.choices import DATA_CHOICES, TABLE_CHOICES, Choices
from perceptron.data.examples import EXAMPLES
from perceptron.data.gates import outputs_of, truth_table
from perceptron.data.generated import GENERATORS
from perceptron.data.interpreting import Reading, interpret
from perceptron.data.table import Table, check_size
from perceptron.errors import InputError, quoted
from perceptron.i18n import N_, _
from perceptron.jobs import Job
from perceptron.lab.settings import SETTINGS, check_settings, rule_of

OWN = "own"  # The value of `data` when the draft brings a table of its own.

_DATA = Field(
    "data",
    N_("Data"),
    N_("A gate, a truth table's outputs, or an example."),
    place="first",
    locked_by=(),
)
FIELDS = declare(_DATA) | SETTINGS | DATA_CHOICES


@cache
def _example(name: str) -> Table:
    return EXAMPLES[name].table()


def is_built_in(name: str) -> bool:
    """Whether a name is that of a gate, a truth table, an example or generated data."""
    return bool(outputs_of(name)) or name.lower() in (*EXAMPLES, *GENERATORS)


@dataclass(frozen=True)
class Draft:
    """Texts by name, and the user's own table if there is one. It may have errors in it.

    `rule` and `choices` are its typed values, as far as they can be read. Each is parsed once.
    """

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

    @property
    def is_typed_as_outputs(self) -> bool:
        """Whether the data is a gate or a truth table, even one that is mistyped."""
        return self.name not in (*EXAMPLES, *GENERATORS, OWN)

    @cached_property
    def values(self) -> dict[str, Any]:
        """The settings of training that are given."""
        return usable_values(SETTINGS, self.texts)

    @property
    def preset(self) -> str:
        """The value of the setting `rule`."""
        return str(self.values.get("rule", SETTINGS["rule"].default))

    @cached_property
    def rule(self) -> Rule:
        """The rule, without the defaults that follow the data."""
        return rule_of(self.values)

    def rule_for(self, data: Dataset | None) -> Rule:
        """The rule, with those defaults too if the data is known."""
        return self.rule if data is None else rule_of(self.values, data)

    @property
    def takes(self) -> Targets:
        """The targets that its method can learn."""
        return self.rule.method.targets

    @cached_property
    def choices(self) -> Choices:
        """How the table is read and prepared."""
        return Choices(**usable_values(DATA_CHOICES, self.choice_texts()))

    def choice_texts(self) -> dict[str, str]:
        """The choices of columns and classes: the user's, over those of built-in data."""
        given, preset = self.only(DATA_CHOICES), {}
        pair, example = None, EXAMPLES.get(self.name)
        if example and example.columns:
            preset["columns"] = example.columns
        if example and (self.takes.classes == "two" or example.prefers_pair):
            pair = None if self.takes.classes == "all" or "positive" in given else example.pair
        if self.name in GENERATORS and GENERATORS[self.name].has_classes:
            pair = ("0", "1")  # A few points may all be of one class.
        if pair and self._has_its_own_label(given.get("label")) and "classes" not in given:
            preset |= {"negative": pair[0], "positive": pair[1]}
        return preset | given

    def _has_its_own_label(self, label: str | None) -> bool:
        """Whether built-in data's label is its last column still."""
        if label is None:
            return True
        names = _example(self.name).names if self.name in EXAMPLES else ("x1", "x2", "y")
        return label.strip().casefold() in (names[-1], str(len(names)))

    def only(self, names: Collection[str]) -> dict[str, str]:
        """The texts of some of the settings."""
        return {name: text for name, text in self.texts.items() if name in names}

    def changed(self, changes: Mapping[str, str]) -> "Draft":
        """The draft with some settings changed; an empty text gives a setting its default."""
        texts = {name: text for name, text in {**self.texts, **changes}.items() if text.strip()}
        is_own = texts.get("data", "").strip().lower() == OWN
        return replace(self, texts=texts, table=self.table if is_own else None)

    def check(self) -> None:
        """Raise the first error that can be found without reading the data."""
        parse_all(FIELDS, self.texts)
        if "classes" in self.texts and self.takes.classes == "two":
            raise InputError(_("This setting does not apply to the chosen method."), "classes")
        if "size" in self.texts and self.name not in GENERATORS:
            raise InputError(_("Only generated data has a size to choose."), "size")
        check_settings(self.values)

    def source(self) -> Table:
        """The table that `data` stands for."""
        if self.table is not None:
            return self.table
        if outputs := self.outputs:
            return truth_table(outputs, bipolar=self.choices.inputs == "bipolar")
        if self.name in EXAMPLES:
            return _example(self.name)
        if self.name in GENERATORS:
            check_size(rows := self.choices.size + self.fresh_test_rows, 2)
            return GENERATORS[self.name].table(self.rule.seed, rows)
        if self.name == OWN:
            raise InputError(_("This data was too big for a link. Open its saved file instead."))
        message = _(
            "{name} is not a gate, an example, or a truth table of 2, 4, 8, 16, 32 or 64 "
            "zeros and ones."
        )
        raise InputError(message.format(name=quoted(self.texts.get("data", ""))))

    def outline(self) -> Table:
        """That table; but of generated data, only one row."""
        return self.changed({"size": "1", "test": ""}).source()

    @property
    def fresh_test_rows(self) -> int:
        """How many rows are generated only to be tested on."""
        test = self.choices.test
        is_count = isinstance(test, Fraction) and test >= 1
        return int(test or 0) if is_count and self.name in GENERATORS else 0

    def read(self) -> Job[Reading]:
        """The table's rows as numbers, and how they were understood."""
        return interpret(self.source(), self.choices, self.takes)

    def reads_as(self, other: "Draft") -> bool:
        """Whether two drafts have the same reading, so that it need not be made again."""
        names = ["data", "inputs", "test", *TABLE_CHOICES]
        names += ["seed", "size"] if self.name in GENERATORS else []
        same_choices = all(self.texts.get(name) == other.texts.get(name) for name in names)
        same_table = self.table is other.table or self.table == other.table
        return same_choices and same_table and self.takes == other.takes
