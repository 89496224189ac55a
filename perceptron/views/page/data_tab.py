"""The “Your data” tab: ways in, questions, what was understood, and how the table is read."""

from collections.abc import Iterator, Mapping, Sequence

from perceptron.core.notation import clipped
from perceptron.data.choices import TABLE_CHOICES
from perceptron.data.classes import MOST_CLASSES
from perceptron.data.columns import choose_columns, items_in, label_text, listing
from perceptron.data.table import Table
from perceptron.errors import InputError
from perceptron.i18n import _
from perceptron.lab.drafts import Draft
from perceptron.lab.importing import FILE_OPTIONS
from perceptron.lab.state.imports import import_on_show
from perceptron.lab.state.tables import bad_cells, in_view, labels_in_use
from perceptron.lab.state.values import State
from perceptron.views.markup import Child, Markup, h, join
from perceptron.views.page.problems import answer_buttons, problems_of_data
from perceptron.views.page.table_editor import table_editor
from perceptron.views.page.widgets import (
    Part,
    box,
    button,
    checkbox,
    free_text,
    labelled,
    row,
    select,
    text_box,
    undo_buttons,
)
from perceptron.views.text.data_notes import data_notes

_MOST_CHECKBOXES = 40
_MOST_CLASSES = 100


def parts(state: State, site: str) -> Iterator[Part]:
    """The tab's boxes, and what goes in them."""
    draft, waiting, current = in_view(state), state.data.waiting, state.current
    window = state.data.first_row, state.data.first_column, state.error("rows")
    yield Part("data-tab", state.data.pasted, lambda: _layout(state))
    yield Part("data-news", (waiting, state.problems, current), lambda: _news(state))
    to_read = None if waiting and waiting.is_test else draft  # Test rows are read as the data is.
    yield Part("reading", (to_read, current), lambda: _reading(state, to_read) if to_read else None)
    yield Part("picture-size", (current, state.grid), lambda: _picture_size(state))
    yield Part("file-options", (waiting, state.form.file), lambda: _file_options(state))
    yield Part(
        "rows",
        (draft, window, bad_cells(state)),
        lambda: table_editor(state, draft.source()) if draft else None,
    )


def _layout(state: State) -> Markup:
    locked = state.view.locked("data")
    paste = free_text("pasted", state.data.pasted, 2, placeholder="x1,x2,y\n0,1,1")
    file = h.input(type="file", id="file", data_change="file")
    ways = h.div(
        labelled(_("Choose or drop a CSV, text, .xlsx or saved file"), "file", file),
        h.div(
            labelled(_("Or paste rows from a spreadsheet"), "pasted", paste),
            button(_("Use these rows"), "use-pasted"),
            class_="paste",
        ),
    )
    test = h.input(type="file", id="test-file", data_change="file", name="test")
    return h.fieldset(
        None if locked else ways,
        box("data-news", role="status", tabindex=-1),
        box("reading"),
        box("picture-size"),
        box("rows"),
        None if locked else row(button(_("Add a row"), "add-row"), undo_buttons("data")),
        box("file-options"),
        None
        if locked
        else h.details(
            h.summary(_("Test rows from a second file")),
            labelled(_("Its rows are never trained on"), "test-file", test),
        ),
        disabled=locked,
        aria_label=_("Your data"),
    )


def _news(state: State) -> Child:
    news = []
    for problem in problems_of_data(state):
        buttons = answer_buttons(state, problem)
        buttons += [button(_("Reload"), "reload", "data")] if problem.field == "reload" else []
        news.append(h.div(h.p(problem.message, class_=None if buttons else "error"), row(buttons)))
    if state.data.waiting:
        words = _("Your earlier data is still in use.")
        if state.data.waiting.is_test and in_view(state):
            words = _("The table below is the test file's.")
        words = words if news else _("Reading the data") + "…"
        return h.div(
            news, row(h.span(words), button(_("Give up this import"), "give-up")), class_="asking"
        )
    if state.current and state.training.setup:
        return h.p(" ".join(data_notes(state.training.setup)), id="understood")
    return news


def _picture_size(state: State) -> Markup | None:
    """The sizes of picture that have as many pixels as the data has inputs."""
    inputs = state.current.data.given_inputs if state.current else 0
    sizes = [(width, inputs // width) for width in range(2, inputs // 2 + 1) if inputs % width == 0]
    titles = {f"{width}x{height}": f"{width} × {height}" for width, height in sizes}
    if state.grid:
        titles.setdefault("{}x{}".format(*state.grid), "{} × {}".format(*state.grid))
    if not state.grid or state.view.grid == state.grid:  # Some examples are always pictures.
        titles = {"": _("not pictures"), **titles}
    control = select("grid", titles, "{}x{}".format(*state.grid) if state.grid else "")
    return row(labelled(_("The rows as pictures"), "grid", control)) if sizes else None


def _choice(name: str, among: Mapping[str, str], current: str) -> Markup:
    among = {key: clipped(text, 30) for key, text in among.items()}
    among.setdefault(current, clipped(current, 30))
    control = select(f"choose-{name}", among, current, data_input="reading", name=name)
    return labelled(_(TABLE_CHOICES[name].title), f"choose-{name}", control)


def _typed_choice(name: str, text: str, title: str = "") -> Markup:
    field, box_id = TABLE_CHOICES[name], f"type-{name}" if title else f"choose-{name}"
    control = text_box(
        box_id,
        text,
        name=name,
        data_input=None,
        data_change="reading",
        placeholder=None if title else _(field.help),
    )
    return labelled(title or _(field.title), box_id, control)


def _classes(state: State, draft: Draft, label: int) -> Child:
    chosen = dict.fromkeys(TABLE_CHOICES, "") | draft.choice_texts()
    run = None if state.data.waiting else state.current
    if draft.choices.targets == "numbers" or (run and not run.data.classes):
        return None
    if draft.takes.classes == "all":
        return _typed_choice("classes", chosen["classes"])
    if run and len(run.data.classes) == 2:
        chosen["negative"], chosen["positive"] = run.data.classes
    spellings = list(dict.fromkeys(draft.source().column(label, slice(None))))[: 3 * _MOST_CLASSES]
    firsts = {key: each for each in reversed(spellings) if (key := draft.choices.key(each))}
    named = {name: name for name in list(reversed(firsts.values()))[:_MOST_CLASSES]}
    unset = {} if chosen["positive"] else {"": _("choose…")}
    rest = {"": _("the others")} if len(named) > 2 or not chosen["negative"] else {}
    pair = [
        _choice("positive", unset | named, chosen["positive"]),
        _choice("negative", rest | named, chosen["negative"]),
    ]
    if draft.takes.classes == "two" or not 2 < len(named) <= MOST_CLASSES:
        return pair
    if chosen["positive"]:
        every = h.button(
            _("Learn them all"),
            id="every-class",
            name="classes",
            value=listing(named),
            data_action="reading",
        )
        return [*pair, every]
    return [
        _choice("positive", {"": _("none: every class")} | named, ""),
        _typed_choice("classes", chosen["classes"]),
    ]


def inputs_in_use(draft: Draft) -> list[int]:
    """The columns that are inputs, as far as that can be told."""
    table, chosen = draft.source(), draft.choice_texts()
    try:
        marks = chosen.get("test") if chosen.get("test") in table.names else None
        return list(choose_columns(table, chosen.get("label"), chosen.get("columns"), marks).inputs)
    except InputError:
        return [
            i for i, name in enumerate(table.names) if name in items_in(chosen.get("columns", ""))
        ]


def _inputs(draft: Draft, table: Table, labels: Sequence[int]) -> Markup:
    if len(table.names) > _MOST_CHECKBOXES:
        return _typed_choice("columns", draft.choice_texts().get("columns", ""))
    used = inputs_in_use(draft)
    boxes = [
        checkbox(clipped(name, 30), "column", i, i in used, disabled=used == [i])
        for i, name in enumerate(table.names)
        if i not in labels
    ]
    return h.fieldset(h.legend(_(TABLE_CHOICES["columns"].title)), row(boxes))


def _reading(state: State, draft: Draft) -> Markup:
    """The label column, the classes and the inputs."""
    table, labels = draft.source(), labels_in_use(draft)
    several = label_text(table, labels) if len(labels) > 1 else ""
    names = {name: name for name in table.names}
    choices: list[Child] = [_choice("label", names, several or table.names[labels[0]])]
    if len(table.names) > 2 and draft.takes.classes != "all":
        choices.append(_typed_choice("label", several, _("Or several, such as 3,4 or 9-16")))
    if draft.takes.numbers or draft.choices.targets:
        kinds = {key: _(title) for key, title in TABLE_CHOICES["targets"].choices.items()}
        choices.append(
            _choice("targets", {"": _("automatic")} | kinds, draft.choices.targets or "")
        )
    if draft.choices.case:
        kinds = {key: _(title) for key, title in TABLE_CHOICES["case"].choices.items()}
        choices.append(_choice("case", kinds, draft.choices.case))
    if draft.choices.words:
        choices.append(_typed_choice("words", draft.choices.words))
    classes = None if several else _classes(state, draft, labels[0])
    return join(row(choices, classes), _inputs(draft, table, labels))


def _file_options(state: State) -> Child:
    """For a file that was not read as it was meant."""
    file = import_on_show(state)
    if file is None or not file.content:
        return None
    table = file.as_read
    sheets, controls = table.origin.sheets if table else (), []
    for name, field in FILE_OPTIONS.items():
        if name == "encoding" and isinstance(file.content, str):  # Pasted text has none.
            continue
        if among := {key: _(text) for key, text in field.choices.items()} or {s: s for s in sheets}:
            among = {"": _("automatic")} | among
            control = select(
                f"file-{name}", among, file.options.get(name, ""), data_input="reread", name=name
            )
            controls.append(labelled(_(field.title), f"file-{name}", control))
    is_open = bool(file.options or (file.problems and not file.found))
    return h.details(h.summary(_("Read it differently")), row(controls), open=is_open)
