"""All of a set's files."""

import hashlib
import io
import zipfile
from collections.abc import Mapping

from perceptron.i18n import N_, _
from perceptron.jobs import Job, Progress
from perceptron.lab.assignments.choosing import VariantSet
from perceptron.lab.assignments.records import FILE_NAME, Record, lines_of
from perceptron.views.handouts import canvas, document, handout, moodle, question, web
from perceptron.views.text.tables import csv_of_texts

FILE_NAMES = (
    FILE_NAME,
    "sheets.html",
    "keys.html",
    "sheets.tex",
    "keys.tex",
    "moodle.xml",
    "canvas.zip",
)


def _zipping(files: Mapping[str, bytes]) -> Job[bytes]:
    """Its files have no date, so that the same set gives the same zip."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for done, (name, content) in enumerate(files.items()):
            yield Progress(N_("Writing the file"), done, len(files))
            info = zipfile.ZipInfo(name)
            info.external_attr = 0o644 << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _encoded(texts: Mapping[str, str]) -> dict[str, bytes]:
    return {name: text.encode("utf-8", "replace") for name, text in texts.items()}


def set_files(made: VariantSet, site: str = "") -> Job[dict[str, bytes]]:
    """Those in `FILE_NAMES`."""
    yield Progress(N_("Writing the sheets"), needs="more_stdlib")  # It has the XML reader.

    # Two sets for one course must not end up in one category, nor one replace the other.
    links = "".join(each.link for each in made.variants)
    code = hashlib.sha256(links.encode()).hexdigest()[:6]
    title = handout.title_of(made.variants[0].view)
    bank, ident = f"{' '.join(title.split())[:200]} ({code})", f"perceptron_{code}"

    sheets, keys, latex_sheets, latex_keys, cloze, items = [], [], [], [], [], []
    for done, variant in enumerate(made.variants):
        yield Progress(N_("Writing the sheets"), done, len(made.variants))
        answered = handout.variant_sheet(variant)
        sheet, key = answered.blank(), handout.key(answered, variant.exercise, variant.decimals)
        sheets.append(web.handout_html(sheet))
        keys.append(web.handout_html(key))
        latex_sheets.append(document.handout_latex(sheet))
        latex_keys.append(document.handout_latex(key))
        asked = question.question_of(variant, key)
        cloze.append(moodle.moodle_question(asked))
        items.append(canvas.canvas_item(asked, ident))
    texts = {
        FILE_NAME: csv_of_texts(lines_of([Record.of(each, site) for each in made.variants])),
        "sheets.html": web.web_page(title, sheets),
        "keys.html": web.web_page(f"{title}: {_('answer key')}", keys),
        "sheets.tex": document.document(latex_sheets),
        "keys.tex": document.document(latex_keys),
        "moodle.xml": moodle.moodle_file(bank, cloze),
    }
    package = yield from _zipping(_encoded(canvas.canvas_files(bank, ident, items)))
    return _encoded(texts) | {"canvas.zip": package}


def set_zip(made: VariantSet, site: str = "") -> Job[bytes]:
    """The same as one download."""
    return (yield from _zipping((yield from set_files(made, site))))
