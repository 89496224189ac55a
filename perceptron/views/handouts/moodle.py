"""A set as Moodle XML: one category, with a Cloze question for each variant."""

import re
from collections.abc import Iterable

from perceptron.core.numbers import in_full
from perceptron.marking.tolerances import Accepted
from perceptron.views.handouts.question import Question, as_text, xml_file
from perceptron.views.handouts.web import table_html
from perceptron.views.markup import Markup, h


def _box(cell: Accepted) -> str:
    return f"1:NUMERICAL:={in_full(cell.answer)}:{in_full(cell.tolerance)}"


def _cloze(question: Question) -> str:
    """Moodle looks for boxes between braces, so any other braces are written as entities."""
    boxes = [[Markup(f"<box {_box(cell)}>") for cell in row] for row in question.answers]
    html = question.task + table_html(question.key.table.with_answers(boxes))
    html = html.replace("{", "&#123;").replace("}", "&#125;")
    return re.sub("<box (.*?)>", r"{\1}", html)  # Nobody's text has a tag, as it is escaped.


def moodle_question(question: Question) -> Markup:
    """The whole table, at a mark for each cell."""
    return h.question(
        h.name(h.text(question.name)),
        h.questiontext(h.text(as_text(_cloze(question))), format="html"),
        h.generalfeedback(h.text(as_text(question.feedback)), format="html"),
        h.penalty("0"),
        h.hidden("0"),
        type="cloze",
    )


def moodle_file(title: str, questions: Iterable[Markup]) -> str:
    """In a category's path, a slash that parts no categories is doubled."""
    path = "$course$/top/" + title.replace("/", "//")
    category = h.question(h.category(h.text(path)), type="category")
    return xml_file(h.quiz(Markup("\n".join([category, *questions]))))
