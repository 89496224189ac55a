"""What was understood from a table, so that nothing is decided silently."""

from collections.abc import Sequence

from perceptron.data.reading import Reading
from perceptron.errors import quoted
from perceptron.i18n import _, ngettext


def _some(names: Sequence[str]) -> str:
    return ", ".join(map(quoted, names[:6])) + (", …" if len(names) > 6 else "")


def understood(reading: Reading) -> list[str]:
    """The rows, inputs and classes, then whatever was left out."""
    table, columns, data = reading.table, reading.columns, reading.data
    notes = [
        _(
            "{rows}, {inputs}: {names}. Label column: {label}. "
            "Positive class: {positive}. Negative class: {negative}.",
            rows=ngettext("{n} row", "{n} rows", len(data)),
            inputs=ngettext("{n} input", "{n} inputs", data.inputs),
            names=_some(data.names),
            label=quoted(table.names[columns.label]),
            positive=quoted(data.classes[1]),
            negative=_("the others") if reading.against_rest else quoted(data.classes[0]),
        )
    ]
    if len(table.origin.sheets) > 1:
        notes.append(_("Read from the sheet {name}.", name=quoted(table.origin.sheet)))
    if table.origin.skipped:
        lines = ", ".join(map(str, table.origin.skipped))
        notes.append(_("Lines above the table, taken for titles: {lines}.", lines=lines))
    used = {*columns.inputs, columns.label, *columns.ids}
    if unused := [name for i, name in enumerate(table.names) if i not in used]:
        notes.append(_("Columns not used: {names}.", names=_some(unused)))
    if ids := [table.names[i] for i in columns.ids]:
        notes.append(
            _("Not used, as it seems to be a row number or id: {names}.", names=_some(ids))
        )
    if counters := [table.names[i] for i in columns.counters]:
        notes.append(_("Used, though it may be a row number: {names}.", names=_some(counters)))
    if left := len(table.rows) - len(data):
        notes.append(_("Rows of other classes, left out: {n}.", n=f"{left:,}"))
    return notes
