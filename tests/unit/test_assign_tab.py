"""The “Assign” tab's state, with no browser."""

import io
import zipfile

from perceptron import train
from perceptron.lab.assignments.handed_in import File
from perceptron.lab.state import assigning, class_work, links, navigation, sharing
from perceptron.marking.programs.running.runner import answer
from tests.assignments import rows_of
from tests.labs import SITE, Lab
from tests.programs import RIGHT


def opened(link="#data=and"):
    lab = Lab(link)
    lab.libraries.add("more_stdlib")
    lab.do(navigation.open_tab, "assign")
    return lab


def downloaded(lab):
    lab.do(assigning.ask_for_set)
    name, content = lab.do(
        lambda now: assigning.with_assigning(now, wants_zip=True)
    ).assigning.download
    return File.of(name, content), zipfile.ZipFile(io.BytesIO(content))


def test_a_set_is_of_the_choices_on_show_and_its_names_are_in_no_link():
    lab = opened()
    lab.do(assigning.type_names, "Ada Lovelace\nAlan Turing")
    lab.do(sharing.type_title, "Week 3")
    archive = downloaded(lab)[1]
    rows = rows_of(archive.read("variants.csv").decode())
    assert [each["name"] for each in rows] == ["Ada Lovelace", "Alan Turing"]
    assert rows[0]["link"].startswith(SITE) and b"Week 3" in archive.read("keys.html")
    assert "2 variants" in lab.drawn()["set"] and "Ada" not in str(links.link_of(lab.state))
    for change in (
        lambda: lab.set("rate", "0.5"),
        lambda: lab.do(assigning.type_plan, {"steps": "4"}),
        lambda: lab.do(assigning.type_names, "Ada Lovelace"),
        lambda: lab.do(sharing.type_note, "By Friday"),
    ):
        change()
        assert "download-set" not in lab.drawn()["plan"] and not lab.drawn()["set"]
        lab.do(assigning.ask_for_set)
        assert "download-set" in lab.drawn()["plan"]
    kept = lab.reload().assigning
    assert (kept.names, kept.texts) == ("Ada Lovelace", {"steps": "4"})


def test_a_set_that_is_refused_or_cancelled_can_be_asked_for_again():
    lab = opened()
    lab.do(assigning.ask_for_set)
    assert "Variants: Say how many" in lab.drawn()["set"]
    lab.send(assigning.type_plan, {"count": "3"})
    lab.send(assigning.ask_for_set)
    lab.advance()
    lab.cancel("set")
    assert not lab.work and not lab.drawn()["set"]
    assert len(lab.do(assigning.ask_for_set).assigning.made.variants) == 3


def test_marks_stay_and_say_what_they_are_against():
    lab = opened()
    lab.do(assigning.type_plan, {"count": "2"})
    set_zip, archive = downloaded(lab)
    link = rows_of(archive.read("variants.csv").decode())[1]["link"]
    work = [File.of("variant 2.csv", train(link).export("csv").encode())]

    lab = opened("#data=or")
    assert lab.do(class_work.hand_in, work).marking.marks[0].outcome != "right"
    lab.set("rate", "0.5")
    assert "have changed since" in lab.drawn()["marks"]
    [mark] = lab.do(class_work.hand_in, [set_zip]).marking.marks
    lab.set("rate", "2")
    assert mark.outcome == "right" and "mark-again" not in lab.drawn()["marks"]
    assert "the 2 variants of “and-standard-variants.zip”" in lab.drawn()["marks"]
    lab.do(class_work.open_set, File.of("other.csv", b"a,b\n1,2"))
    assert "line 2 lacks" in lab.drawn()["marks"] and lab.state.marking.marks == (mark,)


def test_programs_wait_for_their_turn_and_can_be_stopped():
    lab = opened()
    lab.do(class_work.hand_in, [File.of(name, RIGHT.encode()) for name in ("a.py", "b.py")])
    first, second = class_work.programs_to_run(lab.state)
    lab.send(class_work.program_answered, first, answer(first.request), "")
    assert class_work.programs_to_run(lab.state) == [second] and "0 / 2" in lab.drawn()["marks"]
    lab.do(navigation.leave)
    assert not class_work.programs_to_run(lab.state)
    assert "2 files: 1 right, 1 not run." in lab.drawn()["marks"]


def drop(lab, **files):
    found = [File.of(name.replace("_", "."), text.encode()) for name, text in files.items()]
    marks = lab.do(class_work.hand_in, found).marking.marks
    return [(each.file.path, each.outcome) for each in marks]


WHOLE = train("and").export("csv")
SHORT = "".join(WHOLE.splitlines(True)[:5])


def test_late_files_join_the_marks_and_a_bad_or_cancelled_drop_loses_none():
    lab = opened()
    assert drop(lab, b_csv=WHOLE) == [("b.csv", "right")]
    [first] = lab.state.marking.marks
    wanted = [("a.csv", "incomplete"), ("b.csv", "right"), ("b.csv", "incomplete")]
    assert drop(lab, a_csv=SHORT, b_csv=SHORT) == wanted
    assert drop(lab, b_csv=WHOLE) == drop(lab, bad_zip="no zip") == wanted
    assert "is not a zip" in lab.drawn()["marks"] and "mark-again" not in lab.drawn()["marks"]
    lab.send(class_work.hand_in, [File.of("c.csv", b"1")])
    lab.cancel("marks")
    assert len(lab.state.marking.marks) == 3 and first in lab.state.marking.marks

    lab.do(assigning.type_plan, {"count": "2"})
    downloaded(lab)  # Next week's set.
    assert drop(lab, d_csv=WHOLE) == [*wanted, ("d.csv", "right")]
    lab.do(class_work.clear)
    assert drop(lab, d_csv=WHOLE) == [("d.csv", "right")]


def test_marks_are_made_again_once_the_steps_that_were_asked_for_change():
    lab = opened()
    assert drop(lab, a_csv=SHORT) == [("a.csv", "incomplete")]
    lab.do(links.change_view, {"steps": "2"})  # That is for practice, and is not in view here.
    assert "mark-again" not in lab.drawn()["marks"]
    lab.do(lambda now: class_work.with_marking(now, steps="4"))
    assert "mark-again" in lab.drawn()["marks"]
    assert drop(lab, b_csv=SHORT) == [("a.csv", "right"), ("b.csv", "right")]
