"""Events under “Assign”: making a set of variants."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from perceptron.lab.state.sharing import shared_texts
from perceptron.lab.state.values import State
from perceptron.lab.viewing import View

if TYPE_CHECKING:  # These are loaded when the tab is first used.
    from perceptron.lab.assignments.choosing import VariantSet


def with_assigning(state: State, /, **changes: Any) -> State:
    """The state with other choices for a set, or other results of making one."""
    return replace(state, assigning=replace(state.assigning, **changes))


def type_plan(state: State, texts: Mapping[str, str]) -> State:
    """Some of a set's choices are typed, or taken from an offer."""
    return with_assigning(state, texts={**state.assigning.texts, **texts}, problems=())


def type_names(state: State, text: str) -> State:
    """The class list is typed, or has been read from a file."""
    return with_assigning(state, names=text, names_file=None, problems=())


def is_class_list(names: Sequence[str]) -> bool:
    """Whether some files could be one."""
    is_table = len(names) == 1 and names[0].lower().endswith((".txt", ".csv", ".tsv", ".xlsx"))
    return is_table and not names[0].startswith("variants")


def sheet_view(state: State) -> View:
    """A sheet's words are those under “Share”, and its style that of the step table."""
    texts = {**state.view.texts, **shared_texts(state)}
    return View({name: texts.get(name, "") for name in ("title", "note", "table", "decimals")})


def set_subject(state: State) -> object:
    """All that a set depends on."""
    assigning = state.assigning
    return state.draft, assigning.texts, assigning.names, sheet_view(state)


def ask_for_set(state: State) -> State:
    """A set is to be made, from the choices as they are now."""
    return with_assigning(
        state, subject=set_subject(state), made=None, problems=(), wants_zip=False
    )


def is_set_current(state: State) -> bool:
    """Whether nothing has changed since a set was last asked for."""
    return state.assigning.subject == set_subject(state)


def set_on_show(state: State) -> "VariantSet | None":
    """The set, for as long as it is that of the choices on show."""
    return state.assigning.made if is_set_current(state) else None
