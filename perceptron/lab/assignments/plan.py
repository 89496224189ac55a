"""What an instructor asks of a set of variants. The flags and the page's fields follow from it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from perceptron.core.fields import fields_of, parse_all, setting, whole
from perceptron.core.rule import LARGEST_SEED
from perceptron.i18n import N_
from perceptron.marking.exercise import MOST_STEPS

MOST_VARIANTS = 1_000


@dataclass(frozen=True, kw_only=True)
class Plan:
    """None leaves a choice to the class list or the set-up."""

    count: int | None = setting(
        None, N_("Variants"), N_("How many variants, up to 1,000."), whole(1, MOST_VARIANTS)
    )
    steps: int | None = setting(
        None, N_("Steps"), N_("How many steps each one asks for."), whole(1, MOST_STEPS)
    )
    seed: int | None = setting(
        None, N_("Seed"), N_("The same seed gives the same set."), whole(0, LARGEST_SEED)
    )
    vary: Literal["start", "rows"] = setting(
        "start",
        N_("Each has its own"),
        N_("What differs between variants. Rows that are unfit for paper always do."),
        choices={"start": N_("starting weights"), "rows": N_("rows and starting weights")},
    )
    ties: Literal["no", "yes", "any"] = setting(
        "no",
        N_("Ties"),
        N_("Whether a net falls exactly where the output changes: never, in each, or by chance."),
        choices={"no": N_("in none"), "yes": N_("in each"), "any": N_("by chance")},
    )

    @classmethod
    def of(cls, texts: Mapping[str, str]) -> "Plan":
        """The plan that was typed."""
        return cls(**parse_all(PLAN_FIELDS, texts))


PLAN_FIELDS = fields_of(Plan)
