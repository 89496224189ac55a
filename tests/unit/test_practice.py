"""Marking, pasted tables and new exercises."""

import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron import RULES, train
from perceptron.jobs import finish
from perceptron.lab.drafts import Draft
from perceptron.lab.exercises import another
from perceptron.lab.setups import set_up
from perceptron.lab.state import answering, links
from perceptron.lab.viewing import View
from perceptron.marking.answers import Answers, merged
from perceptron.marking.exercise import Exercise
from perceptron.marking.sheet import answers_in, mark_sheet
from perceptron.marking.tables.checking import check_grids, grids_in
from perceptron.views.page.worksheet import paper
from perceptron.views.text.marking import causes_text
from tests.labs import Lab

# Step 1 has net 0.5 and target -1, so the weights become (0.8, 0.6) and the bias -2.7.
SMALL = Exercise(
    train([[1, 2, 0], [-1, 0, 1]], rule="bipolar", weights="1,1", bias="-2.5", rate="0.1")
)
HOMEWORK = Exercise(train("and", rule="fixed", weights="0.3,-0.1", threshold="0.2", rate="0.1"))
BIPOLAR = Exercise(train("and", rule="sklearn", inputs="bipolar"))


def other(draft):
    return finish(another(finish(set_up(draft))))


def mark_all(exercise, answers, style=frozenset()):
    return list(mark_sheet(exercise, answers, style).rows.values())


def first_marks(exercise, cells, *style):
    cells = cells + [""] * (len(exercise.columns) - len(cells))
    return mark_sheet(exercise, {1: cells}, frozenset(style))


def first_mark(exercise, cells, *style):
    return first_marks(exercise, cells, *style).rows[1]


def first_slips(exercise, cells):
    return [each.message for each in first_marks(exercise, cells).report.causes]


def pasted(exercise, text):
    """Whether it could be read, and how each row is marked once it is on the sheet."""
    grids = grids_in(text, exercise.run, is_table=True)
    job = check_grids(exercise.run, grids, asked=exercise.numbers, takes_start=False)
    report = finish(job).report
    answers = answers_in(report.work, exercise) if report.work else {}
    rows = mark_sheet(exercise, answers).rows
    assert bool(report.wrong) == any(each.state == "wrong" for each in rows.values())
    return report.outcome != "unread", [rows[number].state for number in answers]


@pytest.mark.parametrize(
    "net", ["0.5", ".50", "1/2", " +0.5 ", "0,5", "5e-1", "0.5000000000000001"]
)
def test_equivalent_forms_are_right(net):
    assert first_mark(SMALL, [net, "+1", "4/5", "0.60", "−2.7"]).state == "right"


@pytest.mark.parametrize(
    ("cells", "slip"),
    [
        ("0.5 1 1.2 1.4 -2.3", "sign is reversed"),
        ("0.5 1 0.8 0.6 -2.5", "was not updated"),
        ("0.5 1 0.9 0.8 -2.6", "factor of two"),
        ("0.5 1 -1 -3 -4.5", "rate was left out"),
        ("0.5 1 0.8 0.6 2.7", "minus sign was dropped"),
        ("0.5 1 0.8 1.4 -2.7", "One weight moved the wrong way"),
        ("3 1 0.8 0.6 -2.7", "left out of net"),
        ("half 1 0.8 0.6 -2.7", "not a number"),
    ],
)
def test_the_one_slip_that_explains_a_row_is_named(cells, slip):
    [found] = first_slips(SMALL, cells.split())
    assert slip in found


def test_no_slip_is_invented_and_none_of_several_is_stated_as_fact():
    assert first_mark(SMALL, ["0.5", "1", "7", "0.6", ""]) == ("wrong", (2,))
    assert not first_slips(SMALL, ["0.5", "1", "7", "0.6", ""])
    assert not first_slips(SMALL, ["0.5", "1", "7", "0.6", "2.7"])  # Only one is a dropped minus.
    assert first_mark(SMALL, ["0.5", "", "", "", ""]).state == "partial"
    assert causes_text(first_marks(HOMEWORK, ["0.2"]).report.causes).startswith("More than one")


def test_a_tie_and_a_dead_band():
    assert "tie went the other way" in first_slips(Exercise(train("and")), ["0"] * 5)[0]
    band = Exercise(train("and", rule="deadband", inputs="bipolar"))
    assert first_mark(band, ["0", "0", "1", "1", "-1"]).state == "right"


@pytest.mark.parametrize("places", [2, 3, 4])
def test_floats_may_be_rounded_as_the_student_goes(places):
    exercise = Exercise(train("or", rule="adaline", inputs="bipolar", rate=0.137, rounds=9))
    w, answers = [0, 0, 0], {}
    for step in exercise.steps:
        net = round(sum(a * b for a, b in zip(w, step.x)), places)
        w = [round(a + 0.137 * (step.target - net) * b, places) for a, b in zip(w, step.x)]
        answers[step.number] = [f"{each:.{places}f}" for each in (net, net, *w[1:], w[0])] + [""]
    assert {each.state for each in mark_all(exercise, answers)} == {"right"}
    assert first_mark(exercise, ["0", "0", "0", "0", "0"]).wrong == (2, 3, 4)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("form", ["csv", "markdown", "table", "latex"])
@pytest.mark.parametrize("style", ["", "start,changes", "updates"])
def test_every_table_that_export_writes_is_right(rule, form, style):
    rows = [[0, 0, 0], [0, 1, 1], [1, 0, 1], [1, 1, 1]]
    run = train(rows, names=["Net", "2019", "y"], rule=rule, rate="1/3", rounds=4, start="random")
    is_sure, states = pasted(Exercise(run), run.export(form, table=style))
    assert is_sure and set(states) == {"right"}


@pytest.mark.parametrize("book", ["mazur", "hagan-11", "han-kamber", "zurada"])
@pytest.mark.parametrize("form", ["csv", "markdown", "latex"])
def test_a_rounded_table_of_a_books_example_is_right(book, form):
    run = train(book=book)
    is_sure, states = pasted(Exercise(run), run.export(form, decimals=4))
    assert is_sure and set(states) == {"right"}


def test_a_networks_deltas_are_marked_and_needed_only_on_a_sheet_without_weights():
    exercise = Exercise(train(book="han-kamber"))
    names = exercise.names
    book = ["0.332", "0.525", "-0.105", "0.474", "0.1311", "-0.0087", "-0.0065"]
    weights = [f"{each:.3f}" for unit in exercise.run.units for each in unit]

    def marked(cells, *style):
        return first_mark(exercise, cells, *style)

    assert marked(book + weights).state == marked(book, "no-weights").state == "right"
    assert marked(book[:4] + [""] * 3 + weights).state == "right"
    assert "right" not in (marked(book).state, marked(book[:4], "no-weights").state)
    assert marked([*book[:5], "0.0087", book[6], *weights]).wrong == (names.index("δ1"),)


def on_paper(run, places, slope=lambda h: h * (1 - h)):
    """A sigmoid network's rows, by a student who rounds every number and goes on from it."""
    *hidden, out = np.array(run.as_units(run.start))
    hidden, rate, rows = np.array(hidden), float(run.rule.rate), {}
    for step in run.steps():
        x = np.array([*step.x[1:], 1])
        h = np.round(1 / (1 + np.exp(-hidden @ x)), places)
        net = round(out @ [*h, 1], places)
        o = round(1 / (1 + np.exp(-net)), places)
        delta = round((step.target - o) * o * (1 - o), places)
        deltas = np.round(slope(h) * out[:-1] * delta, places)
        out = np.round(out + rate * delta * np.append(h, 1), places)
        hidden = np.round(hidden + rate * np.outer(deltas, x), places)
        numbers = [*h, net, o, delta, *deltas, *hidden.ravel(), *out]
        rows[step.number] = [f"{each:.{places}f}" for each in numbers] + [""]
    return rows


@pytest.mark.parametrize("style", ["", "no-weights"])
@given(st.integers(0, 999), st.sampled_from([3, 4]), st.sampled_from([0.5, 4]))
@settings(max_examples=15)
def test_a_network_may_be_rounded_as_the_student_goes(style, seed, places, rate):
    run = train("xor", rule="network", hidden=2, seed=seed, rate=rate, rounds=2)

    def states(rows):
        if style:
            rows = {number: row[:7] + [""] * 10 for number, row in rows.items()}
        return {each.state for each in mark_all(Exercise(run), rows, frozenset([style]))}

    assert states(on_paper(run, places)) == {"right"}
    assert "wrong" in states(on_paper(run, places, slope=lambda h: 1))


def test_only_weights_that_are_not_on_the_sheet_leave_room_in_a_sum():
    run = train("xor", rule="network", hidden=2, rate=0.5, rounds=1)
    exercise, rows = Exercise(run), on_paper(run, 4)
    bare = {number: row[:7] + [""] * 10 for number, row in rows.items()}
    for sheet, off in [(rows, 0.0003), (bare, 0.001)]:
        sheet[4][2] = f"{float(sheet[4][2]) + off:.4f}"
        assert mark_all(exercise, sheet)[3].wrong[0] == exercise.names.index("net")


def test_zeros_and_copied_weights_are_no_roundings():
    rows = [[150, 1], [170, 0], [160, 1], [180, 0]]
    exercise = Exercise(train(rows, rule="adaline", rate="0.00001", rounds=2))
    zeros = {step.number: ["0", "0", "", "", ""] for step in exercise.steps}
    assert mark_all(exercise, zeros, frozenset(["no-weights"]))[1].state == "wrong"

    exercise = Exercise(train(book="mazur"))
    for name, cell in [("w11", "0.15"), ("δ1", "0.0")]:
        row = exercise.answer_key(exercise.steps[0], 4)
        row[place := exercise.names.index(name)] = cell
        assert mark_all(exercise, {1: row})[0].wrong == (place,)


def test_a_cross_entropy_may_come_from_a_rounded_probability():
    exercise = Exercise(train([[1, "a"], [2, "b"], [3, "c"]], rule="softmax", rounds=1))
    row = ["0"] * 3 + ["0.333"] * 3 + [""] * 9
    assert mark_all(exercise, {1: [*row, "1.100"]})[0].wrong == ()
    assert mark_all(exercise, {1: [*row, "1.110"]})[0].wrong == (15,)


def test_the_key_of_a_run_that_blows_up_is_right():
    exercise = Exercise(train("iris", rule="adaline", rate=0.1, rounds=1))
    key = {step.number: exercise.answer_key(step) for step in exercise.steps}
    assert {each.state for each in mark_all(exercise, key)} == {"right"}


@st.composite
def layouts(draw, exercise):
    """A right table, as a student's spreadsheet might have it."""
    number = draw(
        st.sampled_from(["{:g}".format, "{:.1f}".format, lambda v: repr(v - 2.77556e-17).upper()])
    )
    weights = list(exercise.explainer.learned)
    has_headings, has_givens = draw(st.booleans()), draw(st.booleans())
    weights = draw(st.permutations(weights)) if has_headings else weights
    columns = [("Step", lambda s: str(s.number))] * draw(st.booleans())
    if has_givens:
        columns += [(f"x{i}", lambda s, i=i: f"{float(s.x[i]):.1f}") for i in (1, 2)]
        columns += [("t", lambda s: f"{s.target:.1f}")]
    columns += [(draw(st.sampled_from(["net", "Sum", "a"])), lambda s: number(float(s.net)))]
    columns += [(draw(st.sampled_from(["output", "y"])), lambda s: f"{s.output or 0:g}")]
    columns += [("e", lambda s: f"{s.error:g}")] * draw(st.booleans())
    columns += [(w.symbol, lambda s, w=w: number(float(w.of(s.after)))) for w in weights]
    extra = draw(st.sampled_from([None, lambda s: "yes" if s.updated else "no", lambda s: "7"]))
    columns += [("Changed", extra)] if extra else []

    lines = [[name for name, _cell in columns]] * has_headings
    if draw(st.booleans()):
        start = {w.symbol: f"{float(w.of(exercise.run.start)):g}" for w in weights} | {"Step": "0"}
        lines.append([start.get(name, "") for name, _cell in columns])
    lines += [[cell(step) for _name, cell in columns] for step in exercise.steps]
    notes = draw(st.sampled_from(["", "Homework 3\nrate 0.1, threshold 0.2\n\n", "0.3\t-0.1\n"]))
    return notes + "\n".join(map(draw(st.sampled_from("\t,; ")).join, lines))


@pytest.mark.parametrize("exercise", [HOMEWORK, BIPOLAR], ids=["homework", "bipolar"])
@given(data=st.data())
def test_a_right_table_is_right_in_any_layout(exercise, data):
    assert pasted(exercise, data.draw(layouts(exercise))) == (True, ["right"] * len(exercise.steps))


def test_weights_may_be_those_before_each_step():
    lines = [f"{s.before[1]}\t{s.before[2]}\t{s.net}\t{s.output}" for s in HOMEWORK.steps]
    assert pasted(HOMEWORK, "w1\tw2\tnet\to\n" + "\n".join(lines)) == (
        True,
        ["right"] * 20,
    )


def test_a_wrong_cell_is_found_in_a_table_with_no_headings():
    lines = [",".join(line.split(",")[2:]) for line in HOMEWORK.run.export("csv").splitlines()[1:]]
    lines[6] = lines[6][:-1] + "9"
    assert pasted(HOMEWORK, "\n".join(lines)) == (True, ["right"] * 6 + ["wrong"] + ["right"] * 13)


def test_columns_that_fit_nothing_are_asked_about_and_a_long_table_is_marked():
    assert not pasted(HOMEWORK, "5 6 7 8 9 4\n2 3 4 5 6 7\n8 8 8 8 8 9")[0]
    assert pasted(HOMEWORK, "net w1 w2\n" + "9 9 9\n" * 30) == (True, ["wrong"] * 20)


@pytest.mark.parametrize("numbers", ["exact", "float32", "float64"])
@pytest.mark.parametrize(("gate", "is_cut"), [("or", False), ("xor", True)])
def test_the_paper_gives_a_changing_rate_its_note_and_no_float_noise(numbers, gate, is_cut):
    page = paper(
        Exercise(train(gate, rule="classic", numbers=numbers)),
        View({"note": "By Monday"}),
        is_key=True,
    )
    assert ("<td>0.13</td>" in page and ">rate</th>" in page) == is_cut
    page = page.partition("<figure>")[0]  # The working has the numbers as the lab shows them.
    assert "By Monday" in page and "9999" not in page and "0000" not in page


def test_a_32_bit_key_has_the_numbers_that_paper_gives_and_they_are_right():
    rows = [[5.1, 3.5, 1.4, 0.2, 0], [7, 3.2, 4.7, 1.4, 1]]
    rounded, exact = (
        Exercise(train(rows, rule="classic", numbers=n)) for n in ("float32", "exact")
    )
    keys = [exact.answer_key(step) for step in exact.steps]
    assert [rounded.answer_key(step) for step in rounded.steps] == keys
    assert {each.state for each in mark_all(rounded, dict(enumerate(keys, 1)))} == {"right"}


def test_an_older_tab_writes_only_its_own_change():
    stored, old = Answers({1: ["new"], 2: ["b"]}), Answers({1: ["old"], 2: ["b"]})
    assert merged(stored, old, old.with_rows({3: ["c"]})).cells == {1: ["new"], 2: ["b"], 3: ["c"]}


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("data", ["and", "xor", "iris"])
def test_another_exercise_is_short_seeded_and_under_the_same_rule(rule, data):
    draft = Draft({"data": data, "rule": rule})
    first = other(draft)
    run = finish(finish(set_up(first)).train())
    assert run.last_step <= 16 and sum(run.updates) >= 2 and first.texts["rule"] == rule
    assert first == other(draft) != other(first)


def test_a_squared_error_may_follow_from_a_rounded_output():
    exercise = Exercise(train([[1, 0.9]], rule="adaline", weights="0.234", rate=0.1, rounds=1))
    assert exercise.names == ["net", "output", "w1", "b", "squared error"]
    [mark] = mark_all(exercise, {1: ["0.23", "0.23", "0.30", "0.07", "0.4489"]})  # 0.67 squared.
    assert mark.state == "right"


def test_a_wrong_number_is_not_carried_on():
    exercise = Exercise(train([[1, 0.9]], rule="adaline", weights="0.2", rate=0.1, rounds=1))
    [mark] = mark_all(exercise, {1: ["0.500", "0.500", "0.240", "0.040", ""]})
    assert mark.wrong == (0, 1, 2, 3)


def test_a_printed_key_without_deltas_has_each_number_under_its_heading():
    exercise = Exercise(train(book="han-kamber"))
    page = paper(exercise, View({"table": "no-deltas"}), is_key=True)
    key = zip(exercise.names, exercise.answer_key(exercise.steps[0]), strict=True)
    wanted = [text.replace("-", "−") for name, text in key if not name.startswith("δ")]
    assert re.findall(r'<td class="asked">([^<]*)', page)[:-1] == wanted


def test_answers_go_to_the_cells_that_are_on_the_sheet():
    lab = Lab("#book=han-kamber&practice=1&table=no-deltas")
    exercise = lab.state.practice.sheet.exercise
    key = exercise.answer_key(exercise.steps[0])
    row = [key[place] for place in exercise.asked(lab.state.view.table)]
    assert lab.do(answering.paste_block, 1, 0, [row]).step == 1


GRADIENT_LINKS = ["rule=adaline", "rule=adaline&rate=0.001", "rule=sigmoid", "rule=softmax"]
GRADIENT_LINKS += ["rule=network", "rule=network&rate=0.01", "rule=sigmoid&rate=0.01&batch=yes"]


def score_of(link, row_of):
    lab = Lab(f"#{link}&practice=1")
    exercise = lab.state.practice.sheet.exercise
    lab.do(
        answering.paste_block, exercise.numbers[0], 0, [row_of(exercise, s) for s in exercise.steps]
    )
    return lab.drawn()["score"]


@pytest.mark.parametrize("zero", ["0", "0.0", "0.00", "0.000"])
@pytest.mark.parametrize("link", GRADIENT_LINKS)
def test_zero_in_every_cell_is_never_praised(link, zero):
    score = score_of(f"data=and&{link}", lambda exercise, step: [zero] * len(exercise.columns))
    assert "wrong step" in score or "Use at least" in score


@pytest.mark.parametrize("decimals", [1, 2, 3, 4])
@pytest.mark.parametrize("times", [1e-12, 2])
@pytest.mark.parametrize("link", GRADIENT_LINKS)
def test_weights_that_stand_still_or_go_at_twice_the_rate_are_never_praised(link, times, decimals):
    run = train(f"#data=and&{link}")
    rival = Exercise(train(f"#data=and&{link}", rate=float(run.rule.rate) * times))

    def row_of(exercise, step):
        return [f"{each.of(rival.step(step.number)):.{decimals}f}" for each in rival.columns]

    score = score_of(f"data=and&{link}", row_of)
    assert "wrong step" in score or "Use at least" in score


def test_the_decimals_that_are_asked_for_are_enough():
    def score(decimals):
        def row_of(exercise, step):
            return [f"{each.of(step):.{decimals}f}" for each in exercise.columns]

        return score_of("data=and&rule=adaline&rate=0.0003&steps=8", row_of)

    assert "Use at least 4 decimals" in score(2) and "Well done" in score(4)


@pytest.mark.parametrize("decimals", [None, 3, 5])
@pytest.mark.parametrize(
    "link",
    [
        "iris&rule=adaline&rate=0.1",
        "iris&rule=adaline&rate=0.1&steps=90-100",
        "iris&rule=softmax",
        "or&rule=classic",
        "sine&rule=network",
    ],
)
def test_our_own_answer_key_is_right(link, decimals):
    score = score_of(f"data={link}", lambda exercise, step: exercise.answer_key(step, decimals))
    assert "Well done" in score


@pytest.mark.parametrize("more", ["batch=yes", "batch=8&momentum=0.5"])
def test_a_stretch_of_steps_can_be_done_from_what_is_given(more):
    """The givens are read back from the page, and the batch is finished by hand."""
    lab = Lab(f"#data=iris&rule=adaline&rate=0.0001&{more}&practice=1&steps=99-100")
    words = re.sub("<[^>]*>", "", lab.drawn()["practice-tab"]).replace("−", "-")
    numbers = [float(each) for each in re.findall(r"(?:w1|w2|b) = (-?[\d.]+(?:e-\d+)?\d|0)", words)]
    w, waiting, last = np.array([*numbers, 0, 0, 0][:9]).reshape(3, 3)
    rows = []
    for step in lab.state.practice.sheet.exercise.steps:
        x = np.array([*step.x[1:], 1])
        waiting += 0.0001 * (step.target - (net := w @ x)) * x
        if step.number == 100:
            w = w + (waiting if more == "batch=yes" else waiting / 4 + 0.5 * last)
        rows.append([f"{each:.5f}" for each in (net, net, *w)])
    assert lab.do(answering.paste_block, 99, 0, rows).step == 100
    assert "Well done" in lab.drawn()["score"]


def test_the_steps_can_be_chosen_and_each_stretch_keeps_its_answers():
    lab = Lab("#data=iris&rule=adaline&rate=0.0001&batch=yes&practice=1")
    assert "first change at step 100" in lab.drawn()["stretch"]
    typed = lab.do(answering.paste_block, 1, 0, [["0"]]).practice.sheet
    sheet = lab.do(links.choose_steps, " 91 – 1000 ").practice.sheet
    assert (sheet.exercise.numbers, sheet.key) == (range(91, 151), typed.key)
    lab.do(answering.recall, typed.answers.with_rows({91: ["0"] * 6}))
    assert [*lab.do(answering.clear_answers).practice.sheet.answers.cells] == [1]
    assert "is not a stretch" in lab.do(links.choose_steps, "9-3").error("steps")
    assert lab.do(links.choose_steps, "99999-100000").practice.sheet.exercise.numbers[0] == 10_000


def test_a_table_that_cannot_be_read_is_marked_once_its_columns_are_corrected():
    lab = Lab("#data=or&practice=1&steps=4")
    lab.do(answering.type_table, "7,0,0,-1\n3,0,1,0\n8,0,1,0\n1,0,1,0")
    sheet = lab.do(answering.check_table).practice.sheet
    assert "not clear what these columns hold: #1" in lab.drawn()["pasting"]
    assert not sheet.answers.cells
    assert lab.do(answering.confirm_columns).step == 4
    assert "It is right." in lab.drawn()["pasting"] and "ignored: #1" in lab.drawn()["pasting"]
    lab.do(answering.choose_column, 0, sheet.exercise.quantities[0])
    for _press in range(2):  # “Check it” keeps the corrections too.
        assert lab.do(answering.check_table).step == 0 and "net is not 7" in lab.drawn()["pasting"]


def test_a_pasted_table_is_not_told_the_answers_and_a_column_may_be_left_out():
    lab = Lab("#data=and&practice=1&steps=2")
    lab.do(answering.type_table, "output,w1,w2,θ\n1,0,0,1\n0,,,")
    assert lab.do(answering.check_table).practice.sheet.answers.cells[1][1:] == [
        "1",
        "0",
        "0",
        "-1",
    ]
    assert lab.state.step == 2 and lab.drawn()["score"] == "It is right."
    lab.do(answering.type_table, "output,error,w1,w2,b\n1,-1,0,0,-1\n0,5,0,0,-1")
    lab.do(answering.check_table)
    assert "step 2" in lab.drawn()["score"] and "should be" not in lab.drawn()["pasting"]
