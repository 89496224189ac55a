"""How fast a run is played."""

import math

from perceptron.core.run import Run

MOST_PLAYED = 60  # Moves. A run with more is swept through, unless a speed is chosen.
_SWEEP_MOVES = 100


def seconds_between_moves(speed: str) -> float:
    """For a sweep, or for so many times the usual speed."""
    return 0.07 if speed == "sweep" else 0.8 / float(speed)


def swept(run: Run, step: int) -> int:
    """The next step of a sweep, which shows any run in about a hundred moves.

    Its strides grow, as most is learned early. Those longer than a round land on a round's end.
    """
    along = math.sqrt(step / run.last_step) + 1 / _SWEEP_MOVES
    following, rows = max(round(along * along * run.last_step), step + 1), len(run.data)
    if following - step >= rows:
        following = round(following / rows) * rows
    return min(following, run.last_step)
