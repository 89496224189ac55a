"""A set as QTI 1.2, for Canvas: a quiz whose one group draws one of the variants.

A numerical question takes a single number, so each asks for the one that says most about the work.
"""

from collections.abc import Iterable

from perceptron.core.numbers import in_full
from perceptron.i18n import _
from perceptron.views.handouts.question import Question, as_text, xml_file
from perceptron.views.handouts.web import table_html
from perceptron.views.markup import Markup, h
from perceptron.views.text.typesetting import typeset

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"


def _material(html: str) -> Markup:
    return h.material(h.mattext(as_text(html), texttype="text/html"))


def _field(label: str, entry: str) -> Markup:
    return h.qtimetadatafield(h.fieldlabel(label), h.fieldentry(entry))


def _place_asked(question: Question) -> int:
    """Of the last step's cells. On a sheet without weights, it is the last sum or δ."""
    variant = question.variant
    columns, weight = [variant.exercise.columns[i] for i in variant.asked], variant.telling_weight
    places = [i for i, each in enumerate(columns) if weight and each.weight == weight]
    return (places or [i for i, each in enumerate(columns) if each.kind in ("net", "delta")])[-1]


def _processing(question: Question, place: int) -> Markup:
    answer, tolerance = question.answers[-1][place]
    within = h.and_(
        h.vargte(in_full(answer - tolerance), respident="response1"),
        h.varlte(in_full(answer + tolerance), respident="response1"),
    )
    return h.resprocessing(
        h.outcomes(h.decvar(maxvalue=100, minvalue=0, varname="SCORE", vartype="Decimal")),
        h.respcondition(
            h.conditionvar(h.other()),
            h.displayfeedback(feedbacktype="Response", linkrefid="general_fb"),
            continue_="Yes",
        ),
        h.respcondition(
            h.conditionvar(h.or_(h.varequal(in_full(answer), respident="response1"), within)),
            h.setvar(100, action="Set", varname="SCORE"),
            continue_="No",
        ),
    )


def canvas_item(question: Question, ident: str) -> Markup:
    """The sheet, and a box for that number."""
    place, table = _place_asked(question), question.key.table
    ask = _(
        "Work the table out on paper. What is {name} in the row of step {n}?",
        name=table.rows[0][table.given + place],
        n=table.rows[-1][0],
    )
    box = h.render_fib(h.response_label(ident="answer1"), fibtype="Decimal")
    fields = _field("question_type", "numerical_question"), _field("points_possible", "1")
    return h.item(
        h.itemmetadata(h.qtimetadata(fields)),
        h.presentation(
            _material(question.task + table_html(table.blank()) + h.p(h.b(typeset(ask)))),
            h.response_str(box, ident="response1", rcardinality="Single"),
        ),
        _processing(question, place),
        h.itemfeedback(h.flow_mat(_material(question.feedback)), ident="general_fb"),
        ident=f"{ident}_{question.variant.number}",
        title=question.name,
    )


def canvas_files(title: str, ident: str, items: Iterable[Markup]) -> dict[str, str]:
    """The package's files. Canvas replaces a quiz that has the same `ident`."""
    one = h.selection(h.selection_number(1), h.selection_extension(h.points_per_item(1)))
    group = h.section(
        h.selection_ordering(one), Markup("\n".join(items)), ident=f"{ident}_group", title=title
    )
    quiz = h.assessment(h.section(group, ident="root_section"), ident=ident, title=title)
    path = f"{ident}/{ident}.xml"
    resource = h.resource(h.file(href=path), identifier=ident, type="imsqti_xmlv1p2")
    manifest = h.manifest(
        h.organizations(), h.resources(resource), identifier=f"{ident}_manifest", xmlns=_PACKAGE
    )
    return {
        "imsmanifest.xml": xml_file(manifest),
        path: xml_file(h.questestinterop(quiz, xmlns=_QTI)),
    }
