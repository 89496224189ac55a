"""Problems that offer answers, as messages with buttons."""

from collections.abc import Sequence

from perceptron.data.choices import TABLE_CHOICES
from perceptron.errors import Answer, Problem
from perceptron.lab.changes import with_settings
from perceptron.lab.state.locks import allows
from perceptron.lab.state.values import State
from perceptron.views.markup import Markup
from perceptron.views.page.widgets import button


def problems_of_data(state: State) -> Sequence[Problem]:
    """What is wrong or unclear about the table in view."""
    if state.data.waiting:
        return state.data.waiting.problems
    return [each for each in state.problems if each.field in ("data", *TABLE_CHOICES)]


def answers_on_show(state: State) -> list[Answer]:
    """The answers to the waiting import's problems, or to the draft's where the locks allow."""
    if state.data.waiting:
        return [answer for problem in state.data.waiting.problems for answer in problem.answers]
    answers = [answer for problem in state.problems for answer in problem.answers]
    return [each for each in answers if allows(state, with_settings(state.draft, each.changes))]


def answer_buttons(state: State, problem: Problem) -> list[Markup]:
    """A button for each of a problem's answers. The likeliest stands out."""
    every = answers_on_show(state)
    own = [every.index(answer) for answer in problem.answers if answer in every]
    return [button(every[i].title, "answer", i, class_=i == own[0] and "primary") for i in own]
