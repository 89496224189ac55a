"""Links, and the changes that a form makes to a set-up."""

import hashlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from perceptron import InputError, train
from perceptron.data.examples import EXAMPLES
from perceptron.data.table import Table
from perceptron.lab.changes import first_look_rounds, weights_fit, with_settings
from perceptron.lab.drafts import Draft
from perceptron.lab.lessons import lessons
from perceptron.lab.link import fragment_of, parse_link
from perceptron.lab.viewing import View, completed
from tests.oracles import cloud


@given(
    st.lists(st.lists(st.text(max_size=8), min_size=2, max_size=2), min_size=1, max_size=5),
    st.text(min_size=1),
)
def test_any_table_and_note_survive_a_link(cells, note):
    draft = Draft({"data": "own", "rate": "1/3"}, Table.of(cells[0], cells[1:]))
    assert parse_link(fragment_of(draft, {"note": note})) == (draft, {"note": note})


def test_a_link_cut_anywhere_in_its_rows_is_never_a_smaller_table():
    link = train([[1, 2, 0], [3, 4, 1], [5, 9, 1]]).link
    for end in range(link.index("rows=") + 5, len(link)):
        with pytest.raises(InputError, match="cut short"):
            parse_link(link[:end])


def test_a_link_pasted_from_html_still_works():
    assert parse_link("#data=or&amp;rate=2").draft.texts == {"data": "or", "rate": "2"}


def test_data_too_big_for_a_link_says_so():
    with pytest.raises(InputError, match="too big for a link"):
        train(cloud(2000, 2, 0), rounds=1).link  # noqa: B018


def test_the_examples_that_links_name_never_change():
    rows = repr([example.table().rows for example in EXAMPLES.values()][:5])
    assert hashlib.sha256(rows.encode()).hexdigest()[:12] == "a30e637d0c49"


def test_each_lesson_shows_what_its_text_says():
    links = [completed(parse_link(f"#lesson={n}")) for n in range(1, len(lessons()) + 1)]
    kinds = [train(fragment_of(link.draft)).verdict.kind for link in links[:13]]
    assert kinds[:6] == ["trained", "trained", "unfinished", "threshold", "inseparable", "trained"]
    assert kinds[6:11] == ["diverged", "wrong", "trained", "trained", "trained"]
    assert kinds[11:] == ["improving", "improving"]
    assert not any(View(link.view).problems for link in links)


def test_a_new_rule_keeps_the_start_and_the_conventions_that_still_apply():
    draft = Draft({"data": "and", "tie": "negative", "bias": "-1/3", "rate": "2"})
    assert with_settings(draft, {"rule": "fixed"}).texts == {**draft.texts, "rule": "fixed"}
    layered = with_settings(draft, {"rule": "network"}).texts
    assert layered == {"data": "and", "rate": "2", "rule": "network"}


def test_large_new_data_gets_a_short_first_run_unless_a_limit_was_typed():
    data = train(cloud(5000, 2, 0), rounds=1).data
    assert [weights_fit(Draft({"weights": text}), data) for text in ("1,2", "1,2,3")] == [1, 0]
    assert first_look_rounds(Draft({}), data) == "100"
    assert first_look_rounds(Draft({"rounds": "900"}), data) == ""


def test_a_lock_covers_the_other_ways_to_change_the_same_thing():
    view = View({"lock": "threshold,rule"})
    assert view.locked("bias") and view.locked("tie") and not view.locked("rate")
