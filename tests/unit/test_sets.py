"""A set's variants differ in their answers, and are alike in effort."""

import io
import re
from fractions import Fraction

import openpyxl
import pytest

from perceptron import InputError
from perceptron.jobs import finish
from perceptron.lab.assignments.class_list import Enrolled, students_in, text_of_list
from perceptron.lab.assignments.plan import Plan
from perceptron.views.text.sets import set_summary
from tests import students
from tests.assignments import ODD_NAMES, SETUPS, rows_of, set_of, steps_of


def by_hand(variant):
    run, steps = steps_of(variant.link)
    return run, students.work_through(run, steps)


def has_tie(run, rows):
    if run.model.per_class:
        return any(sorted(row.nets)[-1] == sorted(row.nets)[-2] for row in rows)
    return any(abs(net) in (0, run.rule.margin) for row in rows for net in row.nets)


@pytest.mark.parametrize("link", SETUPS)
def test_variants_are_distinct_alike_short_and_free_of_ties(link):
    made = set_of(link, 25)
    worked = [by_hand(each) for each in made.variants]
    assert [each.number for each in made.variants] == list(range(1, 26))
    assert len({len(rows) for _run, rows in worked}) == 1
    assert len({tuple(rows[-1].after) for _run, rows in worked}) == 25
    updates = [sum(any(row.deltas) for row in rows) for _run, rows in worked]
    assert max(updates) - min(updates) <= 1
    for run, rows in worked:
        assert not has_tie(run, rows)
        assert all(re.fullmatch(r"-?[01]\.\d", f"{float(w):.1f}") for w in run.start)
        assert all(round(float(w), 1) == float(w) for w in run.start)
        assert run.rule.method == made.setup.rule.method and len(run.data) <= 12
        if run.rule.applies("rate"):
            assert any(any(row.deltas) for row in rows[-len(run.data) :])
            assert rows[-1].after != rows[0].before


def test_a_set_keeps_the_conventions_and_the_rows_that_fit_on_paper():
    link = "#data=or&rule=bipolar&tie=negative&threshold=3&rate=0.25&updates=1&keep=pocket"
    [variant] = set_of(link, 1).variants
    run, steps = steps_of(variant.link)
    rule = run.rule
    assert (rule.tie, rule.write, rule.rate) == ("negative", "threshold", Fraction(1, 4))
    assert (len(steps), rule.keep, list(run.data.targets)) == (8, "last", [0, 1, 1, 1])
    assert steps_of(set_of("#data=and&rule=classic", 1).variants[0].link)[0].rule.numbers == "exact"


def test_a_book_without_biases_gets_none_and_no_mistake_is_beyond_mending():
    assert {by_hand(each)[0].bias for each in set_of("#book=hagan", 9).variants} == {0}
    for variant in set_of("#data=and&rule=fixed", 20).variants:
        assert all(row.after != row.before for row in by_hand(variant)[1] if any(row.deltas))


@pytest.mark.parametrize(
    ("link", "plan", "said"),
    [
        ("#data=and", {}, "They have the set-up's rows"),
        ("#data=and", {"vary": "rows"}, "Each has its own four rows"),
        ("#data=iris", {}, "unfit for pencil and paper"),
        ("#data=and&scale=standard", {}, "unfit for pencil and paper"),
        ("#rows=a,y;1.234,0;2,1;end", {}, "unfit for pencil and paper"),
        ("#data=ring&rule=network&hidden=20", {}, "were cut to 8."),
    ],
)
def test_the_summary_says_what_varies(link, plan, said):
    made = set_of(link, 6, **plan)
    tables = {tuple(steps_of(each.link)[0].data.values) for each in made.variants}
    assert said in " ".join(set_summary(made))
    assert len(tables) == (1 if "set-up's rows" in said else 6)


def test_a_seed_gives_one_set_which_can_be_made_longer():
    def links(count, **plan):
        return [each.link for each in set_of("#data=and", count, **plan).variants]

    ends = {tuple(steps_of(each)[1][-1].after) for each in links(120)}
    assert len(ends) == 120
    assert links(120)[:4] == links(4) == links(4, seed=9) != links(4, seed=10)


@pytest.mark.parametrize(
    "link", ["#data=and", "#data=or&rule=deadband", "#data=iris&rule=multiclass"]
)
def test_ties_can_be_asked_for(link):
    assert all(has_tie(*by_hand(each)) for each in set_of(link, 8, ties="yes").variants)


def test_a_count_may_have_its_thousands_marked_but_is_no_decimal():
    assert Plan.of({"count": "1,000"}).count == 1000
    with pytest.raises(InputError):
        Plan.of({"count": "0,500"})


@pytest.mark.slow
def test_the_number_that_there_are_can_be_had_and_one_more_cannot():
    link = "#rows=x,y;1,1;-2,0;end"
    with pytest.raises(InputError, match="all the starts") as refusal:
        set_of(link, 1000)
    answers = [each.changes for each in refusal.value.problems[0].answers]
    count = int(answers[-1]["count"])
    assert f"Only {count} variants" in str(refusal.value) and {"vary": "rows"} in answers
    assert len(set_of(link, count).variants) == count
    assert len(set_of(link, count + 1, vary="rows").variants) == count + 1
    with pytest.raises(InputError):
        set_of(link, count + 1)


@pytest.mark.parametrize(
    ("link", "plan", "advice"),
    [
        ("#rows=x,y;9,1;-8,0;end&rule=adaline&rate=900", {}, "smaller rate"),
        ("#rows=x,y;1,1;-2,0;end&rule=sigmoid&rate=0.00001", {}, "more decimals"),
        ("#rows=x,y;1,1;-2,0;end", {"steps": 20}, "fewer steps"),
        ("#data=and&rule=hebb", {"steps": 5}, "at most 4 steps"),
    ],
)
def test_a_set_that_cannot_be_made_says_what_to_loosen(link, plan, advice):
    with pytest.raises(InputError, match=advice):
        set_of(link, 5, **plan)


ADA, ALAN = Enrolled("Ada Lovelace"), Enrolled("Alan Turing")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("\ufeffAda  Lovelace \r\n\r\nAlan Turing", [ADA, ALAN]),
        ("Name\nAda Lovelace\nAlan Turing\n", [ADA, ALAN]),
        ("Lovelace, Ada\n", [Enrolled("Lovelace, Ada")]),
        ("1\t20231234\tAda\tLovelace", [ADA._replace(id="20231234")]),
        ("20231234\n20231235", [Enrolled("20231234"), Enrolled("20231235")]),
        (
            "First name;Last name;ID number;Email address\nAda;Lovelace;s1;a@b.c",
            [ADA._replace(id="s1")],
        ),
        (
            "Student,ID,SIS User ID,Section\n,,,\n    Points Possible,,,\n"
            '"Turing, Alan",4711,x9,A\n'
            '"Student, Test",9,,A',
            [Enrolled("Turing, Alan", "4711")],
        ),
        ("Name\nKim, Minji", [Enrolled("Kim, Minji")]),
        ("CS101\nNo.;Username;Name;Student ID\n1;al;Ada Lovelace;77", [ADA._replace(id="77")]),
        ("ID,Student's name\n7,Ada Lovelace", [ADA._replace(id="7")]),
        ("Ada Lovelace,ada@a.example,A0123456X", [ADA._replace(id="A0123456X")]),
        ("성,이름,학번\n김,민지,2023001", [Enrolled("김민지", "2023001")]),
        ("ID,Surname,Given name(s),ID number\n1,Lovelace,Ada,77", [ADA._replace(id="77")]),
        ("Ada Lovelace 20231234\nStudent", [ADA._replace(id="20231234"), Enrolled("Student")]),
        ("김,민지\n성,시경", [Enrolled("김, 민지"), Enrolled("성, 시경")]),
        ("학번,이름\n2023001,김민지", [Enrolled("김민지", "2023001")]),
    ],
)
def test_a_class_list_as_it_is_typed_or_exported(text, wanted):
    assert students_in(text) == wanted
    assert students_in(finish(text_of_list(text.encode("utf-16")))) == wanted


def test_a_class_list_in_a_workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["Surname", "First name", "Student ID"], ["Lovelace", "Ada", 20231234]):
        book.active.append(row)
    book.save(content)
    assert students_in(finish(text_of_list(content.getvalue()))) == [ADA._replace(id="20231234")]


@pytest.mark.parametrize("text", ["", "Name\n", "a\n" * 1001, "x" * 101])
def test_a_class_list_that_will_not_do(text):
    with pytest.raises(InputError):
        students_in(text)


def test_the_command_writes_seven_files_and_overwrites_none(command, tmp_path):
    (names := tmp_path / "names.txt").write_text("\n".join([*ODD_NAMES[:3], "Al", "al"]), "utf-8")
    words = [
        "assign",
        "and",
        "--names",
        names,
        "--count",
        6,
        "--steps",
        5,
        "--to",
        tmp_path / "set",
    ]
    assert "in it twice, so their files must give the variant: “Al”" in command(
        *words, "--site", "https://a.example/lab/#x"
    )
    written = {each.name: each.read_bytes() for each in (tmp_path / "set").iterdir()}
    assert len(written) == 7
    rows = rows_of(written["variants.csv"].decode())
    assert [*rows[0]] == ["variant", "name", "link"]
    assert [each["name"] for each in rows] == ["'=1+1", *ODD_NAMES[1:3], "Al", "al", ""]
    assert all(len(steps_of(each["link"])[1]) == 5 for each in rows)
    assert rows[0]["link"].startswith("https://a.example/lab/#data=and&")

    for name in written.keys() - {"keys.tex"}:
        (tmp_path / "set" / name).unlink()
    assert "keys.tex is there already" in command(*words, status=2)
    assert [each.name for each in (tmp_path / "set").iterdir()] == ["keys.tex"]
    command(*words[:-1], tmp_path / "again", "--site", "https://a.example/lab/")
    assert {each.name: each.read_bytes() for each in (tmp_path / "again").iterdir()} == written


@pytest.mark.parametrize(
    "words", [[], ["--count", 1001], ["--count", 0], ["--count", 1, "--names"]]
)
def test_a_count_that_will_not_do(command, tmp_path, words):
    (names := tmp_path / "names.txt").write_text("Ada\nAlan")
    words = [*words, names] if "--names" in words else words
    assert "--count" in command("assign", "and", "--to", tmp_path / "set", *words, status=2)
    assert not (tmp_path / "set").exists()
