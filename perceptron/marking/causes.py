"""Why work is wrong. A slip is named only if it explains every difference that there is."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import islice

from perceptron.marking.comparing import Difference, Follower, fits
from perceptron.marking.conventions import conventions_near
from perceptron.marking.quantities import OF_WEIGHTS
from perceptron.marking.rounding import is_dash, numeral
from perceptron.marking.slips import (
    MINUS_DROPPED,
    NOT_A_NUMBER,
    REVERSED,
    STANDING_STILL,
    at_rate,
    slips_of,
)
from perceptron.marking.student import NO_SLIP, Slip
from perceptron.marking.work import Work

_MOST_UNSEEN = (
    1_000  # Weights, over the steps before its first line. Every slip goes through those.
)
_MOST_NAMED = 3  # If more would do, the numbers say too little about the cause.
_ENOUGH_LINES = 8  # In fewer, some convention or other fits nearly any slip.


def _made_once(work: Work, first: Difference, slips: Sequence[Slip]) -> Iterator[Slip]:
    """The slips that give the first wrong line, if the rest is true or follows from that line."""
    before = Follower(work)
    for number in work.lines:
        if number < first.step:
            before.differences_at(number)

    for slip in slips:
        follower = before.with_slip(slip)
        is_explained = not follower.differences_at(first.step)
        if is_explained and follower.with_slip(NO_SLIP).agrees_from(first.step + 1):
            yield slip

    written, kind = numeral(first.text), first.quantity.kind
    if written is None and kind != "winner" and not is_dash(first.text):
        slip = NOT_A_NUMBER
    elif kind != "winner" and work.rounding.agrees(first.quantity, first.text, -first.expected):
        slip = MINUS_DROPPED if first.expected < 0 else Slip(REVERSED)
    else:
        return
    is_explained = not before.differences_at(first.step, [(first.quantity, first.text)])
    if is_explained and before.agrees_from(first.step + 1):
        yield slip


def _other_rate(work: Work, first: Difference) -> Slip | None:
    """The rate at which the first wrong weight is right, if it has only just begun to move."""
    quantity, written = first.quantity, numeral(first.text)
    if quantity.kind != "weight" or not written or len(work.lines) < 3 or work.maker == "program":
        return None
    start, rate = quantity.times * float(work.course.start[quantity.place]), work.model.rule.rate
    if (
        first.step > 1
        and work.by == "step"
        and work.course.truth(first.step - 1, quantity) != start
    ):
        return None
    times = (written.value - start) / (first.expected - start or math.inf)
    if not 1e-6 < times < 1e6:
        return None
    return at_rate(Fraction(f"{times * rate:.2g}"), rate)


def _other_conventions(works: Sequence[Work], most: int) -> list[Slip]:
    """The nearest that fit, if they differ in at `most` so many settings. No work, no rule."""
    if all(fits(each, STANDING_STILL) for each in works):
        return []
    near = (each for each in conventions_near(works[0].model) if len(each.settings) <= most)
    return list(islice((slip for slip in near if all(fits(each, slip) for each in works)), 1))


def causes_of(works: Sequence[Work], first: Difference) -> list[Slip]:
    """Each slip that would give all of these pieces of work; or else, other conventions."""
    work = works[0]
    first_line = min(each for each in work.lines if each) if first.step else 0
    if (first_line - work.begins_after) * work.model.size > _MOST_UNSEEN:
        return []
    slips = [each for each in slips_of(work.model) if work.maker != "hand" or not each.in_code]
    slips = [each for each in slips if max(work.lines) > 1 or not each.in_loops]
    found = [slip for slip in slips if all(fits(each, slip) for each in works)]
    # A slip that was made once could be anywhere in a round, or in a batch.
    is_placed = work.by in ("step", "update") and first.step > work.begins_after
    is_placed &= not (work.model.rule.in_batches and first.quantity.kind in OF_WEIGHTS)
    if work.maker != "program" and is_placed:
        once = _made_once(work, first, [each for each in slips if not each.in_code])
        found += [Slip(each.message) for each in once]  # No setting makes a slip just once.

    is_long = sum(len(each.lines) for each in works) >= _ENOUGH_LINES
    if not found or (is_long and not any(slip.settings for slip in found)):
        found += _other_conventions(works, most=3 if is_long and not found else 1)
    if not found and (slip := _other_rate(work, first)) and all(fits(w, slip) for w in works):
        found.append(slip)
    by_message: dict[str, Slip] = {}
    for slip in found:
        by_message.setdefault(slip.message, slip)
    return list(by_message.values()) if len(by_message) <= _MOST_NAMED else []
