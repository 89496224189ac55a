"""Every setting of a training run, declared once."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from fractions import Fraction

from perceptron.errors import InputError
from perceptron.fields import (
    Field,
    above_zero,
    declare,
    numbers,
    parse_all,
    share,
    whole,
    zero_or_more,
)
from perceptron.i18n import N_, _
from perceptron.numerals import parse_number
from perceptron.rule import RULES, Rule

MOST_ROUNDS = 100_000
DEFAULT_SEED = 9  # From this start, AND and OR each take a few rounds that are easy to follow.
LARGEST_SEED = 2**32 - 1
BINARY_OR_BIPOLAR = {"binary": N_("0 and 1"), "bipolar": N_("-1 and +1")}

# A field with no default takes its value from the chosen rule.
SETTINGS = declare(
    Field(
        "rule",
        N_("Rule"),
        N_("A named set of conventions. Each of them can be changed by itself."),
        choices={
            "standard": N_("standard: labels 0 and 1"),
            "bipolar": N_("bipolar: labels -1 and +1"),
            "fixed": N_("fixed: threshold not learned"),
            "sklearn": N_("sklearn: as scikit-learn"),
            "classic": N_("classic: the course program"),
        },
        default="standard",
    ),
    Field("weights", N_("Starting weights"), N_("One for each input, such as 0.3, -0.1."), numbers),
    Field("threshold", N_("Threshold"), N_("The threshold to start from."), parse_number),
    Field("bias", N_("Bias"), N_("The bias to start from: minus the threshold."), parse_number),
    Field("rate", N_("Learning rate"), N_("The size of an update; above 0."), above_zero),
    Field(
        "labels",
        N_("Labels"),
        N_("The numbers that stand for the two classes."),
        choices=BINARY_OR_BIPOLAR,
    ),
    Field(
        "tie",
        N_("When net is exactly 0"),
        N_("What a row on the boundary outputs."),
        choices={
            "positive": N_("output the positive class"),
            "negative": N_("output the negative class"),
            "mistake": N_("count it as a mistake"),
        },
    ),
    Field(
        "update",
        N_("Update"),
        N_("What a mistake adds to the weights."),
        choices={"error": N_("rate × (t − o) × x"), "target": N_("rate × t × x, with t = ±1")},
    ),
    Field(
        "learn",
        N_("The threshold is"),
        N_("Whether the threshold is learned along with the weights."),
        choices={"yes": N_("learned"), "no": N_("fixed")},
    ),
    Field(
        "write",
        N_("Written as"),
        N_("Whether tables and formulas show a bias or a threshold."),
        choices={"bias": N_("a bias b"), "threshold": N_("a threshold θ")},
    ),
    Field(
        "margin",
        N_("Margin"),
        N_("Also update on a right answer whose net is this close to 0."),
        zero_or_more,
    ),
    Field(
        "decay",
        N_("Decay"),
        N_("Multiplies the rate when the weights repeat; 1 keeps it constant."),
        share,
    ),
    Field(
        "start",
        N_("Start from"),
        N_("Where the numbers come from that are not typed."),
        choices={"zero": N_("zero"), "random": N_("random numbers")},
    ),
    Field(
        "order",
        N_("Row order"),
        N_("The order in which a round visits the rows."),
        choices={"given": N_("as given"), "shuffled": N_("shuffled each round")},
    ),
    Field(
        "seed",
        N_("Seed"),
        N_("Fixes the random start and the shuffling."),
        whole(0, LARGEST_SEED),
        default=DEFAULT_SEED,
    ),
    Field(
        "rounds",
        N_("Round limit"),
        N_("The most passes through the rows."),
        whole(1, MOST_ROUNDS),
        default=1000,
    ),
    Field(
        "stop",
        N_("Trained after"),
        N_("The round with which a successful run ends."),
        choices={
            "clean": N_("a round with no update"),
            "correct": N_("a round that leaves no row wrong"),
        },
    ),
    Field(
        "repeat",
        N_("In a cycle"),
        N_("What happens when the weights repeat at a constant rate."),
        choices={"stop": N_("stop"), "continue": N_("go on to the round limit")},
    ),
    Field(
        "numbers",
        N_("Arithmetic"),
        N_("Exact as on paper, or rounded as in a program."),
        choices={
            "exact": N_("exact"),
            "float32": N_("32-bit floats"),
            "float64": N_("64-bit floats"),
        },
    ),
)


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Everything but the data that a run depends on."""

    rule: Rule
    weights: tuple[Fraction, ...] | None
    bias: Fraction | None
    seed: int
    rounds: int


def parse_settings(texts: Mapping[str, str]) -> Settings:
    """Settings from their text, as in flags or a link.

    >>> parse_settings({"rule": "fixed", "threshold": "0.2"}).bias
    Fraction(-1, 5)
    """
    given = parse_all(SETTINGS, texts)
    bias, threshold = given["bias"], given["threshold"]
    if bias is not None and threshold is not None:
        raise InputError(_("Give a bias or a threshold, not both."), "bias")
    if threshold is not None:
        bias, given["write"] = -threshold, given["write"] or "threshold"
    elif bias is not None:
        given["write"] = given["write"] or "bias"
    changes = {each.name: given[each.name] for each in fields(Rule) if given[each.name] is not None}
    return Settings(
        rule=replace(RULES[given["rule"]], **changes),
        weights=given["weights"],
        bias=bias,
        seed=given["seed"],
        rounds=given["rounds"],
    )
