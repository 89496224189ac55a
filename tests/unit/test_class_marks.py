"""Marking a folder or a zip: whose each file is, its score, and what is left for a person."""

import io
import os
import zipfile
from collections import Counter
from itertools import pairwise
from random import Random

import openpyxl
import pytest

from perceptron import InputError, train
from perceptron.cli import main
from perceptron.jobs import finish
from perceptron.lab.assignments import handed_in, marks
from perceptron.lab.assignments.handed_in import File, unpacked
from perceptron.lab.assignments.marks import ClassMarker
from perceptron.lab.assignments.matching import Matcher
from perceptron.lab.assignments.records import Record
from perceptron.marking.homework import Homework
from perceptron.marking.programs import protocol
from perceptron.views.text.class_marks import commonest_slips
from tests import students
from tests.assignments import ODD_NAMES, SETUPS, rows_of, set_of, steps_of
from tests.programs import BUGS, RIGHT

NAMES = ["Ada Lovelace", "Turing, Alan", "Ann Lee", "Mary Ann Lee", "José Núñez", "김민지", "Max"]
NAMES += ["Wei Li", "Li Wei", "Student 1", "Student 12", "20231234"]
CLASS = [Record(n, name, "#data=and", f"s77{n:03}") for n, name in enumerate(NAMES, 1)]
HOMEWORK = train("and", weights="0.3,-0.1", bias="0.2", rate="0.5")
ONE_ROW = """
w, b = [0.5, 1.5], 0.2
for x, t in [([0, 0], 0), ([0, 1], 0), ([1, 0], 0), ([1, 1], 1)][:2]:
    o = 1 if w[0] * x[0] + w[1] * x[1] + b >= 0 else 0
    w = [wi + 0.1 * (t - o) * xi for wi, xi in zip(w, x)]
    b += 0.1 * (t - o)
"""


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def marked(against, files):
    found = [File.of(name, text.encode()) for name, text in files.items()]
    return finish(ClassMarker(against).mark_all(found))


def table(rows, names="step,net,output,w1,w2,b"):
    lines = [names]
    for row in rows:
        cells = {"step": row.step.number, "net": row.nets[0], "output": row.outputs[0]}
        cells |= dict(zip(["b", "w1", "w2"], row.after))
        lines.append(",".join(f"{float(cells[name]):g}" for name in names.split(",")))
    return "\n".join(lines)


@pytest.fixture
def mark(capsys):
    """Runs the command, and returns its rows by file and its summary."""

    def run(*words):
        capsys.readouterr()
        assert main(["mark", *map(str, words)]) == 0
        out, err = capsys.readouterr()
        return {row["file"]: row for row in rows_of(out)}, err

    return run


@pytest.mark.parametrize(
    ("path", "text", "number"),
    [
        ("Ada Lovelace_4711_assignsubmission_file_/hw3.csv", "", 1),
        ("lovelaceada_LATE_12_3_hw_v2.csv", "", 1),
        ("2/AdaLovelaceHW2.csv", "with help from Alan Turing", 1),
        ("Alan Turing - hw.csv", "Variant 2", 2),
        ("Mary Ann Lee/a.csv", "", 4),
        ("ann_lee.csv", "", 3),
        ("nunezjose_1_2_a.csv", "", 5),
        ("\u1100\u1175\u11b7\u1106\u1175\u11ab\u110c\u1175_과제.csv", "", 6),
        ("hw.py", "# Name: Max\nprint(1)", 7),
        ("hw.py", "# Written by Ada Lovelace\nx = max(1, 2)", 1),
        ("hw.txt", "Name: Ada Lovelace   Date: 3 May", 1),
        ("Ada Lovelace Report.csv", "Alan Turing", 1),
        ("hw3_2027_0102_ada_lovelace_backprop.csv", "", 1),
        ("민지 김_44_assignsubmission_file/a.csv", "", 6),
        ("Homework 3_s77003_attempt_x.csv", "", 3),
        ("hw.csv", "Homework 3 - Lovelace, Ada", 1),
        ("Ada Lovelace_20231234_assignsubmission_file/1.csv", "", 1),
        ("Participant_77_assignsubmission_file/hw.csv", "Variant 3 · Name: ____", 3),
        ("doejane_20231234_555_hw.csv", "", 12),
        ("liwei_5_6_hw.csv", "variant: 8", 8),
        ("Student 1_2/a.csv", "", 10),
        ("student12.csv", "", 11),
        ("HW1_s77003_attempt.csv", "", 3),
        ("hw.csv", "20231234\nstep,w1", 12),
        ("Variant_007.xlsx", "", 7),
        ("hw.csv", "Variant,5\n" + "1,0.20231234\n" * 2000, 5),
        ("hw.txt", "0.5\n" * 9000 + "variant #11\n", 11),
        ("9.csv", "", 9),
        ("09/hw.csv", "", 9),
    ],
)
def test_a_file_is_matched_by_a_name_or_a_number(path, text, number):
    assert Matcher(CLASS).record_for(path, text).number == number


@pytest.mark.parametrize(
    ("path", "text", "why"),
    [
        ("hw3_v2.csv", "step,w1\n1,2\n3,0.20231234", "No name from"),
        ("Ada.py", "x = max(1, 2)\ninvariant = 3", "No name from"),
        ("Adam Lovelace/hw.csv", "", "No name from"),
        ("Ada Lovelace/hw.csv", "Variant 2", "any of these variants: 1 .*, 2 "),
        ("liwei_5_6_hw.csv", "", "any of these variants: 8 .*, 9 "),
        ("hw.csv", "Ada Lovelace, Ann Lee", "any of these"),
        ("3/4.csv", "", "No name from"),
        ("3/Minji Kim.csv", "", "No name from"),
        ("Homework/3/hw.csv", "", "No name from"),
        ("Max Weber/hw.csv", "", "No name from"),
        ("Ann Lee-Smith.csv", "", "No name from"),
        *((f"{name}.csv", "", "No name from") for name in ("Jo Ann Lee", "jo_ann_lee", "JoAnnLee")),
        ("Bob Smith/max_iter.py", "# helped by Ada Lovelace", "No name from"),
        ("3.csv", "Name: Ada Lovelaec", "No name from"),
        ("hw.py", "# Checked with Ada Lovelace\nfor i in range(20231234):\n  max(w)", "No name"),
        ("Bob Smith_991_assignsubmission_file_/1.csv", "Ada Lovelace", "from “Bob Smith”"),
        ("Ann Lee Ray_991_assignsubmission_file_hw.csv", "", "not on the list"),
        ("hw.csv", "Variant 13", "variant 13, which is not in this set"),
    ],
)
def test_no_file_is_matched_by_guess(path, text, why):
    with pytest.raises(InputError, match=why):
        Matcher(CLASS).record_for(path, text)


def test_namesakes_strangers_and_zips():
    twins = [Record(n, "Søren Wei", "#data=and", id_) for n, id_ in ((1, "5517"), (2, "5518"))]
    assert Matcher(twins).record_for("weisoren_5518_998_hw.csv").number == 2
    stranger = Matcher(CLASS).record_for("Bob_12_assignsubmission_file/hw.csv", "Variant 2")
    assert (stranger.number, stranger.name, stranger.id) == (2, "", "")
    assert Matcher(CLASS).record_for("3.csv", "", "Ada Lovelace.zip").number == 1


@pytest.mark.parametrize("link", SETUPS)
def test_a_slip_costs_its_own_step_and_right_work_nothing(link):
    made, source, seen = set_of(link, 16), Random(link), Counter()
    marker = ClassMarker([Record.of(each) for each in made.variants])
    for variant in made.variants:
        (run, steps), seed, decimals = steps_of(variant.link), source.random(), variant.decimals
        slip, at = source.choice(students.slips_for(run)), source.choice(steps).number
        carried = decimals if run.loss and source.random() < 0.5 else None
        right, slipped = (
            students.table(
                run, students.work_through(run, steps, carried=carried, **more), seed, decimals
            )
            for more in ({}, {"slip": slip, "at": at})
        )
        if right[0] is None:  # Step units with several outputs.
            continue
        files = [
            File.of(f"{variant.number}.csv", text.encode()) for text, _cells in (right, slipped)
        ]
        good, bad = finish(marker.mark_all(files))
        if students.has_weights_before(seed):  # A sheet asks for those after.
            continue
        assert good.outcome in ("right", "unread") and (good.score == 1) == (
            good.outcome == "right"
        )
        seen[good.outcome] += 1
        if bad.outcome == "wrong" and not (run.rule.in_batches or bad.result.reading.is_guess):
            if bad.result.report.step != at:  # A blank cell, or rounding, has hidden it so far.
                assert bad.result.report.step > at and ("" in slipped[1][at - 1] or decimals)
                continue
            assert bad.score == (len(steps) - 1) / len(steps), (slip, at, slipped[0])
    assert seen["right"] >= 8 and seen["unread"] <= 1


def slipped(slip, at, last=8):
    return students.work_through(HOMEWORK, list(HOMEWORK.steps(1, last)), slip=slip, at=at)


def score(text, asked=range(1, 9), **more):
    [only] = marked(Homework(HOMEWORK, asked, **more), {"hw.csv": text})
    return only.outcome, only.score


def test_scores_of_whole_short_long_and_spoiled_tables():
    right = slipped(None, None, 12)
    assert score(table(right[:8])) == ("right", 1)
    assert score(table(right[:3])) == ("incomplete", 3 / 8)
    assert score(table(right[:3] + right[4:8])) == ("incomplete", 7 / 8)
    assert score(table(slipped("miscopied", 10, 12))) == ("right", 1)
    assert score(table(slipped("miscopied", 3)[:6])) == ("wrong", 5 / 8)
    assert score(table(right[:8]).replace("\n1,", "\n0,,,0.3,-0.1,0.9\n1,")) == ("wrong", 7 / 8)
    assert score(table(right[:4]).replace("\n1,", "\n0,,,0.3,-0.1,0.9\n1,")) == ("wrong", 3 / 8)
    always = slipped("reversed", None)
    assert score(table(always)) == ("wrong", sum(not any(row.deltas) for row in always) / 8)


def sheet(filled):
    """The sheet as it is handed out, with some cells filled in."""
    lines = ["step,x1,x2,target,net,output,w1,w2,b"]
    for row, answers in zip(slipped(None, None), table(slipped(None, None)).splitlines()[1:]):
        number, *cells = answers.split(",")
        cells = [each if filled(int(number), place) else "" for place, each in enumerate(cells)]
        lines.append(",".join([number, *map(str, [*row.step.x[1:], *row.step.targets]), *cells]))
    return "\n".join(lines)


def test_cells_that_are_left_blank_earn_nothing():
    for done in (1, 2, 4, 7):
        assert score(sheet(lambda n, _place, done=done: n <= done)) == ("incomplete", done / 8)
    for filled in ([2, 4, 6], range(2, 9)):
        text = sheet(lambda n, _place, filled=filled: n in filled)
        without_blanks = "\n".join(each for each in text.splitlines() if not each.endswith(","))
        assert score(text) == score(without_blanks) and score(text)[0] == "incomplete"
    still = [row.step.number for row in slipped(None, None) if row.before == row.after]
    no_bias = sheet(lambda n, place: place < 4 or n == 8)
    assert score(no_bias, wants_weights=True)[0] == "incomplete"
    start_again = "step,w1,w2,b\n" + "".join(f"{n},0.3,-0.1,0.2\n" for n in range(1, 9))
    assert score(start_again) == ("wrong", 0)
    only_nets = sheet(lambda _n, place: place == 0)
    assert score(only_nets) == ("right", 1)
    assert score(only_nets, wants_weights=True) == ("incomplete", len(still) / 8)
    for first in (0, 2):  # Weights that stay need not be written again.
        text = sheet(
            lambda n, place, first=first: first <= place < 2 or (place > 1 and n not in still)
        )
        assert score(text, wants_weights=True) == ("right", 1)


def test_a_row_for_each_step_that_was_asked_is_of_that_step():
    records = [Record.of(each) for each in set_of("#data=and&rate=0.5", 40).variants]
    files = {}
    for record in records:
        run, steps = steps_of(record.link)
        rows = students.work_through(run, steps, slip="no bias in net", at=1)
        files[f"{record.number}.csv"] = table(rows)
    found = marked(records, files)
    assert {(each.result.report.step, each.score) for each in found} == {(1, 7 / 8)}


def test_a_sheets_decimals_count_where_most_numbers_are_short_anyway():
    records = [
        Record.of(each) for each in set_of("#data=and&rule=adaline&batch=yes&rate=0.1", 12).variants
    ]
    for record in records:
        rows = students.work_through(*steps_of(record.link))
        right = table(rows)
        rows[2] = rows[2]._replace(nets=[rows[2].nets[0] + 0.1])
        good, bad = marked(
            records, {f"{record.number}.csv": right, f"{record.number}.txt": table(rows)}
        )
        assert (good.score, bad.outcome, bad.score) == (1, "wrong", 3 / 4)


def test_work_that_keeps_fewer_decimals_than_its_sheet_is_marked_to_its_own():
    [variant] = set_of("#data=or&rule=sigmoid&rate=2", 1, steps=2).variants
    run, steps = steps_of(variant.link)
    rows = students.work_through(run, steps, carried=2)
    assert marked([Record.of(variant)], {"1.csv": table(rows)})[0].score == 1


def test_a_table_from_another_start_earns_nothing_for_following_from_it():
    records = [Record.of(each) for each in set_of("#data=and", 20).variants]
    for start in ({}, {"weights": "2,2", "bias": -3}):
        text = table(
            students.work_through(
                run := train("and", repeat="continue", **start), [*run.steps(1, 4)]
            )
        )
        found = marked(records, {f"{n}.csv": text for n in range(1, 21)})
        assert {each.score for each in found} <= {0, None} and any(
            each.has_other_start for each in found
        )


@pytest.mark.parametrize(
    "link", ["#data=and&rule=bipolar", "#data=and&rule=adaline&momentum=0.5&rate=0.1"]
)
def test_other_layouts_of_a_variants_work(link):
    for variant in set_of(link, 8, steps=6 if "bipolar" in link else 3).variants:
        rows = students.work_through(*steps_of(variant.link), carried=variant.decimals)
        b, w1, w2 = (f"{float(each):g}" for each in rows[-1].after)
        files = {
            "a.csv": f"w1,w2,b\n{w1},{w2},{b}",
            "b.txt": f"w1 = {w1}, w2 = {w2}, b = {b}",
            "c.txt": f"Final weights: [{w1}, {w2}], bias: {b}",
            "d.csv": table([each for each in rows if each.before != each.after]),
            "e.csv": table(rows, "step,net,output"),
        }
        files = {f"variant {variant.number}/{name}": text for name, text in files.items()}
        *whole, no_weights = marked([Record.of(variant)], files)
        assert [each.score for each in whole] == [1] * 4 and no_weights.outcome == "incomplete"


def test_a_second_slip_costs_a_second_step_and_changes_are_followed_like_weights():
    [variant] = set_of("#data=or&rule=sigmoid", 1).variants
    rows = students.work_through(*steps_of(variant.link), carried=4, slip="twice", at=1)
    rows[3] = rows[3]._replace(nets=[rows[3].nets[0] + 0.002])
    assert marked([Record.of(variant)], {"1.csv": table(rows)})[0].score == 2 / 4

    lines = ["step,net,output,Δb,Δw1,Δw2"]
    for row in slipped("miscopied", 3):
        changes = (new - old for new, old in zip(row.after, row.before))
        cells = [row.step.number, *row.nets, *row.outputs, *changes]
        lines.append(",".join(f"{float(each):g}" for each in cells))
    assert score("\n".join(lines)) == ("wrong", 7 / 8)


def test_a_log_that_is_printed_now_and_then_is_not_blamed_for_it():
    rows = [each for each in slipped(None, None, 6) if each.step.number % 2 == 0]
    log = "\n".join(
        f"step {row.step.number}: net={float(row.nets[0]):g} w1={float(row.after[1]):g} "
        f"w2={float(row.after[2]):g} b={float(row.after[0]):g}"
        for row in rows
    )
    assert marked(Homework(HOMEWORK, range(1, 9)), {"a.log": log})[0].score == 6 / 8


def test_a_step_far_past_the_end_is_not_worked_up_to():
    text = table(slipped(None, None, 3)) + "\n500000000,1,1,9,9,9"
    assert score(text, None)[0] != "right"


def test_far_more_steps_than_the_run_has_can_be_asked_for():
    assert score(HOMEWORK.export("csv"), range(1, 10**10)) == ("right", 1)


def test_a_copy_is_seen_whichever_row_it_begins_at():
    records = [Record.of(each) for each in set_of("#data=and&rate=0.5", 12).variants]
    for own, other in pairwise(records):
        head, _first, *rest = table(students.work_through(*steps_of(other.link))).splitlines()
        b, w1, w2 = (f"{float(each):g}" for each in train(own.link).start)
        for lines in ([head, *rest], [head, f"0,,,{w1},{w2},{b}", _first, *rest]):
            [mark] = marked(records, {f"{own.number}.csv": "\n".join(lines)})
            assert not mark.score


def test_only_a_sure_cause_is_counted_for_the_lecture():
    [mark] = marked(Homework(HOMEWORK), {"a.csv": table(slipped("bias still", 1))})
    assert len(mark.result.report.causes) > 1
    assert commonest_slips([mark]) == [
        "1 file is wrong in another way, or in one that has no sure cause."
    ]


def test_a_wrong_output_is_followed_where_the_weights_are_not_written():
    # The first row's output is taken for right, so nothing moves, and all else follows from that.
    rows = slipped("still", 1)
    rows[0] = rows[0]._replace(outputs=[0])
    assert score(table(rows, "step,net,output")) == ("wrong", 7 / 8)
    assert score(table(rows).replace("0.3,-0.1,0.2", "-,-,-", 1)) == ("wrong", 7 / 8)


def test_without_asked_steps_a_run_that_a_slip_ends_sooner_is_whole():
    def rows(*w):
        return [row._replace(after=list(w)) for row in slipped(None, None, 1)]

    needed = 4 * (HOMEWORK.rounds - 1)
    assert score(table(slipped(None, None, 4)), None) == ("incomplete", 4 / needed)
    lucky = table(rows(-1.5, 1, 1)) + "\n2,-0.5,0,1,1,-1.5\n3,-0.5,0,1,1,-1.5\n4,0.5,1,1,1,-1.5"
    assert score(lucky, None) == ("wrong", 3 / 4)
    assert score(lucky) == ("wrong", 3 / 8)


def test_a_neighbours_table_earns_nothing_for_following_from_itself():
    records = [Record.of(each) for each in set_of("#data=and", 6).variants]
    texts = [train(each.link).export("csv") for each in records]
    found = marked(records, {f"{n}.csv": texts[n % 6] for n in range(1, 7)})
    assert [each.copy_of.number for each in found] == [2, 3, 4, 5, 6, 1]
    assert {(each.outcome, each.score) for each in found} == {("wrong", 0)}


def test_a_fault_in_one_file_stops_no_other(monkeypatch):
    real = marks.grids_of
    monkeypatch.setattr(marks, "grids_of", lambda text, *more: real(text or 1 / 0, *more))
    found = marked(Homework(HOMEWORK, None, ""), {"a.csv": "", "b.csv": HOMEWORK.export("csv")})
    assert [(each.outcome, each.score) for each in found] == [("unread", None), ("right", 1)]


@pytest.fixture
def week(command, tmp_path):
    """A set for a class, and a folder in which they have handed things in."""
    names = [*NAMES[:5], *ODD_NAMES[:4], "Nobody Home"]
    (tmp_path / "class.txt").write_text(
        "Name\n" + "\n".join('"' + n.replace('"', '""') + '"' for n in names), "utf-8"
    )
    command("assign", "and", "--names", tmp_path / "class.txt", "--to", tmp_path / "set")
    links = [row["link"] for row in rows_of((tmp_path / "set/variants.csv").read_text("utf-8"))]
    book, workbook = openpyxl.Workbook(), io.BytesIO()
    for line in ["Variant 3", *train(links[2]).export("csv").splitlines()]:
        book.active.append(line.split(","))
    book.save(workbook)

    def wrong(link):
        run, steps = steps_of(link)
        return table(students.work_through(run, steps, slip="twice"))

    files = {
        "Ada Lovelace_1_assignsubmission_file_/hw.csv": train(links[0]).export("csv"),
        "turingalan_2_3_hw.log": train(links[1]).export("log"),
        "work.xlsx": workbook.getvalue(),
        "Mary Ann Lee/all.zip": zipped({"a.csv": wrong(links[3]), "__MACOSX/._a.csv": "x"}),
        "José Núñez/hw.pdf": b"%PDF-1.4",
        "=variant 6.csv": wrong(links[5]),
        "variant 7.py": RIGHT + "\nopen('left-behind', 'w').close()",
        "variant 8.py": BUGS["sign is reversed"],
        "variant 9.xlsx": b"PK\x03\x04 cut short",
        "variant 9.zip": b"not a zip",
        "variant 9.java": "double[] w = {0.3, -0.1}; double b = 0.2;",
        "whose.csv": train(links[9]).export("csv"),
        ".DS_Store": "x",
    }
    for name, content in files.items():
        (path := tmp_path / "work" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    (tmp_path / "work.zip").write_bytes(zipped(files))
    return tmp_path


def test_a_week_from_the_set_to_the_marks(week, mark):
    rows, summary = mark(week / "work", "--assignment", week / "set")
    assert mark(week / "work.zip", "--assignment", week / "set/variants.csv") == (rows, summary)
    assert {name: (row["outcome"], row["variant"]) for name, row in rows.items()} == {
        "Ada Lovelace_1_assignsubmission_file_/hw.csv": ("right", "1"),
        "turingalan_2_3_hw.log": ("right", "2"),
        "work.xlsx": ("right", "3"),
        "Mary Ann Lee/all.zip/a.csv": ("wrong", "4"),
        "José Núñez/hw.pdf": ("unread", "5"),
        "'=variant 6.csv": ("wrong", "6"),
        "variant 7.py": ("not run", "7"),
        "variant 8.py": ("not run", "8"),
        **{f"variant 9.{each}": ("unread", "9") for each in ("xlsx", "zip", "java")},
        "whose.csv": ("unread", ""),
    }
    assert all((row["score"] == "") == (row["outcome"][0] in "un") for row in rows.values())
    wrong = rows["'=variant 6.csv"]
    assert wrong["name"] == "'=1+1" and 0 < float(wrong["score"]) < 1
    assert wrong["message"].startswith(f"The first wrong step is step {wrong['step']}.")
    assert rows["variant 9.zip"]["name"] == "O'Neil, \"Pat\";'-2"
    assert "--run-code" in rows["variant 7.py"]["message"]
    assert "12 files: 3 right, 2 wrong, 5 unread, 2 not run." in summary
    assert "2 files: The step is off by a factor of two." in summary
    assert "No file was matched to these students (1): Nobody Home (10)" in summary


def test_programs_run_only_when_asked_and_leave_nothing_behind(week, mark, monkeypatch):
    monkeypatch.chdir(week)
    monkeypatch.setattr(protocol, "LONGEST_WAIT", 4)
    (week / "work/variant 10.py").write_text("import signal\nsignal.pause()")
    (week / "work/hw.ipynb").write_text(
        '{"cells": [{"cell_type": "markdown", "source": "# Variant 10"}, '
        '{"cell_type": "code", "source": ["1/0"]}]}'
    )
    (week / "work/variant 1.py").write_text(ONE_ROW)
    before = sorted(week.rglob("*"))
    rows, _summary = mark("work", "--assignment", "set", "--run-code")
    programs = {name: (r["outcome"], r["score"]) for name, r in rows.items() if "py" in name}
    assert programs == {
        "variant 1.py": ("incomplete", "0.5"),
        "variant 7.py": ("right", "1"),
        **dict.fromkeys(["variant 8.py", "variant 10.py", "hw.ipynb"], ("wrong", "0")),
    }
    assert "ZeroDivisionError" in rows["hw.ipynb"]["message"]
    assert sorted(week.rglob("*")) == before


def test_one_set_up_for_all_and_a_file_that_is_never_overwritten(tmp_path, mark, command):
    (folder := tmp_path / "work").mkdir()
    (folder / "a.csv").write_text("".join(train("or").export("csv").splitlines(True)[:5]))
    (folder / "b.csv").symlink_to(folder / "a.csv")
    os.mkfifo(folder / "c.csv")
    rows, _summary = mark(folder, "or", "--steps", 4)
    assert [*rows["a.csv"]] == ["file", "outcome", "score", "step", "message"]
    assert [row["outcome"] for row in rows.values()] == ["right", "unread", "unread"]
    assert mark(folder, "or", "--to", tmp_path / "marks.csv")[0] == {}
    assert rows_of((tmp_path / "marks.csv").read_text("utf-8"))[0]["outcome"] == "incomplete"
    assert "there already" in command(
        "mark", folder, "or", "--to", tmp_path / "marks.csv", status=2
    )
    for words in (
        [folder],
        [tmp_path / "none", "or"],
        [folder, "--assignment", folder],
        [folder, "or", "--assignment", folder],
    ):
        command("mark", *words, status=2)


def paths_in(content):
    return [each.path for each in finish(unpacked([File.of("all.zip", content)]))]


def test_a_zip_is_limited_and_none_of_its_paths_is_written(tmp_path, mark, monkeypatch):
    (tmp_path / "in").mkdir()
    monkeypatch.chdir(tmp_path / "in")
    files = {"../out.csv": "1", f"{tmp_path}/abs.py": RIGHT, "big.csv": b"0" * 20_000_001}
    (archive := tmp_path / "all.zip").write_bytes(zipped(files))
    rows, _summary = mark(archive, "and", "--run-code")
    assert len(rows) == 3 and "larger than 20 MB" in rows["big.csv"]["message"]
    assert sorted(tmp_path.rglob("*")) == [archive, tmp_path / "in"]

    with pytest.raises(InputError, match="5,000 files"):
        paths_in(zipped(dict.fromkeys(map(str, range(5_001)), "")))
    monkeypatch.setattr(handed_in, "MOST_BYTES", 5_000)
    with pytest.raises(InputError, match="200 MB"):
        paths_in(zipped({"a.csv": "0" * 5_001}))
    inner = zipped({"a.csv": "0" * 1_200})
    assert paths_in(zipped({f"{n}.zip": inner for n in range(6, 11)})) == [
        *(f"{n}.zip/a.csv" for n in range(6, 10)),
        "10.zip",
    ]
    assert paths_in(zipped({"a.zip": zipped({"a.csv": "0" * 1_300})})) == ["a.zip"]
    assert paths_in(zipped({"a.zip": zipped({"b.zip": inner})})) == ["a.zip/b.zip"]


def test_one_students_huge_or_oddly_packed_zip_is_left_for_a_person():
    files = {"a.zip": zipped(dict.fromkeys(map(str, range(4_999)), ""))}
    files |= {"b.zip": zipped({"b.csv": "1"}, zipfile.ZIP_BZIP2), "c.csv": HOMEWORK.export("csv")}
    found = finish(unpacked([File.of("all.zip", zipped(files))]))
    huge, odd, good = finish(ClassMarker(Homework(HOMEWORK)).mark_all(found))
    assert "too much" in huge.problem and "unusual way" in odd.problem and good.score == 1


def test_one_students_zip_by_itself_and_a_table_typed_into_the_course_site():
    [record] = [
        Record.of(each)._replace(name="Ada Lovelace") for each in set_of("#data=or", 1).variants
    ]
    rows = (line.split(",") for line in train(record.link).export("csv").splitlines())
    cells = (
        "".join(f"<td>\n<p>{each.replace('-', '&minus;')}</p></td>" for each in row) for row in rows
    )
    page = "<p>My table</p><table>" + "".join(f"<tr>{each}</tr>\n" for each in cells) + "</table>"
    found = finish(unpacked([File.of("Ada Lovelace.zip", zipped({"onlinetext.html": page}))]))
    assert [each.score for each in finish(ClassMarker([record]).mark_all(found))] == [1]


@pytest.mark.parametrize("encoding", ["utf-8", "cp949"])
def test_a_zip_whose_names_have_no_mark_of_their_encoding(encoding):
    name = "김민지_퍼셉트론 과제.csv"
    stand_in = "x" * len(name.encode(encoding))
    assert paths_in(zipped({stand_in: ""}).replace(stand_in.encode(), name.encode(encoding))) == [
        name
    ]
