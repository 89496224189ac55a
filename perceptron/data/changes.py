"""What else follows when one setting of a set-up is changed in a form."""

from collections.abc import Mapping
from dataclasses import fields

from perceptron.data.setups import OWN, TABLE_CHOICES, Setup
from perceptron.data.table import Table
from perceptron.dataset import Dataset
from perceptron.errors import InputError
from perceptron.fields import Field
from perceptron.numerals import parse_number, written
from perceptron.rule import Rule, Vector
from perceptron.settings import SETTINGS, Settings, parse_settings

CONVENTIONS = [each.name for each in fields(Rule) if each.name != "rate"]
OFFSETS = ["bias", "threshold"]
_FIRST_LOOK = 10_000_000  # About how many multiplications the first run on new data may take.


def problems(declared: Mapping[str, Field], texts: Mapping[str, str]) -> dict[str, str]:
    """What is wrong with each text that cannot be used."""
    found = {}
    for name, text in texts.items():
        try:
            if name in declared and text.strip():
                declared[name].parse(text)
        except InputError as error:
            found[name] = str(error)
    return found


def usable_settings(setup: Setup) -> Settings:
    """The settings as far as they can be read, for drawing a form that has errors in it."""
    unusable = {*problems(SETTINGS, setup.texts), *(["bias"] * ("threshold" in setup.texts))}
    return parse_settings(
        {k: text for k, text in setup.only(SETTINGS).items() if k not in unusable}
    )


def with_setting(setup: Setup, name: str, text: str) -> Setup:
    """A new rule brings its own conventions, and a typed bias or threshold follows the notation."""
    if name == "rule":
        setup = setup.changed(dict.fromkeys(CONVENTIONS, ""))
    setup = setup.changed({name: text})
    without = setup.changed(dict.fromkeys(OFFSETS, ""))
    wanted = usable_settings(without).rule.write
    if name in OFFSETS and name != wanted and "write" not in setup.texts:
        return setup.changed({"write": name})  # So that emptying the field does not rename it.
    typed = [each for each in OFFSETS if each in setup.texts]
    if name in ("rule", "write") and len(typed) == 1 and typed != [wanted]:
        if problems(SETTINGS, {wanted: (old := setup.texts[typed[0]])}):
            return without.changed({wanted: old})
        return without.changed({wanted: written(-parse_number(old))})
    return setup


def with_data(setup: Setup, name: str, table: Table | None = None) -> Setup:
    """The same settings on other data, without the choices that belonged to the old table."""
    cleared = dict.fromkeys([*TABLE_CHOICES, *(["inputs"] * (name == OWN))], "")
    return Setup(setup.changed(cleared | {"data": name}).texts, table)


def fitted(setup: Setup, data: Dataset) -> Setup:
    """The set-up made ready for new data: no weights that do not fit, and no hours of training."""
    weights = usable_settings(setup).weights
    if weights and len(weights) not in (data.inputs, data.given_inputs):
        setup = setup.changed({"weights": ""})
    affordable = _FIRST_LOOK // (len(data) * (data.inputs + 8) + 1)
    if "rounds" not in setup.texts and affordable < 1000:
        rounds = next((each for each in (500, 200, 100, 50) if each <= affordable), 20)
        setup = setup.changed({"rounds": str(rounds)})
    return setup


def starting_from(setup: Setup, rule: Rule, w: Vector) -> Setup:
    """The set-up with this bias and these weights as its start."""
    start = {"weights": ",".join(map(written, w[1:])), rule.write: written(rule.offset(w))}
    return setup.changed(dict.fromkeys(OFFSETS, "") | start)
