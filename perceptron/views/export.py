"""What is to be exported, and how it should look. formats.py writes it."""

from collections.abc import Sequence
from typing import NamedTuple

from perceptron.core.run import Run
from perceptron.errors import InputError
from perceptron.lab.remedies import Attempt
from perceptron.lab.setups import Setup
from perceptron.lab.viewing import View, grid_for, grid_problem
from perceptron.proof.verdict import Verdict
from perceptron.views.markup import Markup


class Export(NamedTuple):
    """All that an exported file depends on."""

    format: str
    run: Run
    setup: Setup
    view: View  # The step, the table's style, the decimals, and a figure file's parts and words.
    verdict: Verdict | None = None  # Only some formats need it, and only text the attempts.
    attempts: Sequence[Attempt] = ()
    site: str = ""  # The lab's address, if it is known.
    last: int | None = None  # The step at which a table stops.
    notes: bool = True  # Whether text starts with what was assumed about the data.
    language: str = ""  # So that the page writes it again in another.
    image: Markup | None = None  # A figure just as the page has drawn it.

    @property
    def grid(self) -> tuple[int, int] | None:
        """The size of the rows, if they are pictures. One that does not fit is an error."""
        if problem := grid_problem(self.view, self.run.data):
            raise InputError(problem, "grid")
        return grid_for(self.view, self.setup.draft, self.run.data)

    @property
    def judged(self) -> Verdict:
        """The verdict, for a format that needs it."""
        assert self.verdict
        return self.verdict
