"""What was understood from a table, so that nothing is decided silently."""

from collections.abc import Iterable

from perceptron.data.columns import id_columns
from perceptron.data.interpreting import Reading
from perceptron.data.table import Origin
from perceptron.data.words import Words
from perceptron.errors import quoted, some
from perceptron.i18n import _, ngettext
from perceptron.lab.setups import Setup

_MOST_CODINGS = 6


def data_notes(setup: Setup) -> list[str]:
    """The rows, inputs and targets, then whatever was assumed or left out."""
    reading, data = setup.reading, setup.data
    table, labels = reading.table, reading.columns.labels
    summary = ngettext(
        "{rows}, {inputs}: {names}. Label column: {label}.",
        "{rows}, {inputs}: {names}. Label columns: {label}.",
        len(labels),
        rows=ngettext("{n} row", "{n} rows", len(data)),
        inputs=ngettext("{n} input", "{n} inputs", data.inputs),
        names=some(map(quoted, data.names)),
        label=some(map(quoted, data.label_names)),
    )
    if not table.origin.header and len(labels) == 1:
        summary += " " + _("There is no header, and the label is column {n}.", n=labels[0] + 1)
    notes = [f"{summary} {_classes(reading)}", *_codings(reading.words.values())]
    notes += [*_about_the_file(table.origin), *_unused(reading)]
    if data.test:
        notes.append(_("Rows held out for testing: {n}.", n=f"{len(data.test):,}"))
    if reading.skipped:
        notes.append(_("Rows with a missing cell, left out: {n}.", n=f"{reading.skipped:,}"))
    if left := len(table.rows) - len(reading.data) - reading.skipped:
        notes.append(_("Rows of other classes, left out: {n}.", n=f"{left:,}"))
    return notes


def _classes(reading: Reading) -> str:
    classes = reading.data.classes
    if not classes:
        return _("The targets are numbers.")
    if reading.data.codes:
        return _("Each has two classes, and an output of its own.")
    if len(classes) > 2:
        return _("Classes: {names}.", names=some(map(quoted, classes), 12))
    negative = _("the others") if reading.against_rest else quoted(classes[0])
    return _(
        "Positive class: {positive}. Negative class: {negative}.",
        positive=quoted(classes[1]),
        negative=negative,
    )


def _codings(columns: Iterable[Words]) -> list[str]:
    """How words became numbers. Columns with the same words share a sentence."""
    alike: dict[tuple[str, ...], list[Words]] = {}
    for words in columns:
        alike.setdefault(tuple(words.spellings), []).append(words)
    notes = []
    for spellings, group in list(alike.items())[:_MOST_CODINGS]:
        names = some(quoted(words.name) for words in group)
        if len(spellings) > 2:
            message = _(
                "In {names}, each word has an input that is 1 for it and 0 otherwise: {words}."
            )
            notes.append(message.format(names=names, words=some(map(quoted, spellings))))
        else:
            codes = some(f"{quoted(word)} = {group[0].coded(word)[0]}" for word in spellings)
            notes.append(_("Words as numbers in {names}: {codes}.", names=names, codes=codes))
    if rest := [words.name for group in list(alike.values())[_MOST_CODINGS:] for words in group]:
        notes.append(
            _("The words in {names} are inputs of 0 and 1 too.", names=some(map(quoted, rest)))
        )
    return notes


def _about_the_file(origin: Origin) -> list[str]:
    notes = []
    if origin.encoding not in ("", "utf-8"):
        notes.append(_("Read in the encoding {name}.", name=origin.encoding))
    if len(origin.sheets) > 1:
        notes.append(_("Read from the sheet {name}.", name=quoted(origin.sheet)))
    if origin.skipped:
        notes.append(
            _("Lines taken for comments or titles: {lines}.", lines=some(origin.skipped, 12))
        )
    if origin.beside:
        notes.append(
            _("Cells beside the table, taken for notes: {cells}.", cells=some(origin.beside))
        )
    return notes


def _unused(reading: Reading) -> list[str]:
    table, columns = reading.table, reading.columns
    used = {*columns.inputs, *columns.labels, columns.test}
    unused = [i for i in range(len(table.names)) if i not in used]
    ids = [table.names[i] for i in id_columns(table) if i in unused] if unused else []
    others = [table.names[i] for i in unused if table.names[i] not in ids]
    messages = [
        (_("Not used, as it seems to be a row's name, number or id: {names}."), ids),
        (_("Columns not used: {names}."), others),
    ]
    return [message.format(names=some(map(quoted, names))) for message, names in messages if names]
